"""A document in each output format."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from analyzer.arguments import at_argument
from analyzer.errors import unknown
from analyzer.reading.numbers import parse_whole
from analyzer.writing import escapes
from analyzer.writing.document import Block, Cell, Code, Document, Heading, Paragraph, Table
from analyzer.writing.latex import latex_block
from analyzer.writing.layout import padded, width_of
from analyzer.writing.text import text

MAX_PLACES = 50


def exact_json(value: object) -> dict[str, object]:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return {"exact": str(value), "value": float(value)}


def _json(document: Document, places: int | None) -> str:
    return json.dumps(document.data, default=exact_json, indent=2, allow_nan=False) + "\n"


def _csv(document: Document, places: int | None) -> str:
    """One table is written alone. Several keep their headings, between blank rows."""
    blocks = list(_data_blocks(document.blocks))
    tables = [block for block in blocks if isinstance(block, Table)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for block in tables if len(tables) == 1 else blocks:
        rows: Sequence[Sequence[Cell]]
        rows = (block.headers, *block.rows) if isinstance(block, Table) else [[block.text]]
        writer.writerows(
            [escapes.spreadsheet(c) if isinstance(c, str) else c.datum(places) for c in row]
            for row in rows
        )
        writer.writerow([])
    return out.getvalue().rstrip("\n") + "\n"


def _data_blocks(blocks: Sequence[Block]) -> Iterator[Heading | Code | Table]:
    """All but the sentences, and a heading that stands over nothing else."""
    headings: list[Heading] = []
    for block in blocks:
        if isinstance(block, Heading):
            headings = [*(above for above in headings if above.level < block.level), block]
        elif isinstance(block, Table | Code):
            data = block.data if isinstance(block, Table) and block.data is not None else [block]
            if data:
                yield from (*headings, *data)
                headings = []


def _markdown_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return f"{'#' * level} {escapes.markdown(words)}"
        case Paragraph(words, warns):
            return f"**{escapes.markdown(words)}**" if warns else escapes.markdown(words)
        case Code(words):
            return f"```\n{escapes.printable(words)}\n```"
        case Table():
            return "\n".join(_markdown_table(block, places))
    return None


def _markdown_table(table: Table, places: int | None) -> Iterator[str]:
    rows = [[*map(escapes.markdown, row)] for row in (table.headers, *table.texts(places))]
    widths = [max(1, *map(width_of, column)) for column in zip(*rows, strict=True)]
    columns = list(zip(widths, table.numeric, strict=True))
    for nth, row in enumerate(rows):
        cells = (padded(c, n, right=right) for c, (n, right) in zip(row, columns, strict=True))
        yield f"| {' | '.join(cells)} |"
        if not nth:
            rules = (f"-{'-' * n}:" if right else f":{'-' * n}-" for n, right in columns)
            yield f"|{'|'.join(rules)}|"


def _html_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return f"<h{level}>{escapes.html(words)}</h{level}>"
        case Paragraph(words, True):
            return f"<p><strong>{escapes.html(words)}</strong></p>"
        case Paragraph(words):
            return f"<p>{escapes.html(words)}</p>"
        case Code(words):
            return f"<pre><code>{escapes.html(words)}</code></pre>"
        case Table():
            return "\n".join(_html_table(block, places))
    return None


def _html_table(table: Table, places: int | None) -> Iterator[str]:
    sides = [f' style="text-align: {"right" if right else "left"}"' for right in table.numeric]

    def row(tag: str, texts: Sequence[str]) -> str:
        cells = zip(map(escapes.html, texts), sides, strict=True)
        return f"<tr>{''.join(f'<{tag}{side}>{cell}</{tag}>' for cell, side in cells)}</tr>"

    yield from ("<table>", "<thead>", row("th", table.headers), "</thead>", "<tbody>")
    yield from (row("td", texts) for texts in table.texts(places))
    yield from ("</tbody>", "</table>")


Renderer = Callable[[Document, int | None], str]


def _by_block(render_block: Callable[[Block, int | None], str | None]) -> Renderer:
    def renderer(document: Document, places: int | None) -> str:
        parts = (render_block(block, places) for block in document.for_readers(places))
        return "\n\n".join(filter(None, parts)) + "\n"

    return renderer


FORMATS: dict[str, Renderer] = {
    "text": text,
    "json": _json,
    "markdown": _by_block(_markdown_block),
    "csv": _csv,
    "html": _by_block(_html_block),
    "latex": _by_block(latex_block),
}


def format_named(name: str) -> str:
    name = {"md": "markdown", "tex": "latex"}.get(name.lower(), name.lower())
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    return name


def checked_places(places: int | str | None) -> int | None:
    with at_argument("places"):
        return None if places is None else parse_whole(places, 0, MAX_PLACES)
