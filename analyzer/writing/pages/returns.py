"""A bet's return table, and the table of how often hands are dealt."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from analyzer.arguments import at_argument
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import HandCount
from analyzer.counting.outcomes import Outcome
from analyzer.english import capitalized
from analyzer.errors import InputError, unknown
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, ENVY, Bet
from analyzer.words.hands import label
from analyzer.writing.document import (
    Cell,
    Document,
    Table,
    fraction,
    one_in,
    rarity,
    rate,
    whole,
)
from analyzer.writing.pages.columns import ColumnNames, chosen

HEADINGS = {
    "hand": "Hand",
    "pays": "Pays",
    "combinations": "Combinations",
    "probability": "Probability",
    "one_in": "1 in",
    "return": "Return",
    "true_odds": "True odds (to 1)",
    "exact": "Exact",
}
IN_CSV = HEADINGS | {"hand": "Outcome", "return": "Contribution"}
USUAL = ("hand", "pays", "combinations", "probability", "one_in", "return")
OF_HANDS = ("hand", "combinations", "probability", "one_in", "exact")
GROUPS = ("outcome", "net")

CellsByColumn = dict[str, Cell]


class Layout(NamedTuple):
    """How a user wants return tables."""

    columns: Sequence[str] | None = None
    by_net: bool = False  # the Ante has a row for each net result

    @classmethod
    def of(cls, columns: ColumnNames, group: str | None, bets: Iterable[Bet]) -> "Layout":
        with at_argument("group"):
            if group not in (None, *GROUPS):
                raise unknown("grouping", group, GROUPS)
            if group == "net" and ANTE_PLAY not in bets:
                raise InputError("only the Ante is grouped, and there is none here. Leave it out.")
        return cls(chosen(columns, HEADINGS), group == "net")


def return_table(one: BetAnalysis, layout: Layout, usual: Sequence[str] = USUAL) -> Table:
    total, is_ante = one.total_combinations, one.bet == ANTE_PLAY
    if layout.by_net and is_ante:
        nets = one.distribution.weights.items()
        data = rows = [_row(_result(net), net, n, total) for net, n in nets]
        usual = [column for column in usual if column != "pays"]  # the name of the row says it
    else:
        data = [_row(row.name, row.net, row.combinations, total) for row in one.outcomes]
        rows = [row | _in_words(one, o) for row, o in zip(data, one.outcomes, strict=True)]
    foot = _foot(total) | {"return": rate(-one.house_edge, signed=True)}
    is_by_hand = not is_ante and not one.bet.section.added(one.pays)
    headings = HEADINGS if is_by_hand else HEADINGS | {"hand": "Outcome"}
    columns = layout.columns or usual
    if one.envy and "return" in columns:  # it is no outcome of this deal, so it has no chance
        envy: CellsByColumn = {"hand": ENVY.title, "return": rate(one.envy, signed=True)}
        rows, data = [*rows, envy], [*data, envy]
    return _table(columns, headings, rows, foot)._replace(
        data=[_table(columns, IN_CSV, data, foot)]
    )


def bonus_table(one: BetAnalysis, layout: Layout) -> Table:
    """The return table of the Ante Bonus by itself."""
    assert one.ante_bonus
    total = one.ante_bonus.total_combinations
    rows = [
        _row(row.name, row.net, row.combinations, total)
        | {"pays": capitalized(str(one.pays[row.line])) if row.net and row.line else "Nothing"}
        for row in one.ante_bonus.outcomes
    ]
    foot = _foot(total) | {"return": rate(one.ante_bonus.rtp, signed=True)}
    return _table(layout.columns or USUAL, HEADINGS, rows, foot)


def outcome_words(one: BetAnalysis, outcome: Outcome) -> str:
    return outcome.title if outcome.line or one.bet == ANTE_PLAY else "Anything else"


def _in_words(one: BetAnalysis, outcome: Outcome) -> CellsByColumn:
    """What the Ante nets is the sum of several wagers, and so is not odds."""
    if one.bet == ANTE_PLAY:
        return {"hand": outcome.title}
    pay = one.pays.get(outcome.line or "")
    is_paid = pay and (pay.kind != "odds" or pay.amount > 0)
    pays = capitalized(str(pay)) if is_paid else "Loses" if outcome.net else "Pushes"
    return {"hand": outcome_words(one, outcome), "pays": whole(outcome.net, words=pays)}


def _result(net: Fraction) -> str:
    return f"{'Win' if net > 0 else 'Lose'} {plain(abs(net), grouped=True)}" if net else "Push"


def _chances(name: str, combinations: int, total: int) -> CellsByColumn:
    chance = Fraction(combinations, total)
    return {
        "hand": name,
        "combinations": whole(combinations),
        "probability": rate(chance),
        "one_in": one_in(chance),
        "true_odds": rarity(1 / chance - 1) if chance else "-",
        "exact": fraction(chance),
    }


def _row(name: str, net: Fraction, combinations: int, total: int) -> CellsByColumn:
    returned = rate(net * Fraction(combinations, total), signed=True)
    return _chances(name, combinations, total) | {
        "pays": whole(net, signed=True),
        "return": returned,
    }


def _foot(total: int) -> CellsByColumn:
    return {"hand": "Total", "combinations": whole(total), "probability": rate(1)}


def _table(
    columns: Sequence[str],
    headings: Mapping[str, str],
    rows: list[CellsByColumn],
    foot: CellsByColumn,
) -> Table:
    """A total needs its name beside it, and something to add up."""
    rows = [*rows, foot] if "hand" in columns and len(foot.keys() & columns) > 1 else rows
    cells = [[row.get(column, "") for column in columns] for row in rows]
    return Table([headings[column] for column in columns], cells)


def hands_table(counts: Sequence[HandCount], columns: ColumnNames = None) -> Table:
    total = sum(count.combinations for count in counts)
    rows = [
        _chances(label(name), n, total) | {"probability": rate(chance), "exact": fraction(chance)}
        for name, n, chance in counts
    ]
    return _table(
        chosen(columns, (*OF_HANDS, "true_odds")) or OF_HANDS, HEADINGS, rows, _foot(total)
    )


def hands_page(counts: Sequence[HandCount], columns: ColumnNames = None) -> Document:
    total = sum(count.combinations for count in counts)
    data = {"hands": [count._asdict() for count in counts], "total_combinations": total}
    return Document([hands_table(counts, columns)], data)
