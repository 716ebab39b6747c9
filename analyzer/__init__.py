"""Exact odds, best play and house edges for Three Card Poker.

>>> import analyzer
>>> analyzer.analyze(analyzer.load("standard")).bets["ante_play"].house_edge
Fraction(686689, 20358520)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from analyzer.version import VERSION

if TYPE_CHECKING:
    from analyzer.counting.analysis import Analysis, analyze
    from analyzer.counting.bets import BetAnalysis
    from analyzer.counting.lines import hands
    from analyzer.counting.round import Round
    from analyzer.errors import InputError
    from analyzer.game.model import Game
    from analyzer.questions.advice import advise, strategy
    from analyzer.questions.audit import audit
    from analyzer.questions.compare import compare, published
    from analyzer.questions.design import design
    from analyzer.questions.figures import figure
    from analyzer.questions.formula import formula
    from analyzer.questions.risk import risk
    from analyzer.questions.settle import settle
    from analyzer.questions.validate import validate
    from analyzer.questions.vectors import vectors
    from analyzer.questions.verify import verify
    from analyzer.reading.catalog import catalog, catalog_text
    from analyzer.reading.source import load, load_all, read
    from analyzer.writing.cite import cite
    from analyzer.writing.gamefile import fingerprint, save, to_toml
    from analyzer.writing.pages.settlement import vector_lines
    from analyzer.writing.render import render
    from analyzer.writing.report import report
    from analyzer.writing.sync import sync

__version__ = VERSION

# A name is imported when it is first used, so that a program pays only for what it calls.
_HOMES = {
    "counting.analysis": "Analysis analyze",
    "counting.bets": "BetAnalysis",
    "counting.lines": "hands",
    "counting.round": "Round",
    "errors": "InputError",
    "game.model": "Game",
    "questions.advice": "advise strategy",
    "questions.audit": "audit",
    "questions.compare": "compare published",
    "questions.design": "design",
    "questions.figures": "figure",
    "questions.formula": "formula",
    "questions.risk": "risk",
    "questions.settle": "settle",
    "questions.validate": "validate",
    "questions.vectors": "vectors",
    "questions.verify": "verify",
    "reading.catalog": "catalog catalog_text",
    "reading.source": "load load_all read",
    "writing.cite": "cite",
    "writing.gamefile": "fingerprint save to_toml",
    "writing.pages.settlement": "vector_lines",
    "writing.render": "render",
    "writing.report": "report",
    "writing.sync": "sync",
}
__all__ = [
    "Analysis",
    "BetAnalysis",
    "Game",
    "InputError",
    "Round",
    "advise",
    "analyze",
    "audit",
    "catalog",
    "catalog_text",
    "cite",
    "compare",
    "design",
    "figure",
    "fingerprint",
    "formula",
    "hands",
    "load",
    "load_all",
    "published",
    "read",
    "render",
    "report",
    "risk",
    "save",
    "settle",
    "strategy",
    "sync",
    "to_toml",
    "validate",
    "vector_lines",
    "vectors",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"analyzer.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'analyzer' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
