"""Exact odds, best play and house edges for Three Card Poker.

This is the package `analyzer`, under the name that people install.
"""

from typing import TYPE_CHECKING

from analyzer import __version__ as __version__

if TYPE_CHECKING:
    from analyzer import *  # noqa: F403
else:
    from analyzer import __all__, __dir__, __getattr__  # noqa: F401
