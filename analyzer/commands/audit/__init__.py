"""`audit`: whether a running game paid what its paytable says.

records, columns, log     read the log, and refuse what one row shows to be wrong
referee, settle           settle thousands of rows again at once
seating                   finds the seats of each round
fairness, returns         test the cards, the returns and the players' decisions
faults, causes            look for the change to the game that explains the mispaid rounds
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import ceil, log10
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from analyzer.commands.audit.causes import Cause, Diagnosis, Evidence, Trait, in_common
from analyzer.commands.audit.columns import LABELS, METER, Fields
from analyzer.commands.audit.fairness import LEVEL, ONE_IN, Frequency, Shuffle, Unfair, frequencies
from analyzer.commands.audit.log import Log
from analyzer.commands.audit.returns import BetReturn, Choices, Returns
from analyzer.commands.audit.rows import (
    NO_HAND,
    BadRow,
    LoggedRound,
    Rows,
    by_shape,
    joined,
    unpacked,
)
from analyzer.commands.audit.seating import Seated, Seating
from analyzer.commands.audit.settle import Meters, Settled, Settler
from analyzer.commands.load import load
from analyzer.commands.read import Source, place_of
from analyzer.english import brief, capitalized, counted, listing
from analyzer.errors import InputError, argument, at, at_argument, unknown
from analyzer.exact import parse_whole, plain
from analyzer.files import File, opened
from analyzer.game.cards import spell
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.words import action_words, label, money
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Number,
    Paragraph,
    Table,
    decimal,
    whole,
)
from analyzer.progress import Progress, silent


class Mispay(NamedTuple):
    """The amounts are the round's. Where those agree, each wrong wager has a mispay of its own."""

    round: LoggedRound
    expected: Fraction  # net or returned, as the log has it
    logged: Fraction
    bets: tuple[str, ...]  # the wagers whose own columns are wrong

    def __repr__(self) -> str:
        amounts = f"expected {plain(self.expected)}, logged {plain(self.logged)}"
        return brief(self, f"on line {self.line}: {amounts}")

    @property
    def line(self) -> int:
        return self.round.line

    @property
    def bet(self) -> str | None:
        return self.bets[0] if self.bets else None


