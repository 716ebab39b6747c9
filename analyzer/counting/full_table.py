"""Several seats against one dealer hand. Their results move together, so variances do not add.

Here the dealer's hand is the one that is fixed, and the hands that a seat can hold are split by
what they net. All the seats are shown the same of the dealer's cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from analyzer.counting.distribution import Distribution
from analyzer.counting.enumerator import Enumerator
from analyzer.counting.lookup import HandSet, Lookup, lookup_for, with_suits
from analyzer.counting.remainder import count, shoe_hands
from analyzer.counting.strategy import Strategy
from analyzer.counting.symmetry import Symmetry, class_in_block, symmetry_of_bets
from analyzer.exact import as_integers
from analyzer.game.cards import Hand, Shoe
from analyzer.game.conditions import mirrored, reads_dealer
from analyzer.game.model import Game
from analyzer.game.settlement import NO_DECISION, Action, Payouts, ladders_of
from analyzer.game.sight import Sight
from analyzer.progress import watched

if TYPE_CHECKING:
    from analyzer.counting.arrays import Ints


class SeatResults(NamedTuple):
    """The hands that a seat can hold against one class of dealer hands, by what they net."""

    dealer: Hand  # the member that is counted, or no cards if they make no difference
    weight: int  # the ways to deal any member, times the weight of what is shown of it
    hands: dict[Fraction, HandSet]


def seat_results(game: Game, strategy: Strategy | None) -> Iterator[SeatResults]:
    """The enumerator splits the dealer's hands for a player's, so here the two change places."""
    rules, ladders, net = game.rules, ladders_of(game, game.staked), cache(Payouts(game).total)
    blind = Sight(rules.shoe)
    enumerator = Enumerator(rules.dealing, tuple(map(mirrored, ladders)), (), blind)
    lookup, dealers = enumerator.lookup, dict[Hand, int]({(): 1})
    if any(reads_dealer(ladder.anything) for ladder in ladders):
        dealers = _classes(lookup, rules.shoe, symmetry_of_bets(game, game.staked))
    for dealer in watched("Seating", dealers):
        split = enumerator.split(dealer or lookup.hands[0])
        # Many views are played alike, and those are taken together.
        plays: Counter[tuple[tuple[Action, HandSet], ...]] = Counter()
        for view, weight in (rules.sight if strategy else blind).shown(dealer).items():
            actions = strategy.actions(view) if strategy else {NO_DECISION: lookup.every}
            plays[tuple(actions.items())] += weight
        for play, weight in plays.items():
            hands: dict[Fraction, HandSet] = {}
            for (action, taking), (result, part) in product(play, split.items()):
                if both := part & taking:
                    hands[net(result, action)] = hands.get(net(result, action), 0) | both
            yield SeatResults(dealer, dealers[dealer] * weight, hands)


def _classes(lookup: Lookup, shoe: Shoe, symmetry: Symmetry) -> dict[Hand, int]:
    """One hand of each class, and the ways to deal any of its members."""
    classes = {}
    for block in lookup.blocks:
        for nth, suits in enumerate(block.pattern.suitings):
            members = class_in_block(block.pattern, nth, symmetry)
            if nth == min(members) and (ways := shoe.ways(hand := with_suits(block.ranks, suits))):
                classes[hand] = ways * len(members)
    return classes


def shared_variance(game: Game, strategy: Strategy | None) -> Fraction:
    """The part of one seat's variance that is due to the dealer's hand, and so is shared by all."""
    means, dealt = Counter[Fraction](), shoe_hands(game.rules.dealing)
    for dealer, weight, hands in seat_results(game, strategy):
        remainder = dealt.without(dealer)
        counts = [count(alike, remainder) for alike in hands.values()]
        means[Fraction(sum(map(mul, hands, counts)), sum(counts))] += weight
    return Distribution(means.items()).variance


class TwoSeats(NamedTuple):
    """Against one class of dealer hands, how often two seats net each two amounts."""

    weight: int
    nets: list[Fraction]
    pairs: "Ints"


def two_seats(game: Game, strategy: Strategy | None) -> Iterator[TwoSeats]:
    from analyzer.counting.arrays import RunningTotals  # numpy is slow to import

    totals = RunningTotals(lookup_for(game.rules.dealing), game.rules.shoe)
    for dealer, weight, hands in seat_results(game, strategy):
        nets = sorted(hands)
        totals.update([hands[net] for net in nets])
        yield TwoSeats(weight, nets, totals.pairs_without(dealer))


class FullTable(NamedTuple):
    """The sum of all the seats' results in one round, envy aside."""

    players: int
    mean: Fraction
    variance: Fraction

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)


def full_table(seats: int, one_seat: Distribution, counted: Iterable[TwoSeats]) -> FullTable:
    """All pairs of seats are alike, so the covariance of two gives the variance of any number."""
    products, deals = Fraction(0), 0
    for weight, nets, counts in counted:
        pairs = counts.tolist()  # money can be too large for numpy
        whole, scale = as_integers(nets)
        by_first = (sum(map(mul, row, whole)) for row in pairs)
        products += Fraction(weight * sum(map(mul, by_first, whole)), scale**2)
        deals += weight * sum(map(sum, pairs))
    covariance = products / deals - one_seat.mean**2
    variance = seats * one_seat.variance + seats * (seats - 1) * covariance
    return FullTable(seats, seats * one_seat.mean, variance)
