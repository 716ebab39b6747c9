"""Logged rounds settled quickly: few results and stakes occur, so each is priced once."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from analyzer.game.bets.bet import OTHER
from analyzer.game.model import Game
from analyzer.game.ranking import Ranking
from analyzer.game.rules import TIE, Showdown
from analyzer.game.settlement import Result, referee, total, wagered
from analyzer.reading.log import LoggedRound, Wager

Logging = Callable[[Fraction, Fraction, str], Fraction]  # net, money put down, measure -> amount


def as_stated(net: Fraction, down: Fraction, measure: str) -> Fraction:
    return net + down if measure == "returned" else net


class Settler:
    """Settles by the game, or by a `change` to it or another `ranking` that a fault suggests."""

    def __init__(
        self,
        game: Game,
        change: Callable[[Game], Game] = lambda game: game,
        ranking: Ranking | None = None,
        logs: Logging = as_stated,
    ) -> None:
        rules = change(game).rules
        self._change, self._ranking = change, ranking or rules.order
        self._logs = logs
        self._judge = referee(self._ranking, rules.qualifier, game.bets)
        self._unknown = tuple((bet.name, OTHER) for bet in game.bets if bet.both_hands)
        self.amount = lru_cache(maxsize=20_000)(self._amount)

    def result(self, logged: LoggedRound) -> Result:
        if logged.dealer:
            return self._judge(logged.player, logged.dealer)
        # No money depends on the dealer's cards, or the row would have been refused.
        return Result(self._ranking.line(logged.player), Showdown(False, TIE), self._unknown)

    def results(self, rounds: list[LoggedRound]) -> list[Result]:
        judge = self._judge
        return [judge(r.player, r.dealer) if r.dealer else self.result(r) for r in rounds]

    def expected(self, logged: LoggedRound) -> Fraction:
        return self.amount(
            self.result(logged), logged.terms.played, logged.terms.wager, logged.terms.measure
        )

    def _amount(self, result: Result, played: bool, wager: Wager, measure: str) -> Fraction:
        net = total(self._change(wager.game), result, played)
        return self._logs(net, wagered(wager.game, played), measure)
