"""Any result of the library, as the command line would print it."""

from collections.abc import Callable
from typing import Any

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import HandCount
from analyzer.questions.advice import Advice, StrategyGuide
from analyzer.questions.audit import Audit
from analyzer.questions.compare import Comparison
from analyzer.questions.design import Design
from analyzer.questions.formula import Formula
from analyzer.questions.risk import Risk
from analyzer.questions.settle import Settlement
from analyzer.questions.validate import Validation
from analyzer.questions.verify import Verification
from analyzer.reading.found import Reading
from analyzer.writing.document import Document
from analyzer.writing.formats import FORMATS, checked_places, format_named
from analyzer.writing.pages import (
    advice,
    analysis,
    audit,
    checks,
    comparison,
    designing,
    risk,
    settlement,
    strategy,
    tables,
)

PAGES: dict[object, Callable[[Any], Document]] = {
    Analysis: analysis.analysis_page,
    (list, HandCount): analysis.hands_page,
    StrategyGuide: strategy.strategy_page,
    Advice: advice.advice_page,
    (list, BetAnalysis): tables.catalog_page,
    Reading: tables.reading_page,
    Comparison: comparison.comparison_page,
    Validation: checks.validation_page,
    Verification: checks.verification_page,
    Formula: designing.formula_page,
    Design: designing.design_page,
    Risk: risk.risk_page,
    Settlement: settlement.settlement_page,
    Audit: audit.audit_page,
}


def render(result: object, format: str = "text", *, places: int | None = None) -> str:
    """The result of `analyze`, `risk` and so on as text, json, markdown, csv, html or latex."""
    kind = (list, type(result[0])) if isinstance(result, list) and result else type(result)
    if kind not in PAGES:
        raise TypeError(f"{type(result).__name__} is not a result that can be rendered")
    return FORMATS[format_named(format)](PAGES[kind](result), checked_places(places))
