"""Exact odds, best play and house edges for Three Card Poker.

>>> import threecard
>>> threecard.analyze("standard").bets["ante_play"].house_edge
Fraction(686689, 20358520)
"""

import os
import re
from importlib import import_module

from analyzer.version import VERSION

__version__ = VERSION

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _HOMES = {name: home for home, name in re.findall(r"from (\S+) import (\w+)", _stub.read())}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    """A name is imported when it is first used, so that a program pays only for what it calls."""
    if name not in _HOMES:
        raise AttributeError(f"threecard has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))


def __dir__() -> list[str]:
    return __all__
