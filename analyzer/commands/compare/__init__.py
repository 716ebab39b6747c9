"""`compare` and `tables`: paytables side by side, the user's or the catalog's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import attrgetter

from analyzer.analysis.assumptions import amount_words, cut_down, run_of
from analyzer.analysis.bets import BetAnalysis, brief_pays, check_grouping, pay_cell, return_table
from analyzer.analysis.figures import Figures
from analyzer.analysis.round import NO_ENVY, Round, full_table_data
from analyzer.commands.analyze import source_warnings
from analyzer.commands.compare.differences import (
    SIDE_BY_SIDE,
    Difference,
    are_rival_sources,
    difference_blocks,
    differences,
    differences_table,
)
from analyzer.commands.compare.house_win import Forecast, HouseWin
from analyzer.commands.load import Assignments, Sources, games_of, load
from analyzer.english import capitalized, counted, distinct, key_of
from analyzer.errors import (
    assignments,
    at_argument,
    unknown,
)
from analyzer.exact import parse_number, percent
from analyzer.game.model import Game
from analyzer.game.paytable import ENVY, Section
from analyzer.game.rule_words import line_clauses, unusual_clauses
from analyzer.game.words import (
    floor_words,
    label,
    line_words,
    lower_label,
    pays_words,
    stakes_words,
    titles_of,
)
from analyzer.gamefiles.catalog import catalog, catalog_game
from analyzer.gamefiles.names import bet_named
from analyzer.gamefiles.pays import pays_data
from analyzer.gamefiles.remarks import notes_of
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    NONE,
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    decimal,
    rate,
    root,
    whole,
)
from analyzer.progress import watched

SORTS = {
    "edge": "house_edge",
    "rtp": "rtp",
    "element_of_risk": "element_of_risk",
    "hit_rate": "hit_rate",
    "std_dev": "variance",
    "name": "game.name",
}


@dataclass(frozen=True, repr=False)
class Comparison(Answer):
    tables: list[BetAnalysis]  # one for each bet of each game
    rounds: Sequence[Round] = ()  # of the games that have stakes
    rounds_per_hour: Fraction | None = None
    games: Sequence[Game] = ()  # in the order given
    forecast: Forecast | None = None

    RECORDS, OPTIONS = "tables", ("columns",)

    def summary(self) -> str:
        edges = ", ".join(percent(one.house_edge) for one in self.tables)
        return f"of {counted(len(self.tables), 'table')}: house edges {edges}"

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.games)

    @property
    def house_win(self) -> list[HouseWin]:
        return self.forecast.wins if self.forecast else []

    def loss_per_hour(self, one: BetAnalysis | Round) -> Fraction | None:
        """That of one seat."""
        if self.rounds_per_hour is None:
            return None
        if isinstance(one, Round):
            return -one.mean * self.rounds_per_hour
        return (
            one.house_edge * one.stake * self.rounds_per_hour
            if one.bet in one.game.staked
            else None
        )

    def document(self, layout: Layout) -> Document:
        blocks: list[Block] = []
        if self.forecast:
            blocks += [*map(Paragraph, self.forecast.sentences()), self.forecast.table()]
        found = self.differences
        if layout.columns is None and not self.forecast and are_rival_sources(self.games):
            blocks += difference_blocks(self.games, found)
        for group in groups_of(self):
            blocks += [Heading(group.bet.title), *group.blocks(layout)]
            if layout.columns is None and (worth := group.worth_table()).rows:
                blocks += [Paragraph("One more unit on a line lowers the house edge by:"), worth]
        if self.rounds:
            blocks += [Heading("The whole round"), _rounds(self)]
        if (full := _full_tables(self.rounds)).rows:
            lead = "All the players together, against one dealer hand and without envy pays:"
            blocks += [Paragraph(lead), full]
        for game in (one.game for one in self.rounds if one.game.too_many_players):
            why = game.too_many_players
            blocks.append(Paragraph(f"{game.name} has no figures for the whole table: {why}."))
        tables = [
            table_data(one) | {"worth": one.line_chances, "loss_per_hour": self.loss_per_hour(one)}
            for one in self.tables
        ]
        rounds = [
            {"name": one.game.name, "mean": one.mean, "std_dev": one.std_dev}
            | {"loss_per_hour": self.loss_per_hour(one), **full_table_data(one)}
            for one in self.rounds
        ]
        games = {id(one.game): one.game for one in self.tables}.values()
        notes = notes_of(games)
        notes += [text for game in games if game.source for text in source_warnings(Figures(game))]
        data: Data = {"tables": tables, "rounds": rounds, "notes": notes}
        data["differences"] = [one.data() for one in found]
        if self.forecast:
            data["house_win"] = [win._asdict() for win in self.house_win]
        return Document(blocks, data, notes)

    def named_tables(self, layout: Layout) -> Tables:
        tables: Tables = {
            "compare": lambda: (b for group in groups_of(self) for b in group.blocks(layout)),
            "worth": lambda: (group.worth_table() for group in groups_of(self)),
            "differences": lambda: [differences_table(self.games, self.differences)],
            "rounds": lambda: [_rounds(self)],
            "full_tables": lambda: [_full_tables(self.rounds)],
        }
        if forecast := self.forecast:
            return {"house_win": lambda: [forecast.table().noted(*forecast.sentences())], **tables}
        return tables


def by_bet(tables: Iterable[BetAnalysis]) -> list[list[BetAnalysis]]:
    groups: dict[str, list[BetAnalysis]] = {}
    for table in tables:
        groups.setdefault(table.bet.name, []).append(table)
    return list(groups.values())


def compare(
    games: Sources,
    rounds_per_hour: object = None,
    *,
    sort: str | None = None,
    hours: object = None,
    change: Assignments = (),
    share: str | Fraction | None = None,
) -> Comparison:
    """Every bet of every game, to be set side by side. `sort` is "edge", say, or "-edge".

    With `hours` it gives what a table wins in that time. `change` adds a game: the first, with
    these keys changed. With `share`, each later game replaces the first in only so many rounds.
    """
    games = games_of(games)
    if keys := assignments(change, "change", {"pair_plus.flush": 3}):
        games += [_changed(game, dict(keys)) for game in games[:1]]
    with at_argument("rounds_per_hour"):
        pace = None if rounds_per_hour is None else parse_number(rounds_per_hour)
        if pace is not None and games and not any(game.stakes for game in games):
            games[0].require_stakes()
    forecast = None if hours is None and share is None else Forecast(games, pace, hours, share)
    tables = [BetAnalysis(game, bet) for game in watched("Pricing", games) for bet in game.bets]
    if sort is not None:
        tables = [one for group in by_bet(tables) for one in _sorted(group, sort)]
    rounds = [Round(game) for game in games if _is_a_round(game)]
    return Comparison(tables, rounds, pace, games, forecast)


def _changed(game: Game, keys: Mapping[str, object]) -> Game:
    """What its source says is not said of the changed game."""
    name = f"{game.name} ({', '.join(f'{key}={value}' for key, value in keys.items())})"
    own = game._replace(name=name, source=None, claims={}, notes=(), remarks=None, open=())
    with at_argument("change"):
        return load(own, settings=keys)


def _sorted(tables: list[BetAnalysis], sort: str) -> list[BetAnalysis]:
    key = key_of(sort).replace("house_edge", "edge")
    if key not in SORTS:
        with at_argument("sort"):
            raise unknown("order", sort, SORTS)
    return sorted(tables, key=attrgetter(SORTS[key]), reverse=sort.startswith("-"))


def _is_a_round(game: Game) -> bool:
    """Whether the round says more than its bets do alone."""
    is_joint = (
        len(game.stakes) > 1 or game.settings.max_payout is not None or game.settings.players > 1
    )
    return bool(game.stakes) and is_joint


FIGURES: dict[str, tuple[str, Callable[[BetAnalysis], Cell]]] = {
    "edge": ("House edge", lambda one: rate(one.house_edge)),
    "rtp": ("Return to player", lambda one: rate(one.rtp)),
    "element_of_risk": ("Element of risk", lambda one: rate(one.element_of_risk)),
    "hit_rate": ("Hit rate", lambda one: rate(one.hit_rate)),
    "std_dev": ("Std dev", lambda one: root(one.variance)),
}
PER_HOUR = "Loss per hour, one seat"
COLUMNS = ("name", "pays", "rules", *FIGURES, "loss_per_hour")
USUAL = ("name", "pays", "edge", "hit_rate", "std_dev", "loss_per_hour", "rules")

Headed = tuple[str, list[Cell]]  # its heading, and a cell for each table


class Group:
    """The compared tables of one bet."""

    def __init__(self, tables: list[BetAnalysis], comparison: Comparison) -> None:
        self.bet, self._tables = tables[0].bet, tables
        self._per_hour = _per_hour(comparison, tables)
        self._titles = [one.game.name.removeprefix(f"{self.bet.section.title} ") for one in tables]
        clauses = [[*_clauses(one), *self._orders(one)] for one in tables]
        self._shared = [clause for clause in clauses[0] if all(clause in own for own in clauses)]
        self._own = ["; ".join(c for c in own if c not in self._shared) for own in clauses]

    def blocks(self, layout: Layout) -> list[Block]:
        """A row for each paytable, and the sentences that go below."""
        names, is_asked_for = layout.chosen(COLUMNS, USUAL), layout.columns is not None
        wide = {name: [*self._columns(name, is_asked_for)] for name in names}
        narrow = wide | {"pays": [self._pays_in_one]} if "pays" in wide else wide
        table = self._table(wide.values())._replace(narrow=self._table(narrow.values()))
        return [table, *self._terms(has_pays="pays" in names)]

    def _table(self, groups: Iterable[list[Headed]]) -> Table:
        columns = [column for group in groups for column in group]
        rows = [*zip(*(cells for _, cells in columns), strict=True)]
        return Table(
            [heading for heading, _ in columns], rows, {"Bet": self.bet.title}, options=["columns"]
        )

    def _columns(self, name: str, is_asked_for: bool) -> Iterator[Headed]:
        tables = self._tables
        if name == "name":
            yield "Table", [*distinct(self._titles)]
        elif name == "pays":
            for heading, (section, line) in self._lines.items():
                pays = (one.game.paytables.get(section.name, {}) for one in tables)
                yield heading, [pay_cell(section.pay(table, line)) for table in pays]
        elif name == "rules" and (is_asked_for or any(self._own)):
            otherwise = "-" if self._shared else "Usual"
            yield "Rules", [capitalized(clauses) or otherwise for clauses in self._own]
        elif name == "loss_per_hour" and (is_asked_for or self._per_hour):
            yield PER_HOUR, self._per_hour.get(PER_HOUR, [NONE] * len(tables))
        elif name in FIGURES:
            heading, cell = FIGURES[name]
            yield heading, [cell(one) for one in tables]

    @property
    def _pays_in_one(self) -> Headed:
        """As the trade writes them, 40-30-6-4-1, if all the tables have the same kind of lines."""
        own, lines = self.bet.section, [line for _, line in self._lines.values()]
        if all(s == own for s, _ in self._lines.values()) and own.is_a_run(lines):
            # Each starts at its own best line: one with no mini royal has no pay to show for it.
            runs = [
                lines[min(map(lines.index, one.pays), default=len(lines)) :] for one in self._tables
            ]
            is_level = all(run == lines for run in runs)
            ends = (
                f"from {lower_label(lines[0])} down"
                if is_level
                else f"down to {lower_label(lines[-1])}"
            )
            return f"Pays, {ends}", [
                run_of([own.pay(one.pays, line) for line in run]) or "none"
                for one, run in zip(self._tables, runs, strict=True)
            ]
        return "Pays", [
            "; ".join(
                f"{section.title}: {pays_words(pays, one.game)}"
                for section in one.game.sections_of(self.bet)
                if (pays := one.game.paytables[section.name])
            )
            or "No bonus"
            for one in self._tables
        ]

    @cached_property
    def _lines(self) -> dict[str, tuple[Section, str]]:
        """Every line that any of the tables pays, by its heading."""
        sections = {s.name: s for one in self._tables for s in one.game.sections_of(self.bet)}
        has_wagers = any(section not in (self.bet.section, ENVY) for section in sections.values())
        titles = titles_of(one.game for one in self._tables)
        lines = []
        for section in sections.values():
            tables = [one.game.paytables.get(section.name, {}) for one in self._tables]
            is_plain = section == self.bet.section and not has_wagers
            for line in section.lines_with(*tables):
                if any(line in pays for pays in tables):
                    named = f"{section.title}: {lower_label(line, titles)}"
                    is_free = label(line, titles) not in (words for words, _ in FIGURES.values())
                    lines.append(
                        (label(line, titles) if is_plain and is_free else named, (section, line))
                    )
        headings = distinct(heading for heading, _ in lines)  # two games may use one title
        return dict(zip(headings, (line for _, line in lines), strict=True))

    def _orders(self, one: BetAnalysis) -> Iterator[str]:
        """A table's own lines are tried from left to right, unless this says otherwise."""
        for section in one.game.sections_of(self.bet):
            added = section.added(one.game.paytables[section.name])
            if added != [
                line for s, line in self._lines.values() if s == section and line in added
            ]:
                words = (line_words(line, one.game) for line in added)
                yield f"{section.title} lines are tried as {', '.join(words)}"

    def _terms(self, *, has_pays: bool) -> list[Block]:
        said, lines = [], self._lines.values()
        if has_pays:
            is_bonus = all(not section.staked for section, _ in lines)
            said.append("Pays are those of the Ante Bonus, to 1." if is_bonus else "Pays are to 1.")
            if any(line not in section.tried for section, line in lines):
                said.append("The first line that holds is paid.")
        if self._shared:
            said.append(f"Throughout: {'; '.join(self._shared)}.")
        if any(one.game.has_cap_or_forfeit for one in self._tables):
            said.append("No cap or forfeit is applied.")
        return [Paragraph(" ".join(said))] if said else []

    def worth_table(self) -> Table:
        """Tables with the same lines and rules share their worths, so each set is shown once."""
        lines = {heading: pair for heading, pair in self._lines.items() if pair[0] != ENVY}
        worths: dict[tuple[Cell, ...], str] = {}
        for one, title in zip(self._tables, distinct(self._titles), strict=True):
            own = {s.name: one.line_worths(s) for s in one.game.sections_of(self.bet)}
            found = (own.get(section.name, {}).get(line) for section, line in lines.values())
            worths.setdefault(
                tuple(NONE if worth is None else rate(worth) for worth in found), title
            )
        titles = list(worths.values()) if len(worths) > 1 else ["Worth"]
        of = {"Bet": self.bet.title}
        if len(worths) <= SIDE_BY_SIDE:
            return Table(("Line", *titles), list(zip(lines, *worths, strict=True)), of)
        return Table(("Table", *lines), [[title, *row] for row, title in worths.items()], of)


