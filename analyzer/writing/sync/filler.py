"""What belongs between the two comments of a marker."""

import os
from collections.abc import Iterator
from pathlib import Path

from analyzer.arguments import SINGULAR, Value, as_typed, spelt
from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import hands_dealt
from analyzer.errors import InputError, quote, unknown
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.figures import OF_BET, FigureName
from analyzer.game.model import Game
from analyzer.questions.compare import compare, published
from analyzer.questions.figures import PLACES, figure
from analyzer.reading.catalog import catalog_names
from analyzer.reading.changes import Changes
from analyzer.reading.files import File
from analyzer.reading.load import load, load_all
from analyzer.reading.names import BET_NAMES, bet_named, bet_of_game, key_of
from analyzer.reading.pays import looks_like_shorthand
from analyzer.reading.source import check_is_no_file
from analyzer.writing import escapes
from analyzer.writing.document import Block, Document, Heading
from analyzer.writing.formats import FORMATS, checked_places
from analyzer.writing.pages.analysis import figures_table
from analyzer.writing.pages.comparison import groups_of
from analyzer.writing.pages.returns import Layout, bonus_table, hands_table, return_table
from analyzer.writing.pages.strategy import chart_by_view
from analyzer.writing.pages.tables import catalog_table
from analyzer.writing.sync.markers import OF_GAMES, Marker

OF_A_GAME = ("game", *OF_GAMES)
OF_A_BET = ("columns", "group", *OF_A_GAME)
# Each kind of table, and the keys that it takes.
TABLES = dict.fromkeys((*BETS, ANTE_PLAY.section.name), OF_A_BET) | {
    "compare": ("games", "sort", "columns", "bet", *OF_GAMES),
    "figures": ("bet", *OF_A_GAME),
    "strategy": OF_A_GAME,
    "hands": ("columns", *OF_A_GAME),
    "six_card_hands": ("columns", *OF_A_GAME),
    "catalog": ("bet",),
    "catalog_odds": ("bet", "columns", "group"),
}


