"""What each bet returned on the cards that were dealt, against what it is expected to."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import sqrt

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.bets.bet import Bet
from analyzer.game.model import Game
from analyzer.game.settlement import CAP, Result, bet_of, nets
from analyzer.reading.log import Wager

Z_95 = 1.959964
MOST_WAGERS = 5000  # before they are added up and forgotten


@dataclass
class BetReturn:
    """Money, as the rules settle it before any cap: mispays are kept apart."""

    bet: Bet
    rounds: int = 0
    staked: Fraction = Fraction(0)
    turnover: Fraction = Fraction(0)  # Play bets included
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
        self._wagers: Counter[Wager] = Counter()
        self._plays: Counter[Wager] = Counter()
        self._bets = {bet.name: BetReturn(bet) for bet in game.bets}
        self._analysis = lru_cache(maxsize=256)(self._analyze)
        self.capped = Fraction(0)

    def add(self, result: Result, played: bool, wager: Wager, rounds: int) -> None:
        for part, net in nets(wager.game, result, played).items():
            if part == CAP:
                self.capped -= rounds * net
            elif net:
                self._bets[bet_of(part).name].observed += rounds * net
        self._wagers[wager] += rounds
        self._plays[wager] += rounds * played
        if len(self._wagers) > MOST_WAGERS:
            self._add_up()

    def by_bet(self) -> list[BetReturn]:
        self._add_up()
        return [row for row in self._bets.values() if row.rounds]

    def _add_up(self) -> None:
        for wager, rounds in self._wagers.items():
            for bet in wager.game.staked:
                self._expect(bet, wager.game.stakes[bet.stake], rounds, self._plays[wager])
        self._wagers.clear()
        self._plays.clear()

    def _expect(self, bet: Bet, stake: Fraction, rounds: int, played: int) -> None:
        alone = self._analysis(bet.name, stake if self._game.needs_stake(bet) else Fraction(1))
        row, money = self._bets[bet.name], rounds * stake
        row.rounds += rounds
        row.staked += money
        row.turnover += money + (played * stake if bet is ANTE_PLAY else 0)
        row.expected += money * alone.distribution.mean
        row.expected_turnover += money * alone.average_wager
        row.variance += money * stake * alone.variance

    def _analyze(self, name: str, stake: Fraction) -> BetAnalysis:
        return BetAnalysis(self._game._replace(stakes={BETS[name].stake: stake}), BETS[name])
