"""All the stakes on one deal: they share cards, so means add but variances do not."""

from fractions import Fraction
from functools import cached_property
from math import sqrt

from analyzer.answer import Answer
from analyzer.counting.bets import expected_envy
from analyzer.counting.decisions import Decided, deals_of, decide
from analyzer.counting.distribution import Distribution
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.full_table import FullTable, full_table, two_seats
from analyzer.counting.meter import metered
from analyzer.counting.strategy import Strategy
from analyzer.exact import percent, rounded
from analyzer.game.bets import ANTE_PLAY, PROGRESSIVE, Bet
from analyzer.game.model import Game
from analyzer.game.settlement import Cashier


class Round(Answer):
    """The joint result of every staked bet in money, under the cap and any forfeits."""

    def __init__(self, game: Game) -> None:
        game.require_stakes()
        self.game = game = metered(game)
        deals, cashier = deals_of(self._decisions), Cashier(game)
        self.distribution = Distribution((cashier.total(*deal), n) for deal, n in deals.items())
        self.envy = expected_envy(game) if PROGRESSIVE in game.staked else Fraction(0)
        self.mean = self.distribution.mean + self.envy
        self.variance, self.hit_rate = self.distribution.variance, self.distribution.hit_rate
        self.largest_win = max(*self.distribution.weights, Fraction(0))
        self.largest_loss = -min(*self.distribution.weights, Fraction(0))
        money_down = sum(cashier.wagered(action) * n for (_, action), n in deals.items())
        self.average_wager = Fraction(money_down, deals.total())

    def _gist(self) -> str:
        return (
            f"of {self.game.name}: mean {rounded(self.mean, 4)}, hit rate {percent(self.hit_rate)}"
        )

    @cached_property
    def _decisions(self) -> list[Decided]:
        return decide(self.game)

    def __getstate__(self) -> dict[str, object]:
        """A copy does without the tally of every hand, which can be counted again."""
        return {name: value for name, value in vars(self).items() if name != "_decisions"}

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy(self.game, self._decisions) if ANTE_PLAY in self.game.staked else None

    @cached_property
    def table(self) -> FullTable | None:
        """All the seats together, if there are several and the shoe can deal to them."""
        if self.game.players == 1 or self.game.too_many_players:
            return None
        return full_table(self.game.players, self.distribution, two_seats(self.game, self.strategy))

    @cached_property
    def _uncapped(self) -> "Round":
        return self if self.game.max_payout is None else Round(self.game._replace(max_payout=None))

    @property
    def cap_cost(self) -> Fraction:
        """The money a round that the cap takes from a player who adapts to it."""
        return self._uncapped.mean - self.mean

    @cached_property
    def cap_bites_above(self) -> dict[str, Fraction] | None:
        """The largest stakes, in the present proportions, from which the cap takes nothing.

        They are 0 if a fixed prize alone is over the cap, and None if no stakes reach it.
        """
        cap, game = self.game.max_payout, self._uncapped.game
        if cap is None:
            return None
        doubled = game._replace(stakes={bet: 2 * stake for bet, stake in game.stakes.items()})
        cashiers, limits = (Cashier(game), Cashier(metered(doubled))), []
        capped = [name for name, wager in cashiers[0].wagers.items() if wager.bet.capped]
        for deal in deals_of(self._uncapped._decisions):
            # Each net is linear in the stakes, so two sizes give its fixed and its growing part.
            now, twice = (cashier.nets(*deal) for cashier in cashiers)
            parts = [(2 * now[name] - twice[name], twice[name] - now[name]) for name in capped]
            limit = _reaches(cap, [(Fraction(a), Fraction(b)) for a, b in parts])
            limits += [] if limit is None else [limit]
        return {bet: min(limits) * stake for bet, stake in game.stakes.items()} if limits else None


def edge_in_round(game: Game, bet: Bet) -> Fraction:
    """What a staked bet costs for each unit on it, beside the game's other stakes.

    The hands are played as they would be with only the Ante staked. A player can win back part of
    a forfeit by folding less, but that part shrinks to nothing as the Ante grows.
    """
    ante = game._replace(stakes={ANTE_PLAY.stake: game.stake_or_unit(ANTE_PLAY)})
    tallies = enumerator_for(game, game.staked).tallies
    deals = deals_of(decide(ante if ANTE_PLAY in game.staked else game, tallies))
    others = {name: stake for name, stake in game.stakes.items() if name != bet.stake}
    with_it, without = Cashier(game), Cashier(game._replace(stakes=others))
    lost = sum(n * (without.total(*deal) - with_it.total(*deal)) for deal, n in deals.items())
    envy = expected_envy(game) if bet == PROGRESSIVE else 0
    return (Fraction(lost, deals.total()) - envy) / game.stakes[bet.stake]


def _reaches(cap: Fraction, parts: list[tuple[Fraction, Fraction]]) -> Fraction | None:
    """The scale s above which the sum of the positive parts `fixed + s * growth` passes the cap."""
    prizes = sorted((part for part in parts if part[0] > 0), key=lambda p: p[1] / p[0])
    if sum(fixed for fixed, _ in prizes) > cap:
        return Fraction(0)
    odds = sum(growth for fixed, growth in parts if fixed == 0 and growth > 0)
    # A prize shrinks as the stake that it replaces grows, and drops out once it is a loss.
    scales = []
    for dropped in range(len(prizes) + 1):
        growth = odds + sum(growth for _, growth in prizes[dropped:])
        if growth > 0:
            scales.append((cap - sum(fixed for fixed, _ in prizes[dropped:])) / growth)
    return min(scales, default=None)