def groups_of(comparison: Comparison) -> list[Group]:
    return [Group(tables, comparison) for tables in by_bet(comparison.tables)]


def _clauses(one: BetAnalysis) -> Iterator[str]:
    """All but its pays that the figures of a table rest on."""
    game = cut_down(one.game, [one.bet])
    yield from (*unusual_clauses(game), *amount_words(game), *line_clauses(game))
    if game.settings.threshold is not None:
        yield f"the player plays {floor_words(game.settings.threshold, game.rules)}"


def named_apart(games: list[Game]) -> list[Game]:
    names = distinct(game.name for game in games)
    return [game._replace(name=name) for game, name in zip(games, names, strict=True)]


def _rounds(comparison: Comparison) -> Table:
    rounds = comparison.rounds
    columns: dict[str, Sequence[Cell]] = {
        "Game": [one.game.name for one in rounds],
        "Stakes": [stakes_words(one.game) for one in rounds],
        "Expected result": [decimal(one.mean, signed=True) for one in rounds],
        "Std dev": [root(one.variance) for one in rounds],
        **_per_hour(comparison, rounds),
    }
    return Table.of_columns(columns).noted(
        "Only a game with several stakes, or with a stake and a cap or several players, is listed."
    )


def _full_tables(rounds: Sequence[Round]) -> Table:
    rows = [
        (one.game.name, whole(full.players), decimal(full.mean, signed=True), root(full.variance))
        for one in rounds
        if (full := one.table)
    ]
    table = Table(("Game", "Players", "Expected result", "Std dev"), rows)
    return table.noted(NO_ENVY if any(one.envy for one in rounds) else "")


