"""Logged rounds settled quickly: few results and stakes occur, so each is priced once."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

from analyzer.game.cards import Hand
from analyzer.game.conditions import OTHER, reads_dealer
from analyzer.game.model import Game
from analyzer.game.ranking import Ranking
from analyzer.game.referee import Deal, Result, referee
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import Action, ladders_of
from analyzer.reading.log import LoggedRound, Stakes

Change = Callable[[Game], Game]
Logging = Callable[[Fraction, Fraction, str], Fraction]  # net, money put down, measure -> amount


def unchanged(game: Game) -> Game:
    return game


def as_stated(net: Fraction, down: Fraction, measure: str) -> Fraction:
    return net + down if measure == "returned" else net


class Settler:
    """Settles by the game, or by a `change` to it or another `ranking` that a fault suggests."""

    def __init__(
        self,
        game: Game,
        change: Change = unchanged,
        ranking: Ranking | None = None,
        logs: Logging = as_stated,
    ) -> None:
        game, self._change, self._logs = change(game), change, logs
        self._dealing = game.rules.dealing._replace(ranking=ranking or game.rules.order)
        ladders = ladders_of(game, game.bets)
        self._judge = referee(self._dealing, ladders)
        self._ladders = [(ladder, reads_dealer(ladder.anything)) for ladder in ladders]
        self._alone = cache(self._judge_alone)
        self._cashier = lru_cache(maxsize=64)(lambda stakes: Cashier(change(stakes.game)))
        self.amount = lru_cache(maxsize=20_000)(self._amount)

    def results(self, rounds: list[LoggedRound]) -> list[Result]:
        judge = self._judge
        return [judge(r.player, r.dealer) if r.dealer else self._alone(r.player) for r in rounds]

    def expected(self, logged: LoggedRound) -> Fraction:
        (result,), terms = self.results([logged]), logged.terms
        return self.amount(result, terms.action, terms.stakes, terms.measure)

    def _judge_alone(self, player: Hand) -> Result:
        """No money depends on the dealer's cards, or the row would have been refused."""
        deal = Deal(self._dealing, player)
        return tuple(
            (one.name, OTHER if shared else deal.line(one)) for one, shared in self._ladders
        )

    def _amount(self, result: Result, action: Action, stakes: Stakes, measure: str) -> Fraction:
        cashier = stakes.cashier if self._change is unchanged else self._cashier(stakes)
        if self._logs is as_stated and measure == "net":  # the usual case needs no stakes added up
            return cashier.total(result, action)
        return self._logs(cashier.total(result, action), stakes.cashier.wagered(action), measure)
