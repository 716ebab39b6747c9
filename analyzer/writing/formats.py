"""A document in each output format."""

import csv
import html
import io
import json
from collections.abc import Callable
from fractions import Fraction

from analyzer.errors import at, unknown
from analyzer.reading.numbers import parse_whole
from analyzer.writing import escapes
from analyzer.writing.document import Block, Code, Document, Heading, Paragraph, Table
from analyzer.writing.grid import grid
from analyzer.writing.text import text

MAX_PLACES = 50


def exact_json(value: object) -> dict[str, object]:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return {"exact": str(value), "value": float(value)}


def _json(document: Document, places: int | None) -> str:
    return json.dumps(document.data, default=exact_json, indent=2, allow_nan=False) + "\n"


def _csv(document: Document, places: int | None) -> str:
    """One table is written alone. Several keep their headings and text, between blank rows."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    tables: list[Block] = [block for block in document.blocks if isinstance(block, Table)]
    for block in tables if len(tables) == 1 else document.blocks:
        if isinstance(block, Table):
            writer.writerows(
                [
                    escapes.spreadsheet(c)
                    if isinstance(c, str)
                    else c.text(places, grouped=False).lstrip("+")
                    for c in row
                ]
                for row in (block.headers, *block.rows)
            )
        elif isinstance(block, Heading | Paragraph | Code):
            writer.writerow([escapes.spreadsheet(block.text)])
        writer.writerow([])
    return out.getvalue().rstrip("\n") + "\n"


def _grid(table: Table, places: int | None, escape: Callable[[str], str], style: str) -> str:
    header, *rows = (
        [escape(cell) for cell in row] for row in (table.headers, *table.texts(places))
    )
    return grid(header, rows, table.numeric, style)


def _markdown_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return f"{'#' * level} {escapes.markdown(words)}"
        case Paragraph(words):
            return escapes.markdown(words)
        case Code(words):
            return f"    {escapes.printable(words)}"
        case Table():
            return _grid(block, places, escapes.markdown, "pipe")
    return None


def _html_block(block: Block, places: int | None) -> str | None:
    def escape(words: str) -> str:
        return html.escape(escapes.printable(words))

    match block:
        case Heading(words, level):
            return f"<h{level}>{escape(words)}</h{level}>"
        case Paragraph(words):
            return f"<p>{escape(words)}</p>"
        case Code(words):
            return f"<pre><code>{escape(words)}</code></pre>"
        case Table():
            return _grid(block, places, escapes.printable, "html")  # which escapes
    return None


def _latex_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return rf"\{'sub' * (level - 1)}section*{{{escapes.latex(words)}}}"
        case Paragraph(words):
            return escapes.latex(words)
        case Code(words, math):
            return rf"\[ {math} \]" if math else rf"\texttt{{{escapes.latex(words)}}}"
        case Table():
            return _grid(block, places, escapes.latex, "latex_raw")
    return None


Renderer = Callable[[Document, int | None], str]


def _by_block(render_block: Callable[[Block, int | None], str | None]) -> Renderer:
    def renderer(document: Document, places: int | None) -> str:
        parts = (render_block(block, places) for block in document.blocks)
        return "\n\n".join(filter(None, parts)) + "\n"

    return renderer


FORMATS: dict[str, Renderer] = {
    "text": text,
    "json": _json,
    "markdown": _by_block(_markdown_block),
    "csv": _csv,
    "html": _by_block(_html_block),
    "latex": _by_block(_latex_block),
}


def format_named(name: str) -> str:
    name = {"md": "markdown", "tex": "latex"}.get(name.lower(), name.lower())
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    return name


def checked_places(places: int | str | None) -> int | None:
    with at("--places"):
        return None if places is None else parse_whole(places, 0, MAX_PLACES)
