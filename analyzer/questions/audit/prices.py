"""`Cashier` for whole columns of stakes.

Whatever a wager nets is so much for each unit staked, plus a fixed sum, plus a share of the meter.
So three small tables, taken from the wager itself, price it at any stake.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from analyzer.game.bets import Bet
from analyzer.game.conditions import Ladder
from analyzer.game.model import Game
from analyzer.game.settlement import CAP
from analyzer.game.wagers import FOLD, STAY, Wager, wagers_of
from analyzer.questions.audit.judge import Lines, line_names
from analyzer.reading.log.arrays import Ints, scaled, whole_numbers, widened
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import Rows


class _Price(NamedTuple):
    """Each table is by line and action."""

    wager: Wager
    per_stake: Ints
    fixed: Ints
    of_meter: Ints
    at_risk: Ints  # by action alone


class Prices:
    """Money comes out in units that are `finer` times as many as those of the rows."""

    def __init__(self, game: Game, ladders: tuple[Ladder, ...], bets: list[Bet]) -> None:
        wagers, self._cap = wagers_of(game, bets), game.max_payout
        amounts = [self._cap or 0, *(pay.amount for w in wagers for pay in w.pays.values())]
        self.finer = lcm(*(amount.denominator for amount in amounts))
        self._actions = range(max(FOLD, STAY, *game.allowed) + 1)
        names = {ladder.name: line_names(ladder) for ladder in ladders}
        self._prices = {w.name: self._price(w, names[w.ladder.name]) for w in wagers}
        self.wagers = {wager.name: wager for wager in wagers}

    def _price(self, wager: Wager, lines: list[str]) -> _Price:
        def table(stake: int, meter: int) -> Ints:
            nets = (
                wager.net(
                    wager.paid_line(((wager.ladder.name, line),), action), action, stake, meter
                )
                for line in lines
                for action in self._actions
            )
            return np.array([int(net * self.finer) for net in nets], object)

        fixed = table(0, 0)
        tables = table(1, 0) - fixed, fixed, table(0, 1) - fixed
        per_stake, fixed, of_meter = map(whole_numbers, tables)
        at_risk = np.array([wager.at_risk(action) for action in self._actions])
        return _Price(wager, per_stake, fixed, of_meter, at_risk)

    def nets(self, rows: Rows, lines: Lines, action: Ints | int) -> dict[str, Ints]:
        """What each wager nets and, where there is a cap, what that takes off.

        `lines` and `action` may have a further axis before that of the rows.
        """
        nets: dict[str, Ints] = {}
        for name, (wager, per_stake, fixed, of_meter, _) in self._prices.items():
            place = lines[wager.ladder.name] * len(self._actions) + action
            stake = rows.money[wager.bet.stake]
            net = _times(per_stake, place, stake)
            if fixed.any():
                net = net + _times(fixed, place, scaled((stake > 0) * 1, rows.scale))
            if of_meter.any():
                net = net + _times(of_meter, place, np.where(stake > 0, rows.money[METER], 0))
            nets[name] = net * (nets[wager.only_with] > 0) if wager.only_with else net
        if self._cap is not None:
            capped = (net for name, net in nets.items() if self.wagers[name].bet.capped)
            winnings = sum((np.maximum(net, 0) for net in capped), np.zeros(rows.size, np.int64))
            cap = min(int(self._cap * self.finer * rows.scale), int(winnings.max(initial=0)))
            nets[CAP] = np.minimum(cap - winnings, 0)
        return nets

    def at_risk(self, rows: Rows) -> Mapping[str, Ints]:
        return {
            name: _times(
                scaled(price.at_risk, self.finer), rows.action, rows.money[price.wager.bet.stake]
            )
            for name, price in self._prices.items()
        }

    def shares_of_the_meter(self, rows: Rows, lines: Lines) -> Ints:
        """How much of it each row wins, where all of it is `finer`."""
        shares = np.zeros(rows.size, np.int64)
        for wager, _, _, of_meter, _ in self._prices.values():
            place = lines[wager.ladder.name] * len(self._actions) + rows.action
            shares = shares + of_meter[place] * (rows.money[wager.bet.stake] > 0)
        return shares

    def money(self, units: Ints | int, rows: Rows) -> Fraction:
        """The sum of some units."""
        return Fraction(sum(np.ravel(units).tolist()), self.finer * rows.scale)


def _times(table: Ints, place: Ints, money: Ints) -> Ints:
    product: Ints = table[place] * widened(money, int(abs(table).max()))
    return product