def _per_hour(
    comparison: Comparison, group: Sequence[BetAnalysis | Round]
) -> dict[str, list[Cell]]:
    losses = [comparison.loss_per_hour(one) for one in group]
    cells: list[Cell] = [NONE if loss is None else decimal(loss, 2) for loss in losses]
    return {PER_HOUR: cells} if any(loss is not None for loss in losses) else {}


# The catalog, as `tables` lists it.


class Published(Answer, list[BetAnalysis]):
    RECORDS = "tables"

    def summary(self) -> str:
        return f"{counted(len(self), 'table')}: {', '.join(one.game.name for one in self)}"

    def document(self, layout: Layout) -> Document:
        """A table for each bet, so that the long names of one do not crowd the others."""
        blocks = [part for table in self._by_bet() for part in (Heading(table.of["Bet"]), table)]
        hint = (
            "Entries may have their own rules. To see one's file and source: threecard tables NAME"
        )
        return Document([*blocks, Paragraph(hint)], {"tables": [table_data(one) for one in self]})

    def named_tables(self, layout: Layout) -> Tables:
        def catalog_odds() -> Iterator[Table]:
            check_grouping(layout, [one.bet for one in self])
            for one in self:
                table = return_table(one, layout)
                yield table._replace(of={"Name": one.game.name, **table.of})

        rows = [
            (one.game.name, one.bet.section.title, brief_pays(one), rate(one.house_edge))
            for one in self
        ]
        return {
            "entries": self._by_bet,
            "catalog": lambda: [Table(("Name", "Table", "Pays", "House edge"), rows)],
            "catalog_odds": catalog_odds,
        }

    def _by_bet(self) -> Iterator[Table]:
        for group in by_bet(self):
            rows = [(one.game.name, brief_pays(one), rate(one.house_edge)) for one in group]
            yield Table(("Name", "Pays", "House edge"), rows, {"Bet": group[0].bet.title})


def published(bet: str | None = None, name: str | None = None) -> Published:
    """The tables of the catalog with their computed figures, or those of one bet or entry."""
    wanted = bet_named(bet, *catalog().values()) if bet else None
    return Published(
        BetAnalysis(game, offered)
        for game in watched("Pricing", catalog().values() if name is None else [catalog_game(name)])
        for offered in game.bets
        if wanted in (None, offered)
    )


def table_data(table: BetAnalysis) -> Data:
    return {
        "name": table.game.name,
        "bet": table.bet.name,
        "section": table.bet.section.name,
        **pays_data(table.pays),
        "house_edge": table.house_edge,
        "hit_rate": table.hit_rate,
        "std_dev": table.std_dev,
        "source": table.game.source,
    }
