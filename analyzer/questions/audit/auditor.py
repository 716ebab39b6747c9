"""An audit under way: each batch of rows is settled, seated, and added to the totals."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from analyzer.game.model import Game
from analyzer.questions.audit.causes import Diagnosis
from analyzer.questions.audit.choices import Choices
from analyzer.questions.audit.evidence import Evidence
from analyzer.questions.audit.frequencies import frequencies
from analyzer.questions.audit.likeness import in_common
from analyzer.questions.audit.meters import Meters
from analyzer.questions.audit.result import Audit, Mispay
from analyzer.questions.audit.returns import Returns
from analyzer.questions.audit.seating import Seated, Seating
from analyzer.questions.audit.settler import Settled, Settler
from analyzer.questions.audit.shuffle import Shuffle
from analyzer.reading.log.cells import NO_HAND, by_shape, unpacked
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import BadRow, Rows, joined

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
            self._explain(joined(self._evidence.mispaid), joined(self._evidence.witnesses))
        report.returns, report.capped = self._returns.by_bet(), self._returns.capped
        for row in report.returns:
            row.expected -= choices.forfeited.get(row.bet.name, 0)
        report.decisions, report.mistakes = choices.decisions, choices.mistakes
        report.decision_cost = choices.cost
        # Dealer hands that are shown only after a play are not a fair sample of the deck.
        is_fair = self._dealt["dealer"].sum() == report.deals
        dealt = {
            holder: Counter({unpacked(h): int(times[h]) for h in np.flatnonzero(times).tolist()})
            for holder, times in self._dealt.items()
            if is_fair or holder == "player"
        }
        report.frequencies = frequencies(report.game, dealt)
        return report

    def _explain(self, mispaid: Rows, witnesses: Rows) -> None:
        report, diagnosis = self._report, Diagnosis(self._settler, mispaid, witnesses)
        report.examined, report.causes = mispaid.size, diagnosis.causes()
        report.in_common = in_common(self._settler, mispaid.only(diagnosis.unexplained), witnesses)


def _mispays(settled: Settled, place: int) -> Iterator[Mispay]:
    parts = {name: part for name, part in settled.parts.items() if part.wrong[place]}
    amounts = [(settled.expected, settled.logged, tuple(parts))]
    if settled.expected[place] == settled.logged[place]:
        amounts = [(part.expected, part.logged, (name,)) for name, part in parts.items()]
    for *columns, bets in amounts:
        expected, logged = (settled.prices.money(units[place], settled.rows) for units in columns)
        yield Mispay(settled.rows.round(place), expected, logged, bets)
