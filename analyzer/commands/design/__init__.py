"""`design`: the paytables that give a chosen house edge."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from analyzer.analysis.bets import BetAnalysis
from analyzer.commands.design.search import Option, Space, Sums, changes, search
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.english import counted
from analyzer.errors import InputError, argument, assignments, at, at_argument, quote, unknown
from analyzer.exact import as_integers, parse_number, parse_rate, parse_whole, percent, plain
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, Section, bet_of
from analyzer.game.words import lower_label
from analyzer.gamefiles.names import table_of_game
from analyzer.gamefiles.pays import line_named, pays_data
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    rate,
    root,
    whole,
)
from analyzer.progress import watched

ORDERS = {
    "changes": "fewest changed lines",
    "middle": "nearest the middle of the range",
    "lowest-volatility": "lowest volatility",
    "highest-volatility": "highest volatility",
}
MAX_LIMIT = 10_000
ROUND_PAYS = sorted(
    {*range(1, 11), 12, *range(15, 55, 5), 75, *range(60, 110, 10)}
    | {n * 10**power for n in (125, 150, 200, 250, 300, 400, 500, 750, 1000) for power in range(4)}
)


@dataclass(frozen=True, repr=False)
class Design(Answer):
    current: BetAnalysis
    low: Fraction
    high: Fraction
    order: str
    ranges: dict[str, list[Fraction]]
    searched: int  # tables in the ranges in which no weaker hand pays more
    matches: int
    tables: list[BetAnalysis]  # the best few; each one's `game` is ready to be saved
    nearest: list[BetAnalysis]  # where nothing matches, the nearest on each side
    section: Section  # the table that is varied
    ranked: list[str]  # its lines that are kept in order, best first

    RECORDS = "tables"

    def summary(self) -> str:
        return (
            f"of {self.section.title}: {self.matches:,} of {counted(self.searched, 'table')} match"
        )

    def document(self, layout: Layout) -> Document:
        current, section = self.current, self.section
        aim = " to ".join(f"{plain(100 * edge)}%" for edge in sorted({self.low, self.high}))
        table = section.shorthand(_pays(current, self))
        now = f"Now {table}, with an edge of {percent(current.house_edge)}."
        ranges = (
            f"{lower_label(line, current.game.titles)} {_range_words(pays)}"
            for line, pays in self.ranges.items()
        )
        order = ", ".join(lower_label(line, current.game.titles) for line in self.ranked)
        has_own_lines = len(self.ranked) > 1 and section.added(self.ranked)
        kept = f" Hands count as ranked in this order: {order}." if has_own_lines else ""
        blocks: list[Block] = [
            Heading(f"{section.title} with an edge of {aim}", 1),
            Paragraph(f"{now} Varied: {'; '.join(ranges)}.{kept}"),
            Paragraph(_found_words(self)),
        ]
        if self.tables or self.nearest:
            blocks.append(self._table())
        data = {
            "bet": current.bet.name,
            "section": section.name,
            "searched": self.searched,
            "count": self.matches,
            "tables": [_table_data(one, self) for one in self.tables],
            "nearest": [_table_data(one, self) for one in self.nearest],
        }
        return Document(blocks, data, current.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        caveat = [] if self.matches else [Paragraph("None matches. These are the nearest.")]
        return {"designs": lambda: [self._table(), *caveat]}

    def _table(self) -> Table:
        shown = enumerate(self.tables or self.nearest, 1)
        rows = [[whole(n), *_table_cells(one, self)] for n, one in shown]
        return Table(("No.", "Pays", "Changes", "House edge", "Hit rate", "Std dev"), rows)


def design(
    game: Source,
    bet: str | None = None,
    *,
    edge: str,
    vary: Mapping[str, str] | Iterable[str] = (),
    order: str = "changes",
    limit: int = 10,
) -> Design:
    """Search every table in the ranges, such as `{"flush": "2..5"}`, for an edge of "4%..5%"."""
    game = load(game)
    varied = assignments(vary, "vary", {"flush": "2..5"})
    section = table_of_game(game, bet, [line for line, _ in varied])
    current = BetAnalysis(game, bet_of(section))
    with at_argument("edge"):
        low, high = parse_rate_range(str(edge))
    with at_argument("limit"):
        limit = parse_whole(limit, 1, MAX_LIMIT)
    if order not in ORDERS:
        raise unknown(argument("order"), order, ORDERS)
    ranges = _ranges(game, section, varied)
    # The source's figures were for other pays. All else that it says still holds.
    origin = game.remarks and game.remarks._replace(figures=())
    renamed = game._replace(
        name=f"{game.name} (redesigned)", source=None, claims={}, remarks=origin
    )
    space = Space(renamed, section, ranges)
    parts = space.parts()
    lines, least, most = _in_integers(parts, -high - current.envy, -low - current.envy)
    found = search(lines, least, most, order, limit)

    def table(places: list[int]) -> BetAnalysis:
        chosen = (part[place].pays for part, place in zip(parts, places, strict=True))
        return space.analysis({line: pay for pays in chosen for line, pay in pays.items()})

    nearest = [] if found.matching else [table(places) for places in found.nearest[::-1]]
    tables = [table(places) for places in watched("Pricing", found.best)]
    return Design(
        current,
        low,
        high,
        order,
        ranges,
        found.tables,
        found.matching,
        tables,
        nearest,
        section,
        space.ranked,
    )


def _in_integers(
    parts: list[list[Option]], least: Fraction, most: Fraction
) -> tuple[list[list[Sums]], int, int]:
    """The options of each part, and the bounds on their mean, all on one whole-number scale."""
    numbers = [least, most, *(x for part in parts for one in part for x in (one.mean, one.square))]
    _, scale = as_integers(numbers)
    lines = [
        [Sums(o.height, int(o.mean * scale), int(o.square * scale**2), o.changes) for o in part]
        for part in parts
    ]
    return lines, int(least * scale), int(most * scale)


def _ranges(
    game: Game, section: Section, varied: list[tuple[str, str]]
) -> dict[str, list[Fraction]]:
    ranges = {}
    for name, text in varied:
        with at(f"{argument('vary')} {name[:40]}"):
            line = line_named(game, section, name)
            if line in ranges:
                raise InputError("this line is varied twice. Give it one range.")
            pays = ",".join(map(str, text)) if isinstance(text, list | tuple) else text
            ranges[line] = parse_pay_range(pays)
            if ranges[line][0] < 0 and not section.staked:
                raise InputError(f"{section.title} has no stake of its own to lose. Use 0 or more.")
    ranges = ranges or {
        line: sorted(
            {
                pay.amount,
                *(Fraction(n) for n in ROUND_PAYS if pay.amount <= 2 * n <= 4 * pay.amount),
            }
        )
        for line, pay in game.paytables[section.name].items()
        if pay.kind == "odds" and pay.amount >= 0
    }
    if not ranges:
        example = argument("vary", {"straight": "1..3"})
        raise InputError(f"the table has no odds to vary. Add a range, as in {example}.")
    return ranges


MAX_VALUES = 1000


def parse_rate_range(text: str) -> tuple[Fraction, Fraction]:
    low, dots, high = text.partition("..")
    if not dots and text.count("%") > 1:
        raise InputError(f"{quote(text)} is not a range. Write one such as 4%..5%.")
    return _in_order(text, parse_rate(low), parse_rate(high if dots else low))


def parse_pay_range(text: str) -> list[Fraction]:
    """
    >>> [str(pay) for pay in parse_pay_range("30..40:5,12.5")]
    ['25/2', '30', '35', '40']
    """
    values: set[Fraction] = set()
    for part in str(text).split(","):
        if part.strip().startswith("00"):
            raise InputError(
                f"{quote(text)}: a comma parts the values here. Write 1000, not 1,000."
            )
        span, colon, by = part.partition(":")
        first, dots, last = span.partition("..")
        low, high = _in_order(part, _pay(first), _pay(last if dots else first))
        step = parse_number(by) if colon else Fraction(1)
        if not step:
            raise InputError(f"{quote(text)} has a step of 0. Write a range such as 30..60:5.")
        count = (high - low) // step + 1
        if len(values) + count > MAX_VALUES:
            raise InputError(
                f"{quote(text)} has too many values. The limit is {MAX_VALUES:,} for a line; "
                "use a larger step, as in 100..2000:50."
            )
        values.update(low + n * step for n in range(count))
    return sorted(values)


def _pay(text: str) -> Fraction:
    """Odds, or a part of the stake that is lost, such as -0.5."""
    is_a_loss = re.fullmatch(r"-0?\.\d+", text.strip())
    return -parse_number(text.strip()[1:]) if is_a_loss else parse_number(text)


def _in_order(text: str, low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    if low > high:
        raise InputError(f"{quote(text)} runs downward. Put the lower end first.")
    return low, high


def _found_words(design: Design) -> str:
    if not design.searched:
        return (
            "In every table in these ranges a weaker hand pays more than a better one. "
            "Widen them, or vary more lines."
        )
    among = f"Of {counted(design.searched, 'table')} in which no weaker hand pays more"
    if design.matches:
        match = "matches" if design.matches == 1 else "match"
        return f"{among}, {design.matches:,} {match}. By {ORDERS[design.order]}:"
    side = "each side" if len(design.nearest) > 1 else "the one side that has any"
    return f"{among}, none matches. The nearest on {side}:"


def _pays(one: BetAnalysis, design: Design) -> Paytable:
    return one.game.paytables[design.section.name]


def _table_cells(one: BetAnalysis, design: Design) -> list[Cell]:
    pays, figures = (
        _pays(one, design),
        (rate(one.house_edge), rate(one.hit_rate), root(one.variance)),
    )
    changed = changes(_pays(design.current, design), pays)
    return [design.section.shorthand(pays), whole(changed), *figures]


def _table_data(one: BetAnalysis, design: Design) -> Data:
    pays = _pays(one, design)
    figures = {"house_edge": one.house_edge, "hit_rate": one.hit_rate, "std_dev": one.std_dev}
    return pays_data(pays) | figures | {"changes": changes(_pays(design.current, design), pays)}


def _range_words(pays: list[Fraction]) -> str:
    if len(pays) == 1:
        return plain(pays[0])
    return f"{plain(pays[0])} to {plain(pays[-1])} ({len(pays):,} values)"
