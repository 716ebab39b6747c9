"""The published games and paytables that ship with the package."""

import os
from collections.abc import Iterator
from functools import cache

from analyzer.errors import unknown
from analyzer.files import shipped
from analyzer.game.model import Game, PaysMeant, pay_alike, pays_meant, raises_meant
from analyzer.game.paytable import ANTE_PLAY, Bet, Paytable, Section, bet_of, section_of
from analyzer.gamefiles.parse import parse_game


@cache
def _files() -> dict[str, str]:
    folder = shipped("tables")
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


def is_an_entry(game: Game) -> bool:
    """Whether it is that entry, with nothing changed."""
    return is_published(game) and game == _parsed(game.name)


def entries_with(text: str) -> Iterator[Game]:
    """The entries whose file holds this text. A look at it spares parsing the others."""
    return (catalog_game(name) for name in _files() if text in catalog_text(name))


def catalog() -> dict[str, Game]:
    """Every entry, by name."""
    return {name: catalog_game(name) for name in _files()}


def known_as(game: Game, bet: Bet) -> str | None:
    """The catalog entry with the same pays. A single table is preferred to a whole game."""
    return _names(bet.section.name).get(pays_meant(game, bet))


def known_tables(section: Section) -> Iterator[tuple[str, Paytable]]:
    """The catalog's tables that any game can take, since they have only built-in lines."""
    for meant, entry in _names(section.name).items():
        if len(meant) == 1:
            pays = catalog_game(entry).paytables[section.name]
            yield from [] if section.added(pays) else [(entry, pays)]


@cache
def _names(section: str) -> dict[PaysMeant, str]:
    names: dict[PaysMeant, str] = {}
    offering = (game for game in entries_with(f"[{section}]") if section in game.paytables)
    games = sorted(offering, key=lambda game: (len(game.bets), game.rules != Game().rules))
    for game in games:
        names.setdefault(pays_meant(game, bet_of(section_of(section))), game.name)
    return names


def about_its_source(game: Game) -> list[str]:
    if not has_left_its_source(game):
        return []
    return [
        f"The source given for {game.name} is that of a catalog entry with other pays or "
        "rules, so it does not vouch for this game. Change or remove it."
    ]


def has_left_its_source(game: Game) -> bool:
    if not game.source or (is_published(game) and _covers(catalog_game(game.name), game)):
        return False
    entries = [entry for entry in entries_with(game.source) if entry.source == game.source]
    return bool(entries) and not any(_covers(entry, game) for entry in entries)


def _covers(entry: Game, game: Game) -> bool:
    """Whether all of the game is in the entry. A copy may leave out a bet."""
    return (entry.rules, raises_meant(entry)) == (game.rules, raises_meant(game)) and all(
        bet in entry.bets and pays_meant(entry, bet) == pays_meant(game, bet) for bet in game.bets
    )


def with_entrys_source(entry: Game, after: Game) -> Game:
    """A changed catalog game, with as much of the entry's source and claims as still holds."""
    if after.rules != entry.rules or not pay_alike(after, entry):
        is_renamed = after.name != entry.name
        return after if is_renamed else after._replace(name=f"{entry.name} (modified)")
    undisturbed = {bet.name for bet in entry.bets if _terms(entry, bet) == _terms(after, bet)}
    claims = {name: c for name, c in entry.claims.items() if name.split(".")[0] in undisturbed}
    return after._replace(source=after.source or entry.source, claims=claims | dict(after.claims))


def _terms(game: Game, bet: Bet) -> tuple[object, ...]:
    """What a bet's own figures depend on, beside pays and rules."""
    money = (
        game.stakes.get(bet.stake),
        game.settings.jackpot,
        game.settings.seed,
        game.settings.contribution,
        game.settings.players,
    )
    return money if game.needs_stake(
        bet
    ) else None, game.settings.threshold if bet == ANTE_PLAY else None
