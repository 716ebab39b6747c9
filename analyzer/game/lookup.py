"""All 22,100 hands in order of strength, so that a set of hands is one integer.

Bit i of a `HandSet` stands for the i-th weakest hand. "The hands that the dealer can hold" and
"the hands that mine beats" are then integers, and counting deals is `(a & b).bit_count()`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement, product

from analyzer.game.cards import DECK, Cards, Hand, Shape, cards_in
from analyzer.game.ranking import MINI_ROYAL, Ranking, Strength

HandSet = int
Suits = tuple[int, ...]  # the suit of each card of a hand
Kind = tuple[bool, bool, bool]  # top two ranks alike, bottom two alike, suited

HANDS = len(DECK) * 51 * 50 // 6
EVERY_HAND: HandSet = (1 << HANDS) - 1


def kind_of(shape: Shape) -> Kind:
    high, middle, low = shape.ranks
    return high == middle, middle == low, shape.suited


@cache
def suitings(kind: Kind) -> list[Suits]:
    """Every way to give suits to a shape of this kind."""
    top_alike, bottom_alike, suited = kind
    return [
        (a, b, c)
        for a, b, c in product(range(4), repeat=3)
        if (a == b == c) == suited and (a > b or not top_alike) and (b > c or not bottom_alike)
    ]


def dress(shape: Shape, suits: Suits) -> Hand:
    high, middle, low = shape.ranks
    return 4 * high + suits[0], 4 * middle + suits[1], 4 * low + suits[2]


@cache
def _holders(kind: Kind) -> list[tuple[int, int, HandSet]]:
    """For each position and suit, the suitings that put that suit there."""
    return [
        (place, suit, sum(1 << i for i, suits in enumerate(suitings(kind)) if suits[place] == suit))
        for place, suit in product(range(3), range(4))
    ]


class Lookup:
    """The hands of one ranking. Those of one shape stand together, in the order of `suitings`."""

    def __init__(self, ranking: Ranking) -> None:
        downward = range(12, -1, -1)
        shapes = [Shape(ranks) for ranks in combinations_with_replacement(downward, 3)]
        shapes += [Shape(ranks, suited=True) for ranks in combinations(downward, 3)]
        ranked = sorted((ranking.strength(shape), shape) for shape in shapes)
        self.ranking = ranking
        self.strengths = [strength for strength, _ in ranked]
        self.shapes = [shape for _, shape in ranked]
        self.starts = [0]  # where the hands of each shape begin, and at last where they all end
        self.holding: list[HandSet] = [0 for _ in DECK]
        for shape in self.shapes:
            kind, start = kind_of(shape), self.starts[-1]
            for place, suit, holders in _holders(kind):
                self.holding[4 * shape.ranks[place] + suit] |= holders << start
            self.starts.append(start + len(suitings(kind)))
        self._without = [EVERY_HAND ^ hands for hands in self.holding]
        self._at_least: dict[Cards, tuple[HandSet, ...]] = {}

    def remainder(self, hand: Hand) -> HandSet:
        """The 18,424 hands that share no card with this one."""
        return self._without[hand[0]] & self._without[hand[1]] & self._without[hand[2]]

    def below(self, strength: Strength) -> HandSet:
        return (1 << self.starts[bisect_left(self.strengths, strength)]) - 1

    def up_to(self, strength: Strength) -> HandSet:
        return (1 << self.starts[bisect_right(self.strengths, strength)]) - 1

    def of_shape(self, shape: Shape) -> HandSet:
        strength = self.ranking.strength(shape)
        return self.up_to(strength) ^ self.below(strength)

    def completing(self, held: Cards, cards: Cards, needed: int) -> HandSet:
        """The hands that, together with `held`, have at least `needed` of `cards`."""
        missing = needed - (held & cards).bit_count()
        if missing > 3:
            return 0
        if cards not in self._at_least:
            one = two = three = 0
            for card in cards_in(cards):
                hands = self.holding[card]
                one, two, three = one | hands, two | one & hands, three | two & hands
            self._at_least[cards] = (EVERY_HAND, one, two, three)
        return self._at_least[cards][max(missing, 0)]

    @cached_property
    def hands(self) -> list[Hand]:
        return [dress(shape, suits) for shape in self.shapes for suits in suitings(kind_of(shape))]

    @cached_property
    def index(self) -> dict[Hand, int]:
        return {hand: i for i, hand in enumerate(self.hands)}

    @cached_property
    def by_line(self) -> dict[str, HandSet]:
        """The hands that make each line."""
        lines: dict[str, HandSet] = {}
        for place, category in enumerate(self.ranking.categories):
            lines[category] = self.below((place + 1,)) ^ self.below((place,))
        royals = self.of_shape(MINI_ROYAL)
        for hand in self.members(royals):
            only, line = royals & self.holding[hand[0]], self.ranking.line(hand)
            lines[self.ranking.category(MINI_ROYAL)] ^= only
            lines[line] = lines.get(line, 0) | only
        return lines

    def hand_at(self, place: int) -> Hand:
        nth = bisect_right(self.starts, place) - 1
        shape = self.shapes[nth]
        return dress(shape, suitings(kind_of(shape))[place - self.starts[nth]])

    def members(self, hands: HandSet) -> Iterator[Hand]:
        """The hands of a set, weakest first."""
        while hands:
            weakest = hands & -hands
            yield self.hand_at(weakest.bit_length() - 1)
            hands ^= weakest


@cache
def lookup_for(ranking: Ranking) -> Lookup:
    return Lookup(ranking)
