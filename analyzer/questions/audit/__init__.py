"""Whether a running game paid what its paytable says."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from analyzer.answer import Answer, brief
from analyzer.arguments import argument, at_argument
from analyzer.errors import InputError, at, counted, unknown
from analyzer.exact import plain
from analyzer.game.cards import Hand
from analyzer.game.model import Game
from analyzer.game.referee import Result
from analyzer.progress import Progress, silent
from analyzer.questions.audit.causes import WITNESSES, Cause, Diagnosis
from analyzer.questions.audit.choices import Choices
from analyzer.questions.audit.frequencies import Frequency, frequencies
from analyzer.questions.audit.returns import BetReturn, Returns
from analyzer.questions.audit.settler import Settler
from analyzer.reading.files import opened
from analyzer.reading.log import BadRow, Log, LoggedRound, Terms
from analyzer.reading.log.columns import Fields
from analyzer.reading.numbers import parse_whole
from analyzer.reading.source import File, Source, load, place_of

BATCH = 1000  # rounds; a tight loop for each step is quicker than all the steps for each round
MOST_KINDS = 20_000  # of round, before they are added up and forgotten


class Mispay(NamedTuple):
    round: LoggedRound
    expected: Fraction  # net or returned, as the log has it

    def __repr__(self) -> str:
        amounts = f"expected {plain(self.expected)}, logged {plain(self.logged)}"
        return brief(self, f"on line {self.line}: {amounts}")

    @property
    def line(self) -> int:
        return self.round.line

    @property
    def logged(self) -> Fraction:
        return self.round.terms.amount


@dataclass(repr=False)
class Audit(Answer):
    """The lists hold the first few of their kind; the counts hold all."""

    game: Game
    notes: list[str]
    rounds: int = 0  # that could be settled
    mispaid_count: int = 0
    impossible_count: int = 0
    unreadable_count: int = 0
    mispaid: list[Mispay] = field(default_factory=list)
    impossible: list[BadRow] = field(default_factory=list)
    unreadable: list[BadRow] = field(default_factory=list)
    owed_to_players: Fraction = Fraction(0)
    owed_to_house: Fraction = Fraction(0)
    causes: list[Cause] = field(default_factory=list)
    returns: list[BetReturn] = field(default_factory=list)
    capped: Fraction = Fraction(0)  # what the cap rightly took off
    decisions: int = 0
    mistakes: int = 0
    decision_cost: Fraction = Fraction(0)  # expected, against best play
    frequencies: list[Frequency] = field(default_factory=list)

    def _gist(self) -> str:
        return self.verdict

    @property
    def verdict(self) -> str:
        return (
            f"{'passed' if self.ok else 'failed'}: {counted(self.rounds, 'round')} settled, "
            f"{self.mispaid_count:,} mispaid; {self.impossible_count:,} impossible and "
            f"{self.unreadable_count:,} unreadable"
        )

    @property
    def ok(self) -> bool:
        return not (self.mispaid_count or self.impossible_count or self.unreadable_count)


def audit(
    log: File,
    game: Source,
    *,
    columns: Mapping[str, str] | Iterable[str] = (),
    decimal: str | None = None,
    limit: int = 1000,
    progress: Progress = silent,
) -> Audit:
    """Settle every round of a log again. `limit` caps the rounds that are listed."""
    if decimal not in (None, ".", ","):
        raise unknown(argument("decimal"), decimal, ['"."', '","'])
    with at_argument("limit"):
        parse_whole(limit, 0, 10**7)
    game = load(game)
    fields = Fields(game, columns)
    with at(place_of(log)), opened(os.fspath(log)) as stream:
        rows = Log(stream, game, fields, decimal)
        auditor = _Auditor(game, rows.notes, limit)
        size = os.fstat(stream.fileno()).st_size if stream.seekable() and log != "-" else 0
        remaining = iter(rows)
        while batch := list(islice(remaining, BATCH)):
            auditor.reject([row for row in batch if isinstance(row, BadRow)])
            auditor.check([row for row in batch if isinstance(row, LoggedRound)])
            progress(stream.tell() / size if size else 0)
        report = auditor.finish()
        if report.ok and not report.rounds:
            raise InputError("the log has no rounds. Check that the export is complete.")
    return report


@dataclass(slots=True)
class _Kind:
    """Rounds with the same result and the same terms."""

    expected: Fraction
    is_right: bool
    rounds: int = 0


class _Auditor:
    def __init__(self, game: Game, notes: list[str], limit: int) -> None:
        self._report, self._limit = Audit(game, notes), limit
        self._settler = Settler(game)
        self._diagnosis = Diagnosis(game, self._settler)
        self._returns, self._choices = Returns(game), Choices(game)
        self._kinds: dict[tuple[Result, Terms], _Kind] = {}
        self._players: Counter[Hand] = Counter()
        self._dealers: Counter[Hand] = Counter()

    def reject(self, rows: list[BadRow]) -> None:
        report = self._report
        for row in rows:
            report.impossible_count += row.impossible
            report.unreadable_count += not row.impossible
            listed = report.impossible if row.impossible else report.unreadable
            if len(listed) < self._limit:
                listed.append(row)

    def check(self, rounds: list[LoggedRound]) -> None:
        for logged, result in zip(rounds, self._settler.results(rounds), strict=True):
            kind = self._kinds.get((result, logged.terms)) or self._new_kind(result, logged.terms)
            kind.rounds += 1
            if not kind.is_right:
                self._mispaid(Mispay(logged, kind.expected))
            elif kind.rounds == 1 or logged.line < WITNESSES:
                self._diagnosis.paid_rightly(logged, (result, logged.terms.action))
        self._choices.add(rounds)
        self._players.update([logged.player for logged in rounds])
        self._dealers.update([logged.dealer for logged in rounds if logged.dealer])

    def _new_kind(self, result: Result, terms: Terms) -> _Kind:
        if len(self._kinds) >= MOST_KINDS:
            self._add_up()
        expected = self._settler.amount(result, terms.action, terms.stakes, terms.measure)
        kind = self._kinds[result, terms] = _Kind(expected, expected == terms.amount)
        return kind

    def _add_up(self) -> None:
        for (result, terms), kind in self._kinds.items():
            self._returns.add(result, terms.action, terms.stakes, kind.rounds)
        self._kinds.clear()

    def _mispaid(self, mispay: Mispay) -> None:
        report, short = self._report, mispay.expected - mispay.logged
        report.mispaid_count += 1
        if short > 0:
            report.owed_to_players += short
        else:
            report.owed_to_house -= short
        if len(report.mispaid) < self._limit:
            report.mispaid.append(mispay)
        self._diagnosis.mispaid(mispay.round)

    def finish(self) -> Audit:
        report, choices = self._report, self._choices
        self._add_up()
        report.rounds = self._players.total()
        report.causes = self._diagnosis.causes()
        report.returns, report.capped = self._returns.by_bet(), self._returns.capped
        for row in report.returns:
            row.expected -= choices.forfeited.get(row.bet.name, 0)
        report.decisions, report.mistakes = choices.decisions, choices.mistakes
        report.decision_cost = choices.cost
        dealt = {"player": self._players}
        # Dealer hands that are shown only after a play are not a fair sample of the deck.
        if self._dealers.total() == report.rounds:
            dealt["dealer"] = self._dealers
        report.frequencies = frequencies(report.game, dealt)
        return report
