"""What each bet returned on the cards that were dealt, against what it is expected to."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.bets import BetAnalysis
from analyzer.commands.audit.columns import METER
from analyzer.commands.audit.referee import Lines, places_of
from analyzer.commands.audit.rows import (
    NO_CARD,
    ByHand,
    Ints,
    Rows,
    grouped,
    joined,
    scaled,
    unpacked_cards,
)
from analyzer.commands.audit.seating import SLOTS, Seated
from analyzer.commands.audit.settle import Prices, Settled
from analyzer.counting.distribution import Z_95
from analyzer.counting.enumerator import counted_together, enumerator_for
from analyzer.counting.full_table import shared_variance
from analyzer.counting.lookup import lookup_for
from analyzer.counting.seen import Members, as_array, renamed_views
from analyzer.game.cards import Hand
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Bet
from analyzer.game.settlement import ANTE, CAP, FOLD, NO_DECISION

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
        self._game = game.having(threshold=None)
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


# What the players' decisions cost against best play.

AT_ONCE = 60_000  # rows; hands are weighed in groups, and a small group takes as long as a large


class Choices:
    def __init__(self, game: Game) -> None:
        self.decisions = self.mistakes = 0
        self.cost = Fraction(0)
        # What the side bets that were lost by a fold would have been expected to hand back.
        self.forfeited: dict[str, Fraction] = dict.fromkeys(game.rules.fold_forfeits, Fraction(0))
        # No log says whether a card was missed or misread, so here all are taken as truly seen.
        self._game = game.having(
            sees_rate=Fraction(bool(game.rules.sees_rate)), misread=Fraction(0)
        )
        self._sight = self._game.rules.sight
        index = lookup_for(game.rules.dealing).index
        self._place_of, self._view_of = ByHand(index.__getitem__), ByHand(self._number_of_view)
        # Unless money ties the bets together, only the Ante bears on the choice.
        usual, *apart = (
            counted_together(game, game.bets) if game.has_cap_or_forfeit else [[ANTE_PLAY]]
        )
        self._fields = [METER, *(bet.stake for bet in game.bets)]
        self._waiting: list[Rows] = []
        self._usual, self._apart = usual, [bet for (bet,) in apart]

    def add(self, rows: Rows) -> None:
        if ANTE in rows.money:
            is_known = (unpacked_cards(rows.seen)[: self._sight.cards] != NO_CARD).all(0)
            rows = rows._replace(
                money={f: rows.money[f] for f in self._fields}, given={}, labels={}
            )
            self._waiting.append(rows.only((rows.money[ANTE] > 0) & is_known))
        if sum(rows.size for rows in self._waiting) >= AT_ONCE:
            self.catch_up()

    def catch_up(self) -> None:
        if not self._waiting:
            return
        rows, self._waiting = joined(self._waiting), []
        self.decisions += rows.size
        # One count serves all the built-in bets. A user's may need its own, where it is staked.
        staked = sum(
            ((rows.money[bet.stake] > 0) << n for n, bet in enumerate(self._apart)), 0 * rows.line
        )
        for which, places in grouped(staked):
            own = [bet for nth, bet in enumerate(self._apart) if which >> nth & 1]
            bets = [bet for bet in self._game.bets if bet in (*self._usual, *own)]
            self._look_up(bets, rows.only(places))

    def _number_of_view(self, dealer: Hand) -> int:
        return self._sight.views[self._sight.view_of(dealer)]

    def _look_up(self, bets: list[Bet], rows: Rows) -> None:
        """Find each row's tally, in the view that its player had."""
        enumerator = enumerator_for(self._game, bets)
        prices, hands = Prices(self._game, enumerator.ladders, bets), self._place_of(rows.player)
        views = self._view_of(rows.seen) if self._sight.cards else 0 * hands
        for batch in enumerator.tallies():
            classes, renamings = Members.of(batch.classes).by_place(enumerator.lookup.size)
            if (is_in := classes[hands] >= 0).any():
                own = renamed_views(self._sight)[renamings[hands[is_in]], views[is_in]]
                deals = as_array(batch.rows)[classes[hands[is_in]], :, own].T.astype(np.int64)
                places = places_of(enumerator.ladders, list(batch.results))
                lines = {ladder: made[:, None] for ladder, made in places.items()}
                self._weigh(prices, batch.actions, lines, deals, rows.only(is_in))

    def _weigh(
        self, prices: Prices, actions: tuple[int, ...], lines: Lines, deals: Ints, rows: Rows
    ) -> None:
        """Each array has a row for each result that these hands can meet, and a column for each."""
        worths = np.array(
            [(deals * sum(prices.nets(rows, lines, a).values())).sum(0) for a in actions]
        )
        regrets = (
            worths.max(0) - worths[np.searchsorted(actions, rows.action), np.arange(rows.size)]
        )
        self.mistakes += int(np.count_nonzero(regrets))
        self.cost += _expected(regrets, deals) / (prices.finer * rows.scale)
        for name in self.forfeited.keys() & prices.wagers.keys():
            stake = scaled(rows.money[prices.wagers[name].bet.stake], prices.finer)
            back = (deals * (prices.nets(rows, lines, NO_DECISION)[name] + stake)).sum(0)
            lost = _expected(back * (rows.action == FOLD), deals)
            self.forfeited[name] += lost / (prices.finer * rows.scale)


def _expected(sums: Ints, deals: Ints) -> Fraction:
    """The total of some sums over the dealer's hands, each divided by their number."""
    some = np.flatnonzero(sums)
    groups = grouped(deals[:, some].sum(0))
    return sum((Fraction(sum(sums[some[at]].tolist()), n) for n, at in groups), Fraction(0))
