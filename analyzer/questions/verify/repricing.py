"""A second settlement and choice of play, for `verify`. It shares only the game's pays."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

import numpy as np

from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.game.referee import Result
from analyzer.questions.verify.hands import AllHands
from analyzer.questions.verify.house import LINES, WITHIN, showdown
from analyzer.questions.verify.recount import Recounted


def returned(game: Game, section: Section, result: Result, stake: Fraction) -> Fraction:
    """What a table hands back. For the Ante Bonus, which has no stake, that is the win alone."""
    pays = game.paytables[section.name]
    line: str | None = dict(result)[game.ladder(section).name]
    while line and line not in pays:
        line = (WITHIN if section.ladder in LINES else section.falls_to).get(line)
    if not line:
        return Fraction(0)
    amount, kind = pays[line][:2]
    if kind == "odds":
        return stake * (amount + (section.name != "ante_bonus"))
    return amount * (game.meter or 0) if kind == "jackpot" else amount


def net(game: Game, result: Result, raised: int) -> Fraction:
    """What a deal nets, when the Play is `raised` Antes. A fold raises nothing."""
    nets, uncapped = [], Fraction(0)
    for bet in game.staked:
        stake = game.stakes[bet.stake]
        if bet.stake == "ante":
            nets += [*_with_the_ante(game, bet.section, result, stake, raised)]
        elif not raised and bet.name in game.rules.fold_forfeits:
            nets.append(-stake)
        elif bet.name == "progressive":
            uncapped += returned(game, bet.section, result, stake) - stake
        else:
            nets.append(returned(game, bet.section, result, stake) - stake)
    won, lost = sum(n for n in nets if n > 0), sum(n for n in nets if n < 0)
    return uncapped + lost + (won if game.max_payout is None else min(won, game.max_payout))


def _with_the_ante(
    game: Game, bonus: Section, result: Result, ante: Fraction, raised: int
) -> Iterable[Fraction]:
    stakes = {section.key: ante for section in game.wager_sections}
    stakes |= {"ante": ante, "play": ante * raised}
    if not raised:
        return [-stake for stake in stakes.values()]
    on_the_ante, on_the_play = showdown(game.rules, dict(result)["showdown"])
    nets = {"ante": ante * on_the_ante, "play": ante * raised * on_the_play}
    for section in game.wager_sections:
        stake = stakes[section.key]
        nets[section.key] = returned(game, section, result, stake) - stake
    if game.rules.ante_bonus_on == "any" or nets["ante"] > 0:
        nets[bonus.name] = returned(game, bonus, result, ante)
    return nets.values()


class Ledger:
    """Plays each recounted hand for the game's stakes, and adds up the deals that follow."""

    def __init__(self, game: Game, hands: AllHands) -> None:
        self._net = cache(lambda result, raised: net(game, result, raised))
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
