"""Tables side by side, and the published tables that a table equals or nearly equals."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.arguments import at_argument
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.round import Round
from analyzer.english import counted
from analyzer.errors import unknown
from analyzer.exact import percent
from analyzer.game.bets import Bet, bet_of, section_of
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, Section
from analyzer.game.sameness import PaysMeant, pays_meant
from analyzer.progress import watched
from analyzer.reading.catalog import catalog, catalog_game, entries_with
from analyzer.reading.load import Sources, games_of
from analyzer.reading.names import bet_named, key_of
from analyzer.reading.numbers import parse_number

SORTS = {
    "edge": "house_edge",
    "rtp": "rtp",
    "element_of_risk": "element_of_risk",
    "hit_rate": "hit_rate",
    "std_dev": "variance",
    "name": "game.name",
}


class _Comparison(NamedTuple):
    tables: list[BetAnalysis]  # one for each bet of each game
    rounds: list[Round]  # of the games that have stakes
    rounds_per_hour: Fraction | None


class Comparison(Answer, _Comparison):
    def _gist(self) -> str:
        edges = ", ".join(percent(one.house_edge) for one in self.tables)
        return f"of {counted(len(self.tables), 'table')}: house edges {edges}"

    def loss_per_hour(self, one: BetAnalysis | Round) -> Fraction | None:
        if self.rounds_per_hour is None:
            return None
        if isinstance(one, Round):
            return -one.mean * self.rounds_per_hour
        return (
            one.house_edge * one.stake * self.rounds_per_hour
            if one.bet in one.game.staked
            else None
        )


def by_bet(tables: Iterable[BetAnalysis]) -> list[list[BetAnalysis]]:
    groups: dict[str, list[BetAnalysis]] = {}
    for table in tables:
        groups.setdefault(table.bet.name, []).append(table)
    return list(groups.values())


def compare(
    games: Sources, rounds_per_hour: object = None, *, sort: str | None = None
) -> Comparison:
    """Every bet of every game, to be set side by side. `sort` is "edge", say, or "-edge"."""
    games = [game.checked() for game in games_of(games)]
    with at_argument("rounds_per_hour"):
        pace = None if rounds_per_hour is None else parse_number(rounds_per_hour)
        if pace is not None and games and not any(game.stakes for game in games):
            games[0].require_stakes()
    tables = [BetAnalysis(game, bet) for game in watched("Pricing", games) for bet in game.bets]
    if sort is not None:
        tables = [one for group in by_bet(tables) for one in _sorted(group, sort)]
    return Comparison(tables, [Round(game) for game in games if _is_a_round(game)], pace)


def _sorted(tables: list[BetAnalysis], sort: str) -> list[BetAnalysis]:
    key = key_of(sort).replace("house_edge", "edge")
    if key not in SORTS:
        with at_argument("sort"):
            raise unknown("order", sort, SORTS)
    return sorted(tables, key=attrgetter(SORTS[key]), reverse=sort.startswith("-"))


def _is_a_round(game: Game) -> bool:
    """Whether the round says more than its bets do alone."""
    is_joint = len(game.stakes) > 1 or game.max_payout is not None or game.players > 1
    return bool(game.stakes) and is_joint


class Published(Answer, list[BetAnalysis]):
    def _gist(self) -> str:
        return f"{counted(len(self), 'table')}: {', '.join(one.game.name for one in self)}"


def published(bet: str | None = None, name: str | None = None) -> Published:
    """The tables of the catalog with their computed figures, or those of one bet or entry."""
    wanted = bet_named(bet, *catalog().values()) if bet else None
    return Published(
        BetAnalysis(game, offered)
        for game in watched("Pricing", catalog().values() if name is None else [catalog_game(name)])
        for offered in game.bets
        if wanted in (None, offered)
    )


def differing_lines(section: Section, tables: Iterable[Paytable]) -> list[str]:
    """The lines, listed in any of the tables, on which they do not all pay the same."""
    tables = list(tables)
    return [
        line
        for line in section.lines_with(*tables)
        if len({(pay := section.pay(table, line)) and pay.worth for table in tables}) > 1
        and any(line in table for table in tables)
    ]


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
