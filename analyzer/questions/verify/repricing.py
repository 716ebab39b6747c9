"""A second settlement and choice of play, for `verify`. It shares no code with the first."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

import numpy as np

from analyzer.game.model import Game
from analyzer.game.paytable import Pay
from analyzer.game.wagers import Wager
from analyzer.questions.verify.hands import Hands
from analyzer.questions.verify.recount import Recounted, Result


def pay_for(line: str | None, pays: Mapping[str, Pay], falls_to: Mapping[str, str]) -> Pay | None:
    while line and line not in pays:
        line = falls_to.get(line)
    return pays[line] if line else None


def net(game: Game, wagers: list[Wager], result: Result, raised: int) -> Fraction:
    """What a deal nets, when the Play is `raised` Antes. A fold raises nothing."""
    lines, nets = dict(result), dict[str, Fraction]()
    for name, bet, section, ladder, pays, ends_on_fold, only_with in wagers:
        stake = game.stakes[bet.stake] * (raised if name == "play" else 1)
        put_down = stake * section.staked
        pay = pay_for(lines[ladder.name], pays, section.falls_to)
        if not pay or (ends_on_fold and not raised) or (only_with and nets[only_with] <= 0):
            returned = Fraction(0)
        elif pay.kind == "odds":
            returned = put_down + stake * pay.amount
        else:
            returned = pay.amount * ((game.jackpot or 0) if pay.kind == "jackpot" else 1)
        nets[name] = returned - put_down
    won = sum(nets[wager.name] for wager in wagers if wager.bet.capped and nets[wager.name] > 0)
    is_cut = game.max_payout is not None and won > game.max_payout
    return Fraction(sum(nets.values()) - (won - (game.max_payout or 0)) * is_cut)


class Ledger:
    """Plays each recounted hand for the game's stakes, and adds up the deals that follow."""

    def __init__(self, game: Game, wagers: list[Wager], hands: Hands) -> None:
        self._net = cache(lambda result, raised: net(game, wagers, result, raised))
        self._hands = hands
        self._has_ante, self._threshold = "ante" in game.stakes, game.threshold
        self.deals: Counter[tuple[Result, int]] = Counter()
        views = [view.cards for view in game.rules.sees]
        alike = [[any(v >> a & v >> b & 1 for v in views) for a in range(52)] for b in range(52)]
        self._alike = np.array(alike, dtype=np.int64) if 0 < len(views) < 52 else None

    def add(self, batch: list[Recounted]) -> None:
        """Take in some hands that have the same raises and the same results."""
        players, (_, raises, results, _) = [hand.player for hand in batch], batch[0]
        counts = np.array([hand.counts for hand in batch])  # by hand, result and card seen
        raised = np.ones_like(counts[:, 0])
        if self._has_ante:
            raised = self._choose(players, [0, *raises], results, counts)
        for size in np.unique(raised).tolist():
            dealt = self._hands.ways[players] @ (counts * (raised == size)[:, None]).sum(axis=2)
            for result, n in zip(results, dealt.tolist(), strict=True):
                self.deals[result, size] += n

    def by_net(self) -> Counter[Fraction]:
        nets: Counter[Fraction] = Counter()
        for deal, n in self.deals.items():
            nets[self._net(*deal)] += n
        return +nets

    def _choose(
        self, players: list[int], sizes: list[int], results: tuple[Result, ...], counts: Any
    ) -> Any:
        money = [[self._net(result, size) for result in results] for size in sizes]
        scale = lcm(*(net.denominator for row in money for net in row))
        whole = [[net.numerator * (scale // net.denominator) for net in row] for row in money]
        is_small = max(abs(net) for row in whole for net in row) < 2**36
        worth = np.array(whole, dtype=np.int64 if is_small else object) @ counts
        worth = worth if self._alike is None else worth @ self._alike
        if self._threshold is None or len(sizes) == 1:
            return np.array(sizes)[worth.argmax(axis=1)]  # the first of equals stakes least
        reached = self._hands.against(self._threshold)[players] >= 0
        return np.array(sizes[1:])[worth[:, 1:].argmax(axis=1)] * reached[:, None]
