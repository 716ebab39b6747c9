"""A document as plain text that fits a terminal."""

import textwrap
from collections.abc import Iterator

from analyzer.writing.document import Code, Document, Heading, Paragraph, Table
from analyzer.writing.escapes import printable
from analyzer.writing.grid import grid

WIDTH = 80
GAP = 2
NARROWEST = 14  # that a column of words is squeezed to


def text(document: Document, places: int | None, width: int = WIDTH) -> str:
    parts = []
    for block in document.blocks:
        if isinstance(block, Heading):
            lines = _wrapped(block.text, width)
            rule = ["=-"[block.level - 1] * max(map(len, lines))] if block.level < 3 else []
            parts.append("\n".join(lines + rule))
        elif isinstance(block, Paragraph):
            parts.append("\n".join(_wrapped(block.text, width)))
        elif isinstance(block, Code):
            parts.append(textwrap.indent("\n".join(_wrapped(block.text, width - 2)), "  "))
        elif isinstance(block, Table):
            parts += _tables(block, places, width)
    return "\n\n".join(parts) + "\n"


def _wrapped(words: str, width: int) -> list[str]:
    words = printable(words)
    if not words.isascii() and _width(words) > len(words):
        width = max(width // 2, 1)  # some of its characters take two columns
    return (
        [words]
        if len(words) <= width
        else textwrap.wrap(words, width, break_on_hyphens=False) or [""]
    )


def _width(words: str) -> int:
    if words.isascii():
        return len(words)
    from unicodedata import east_asian_width

    return sum(1 + (east_asian_width(char) in "WF") for char in words)


def _tables(table: Table, places: int | None, width: int) -> Iterator[str]:
    """Wrap headings, then words; and what is still too wide goes on in a table below."""
    rows, numeric = table.texts(places), table.numeric
    columns = range(len(table.headers))
    cells = [max((_width(row[i]) for row in rows), default=1) for i in columns]
    widths = [max(cells[i], _width(table.headers[i])) for i in columns]
    # A column is never narrower than its longest word, unless that alone fills the page.
    words = [
        max(_width(word) for row in (table.headers, *rows) for word in row[i].split() or [" "])
        for i in columns
    ]
    floors = [
        min(max(words[i], min(cells[i], NARROWEST)), width - NARROWEST - GAP) for i in columns
    ]
    pages = [[0]]
    for i in columns[1:]:
        if len(pages[-1]) > 1 and sum(floors[j] + GAP for j in pages[-1]) + floors[i] > width:
            pages.append([0])
        pages[-1].append(i)
    for page in pages:
        fitted = {i: widths[i] for i in page}
        for _ in range(sum(fitted.values()) + GAP * (len(page) - 1) - width):
            slack = [i for i in page if fitted[i] > floors[i]] or page
            fitted[max(slack, key=lambda i: (fitted[i] > cells[i], fitted[i]))] -= 1
        header, *body = (
            ["\n".join(_wrapped(row[i], max(fitted[i], 1))) for i in page]
            for row in (table.headers, *rows)
        )
        lines = grid(header, body, [numeric[i] for i in page], "simple").splitlines()
        yield "\n".join(line.rstrip() for line in lines)
