"""Any result of the library: as the command line would print it, as data, or for a notebook."""

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple

from analyzer.arguments import argument
from analyzer.errors import InputError
from analyzer.writing.document import Block, Document, Paragraph, Table
from analyzer.writing.formats import FORMATS, checked_places, format_named
from analyzer.writing.pages.columns import ColumnNames

NOTEBOOK_ROWS = 60  # of one table


class Page(NamedTuple):
    """It is named, and not imported, so that showing one result does not load every question."""

    module: str
    function: str
    records: str | None = None  # the key of its main table, in its JSON
    options: tuple[str, ...] = ()


PAGES = {
    "Analysis": Page("pages.analysis", "analysis_page", "bets", ("columns", "group")),
    "BetAnalysis": Page("pages.analysis", "bet_page", "outcomes", ("columns", "group")),
    "Round": Page("pages.round", "round_page", "outcomes"),
    "list of HandCount": Page("pages.returns", "hands_page", "hands", ("columns",)),
    "list of BetAnalysis": Page("pages.tables", "catalog_page", "tables"),
    "Strategy": Page("pages.strategy", "chart_page"),
    "StrategyGuide": Page("pages.strategy", "strategy_page", "shortcuts"),
    "Advice": Page("pages.advice", "advice_page"),
    "Reading": Page("pages.tables", "reading_page", "tables"),
    "Comparison": Page("pages.comparison", "comparison_page", "tables", ("columns",)),
    "Validation": Page("pages.checks", "validation_page", "findings"),
    "Verification": Page("pages.checks", "verification_page", "checks"),
    "Citation": Page("cite", "citation_page"),
    "Formula": Page("pages.designing", "formula_page", "solutions"),
    "Design": Page("pages.designing", "design_page", "tables"),
    "Risk": Page("pages.risk", "risk_page", "histogram"),
    "Settlement": Page("pages.settlement", "settlement_page"),
    "Vectors": Page("pages.vectors", "vectors_page", "vectors", ("most",)),
    "Audit": Page("pages.audit", "audit_page", "mispaid"),
}


def _page(result: object) -> Page:
    kind = type(result).__name__
    if isinstance(result, list):  # a part of one can be shown too
        kind = f"list of {type(result[0]).__name__ if result else 'BetAnalysis'}"
    if kind not in PAGES:
        raise TypeError(f"{kind} is not a result that can be rendered")
    return PAGES[kind]


def document_of(result: object, **options: object) -> Document:
    page, given = _page(result), {name: v for name, v in options.items() if v is not None}
    if idle := given.keys() - page.options:
        raise InputError(f"{argument(min(idle))} does not apply to this result. Leave it out.")
    module = import_module(f"analyzer.writing.{page.module}")
    document: Document = getattr(module, page.function)(result, **given)
    return document


def render(
    result: object,
    format: str = "text",
    *,
    places: int | None = None,
    columns: ColumnNames = None,
    group: str | None = None,
) -> str:
    """The result of `analyze`, `risk` and so on as text, json, markdown, csv, html or latex."""
    document = document_of(result, columns=columns, group=group)
    return FORMATS[format_named(format)](document, checked_places(places))


def as_dict(result: object) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(render(result, "json"))
    return data


def as_records(result: object) -> list[dict[str, Any]]:
    data, key = document_of(result).data, _page(result).records
    rows: Any = data[key] if key else [data]
    if isinstance(rows, Mapping):
        rows = [{"name": name, **row} for name, row in rows.items()]
    return [dict(_flat(row)) for row in rows]


def _flat(row: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Keys within keys are joined with a dot. A list has no place in a row, nor has a chart."""
    for key, value in row.items():
        if key == "by_seen" and prefix:
            continue
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{key}.")
        elif not isinstance(value, list | tuple):
            yield prefix + key, float(value) if isinstance(value, Fraction) else value


def for_a_notebook(result: object) -> str:
    """A notebook has no standard error, so the notes are shown with the result."""
    most = {"most": NOTEBOOK_ROWS + 1} if "most" in _page(result).options else {}
    document = document_of(result, **most)
    blocks = [part for block in document.blocks for part in _shortened(block)]
    blocks += [Paragraph(f"Note: {note}") for note in document.notes]
    # These classes keep MathJax from taking "$500 ... $70" for a formula.
    shown = FORMATS["html"](Document(blocks), None)
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{shown}</div>'


def _shortened(block: Block) -> list[Block]:
    if not isinstance(block, Table) or len(block.rows) <= NOTEBOOK_ROWS:
        return [block]
    rest = Paragraph(f"These are the first {NOTEBOOK_ROWS} rows.")
    return [block._replace(rows=block.rows[:NOTEBOOK_ROWS]), rest]
