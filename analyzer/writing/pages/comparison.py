"""The page of `compare`: for each bet, a row for each paytable."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.round import Round
from analyzer.english import capitalized
from analyzer.game.bets import ENVY
from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.questions.compare import Comparison, by_bet
from analyzer.questions.provenance import misgivings
from analyzer.words.hands import floor_words, label, line_words, lower_label
from analyzer.words.pays import pays_words, stakes_words
from analyzer.words.rules import line_clauses, unusual_clauses
from analyzer.writing import assumptions
from analyzer.writing.document import (
    NONE,
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    rate,
    root,
    whole,
)
from analyzer.writing.pages.columns import ColumnNames, chosen
from analyzer.writing.pages.common import notes_of, pay_cell, table_data
from analyzer.writing.pages.differences import crossed, differences
from analyzer.writing.pages.round import full_table_data

FIGURES: dict[str, tuple[str, Callable[[BetAnalysis], Cell]]] = {
    "edge": ("House edge", lambda one: rate(one.house_edge)),
    "rtp": ("Return to player", lambda one: rate(one.rtp)),
    "element_of_risk": ("Element of risk", lambda one: rate(one.element_of_risk)),
    "hit_rate": ("Hit rate", lambda one: rate(one.hit_rate)),
    "std_dev": ("Std dev", lambda one: root(one.variance)),
}
COLUMNS = ("name", "pays", "rules", *FIGURES, "loss_per_hour")
USUAL = ("name", "pays", "edge", "hit_rate", "std_dev", "loss_per_hour", "rules")

Headed = tuple[str, list[Cell]]  # its heading, and a cell for each table


def comparison_page(comparison: Comparison, columns: ColumnNames = None) -> Document:
    blocks: list[Block] = []
    for group in groups_of(comparison):
        table = group.table(columns)
        blocks.append(Heading(group.bet.title))
        if columns is None:
            blocks += [table._replace(data=[group.differences]), *group.terms(), *group.worths]
        else:
            blocks += [table, *group.terms(columns)]
    if comparison.rounds:
        blocks += [Heading("The whole round"), _rounds(comparison)]
        blocks += _full_tables(comparison.rounds)
    tables = [
        table_data(one)
        | {"worth": one.line_chances, "loss_per_hour": comparison.loss_per_hour(one)}
        for one in comparison.tables
    ]
    rounds = [
        {
            "name": one.game.name,
            "mean": one.mean,
            "std_dev": one.std_dev,
            "loss_per_hour": comparison.loss_per_hour(one),
        }
        | full_table_data(one)
        for one in comparison.rounds
    ]
    games = {id(one.game): one.game for one in comparison.tables}.values()
    notes = notes_of(games)
    notes += [text for game in games if game.source for text in misgivings(Analysis(game))]
    return Document(blocks, {"tables": tables, "rounds": rounds, "notes": notes}, notes)


class Group:
    """The compared tables of one bet."""

    def __init__(self, tables: list[BetAnalysis], comparison: Comparison) -> None:
        self.bet, self._tables = tables[0].bet, tables
        self._per_hour = _per_hour(comparison, tables)
        self._titles = [one.game.name.removeprefix(f"{self.bet.section.title} ") for one in tables]
        clauses = [[*_clauses(one), *self._orders(one)] for one in tables]
        self._shared = [clause for clause in clauses[0] if all(clause in own for own in clauses)]
        self._own = ["; ".join(c for c in own if c not in self._shared) for own in clauses]

    def table(self, columns: ColumnNames = None) -> Table:
        names = chosen(columns, COLUMNS) or USUAL
        wide = {name: [*self._columns(name, columns is not None)] for name in names}
        narrow = wide | {"pays": [self._pays_in_one]} if "pays" in wide else wide
        return _of_columns(wide.values())._replace(narrow=_of_columns(narrow.values()))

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
            yield "Loss per hour", self._per_hour.get("Loss per hour", [NONE] * len(tables))
        elif name in FIGURES:
            heading, cell = FIGURES[name]
            yield heading, [cell(one) for one in tables]

    @property
    def _pays_in_one(self) -> Headed:
        """As the trade writes them, 40-30-6-4-1, if all the tables have the same kind of lines."""
        own, lines = self.bet.section, [line for _, line in self._lines.values()]
        if all(s == own for s, _ in self._lines.values()) and own.is_a_run(lines):
            runs = ((own.pay(one.pays, line) for line in lines) for one in self._tables)
            heading = f"Pays, from {lower_label(lines[0])} down"
            return heading, [assumptions.run_of(list(run)) for run in runs]
        return "Pays", [
            "; ".join(
                f"{section.title}: {pays_words(pays)}"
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
        lines = {}
        for section in sections.values():
            tables = [one.game.paytables.get(section.name, {}) for one in self._tables]
            is_plain = section == self.bet.section and not has_wagers
            for line in section.lines_with(*tables):
                if any(line in pays for pays in tables):
                    named = f"{section.title}: {lower_label(line)}"
                    lines[label(line) if is_plain else named] = section, line
        return lines

    def _orders(self, one: BetAnalysis) -> Iterator[str]:
        """A table's own lines are tried from left to right, unless this says otherwise."""
        for section in one.game.sections_of(self.bet):
            added = section.added(one.game.paytables[section.name])
            if added != [
                line for s, line in self._lines.values() if s == section and line in added
            ]:
                yield f"{section.title} lines are tried as {', '.join(map(line_words, added))}"

    def terms(self, columns: ColumnNames = None) -> list[Block]:
        """What a reader must know beside the table."""
        said, lines = [], self._lines.values()
        if "pays" in (chosen(columns, COLUMNS) or USUAL):
            is_bonus = all(not section.staked for section, _ in lines)
            said.append("Pays are those of the Ante Bonus, to 1." if is_bonus else "Pays are to 1.")
            if any(line not in section.tried for section, line in lines):
                said.append("The first line that holds is paid.")
        if self._shared:
            said.append(f"Throughout: {'; '.join(self._shared)}.")
        if any(one.game.has_cap_or_forfeit for one in self._tables):
            said.append("No cap or forfeit is applied.")
        return [Paragraph(" ".join(said))] if said else []

    @property
    def differences(self) -> Table:
        return differences(self._tables, self._titles, self._per_hour)

    @property
    def worths(self) -> list[Block]:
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
        table = crossed("Line", list(lines), titles, list(worths))
        intro = Paragraph("One more unit on a line lowers the house edge by:")
        return [intro, table] if lines else []


