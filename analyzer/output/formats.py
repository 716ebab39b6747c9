"""A document in each output format."""

import csv
import io
import json
import re
from collections.abc import Callable
from fractions import Fraction

from analyzer.errors import at_argument, unknown
from analyzer.exact import parse_whole
from analyzer.output.document import (
    Block,
    Code,
    Document,
    Heading,
    Paragraph,
    Table,
    as_one_table,
)
from analyzer.output.latex import latex_block
from analyzer.output.text import (
    escape_formula,
    escape_html,
    escape_markdown,
    laid_out,
    printable,
    render_text,
)

MAX_PLACES = 50


def exact_json(value: object) -> dict[str, object]:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return {"exact": str(value), "value": float(value)}


def _json(document: Document, places: int | None) -> str:
    return json.dumps(document.data, default=exact_json, indent=2, allow_nan=False) + "\n"


def _csv(document: Document, places: int | None) -> str:
    table, out = as_one_table(document.blocks), io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell.datum(places) for cell in row]
        for row in (table.headers, *table.rows)
    )
    return out.getvalue()


def _tabulated(table: Table, places: int | None, style: str, escape: Callable[[str], str]) -> str:
    headers, *rows = ([*map(escape, row)] for row in (table.headers, *table.texts(places)))
    return laid_out(rows, table.numeric, style, headers)


def _markdown_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return f"{'#' * level} {escape_markdown(words)}"
        case Paragraph(words, warns):
            return f"**{escape_markdown(words)}**" if warns else escape_markdown(words)
        case Code(words):
            return f"```\n{printable(words)}\n```"
        case Table():
            return _tabulated(block, places, "pipe", escape_markdown)
    return None


def _html_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return f"<h{level}>{escape_html(words)}</h{level}>"
        case Paragraph(words, True):
            return f"<p><strong>{escape_html(words)}</strong></p>"
        case Paragraph(words):
            return f"<p>{escape_html(words)}</p>"
        case Code(words):
            return f"<pre><code>{escape_html(words)}</code></pre>"
        case Table():
            padded = _tabulated(block, places, "unsafehtml", escape_html)
            table = re.sub(r"(?<=>) +| +(?=</t[hd]>)", "", padded)
            return table.replace("<th>", '<th style="text-align: left;">')  # else it is centered
    return None


Renderer = Callable[[Document, int | None], str]


def _by_block(render_block: Callable[[Block, int | None], str | None]) -> Renderer:
    def renderer(document: Document, places: int | None) -> str:
        parts = (render_block(block, places) for block in document.for_readers(places))
        return "\n\n".join(filter(None, parts)) + "\n"

    return renderer


FORMATS: dict[str, Renderer] = {
    "text": render_text,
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
