"""The published games and paytables that ship with the package."""

import os
from functools import cache

from analyzer.errors import unknown
from analyzer.game.model import Game
from analyzer.reading.gamefile import parse_game


@cache
def _files() -> dict[str, str]:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    folder = os.path.join(package, "tables")
    if not os.path.isdir(folder):  # a checkout keeps it beside the package
        folder = os.path.join(os.path.dirname(package), "tables")
    stems = [name[:-5] for name in os.listdir(folder) if name.endswith(".toml")]
    return {stem: os.path.join(folder, f"{stem}.toml") for stem in sorted(stems)}


def catalog_names() -> list[str]:
    return list(_files())


def catalog_text(name: str) -> str:
    """An entry's file, comments and all."""
    if name not in _files():
        raise unknown("catalog entry", name, _files())
    with open(_files()[name], encoding="utf-8") as file:
        return file.read()


@cache
def catalog_game(name: str) -> Game:
    return parse_game(catalog_text(name), "toml", name)


def offering(section: str) -> list[Game]:
    """The entries that have a section. A look at the text spares parsing the others."""
    return [catalog_game(name) for name in _files() if f"\n[{section}]" in catalog_text(name)]


def catalog() -> dict[str, Game]:
    """Every entry, by name."""
    return {name: catalog_game(name) for name in _files()}