class Filler:
    """Analyzes each game once, however many markers name it."""

    def __init__(self) -> None:
        self._analyses: dict[object, Analysis] = {}
        self.notes: dict[str, None] = {}

    def fill(self, marker: Marker, folder: Path, format: str) -> str:
        with spelt(_as_a_key):
            places = checked_places(marker.get("places"))
            if name := marker.get("figure"):
                self._check_keys(marker, OF_A_GAME)
                found = figure(self._analysis(marker, folder), name)
                self.notes |= dict.fromkeys((*found.notes, *_misnamed(name, found.name)))
                shown = found.shown(PLACES if places is None else places)
                return escapes.html(shown)
            table = FORMATS[format](Document(self._blocks(marker, folder)), places)
        lines = ["", *table.splitlines(), ""] if format == "markdown" else table.splitlines()
        body = "".join(f"\n{(marker.indent + line).rstrip()}" for line in lines)
        return f"{body}\n{marker.indent}"

    def _check_keys(self, marker: Marker, taken: tuple[str, ...]) -> None:
        for key in (key for key in marker.keys if key not in (*taken, "figure", "table", "places")):
            if key not in ("bet", *OF_A_GAME):
                raise InputError(f"{key}= does not apply to this marker. Take it out.")
            # A document of format version 1 may have these on any table, and must still open.
            self.notes[f"{key}= has no effect on table={marker.get('table')}. Take it out."] = None

    def _analysis(self, marker: Marker, folder: Path) -> Analysis:
        source = _source(marker.get("game") or "standard", folder)
        key = source, *(tuple(marker.keys.get(key, ())) for key in OF_GAMES)
        if key not in self._analyses:
            self._analyses[key] = Analysis(self._noted(load(source, **_changes(marker))))
        return self._analyses[key]

    def _noted(self, game: Game) -> Game:
        self.notes |= dict.fromkeys(game.notes)
        return game

    def _blocks(self, marker: Marker, folder: Path) -> list[Block]:
        name, bet, columns = (
            key_of(marker.get("table") or ""),
            marker.get("bet"),
            marker.get("columns"),
        )
        self._check_keys(marker, TABLES.get(name, OF_A_BET))
        if name == "compare":
            return list(self._compared(marker, folder))
        analysis = self._analysis(marker, folder)
        game = analysis.game

        def returns(tables: list[BetAnalysis]) -> list[Block]:
            layout = Layout.of(columns, marker.get("group"), [one.bet for one in tables])
            return [return_table(one, layout) for one in tables]

        if name == ANTE_PLAY.section.name:
            if group := marker.get("group"):
                self.notes[f"group={group} has no effect on table={name}. Take it out."] = None
            ante = analysis.bets[bet_of_game(game, name).name]
            return [bonus_table(ante, Layout.of(columns, group, [ANTE_PLAY]))]
        if name in BET_NAMES or name in analysis.bets:
            return returns([analysis.bets[bet_of_game(game, name).name]])
        if name == "figures":
            return [figures_table(analysis.bets[bet_of_game(game, bet).name])]
        if name == "strategy":
            strategy = analysis.bets[bet_of_game(game, ANTE_PLAY.name).name].strategy
            return chart_by_view(strategy) if strategy else []
        if name in ("hands", "six_card_hands"):
            return [hands_table(hands_dealt(game.rules, six=name != "hands"), columns)]
        if name == "catalog":
            return [catalog_table(published(bet))]
        if name == "catalog_odds":
            tables = published(bet)
            headings = (Heading(f"{one.game.name}: {one.bet.title}", 3) for one in tables)
            return [block for pair in zip(headings, returns(tables), strict=True) for block in pair]
        raise unknown("table", name, dict.fromkeys((*analysis.bets, *TABLES)))

    def _compared(self, marker: Marker, folder: Path) -> Iterator[Block]:
        names = [
            name
            for value in marker.keys.get("games", ())
            for name in ([value] if os.path.isfile(folder / value) else value.split())
        ]
        if not names or "game" in marker.keys:
            raise InputError('list the games to compare, as in games="40-30-6-4-1 40-30-6-3-1".')
        sources = [_source(name, folder) for name in names]
        games = [self._noted(game) for game in load_all(*sources, **_changes(marker))]
        groups = groups_of(compare(games, sort=marker.get("sort")))
        if name := marker.get("bet"):
            bet = bet_named(name, *games)
            if not (groups := [group for group in groups if group.bet == bet]):
                raise InputError(f"none of these games offers {bet.title}. Name another bet.")
        for group in groups:
            if len(groups) > 1:
                yield Heading(group.bet.title, 3)
            yield from (group.table(columns := marker.get("columns")), *group.terms(columns))


def _misnamed(written: str, name: FigureName) -> Iterator[str]:
    """Everyone speaks of the house edge of an Ante Bonus table, but not of its other figures."""
    is_of_the_bet = name.owner == ANTE_PLAY.name and name.measure in OF_BET.keys() - {"house_edge"}
    if is_of_the_bet and key_of(written).startswith(ANTE_PLAY.section.name):
        yield f"{written} is that of the whole Ante and Play, and not of the bonus. Write {name}."


def _as_a_key(name: str, value: Value) -> str:
    return f"{SINGULAR.get(name, name)}={as_typed(value)}".removesuffix("=")


def _changes(marker: Marker) -> Changes:
    keys = marker.keys
    return Changes(
        pays=keys.get("pays", ()),
        settings=keys.get("set", ()),
        stakes=keys.get("stake", ()),
        threshold=marker.get("threshold"),
        pick=keys.get("pick", ()),
    )


def _source(name: str, folder: Path) -> File:
    if name in catalog_names():
        check_is_no_file(name, folder)
        return name
    if looks_like_shorthand(name):
        return name
    if not os.path.isfile(folder / name):
        raise InputError(f"{quote(name)} is no file beside this one, catalog name or shorthand.")
    return folder / name
