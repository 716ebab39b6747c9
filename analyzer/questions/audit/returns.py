"""What each bet returned on the cards that were dealt, against what it is expected to."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.distribution import Z_95
from analyzer.counting.seats import shared_variance
from analyzer.game.bets import Bet
from analyzer.game.model import Game
from analyzer.game.settlement import CAP
from analyzer.questions.audit.seating import SLOTS, Seated
from analyzer.questions.audit.settler import Settled
from analyzer.reading.log.arrays import Ints, grouped, scaled

NEGLIGIBLE = 0.001  # of the variance; in any long log a few neighbours share a dealer by chance


@dataclass
class BetReturn:
    """Money, as the rules settle it before any cap: mispays are kept apart."""

    bet: Bet
    rounds: int = 0
    staked: Fraction = Fraction(0)
    turnover: Fraction = Fraction(0)  # every wager included
    observed: Fraction = Fraction(0)
    expected: Fraction = Fraction(0)  # under best play
    expected_turnover: Fraction = Fraction(0)
    variance: float = 0.0

    @property
    def margin(self) -> float:
        """Half the width of the 95% band about `expected`, by the normal approximation."""
        return Z_95 * sqrt(self.variance)


class Returns:
    def __init__(self, game: Game) -> None:
        self._game = game._replace(threshold=None)
        self._bets = {bet.name: BetReturn(bet) for bet in game.bets}
        self._per_unit = lru_cache(maxsize=20_000)(self._figures)
        self._staked = {name: np.zeros(SLOTS) for name in self._bets}  # so far, in each round
        # Sums of stake times stake: of each seat with itself, and with the others of its round.
        self._alone, self._together = dict.fromkeys(self._bets, 0.0), dict.fromkeys(self._bets, 0.0)
        self.capped = Fraction(0)

    def add(self, settled: Settled, seated: Seated) -> None:
        rows, prices = settled.rows, settled.prices
        self.capped -= prices.money(settled.nets.get(CAP, 0), rows)
        for name, wager in prices.wagers.items():
            self._bets[wager.bet.name].observed += prices.money(settled.nets[name], rows)
            self._bets[wager.bet.name].turnover += prices.money(settled.at_risk[name], rows)
        for name, found in self._bets.items():
            stakes = rows.money[found.bet.stake]
            found.rounds += int(np.count_nonzero(stakes))
            self._expect(found, stakes[stakes > 0], rows.scale)
            money = stakes.astype(float) / rows.scale
            self._alone[name] += float((money * money).sum())
            self._together[name] += self._products(name, money, seated)

    def by_bet(self) -> list[BetReturn]:
        for name, products in self._together.items():
            if products > NEGLIGIBLE * self._alone[name]:
                alone = BetAnalysis(self._game, (found := self._bets[name]).bet)
                shared = shared_variance(alone.game.alone(found.bet), alone.strategy)
                found.variance += products * float(shared / alone.stake**2)
        return [found for found in self._bets.values() if found.rounds]

    def _expect(self, found: BetReturn, stakes: Ints, scale: int) -> None:
        # Only a prize is worth more to one stake than to another.
        kinds = stakes if self._game.needs_stake(found.bet) else scaled(np.sign(stakes), scale)
        for stake, places in grouped(kinds):
            mean, wager, variance = self._per_unit(found.bet.name, Fraction(stake, scale))
            some = stakes[places]
            money = Fraction(sum(some.tolist()), scale)
            found.staked += money
            found.expected += money * mean
            found.expected_turnover += money * wager
            found.variance += float(((some.astype(float) / scale) ** 2).sum()) * variance

    def _figures(self, name: str, stake: Fraction) -> tuple[Fraction, Fraction, float]:
        bet = self._bets[name].bet
        alone = BetAnalysis(self._game._replace(stakes={bet.stake: stake}), bet)
        return alone.distribution.mean, alone.average_wager, float(alone.variance)

    def _products(self, name: str, stakes: NDArray[np.float64], seated: Seated) -> float:
        """Over each two seats of one round, in both orders, the sum of stake times stake."""
        shared, so_far = seated.slot >= 0, self._staked[name]
        slots, stakes = seated.slot[shared], stakes[shared]
        # The seats of a round that comes back from storage are taken to have staked as this one.
        earlier = seated.earlier[shared]
        so_far[slots[earlier >= 0]] = (earlier * stakes)[earlier >= 0]
        before = so_far[slots]
        np.add.at(so_far, slots, stakes)
        # Each new seat meets the earlier seats both ways, and the other new ones once.
        return float((stakes * (before + so_far[slots] - stakes)).sum())
