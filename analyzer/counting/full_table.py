"""Several seats against one dealer hand. Their results move together, so variances do not add."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import sqrt
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from analyzer.counting.distribution import Distribution
from analyzer.counting.lookup import lookup_for
from analyzer.counting.seats import facings
from analyzer.counting.strategy import Strategy
from analyzer.exact import as_integers
from analyzer.game.model import Game

if TYPE_CHECKING:
    from analyzer.counting.pairs import Counts


class FullTable(NamedTuple):
    """The sum of all the seats' results in one round, envy aside."""

    players: int
    mean: Fraction
    variance: Fraction

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)


class TwoSeats(NamedTuple):
    """Against one class of dealer hands, how often two seats net each two amounts."""

    ways: int
    nets: list[Fraction]
    pairs: "Counts"


def two_seats(game: Game, strategy: Strategy | None) -> Iterator[TwoSeats]:
    from analyzer.counting.pairs import Pairs  # only a full table needs numpy

    pairs, shoe = Pairs(lookup_for(game.rules.dealing)), game.rules.shoe
    for facing in facings(game, strategy):
        counts = pairs.between(facing.hands.values(), shoe.without(facing.dealer))
        yield TwoSeats(facing.ways, list(facing.hands), counts)


def full_table(seats: int, one_seat: Distribution, counted: Iterable[TwoSeats]) -> FullTable:
    """All pairs of seats are alike, so the covariance of two gives the variance of any number."""
    products, deals = Fraction(0), 0
    for ways, nets, counts in counted:
        pairs = counts.tolist()  # money can be too large for numpy
        whole, scale = as_integers(nets)
        by_first = (sum(map(mul, row, whole)) for row in pairs)
        products += Fraction(ways * sum(map(mul, by_first, whole)), scale**2)
        deals += ways * sum(map(sum, pairs))
    covariance = products / deals - one_seat.mean**2
    variance = seats * one_seat.variance + seats * (seats - 1) * covariance
    return FullTable(seats, seats * one_seat.mean, variance)
