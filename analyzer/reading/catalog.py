"""The published games and paytables that ship with the package."""

import os
from collections.abc import Iterator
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
def _parsed(name: str) -> Game:
    return parse_game(catalog_text(name), "toml", name)


def catalog_game(name: str) -> Game:
    return _parsed(name).copy()


def is_published(game: Game) -> bool:
    """Whether a game goes by the name and the source of an entry."""
    return game.name in _files() and game.source == _parsed(game.name).source


def entries_with(text: str) -> Iterator[Game]:
    """The entries whose file holds this text. A look at it spares parsing the others."""
    return (catalog_game(name) for name in _files() if text in catalog_text(name))


def catalog() -> dict[str, Game]:
    """Every entry, by name."""
    return {name: catalog_game(name) for name in _files()}