@dataclass(repr=False)
class Audit(Answer):
    """The lists hold the first few of their kind; the counts hold all. Each counts rows."""

    game: Game
    notes: list[str] = field(default_factory=list)
    rounds: int = 0  # that could be settled, once for each seat
    deals: int = 0  # the same, with the seats that share a dealer hand taken together
    mispaid_count: int = 0
    impossible_count: int = 0
    unreadable_count: int = 0
    mispaid: list[Mispay] = field(default_factory=list)
    impossible: list[BadRow] = field(default_factory=list)
    unreadable: list[BadRow] = field(default_factory=list)
    owed_to_players: Fraction = Fraction(0)
    owed_to_house: Fraction = Fraction(0)
    examined: int = 0  # the mispaid rounds for which causes were sought
    causes: list[Cause] = field(default_factory=list)
    in_common: list[Trait] = field(default_factory=list)  # of those that have no cause
    returns: list[BetReturn] = field(default_factory=list)
    capped: Fraction = Fraction(0)  # what the cap rightly took off
    decisions: int = 0
    mistakes: int = 0
    decision_cost: Fraction = Fraction(0)  # expected, against best play
    frequencies: list[Frequency] = field(default_factory=list)
    selected: bool = False  # the user said that the log is no run of real deals
    cases: int = 0  # rows that are fixed test vectors, and so are no real deals either
    unfair: list[Unfair] = field(default_factory=list)

    RECORDS = "mispaid"

    def summary(self) -> str:
        return self.verdict

    @property
    def verdict(self) -> str:
        return (
            f"{'passed' if self.ok else 'failed'}: {counted(self.rounds, 'round')} settled, "
            f"{self.mispaid_count:,} mispaid; {self.impossible_count:,} impossible and "
            f"{self.unreadable_count:,} unreadable"
            + ("; the cards are too far from a fair deal" if self.unfair else "")
        )

    @property
    def ok(self) -> bool:
        bad_rows = self.mispaid_count + self.impossible_count + self.unreadable_count
        return not (bad_rows or self.unfair)

    def document(self, layout: Layout) -> Document:
        notes = [*self.game.notes, *self.notes]
        return Document([*_blocks(self)], _data(self) | {"notes": notes}, notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {
            "mispaid": lambda: _mispaid(self),
            "impossible": lambda: _bad_rows(self.impossible, self.impossible_count),
            "unreadable": lambda: _bad_rows(self.unreadable, self.unreadable_count),
            "unfair": lambda: [_unfair_table(self)],
            "observed_returns": lambda: [_returns_table(self), Paragraph(OF_RETURNS)],
            "frequencies": lambda: [_frequencies_table(self), Paragraph(OF_FREQUENCIES)],
        }

    def caveats(self) -> list[str]:
        return [f"{capitalized(self.verdict)}.", *(said.text for said in _on_the_cards(self))]


def audit(
    log: File,
    game: Source,
    *,
    columns: Mapping[str, str] | Iterable[str] = (),
    decimal: str | None = None,
    limit: int = 1000,
    selected: bool = False,
    progress: Progress = silent,
) -> Audit:
    """Settle every round of a log again. `limit` caps the rounds that are listed.

    A log that is `selected` was picked out or made up, so its cards need not look fairly dealt.
    """
    if decimal not in (None, ".", ","):
        raise unknown(argument("decimal"), decimal, ['"."', '","'])
    with at_argument("limit"):
        limit = parse_whole(limit, 0, 10**7)
    game = load(game)
    fields, auditor = Fields(game, columns), Auditor(game, limit, selected=selected)
    with closing(auditor), at(place_of(log)), opened(os.fspath(log)) as stream:
        batches = Log(stream, game, fields, decimal)
        size = os.fstat(stream.fileno()).st_size if stream.seekable() and log != "-" else 0
        for rows, bad in batches:
            auditor.add(rows, bad)
            progress(stream.tell() / size if size else 0)
        report = auditor.finish(batches.notes())
        if report.ok and not report.rounds:
            raise InputError("the log has no rounds. Check that the export is complete.")
    return report


NO_ANTE = "it has a decision but no Ante, and the side bets alone do not give its amount."
NO_METER = "it wins from the jackpot, and the meter of that time is not known. Add a meter column."


class Auditor:
    def __init__(self, game: Game, limit: int, *, selected: bool) -> None:
        self._game, self._report, self._limit = game, Audit(game, selected=selected), limit
        self._settler, self._shuffle, self._meters = Settler.of(game), Shuffle(game), Meters(game)
        self._seating, self._evidence = Seating(game.rules.shoe, selected=selected), Evidence()
        self._returns, self._choices = Returns(game), Choices(game)
        self._dealt = {holder: np.zeros(NO_HAND, np.int64) for holder in ("player", "dealer")}

    def close(self) -> None:
        self._seating.close()

    def add(self, rows: Rows | None, bad: list[BadRow]) -> None:
        if rows is not None and rows.size:
            settled = Settled(self._settler, rows).by_what_was_returned()
            settled = self._without(
                settled, unsure := self._meters.add(settled) | self._unsure(settled)
            )
            seated, impossible = self._seating.add(settled.rows)
            self._count(self._without(settled, impossible), seated)
            bad = [*bad, *unsure.values(), *impossible.values()]
        self._list(bad)

    def _list(self, bad: list[BadRow]) -> None:
        report = self._report
        for row in sorted(bad, key=attrgetter("line")):
            report.impossible_count += row.impossible
            report.unreadable_count += not row.impossible
            listed = report.impossible if row.impossible else report.unreadable
            if len(listed) < self._limit:
                listed.append(row)

    def _unsure(self, settled: Settled) -> dict[int, BadRow]:
        """Rows whose amount may be right, for something that the log does not show."""
        rows, reasons = settled.rows, {NO_ANTE: settled.rows.doubtful}
        if self._game.average_jackpot is not None:  # it grows, so no one amount holds for long
            wins = settled.prices.shares_of_the_meter(rows, settled.lines) > 0
            reasons[NO_METER] = wins & ~rows.given[METER]
        return {
            place: rows.bad(place, reason)
            for reason, applies in reasons.items()
            for place in np.flatnonzero(applies & settled.wrong).tolist()
        }

    def _without(self, settled: Settled, bad: dict[int, BadRow]) -> Settled:
        if not bad:
            return settled
        kept = np.delete(np.arange(settled.rows.size), list(bad))
        return Settled(self._settler, settled.rows.only(kept))

    def _count(self, settled: Settled, seated: Seated) -> None:
        report, rows = self._report, settled.rows
        if not rows.size:
            return
        report.rounds += rows.size
        report.deals += int(seated.opens.sum())
        np.add.at(self._dealt["player"], by_shape(rows.player), 1)
        np.add.at(self._dealt["dealer"], by_shape(rows.dealer[seated.shows]), 1)
        report.cases += int(seated.is_case.sum())
        if not report.selected:
            self._shuffle.add(rows.only(~seated.is_case) if report.cases else rows)
        self._returns.add(settled, seated)
        self._choices.add(rows)
        self._evidence.add(settled)

        wrong = np.flatnonzero(settled.wrong)
        short = (settled.expected - settled.logged)[wrong]
        report.owed_to_players += settled.prices.money(short[short > 0], rows)
        report.owed_to_house -= settled.prices.money(short[short < 0], rows)
        for place in wrong[: max(self._limit - report.mispaid_count, 0)].tolist():
            report.mispaid += _mispays(settled, place)
        report.mispaid_count += len(wrong)

    def finish(self, notes: list[str]) -> Audit:
        report, choices = self._report, self._choices
        choices.catch_up()
        self._list(self._seating.beyond_chance())
        report.notes = [*notes, *self._seating.notes(), *self._shuffle.notes()]
        if not report.selected:
            report.unfair = self._shuffle.unfair(self._seating.most_seats, *self._seating.counts())
        if report.mispaid_count:
            self._explain(joined(self._evidence.mispaid), joined(self._evidence.paid_rightly))
        report.returns, report.capped = self._returns.by_bet(), self._returns.capped
        for row in report.returns:
            row.expected -= choices.forfeited.get(row.bet.name, 0)
        if report.game.rules.sight.is_certain:
            report.decisions, report.mistakes = choices.decisions, choices.mistakes
            report.decision_cost = choices.cost
        elif choices.decisions:
            report.notes.append("The decisions were not judged: no log says what a player saw.")
        # Dealer hands that are shown only after a play are not a fair sample of the deck.
        is_fair = self._dealt["dealer"].sum() == report.deals
        dealt = {
            holder: Counter({unpacked(h): int(times[h]) for h in np.flatnonzero(times).tolist()})
            for holder, times in self._dealt.items()
            if is_fair or holder == "player"
        }
        report.frequencies = frequencies(report.game, dealt)
        return report

    def _explain(self, mispaid: Rows, paid_rightly: Rows) -> None:
        report, diagnosis = self._report, Diagnosis(self._settler, mispaid, paid_rightly)
        report.examined, report.causes = mispaid.size, diagnosis.causes()
        report.in_common = in_common(
            self._settler, mispaid.only(diagnosis.unexplained), paid_rightly
        )


def _mispays(settled: Settled, place: int) -> Iterator[Mispay]:
    parts = {name: part for name, part in settled.parts.items() if part.wrong[place]}
    amounts = [(settled.expected, settled.logged, tuple(parts))]
    if settled.expected[place] == settled.logged[place]:
        amounts = [(part.expected, part.logged, (name,)) for name, part in parts.items()]
    for *columns, bets in amounts:
        expected, logged = (settled.prices.money(units[place], settled.rows) for units in columns)
        yield Mispay(settled.rows.round(place), expected, logged, bets)


FAR = 2  # half-widths of the 95% band, which is about four standard deviations
RARE = 0.0001  # a smaller p-value would be shown as zero
BASES = {"per_stake": "per Ante", "on_turnover": "on turnover"}
OF_A_CAUSE = ("rounds", "first_line", "always", "alternatives")

OF_UNFAIR = (
    f"Fewer than 1 honest log in {ONE_IN:,} would be so far out in any test. If the rounds were "
    "picked out or made up, add --selected."
)
OF_RETURNS = (
    "What the cards dealt should have returned, before any cap and with mispays kept apart. Under "
    "best play the observed return falls between Low and High 95 times in 100, by the normal "
    "approximation, which is rough until the top pays have come up several times."
)
OF_FREQUENCIES = (
    "The p-value is from the exact binomial, in floating point. With a fair deck, any row is "
    f"marked unusual in at most 1 audit in {round(1 / LEVEL)}."
)


def _blocks(audit: Audit) -> Iterator[Block]:
    yield Heading(f"Audit against {audit.game.name}", 1)
    yield Paragraph(f"{capitalized(audit.verdict)}.")
    if audit.deals < audit.rounds:
        deals = counted(audit.deals, "deal")
        yield Paragraph(f"They are the seats of {deals}, each with one dealer hand.")
    yield from _on_the_cards(audit)
    if audit.mispaid_count:
        yield Heading("Mispaid rounds")
        yield Paragraph(
            f"Owed to players: {money(audit.owed_to_players)}. "
            f"Owed to the house: {money(audit.owed_to_house)}."
        )
        yield from (*map(Paragraph, _explanations(audit)), *_if_any(_mispaid(audit)))
    if audit.impossible_count:
        yield Heading("Impossible rounds")
        yield from _if_any(_bad_rows(audit.impossible, audit.impossible_count))
    if audit.unreadable_count:
        yield Heading("Unreadable rows")
        yield from _if_any(_bad_rows(audit.unreadable, audit.unreadable_count))
    if audit.unfair:
        yield from (Heading("Unfair deals"), Paragraph(OF_UNFAIR), _unfair_table(audit))
    if not audit.rounds:
        return
    shared = " Seats that share a dealer hand are taken to move together."
    yield Heading("Returns")
    yield Paragraph(OF_RETURNS + shared * (audit.deals < audit.rounds))
    yield _returns_table(audit)
    if audit.capped:
        yield Paragraph(f"The cap took off {money(audit.capped)}.")
    if audit.decisions:
        cost = decimal(audit.decision_cost, 2).text()
        mistakes = f"{audit.mistakes:,} of {counted(audit.decisions, 'decision')}"
        yield Paragraph(f"{mistakes} were worse than best play, at an expected cost of {cost}.")
    yield from (Heading("Hands dealt"), Paragraph(OF_FREQUENCIES), _frequencies_table(audit))


def _if_any(blocks: list[Block]) -> Iterator[Block]:
    """A limit of 0 leaves a table with no rows."""
    return (block for block in blocks if not isinstance(block, Table) or block.rows)


def _on_the_cards(audit: Audit) -> Iterator[Paragraph]:
    """What the verdict leaves unsaid of them."""
    if audit.selected:
        yield Paragraph(
            "The log was given as a selection, so its cards were not tested for fairness."
        )
    elif audit.cases:
        cases = counted(audit.cases, "fixed test vector")
        yield Paragraph(
            f"The log has {cases}. They were not dealt, so are not tested for fairness."
        )
    elif not audit.unfair and (odd := _unusual(audit)):
        lead = "The cards are unusual, though not so rare as to fail the audit"
        yield Paragraph(f"{lead}: {listing(odd, 'and')}. See below.", warns=True)


def _unfair_table(audit: Audit) -> Table:
    def under(chance: float) -> str:
        return f"under 1e{ceil(log10(max(chance, 1e-99)))}"

    rows = [
        (capitalized(test), whole(observed), decimal(expected, 1), under(chance))
        for test, chance, observed, expected in audit.unfair
    ]
    return Table(("Test", "Observed", "Expected", "Chance"), rows)


def _unusual(audit: Audit) -> list[str]:
    odd = [
        f"the return of {row.bet.title} is far outside its band"
        for row in audit.returns
        if abs(row.observed - row.expected) > FAR * row.margin
    ]
    if count := sum(row.unusual for row in audit.frequencies):
        odd.append(f"{counted(count, 'kind')} of hand came too often or too seldom")
    return odd


def _explanations(audit: Audit) -> Iterator[str]:
    if audit.examined < audit.mispaid_count:
        yield f"Causes were sought for the first {audit.examined:,}."
    yield from (_cause_words(cause, audit.examined) for cause in audit.causes)
    if unexplained := audit.examined - sum(cause.rounds for cause in audit.causes):
        said = f"No single change was found for {counted(unexplained, 'round')}."
        traits = [
            words + (f" (in {rounds:,})" if rounds < unexplained else "")
            for words, rounds in audit.in_common
        ]
        yield f"{said} What they have in common: {'; '.join(traits)}." if traits else said


def _cause_words(cause: Cause, mispaid: int) -> str:
    count = f"All {mispaid:,}" if cause.rounds == mispaid > 1 else f"{cause.rounds:,}"
    fit = "fits" if cause.rounds == 1 else "fit"
    words = f"{count} {fit} {cause.words} (first on line {cause.first_line})."
    if cause.alternatives:
        words += f" The log cannot tell that from {listing(cause.alternatives)}."
    return words


def _mispaid(audit: Audit) -> list[Block]:
    mispays, rounds = audit.mispaid, [mispay.round for mispay in audit.mispaid]
    columns: dict[str, list[Cell]] = {
        "Player": [spell(one.player) for one in rounds],
        "Dealer": [spell(one.dealer or ()) for one in rounds],
        "Decision": [action_words(audit.game, one.action) for one in rounds],
        "Expected": [whole(mispay.expected) for mispay in mispays],
        "Logged": [whole(mispay.logged) for mispay in mispays],
    }
    if any(mispay.bets for mispay in mispays):
        columns["Bet"] = [", ".join(mispay.bets) for mispay in mispays]
    return _listed(rounds, columns, audit.mispaid_count - sum(1 for _ in groupby(rounds)))


def _bad_rows(rows: list[BadRow], count: int) -> list[Block]:
    return _listed(rows, {"Why": [row.reason for row in rows]}, count - len(rows))


def _listed(
    rows: Sequence[BadRow | LoggedRound], columns: Mapping[str, Sequence[Cell]], more: int
) -> list[Block]:
    """Some columns, after those that say where in the log each row is."""
    lines = [whole(row.line, words=str(row.line)) for row in rows]
    places: dict[str, Sequence[Cell]] = {"Line": lines}
    for name in (name for name in LABELS if any(name in row.labels for row in rows)):
        places[name.title()] = [row.labels.get(name, "") for row in rows]
    rest = Paragraph(f"{more:,} more are not listed. Raise --limit to see them.")
    return [Table.of_columns({**places, **columns}), *([rest] if more else [])]


def _returns_table(audit: Audit) -> Table:
    rows: list[list[Cell]] = []
    for row in audit.returns:
        for key, basis in _bases(row).items():
            rates = basis.observed, basis.expected, basis.low, basis.high
            title = f"{row.bet.title}, {BASES[key]}" if row.bet == ANTE_PLAY else row.bet.title
            rows.append([title, whole(basis.staked), *(Number(one, "rate", 2) for one in rates)])
    return Table(("Bet", "Staked", "Observed", "Expected", "Low", "High"), rows)


def _frequencies_table(audit: Audit) -> Table:
    rows: list[list[Cell]] = []
    for holder, category, observed, expected, p_value, is_unusual in audit.frequencies:
        counts = whole(observed), decimal(expected, 1)
        chance = decimal(p_value)._replace(words=f"<{RARE}" if p_value < RARE else None)
        rows.append([holder.title(), label(category), *counts, chance, "unusual" * is_unusual])
    return Table(("Held by", "Hand", "Observed", "Expected", "p-value", "Note"), rows)


class _Basis(NamedTuple):
    """A bet's return on one sum of money, and the band that it is expected in."""

    staked: Fraction
    observed: Fraction
    expected: Fraction
    low: float
    high: float


def _bases(row: BetReturn) -> dict[str, _Basis]:
    def basis(staked: Fraction, expected_stake: Fraction) -> _Basis:
        middle, half = 1 + row.expected / expected_stake, row.margin / float(expected_stake)
        return _Basis(staked, 1 + row.observed / staked, middle, middle - half, middle + half)

    bases = {"per_stake": basis(row.staked, row.staked)}
    if row.bet == ANTE_PLAY:
        bases["on_turnover"] = basis(row.turnover, row.expected_turnover)
    return bases


def _mispay_data(mispay: Mispay) -> Data:
    amounts = {"line": mispay.line, "expected": mispay.expected, "logged": mispay.logged}
    bets = {"bet": mispay.bet, "bets": list(mispay.bets)} if mispay.bets else {}
    return {**amounts, **bets, **mispay.round.labels}


def _bad_row_data(row: BadRow) -> Data:
    return {"line": row.line, "reason": row.reason, **row.labels}


def _data(audit: Audit) -> Data:
    counts = ("ok", "rounds", "deals", "mispaid_count", "impossible_count", "unreadable_count")
    data: Data = {
        name: getattr(audit, name) for name in (*counts, "owed_to_players", "owed_to_house")
    }
    return data | {
        "mispaid": [_mispay_data(mispay) for mispay in audit.mispaid],
        "impossible": [_bad_row_data(row) for row in audit.impossible],
        "unreadable": [_bad_row_data(row) for row in audit.unreadable],
        "causes": [
            {"cause": c.words, **{key: getattr(c, key) for key in OF_A_CAUSE}} for c in audit.causes
        ],
        "examined": audit.examined,
        "in_common": [{"trait": words, "rounds": rounds} for words, rounds in audit.in_common],
        "returns": {
            row.bet.name: {key: basis._asdict() for key, basis in _bases(row).items()}
            for row in audit.returns
        },
        "unfair": [{"test": one.test, "chance": one.chance} for one in audit.unfair],
        "capped": audit.capped,
        "decisions": {
            "count": audit.decisions,
            "mistakes": audit.mistakes,
            "cost": audit.decision_cost,
        },
        "frequencies": [frequency._asdict() for frequency in audit.frequencies],
    }
