"""Exact odds, best play and house edges for Three Card Poker.

>>> import threecard
>>> threecard.analyze("standard").bets["ante_play"].house_edge
Fraction(686689, 20358520)
"""

from importlib import import_module

__version__ = "2.0.0"

_PUBLIC = {
    "analysis.bets": "BetAnalysis",
    "analysis.round": "Round",
    "commands.analyze": "Analysis analyze figure hands",
    "commands.audit": "audit",
    "commands.compare": "compare published",
    "commands.design": "design",
    "commands.formula": "formula",
    "commands.load": "fingerprint load load_all",
    "commands.odds": "odds",
    "commands.read": "read",
    "commands.risk": "risk",
    "commands.save": "save to_toml",
    "commands.settle": "settle",
    "commands.strategy": "advise strategy",
    "commands.validate": "validate",
    "commands.vectors": "vector_lines vectors",
    "commands.verify": "verify",
    "errors": "InputError",
    "game.model": "Game",
    "gamefiles.catalog": "catalog catalog_text",
    "output.answer": "render",
    "publish.cite": "cite",
    "publish.report": "report",
    "publish.sync": "sync",
}
_HOMES = {name: f"analyzer.{home}" for home, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    """A name is imported when it is first used, so that a program pays only for what it calls."""
    if name not in _HOMES:
        raise AttributeError(f"threecard has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))


def __dir__() -> list[str]:
    return __all__
