"""A document as plain text that fits a terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from analyzer.writing.document import Code, Document, Heading, Paragraph, Table
from analyzer.writing.escapes import printable
from analyzer.writing.layout import GAP, fitted, padded, width_of, wrapped

WIDTH = 80  # of prose, however wide the terminal


def text(document: Document, places: int | None, width: int = WIDTH) -> str:
    parts, prose = [], min(width, WIDTH)
    for block in document.for_readers(places):
        if isinstance(block, Heading):
            lines = wrapped(printable(block.text), prose)
            rule = ["=-"[block.level - 1] * max(map(width_of, lines))] if block.level < 3 else []
            parts.append(lines + rule)
        elif isinstance(block, Paragraph):
            parts.append(wrapped(printable(block.text), prose))
        elif isinstance(block, Code):
            parts.append([f"  {line}" for line in wrapped(printable(block.text), prose - 2)])
        elif isinstance(block, Table):
            parts += _tables(block, places, width)
    return "\n\n".join(map("\n".join, parts)) + "\n"


def _tables(table: Table, places: int | None, width: int) -> Iterator[list[str]]:
    texts = [[*map(printable, row)] for row in (table.headers, *table.texts(places))]
    numeric = table.numeric
    parts = fitted(texts[0], texts[1:], width)
    if parts[1:] and table.narrow:
        yield from _tables(table.narrow, places, width)
        return
    for part in parts:
        header, *body = ([wrapped(row[i], most) for i, most in part.items()] for row in texts)
        columns = zip(header, *body, strict=True)
        widths = [max(width_of(line) for cell in column for line in cell) for column in columns]
        rows = (header, [["-" * n] for n in widths], *body)
        yield [line for row in rows for line in _lines(row, widths, [numeric[i] for i in part])]


def _lines(row: Sequence[list[str]], widths: list[int], numeric: list[bool]) -> Iterator[str]:
    for line in zip_longest(*row, fillvalue=""):
        cells = zip(line, widths, numeric, strict=True)
        yield (" " * GAP).join(padded(cell, n, right=right) for cell, n, right in cells).rstrip()
