"""A second settlement and choice of play, for `verify`. It shares no code with the first."""

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from analyzer.game.model import Game
from analyzer.questions.verify.recount import THREE_CARD_LINES, Numbers, Recount

WITHIN = {
    "mini_royal_spades": "mini_royal",
    "mini_royal": "straight_flush",
    "super_royal_diamonds": "super_royal",
    "super_royal": "royal_flush",
    "royal_flush": "straight_flush",
    "six_same_color": "three_same_color",
}


def returned(game: Game, section: str, line: str | None, stake: Fraction) -> Fraction:
    """What a line hands back. For the Ante Bonus, which has no stake, that is the win alone."""
    pays = game.paytables[section]
    while line and line not in pays:
        line = WITHIN.get(line)
    if not line:
        return Fraction(0)
    amount, kind = pays[line][:2]
    if kind == "odds":
        return stake * (amount + (section != "ante_bonus"))
    return amount * (game.jackpot or 0) if kind == "jackpot" else amount


def net(game: Game, own: str, meaning: tuple[Any, ...], bets: list[str], played: bool) -> Fraction:
    qualifies, versus, *shared = meaning
    rules, lines = game.rules, dict(zip(bets, shared, strict=True))
    results, uncapped = [], Fraction(0)
    for bet, stake in game.stakes.items():
        if not played and (bet == "ante" or bet in rules.fold_forfeits):
            results.append(-stake)
        elif bet == "progressive":
            uncapped += returned(game, bet, own, stake) - stake
        elif bet != "ante":
            results.append(returned(game, bet, lines.get(bet, own), stake) - stake)
        else:
            if not qualifies:
                ante = rules.unqualified_ante == "win"
                ante |= rules.unqualified_ante == "higher" and versus == 1
                units = [int(ante), int(rules.unqualified_play == "win")]
            else:
                units = [versus or (rules.ties == "player") - (rules.ties == "dealer")] * 2
            results += [stake * unit for unit in units]
            if rules.ante_bonus_on == "any" or units[0] == 1:
                results.append(returned(game, "ante_bonus", own, stake))
    won, lost = sum(r for r in results if r > 0), sum(r for r in results if r < 0)
    return uncapped + lost + (won if game.max_payout is None else min(won, game.max_payout))


class Ledger:
    """Plays each recounted hand for the game's stakes, and adds up the deals by net result."""

    def __init__(self, game: Game, recount: Recount, bets: list[str]) -> None:
        self._nets = [
            [
                [net(game, own, meaning, bets, played) for meaning in recount.meanings]
                for own in THREE_CARD_LINES
            ]
            for played in (False, True)
        ]
        gains = np.array(self._nets[1]) - np.array(self._nets[0])
        gains *= lcm(*(gain.denominator for gain in gains.flat))
        self._gains = gains.astype(np.int64) if np.abs(gains).max() < 2**40 else gains
        self._deals = np.zeros((2, *gains.shape), dtype=np.int64)
        self._lines = recount.lines
        self._fixed = None
        if "ante" not in game.stakes or game.threshold is not None:
            floor = game.threshold if "ante" in game.stakes else None
            self._fixed = recount.at_least(*(floor or ((), False)))
        views = [view.cards for view in game.rules.sees]
        alike = [[any(v >> a & v >> b & 1 for v in views) for a in range(52)] for b in range(52)]
        self._alike = np.array(alike if views else [[1]], dtype=np.int64)

    def add(self, players: range, tallies: list[tuple[Numbers, Numbers]]) -> None:
        sizes = [len(codes) for codes, _ in tallies]
        codes, counts = map(np.concatenate, zip(*tallies, strict=True))
        lines = np.repeat(self._lines[players], sizes)
        if self._fixed is None:
            gains = self._gains[lines, codes][:, None] * counts
            worth = np.add.reduceat(gains, np.cumsum([0, *sizes[:-1]])) @ self._alike
            plays = worth > 0
        else:
            plays = self._fixed[players][:, None]
        played = (counts * np.repeat(plays, sizes, axis=0)).sum(axis=1)
        np.add.at(self._deals[1], (lines, codes), played)
        np.add.at(self._deals[0], (lines, codes), counts.sum(axis=1) - played)

    def by_net(self) -> Counter[Fraction]:
        deals: Counter[Fraction] = Counter()
        for played, line, code in zip(*np.nonzero(self._deals), strict=True):
            deals[self._nets[played][line][code]] += int(self._deals[played, line, code])
        return deals