def _of_columns(groups: Iterable[list[Headed]]) -> Table:
    columns = [column for group in groups for column in group]
    return Table(
        [name for name, _ in columns], [*zip(*(cells for _, cells in columns), strict=True)]
    )


def groups_of(comparison: Comparison) -> list[Group]:
    return [Group(tables, comparison) for tables in by_bet(comparison.tables)]


def _clauses(one: BetAnalysis) -> Iterator[str]:
    """All but its pays that the figures of a table rest on."""
    game = assumptions.cut_down(one.game, [one.bet])
    yield from (*unusual_clauses(game), *assumptions.amounts(game), *line_clauses(game))
    if game.threshold is not None:
        yield f"the player plays {floor_words(game.threshold)}"


def distinct(names: Iterable[str]) -> Iterator[str]:
    """
    >>> list(distinct(["house", "other", "house"]))
    ['house', 'other', 'house (2)']
    """
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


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
    return Table(list(columns), [*zip(*columns.values(), strict=True)])


def _full_tables(rounds: list[Round]) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            one.game.name,
            whole(table.players),
            decimal(table.mean, signed=True),
            root(table.variance),
        ]
        for one in rounds
        if (table := one.table)
    ]
    intro = Paragraph("All the players together, against one dealer hand and without envy pays:")
    blocks: list[Block] = [intro, Table(("Game", "Players", "Expected result", "Std dev"), rows)]
    left_out = ((one.game.name, one.game.too_many_players) for one in rounds)
    return (blocks if rows else []) + [
        Paragraph(f"{name} has no figures for the whole table: {why}.")
        for name, why in left_out
        if why
    ]


def _per_hour(
    comparison: Comparison, group: Sequence[BetAnalysis | Round]
) -> dict[str, list[Cell]]:
    losses = [comparison.loss_per_hour(one) for one in group]
    cells: list[Cell] = [NONE if loss is None else decimal(loss, 2) for loss in losses]
    return {"Loss per hour": cells} if any(loss is not None for loss in losses) else {}
