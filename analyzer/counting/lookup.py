"""Every hand in order of strength, so that a set of hands is one integer.

Bit i of a `HandSet` stands for the i-th weakest hand. "The hands that the dealer can hold" and
"the hands that mine beats" are then integers, and counting deals is `(a & b).bit_count()`. One
deck has 22,100 hands. Where a hand can hold a card twice there are 24,804.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, combinations_with_replacement, product
from typing import NamedTuple

from analyzer.game.cards import Cards, Hand, Shape, cards_in
from analyzer.game.ranking import Ranking, Strength
from analyzer.game.rules import Dealing

HandSet = int
Suits = tuple[int, ...]  # the suit of each card of a hand


class Pattern(NamedTuple):
    """All that the ways to give suits to a shape depend on."""

    top_alike: bool  # in rank
    bottom_alike: bool
    suited: bool
    twins: bool  # a hand may hold one card twice


@cache
def suitings(pattern: Pattern) -> list[Suits]:
    """Every way to give suits to a shape. Within a rank, the highest suit comes first."""
    top_alike, bottom_alike, suited, twins = pattern
    return [
        (a, b, c)
        for a, b, c in product(range(4), repeat=3)
        if (a == b == c) == suited
        and (a + twins > b or not top_alike)
        and (b + twins > c or not bottom_alike)
    ]


def dress(shape: Shape, suits: Suits) -> Hand:
    high, middle, low = shape.ranks
    return 4 * high + suits[0], 4 * middle + suits[1], 4 * low + suits[2]


class Lookup:
    """The hands of one ranking. Those of one shape stand together, in the order of `suitings`."""

    def __init__(self, ranking: Ranking, twins: bool) -> None:
        ranked = sorted(
            (ranking.strength(shape), shape)
            for ranks in combinations_with_replacement(range(12, -1, -1), 3)
            for shape in (Shape(ranks), Shape(ranks, suited=True))
            if twins or not shape.suited or len(set(ranks)) == 3
        )
        self.ranking = ranking
        self.strengths = [strength for strength, _ in ranked]
        self.shapes = [shape for _, shape in ranked]
        self.patterns = [
            Pattern(high == middle, middle == low, suited, twins)
            for (high, middle, low), suited in self.shapes
        ]
        sizes = (len(suitings(pattern)) for pattern in self.patterns)
        self.starts = [0, *accumulate(sizes)]  # of each shape's hands, and at last their end
        # A card in one position is a rank there and a suit there, and those sets are quick to make.
        ranks, suits = [[0] * 13 for _ in range(3)], [[0] * 4 for _ in range(3)]
        firsts = dict.fromkeys(self.patterns, 0)  # the first hand of each shape
        for shape, pattern, start in zip(self.shapes, self.patterns, self.starts, strict=False):
            firsts[pattern] |= 1 << start
            hands = (1 << len(suitings(pattern))) - 1 << start
            for at, rank in enumerate(shape.ranks):
                ranks[at][rank] |= hands
        for pattern, hands in firsts.items():
            for (place, suiting), at in product(enumerate(suitings(pattern)), range(3)):
                suits[at][suiting[at]] |= hands << place
        self._with_card_at = [[r & s for r in ranks[at] for s in suits[at]] for at in range(3)]
        self.every: HandSet = (1 << self.starts[-1]) - 1
        self._at_least: dict[Cards, tuple[HandSet, ...]] = {}

    def below(self, strength: Strength) -> HandSet:
        return (1 << self.starts[bisect_left(self.strengths, strength)]) - 1

    def up_to(self, strength: Strength) -> HandSet:
        """The start of a strength, such as a category's, takes in all that go on from it."""
        return self.below((*strength[:-1], strength[-1] + 1))

    def of_shapes(self, first: int, last: int) -> HandSet:
        """The hands of the shapes at these places, and of those between."""
        return (1 << self.starts[last + 1]) - (1 << self.starts[first])

    def of_shape(self, shape: Shape) -> HandSet:
        place = self.shapes.index(shape, bisect_left(self.strengths, self.ranking.strength(shape)))
        return self.of_shapes(place, place)

    def at_least(self, needed: int, cards: Cards) -> HandSet:
        """The hands with at least so many of their cards among these."""
        if needed > 3:
            return 0
        if cards not in self._at_least:
            high = middle = low = 0
            for card in cards_in(cards):
                high |= self._with_card_at[0][card]
                middle |= self._with_card_at[1][card]
                low |= self._with_card_at[2][card]
            two = high & middle | high & low | middle & low
            self._at_least[cards] = (self.every, high | middle | low, two, high & middle & low)
        return self._at_least[cards][max(needed, 0)]

    def exactly(self, number: int, cards: Cards) -> HandSet:
        return self.at_least(number, cards) ^ self.at_least(number + 1, cards)

    @cached_property
    def holding(self) -> list[HandSet]:
        """For each card, the hands that hold it."""
        return [high | middle | low for high, middle, low in zip(*self._with_card_at, strict=True)]

    @cached_property
    def hands(self) -> list[Hand]:
        return [
            dress(shape, suits)
            for shape, pattern in zip(self.shapes, self.patterns, strict=True)
            for suits in suitings(pattern)
        ]

    @cached_property
    def index(self) -> dict[Hand, int]:
        return {hand: i for i, hand in enumerate(self.hands)}

    def weakest(self, hands: HandSet) -> int:
        """The place of the weakest shape among these hands."""
        return self.strongest(hands & -hands)

    def strongest(self, hands: HandSet) -> int:
        return bisect_right(self.starts, hands.bit_length() - 1) - 1

    def members(self, hands: HandSet) -> Iterator[Hand]:
        """The hands of a set, weakest first."""
        while hands:
            place = self.weakest(hands)
            own = hands & self.of_shapes(place, place)
            hands ^= own
            own >>= self.starts[place]
            for nth, suits in enumerate(suitings(self.patterns[place])):
                if own >> nth & 1:
                    yield dress(self.shapes[place], suits)


def lookup_for(dealing: Dealing) -> Lookup:
    return _lookup(dealing.ranking, dealing.shoe.has_duplicates)


_lookup = cache(Lookup)
