"""What each bet returned on the cards that were dealt, against what it is expected to."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import sqrt

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import Bet
from analyzer.game.model import Game
from analyzer.game.referee import Result
from analyzer.game.settlement import CAP
from analyzer.game.wagers import Action
from analyzer.reading.log import Stakes

Z_95 = 1.959964
MOST_STAKES = 5000  # before they are added up and forgotten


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
    variance: Fraction = Fraction(0)

    @property
    def margin(self) -> float:
        """Half the width of the 95% band about `expected`, by the normal approximation."""
        return Z_95 * sqrt(self.variance)


class Returns:
    def __init__(self, game: Game) -> None:
        self._game = game._replace(threshold=None)
        self._rounds: Counter[tuple[Stakes, Action]] = Counter()
        self._bets = {bet.name: BetReturn(bet) for bet in game.bets}
        self._analysis = lru_cache(maxsize=256)(self._analyze)
        self._by_stake = {bet.name for bet in game.bets if game.needs_stake(bet)}
        self.capped = Fraction(0)

    def add(self, result: Result, action: Action, stakes: Stakes, rounds: int) -> None:
        for name, net in stakes.cashier.nets(result, action).items():
            if name == CAP:
                self.capped -= rounds * net
            elif net:
                self._bets[stakes.cashier.wagers[name].bet.name].observed += rounds * net
        self._rounds[stakes, action] += rounds
        if len(self._rounds) > MOST_STAKES:
            self._add_up()

    def by_bet(self) -> list[BetReturn]:
        self._add_up()
        return [row for row in self._bets.values() if row.rounds]

    def _add_up(self) -> None:
        rounds: Counter[tuple[str, Fraction]] = Counter()  # by bet and stake
        units: Counter[tuple[str, Fraction]] = Counter()  # of that stake, over all its wagers
        for (stakes, action), n in self._rounds.items():
            at_risk: Counter[str] = Counter()
            for wager in stakes.cashier.wagers.values():
                at_risk[wager.bet.name] += wager.at_risk(action)
            for name, times in at_risk.items():
                key = name, stakes.game.stakes[self._bets[name].bet.stake]
                rounds[key] += n
                units[key] += n * times
        for (name, stake), n in rounds.items():
            self._expect(name, stake, n, units[name, stake])
        self._rounds.clear()

    def _expect(self, name: str, stake: Fraction, rounds: int, units: int) -> None:
        alone = self._analysis(name, stake if name in self._by_stake else 1)
        row, money = self._bets[name], rounds * stake
        row.rounds += rounds
        row.staked += money
        row.turnover += units * stake
        row.expected += money * alone.distribution.mean
        row.expected_turnover += money * alone.average_wager
        row.variance += money * stake * alone.variance

    def _analyze(self, name: str, stake: Fraction | int) -> BetAnalysis:
        bet = self._bets[name].bet
        return BetAnalysis(self._game._replace(stakes={bet.stake: Fraction(stake)}), bet)
