"""Every hand in order of strength, so that a set of hands is one integer.

Bit i of a `HandSet` stands for the i-th weakest hand. One deck has 22,100 hands. Where a hand can
hold a card twice there are 24,804, and a joker adds more. To list them all would take longer than
the count itself, so the lookup is built from blocks: the hands with the same three ranks, either
in one suit or not. One deck has 741 blocks, and the hands of a block are equally strong.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate, combinations_with_replacement, compress, product
from typing import NamedTuple

from analyzer.game.cards import CARDS, JOKER, Cards, Hand, Ranks, Shape, cards_in, hand_of
from analyzer.game.ranking import Ranking, Strength
from analyzer.game.rules import Dealing

HandSet = int
Suits = tuple[int, ...]  # the suit of each card of a hand
JOKER_RANK = JOKER >> 2  # by its number, a joker is the club of a rank above the ace


def with_suits(ranks: Ranks, suits: Suits) -> Hand:
    return 4 * ranks[0] + suits[0], 4 * ranks[1] + suits[1], 4 * ranks[2] + suits[2]


class Pattern:
    """Every way to give suits to three ranks. All blocks whose ranks pair alike share one."""

    def __init__(
        self, ranks: Ranks, natural: tuple[bool, ...], suited: bool, duplicates: bool
    ) -> None:
        """`suited` says whether the cards that are `natural`, and not wild, are of one suit."""
        self.ranks = ranks
        self.suitings = [
            suits
            for suits in product(range(4), repeat=3)
            if (len(set(compress(suits, natural))) <= 1) == suited
            if (hand := with_suits(ranks, suits))[0] in CARDS and hand == hand_of(hand)
            if duplicates or len(set(hand)) == 3
        ]


class Block(NamedTuple):
    strength: Strength
    shape: Shape  # with any wild cards completed
    ranks: Ranks  # as dealt
    pattern: Pattern


def _blocks(ranking: Ranking, duplicates: bool) -> Iterator[Block]:
    dealt = sorted(
        [*ranking.ranks, JOKER_RANK] if ranking.wild >> JOKER else ranking.ranks, reverse=True
    )
    is_natural = {rank: not ranking.wild >> 4 * rank & 1 for rank in dealt}
    pattern_of = cache(Pattern)
    for ranks in combinations_with_replacement(dealt, 3):
        high, middle, low = ranks
        natural = is_natural[high], is_natural[middle], is_natural[low]
        # K-9-5 takes suits as 2-1-0 does, and K-K-5 as 1-1-0. Jokers stay, since they take none.
        jokers = ranks.count(JOKER_RANK)
        lowest = ranks[:jokers] + (len(set(ranks)) - 1, len({middle, low}) - 1, 0)[jokers:]
        for suited in (False, True):
            if (pattern := pattern_of(lowest, natural, suited, duplicates)).suitings:
                shape = ranking.completed(Shape(tuple(compress(ranks, natural)), suited))
                yield Block(ranking.strength(shape), shape, ranks, pattern)


class Lookup:
    """The hands of one ranking. With `duplicates`, a hand may hold one card twice."""

    def __init__(self, ranking: Ranking, duplicates: bool) -> None:
        self.ranking = ranking
        self.blocks = sorted(_blocks(ranking, duplicates), key=lambda block: block[:3])
        self._strengths = [block.strength for block in self.blocks]
        self.block_starts = [0, *accumulate([len(block.pattern.suitings) for block in self.blocks])]
        self.size = self.block_starts[-1]
        self.every: HandSet = (1 << self.size) - 1
        # Wild cards give several blocks one shape. Each shape is listed once, with where it ends.
        ends = dict(zip([block.shape for block in self.blocks], self.block_starts[1:], strict=True))
        self.shapes, self._starts = [*ends], [0, *ends.values()]
        self._with_card_at = self._by_position()
        self._at_least: dict[Cards, tuple[HandSet, ...]] = {}

    def _by_position(self) -> list[list[HandSet]]:
        """For each position in a hand and each card, the hands that have that card there.

        Those are the hands with its rank there and its suit there, which are quick to find.
        """
        ranks, suits = [[0] * (JOKER_RANK + 1) for _ in range(3)], [[0] * 4 for _ in range(3)]
        firsts: dict[Pattern, HandSet] = {}  # the first hand of each block that has it
        for block, start in zip(self.blocks, self.block_starts, strict=False):
            firsts[block.pattern] = firsts.get(block.pattern, 0) | 1 << start
            hands = (1 << len(block.pattern.suitings)) - 1 << start
            for position, rank in enumerate(block.ranks):
                ranks[position][rank] |= hands
        for pattern, hands in firsts.items():
            for (nth, suiting), position in product(enumerate(pattern.suitings), range(3)):
                suits[position][suiting[position]] |= hands << nth
        return [[ranks[at][card >> 2] & suits[at][card & 3] for card in CARDS] for at in range(3)]

    @cached_property
    def hands(self) -> list[Hand]:
        return [with_suits(b.ranks, suits) for b in self.blocks for suits in b.pattern.suitings]

    @cached_property
    def index(self) -> dict[Hand, int]:
        return {hand: place for place, hand in enumerate(self.hands)}

    def members(self, hands: HandSet) -> Iterator[Hand]:
        """The hands of a set, weakest first."""
        while hands:
            lowest_bit = hands & -hands
            yield self.hands[lowest_bit.bit_length() - 1]
            hands ^= lowest_bit

    # Sets of hands by their strength.

    def below(self, strength: Strength) -> HandSet:
        return (1 << self.block_starts[bisect_left(self._strengths, strength)]) - 1

    def up_to(self, strength: Strength) -> HandSet:
        """The hands that are no stronger. A prefix, such as a category, includes all its hands."""
        return self.below((*strength[:-1], strength[-1] + 1)) if strength else self.every

    def of_shapes(self, first: int, last: int) -> HandSet:
        """The hands of the shapes at these places, and of those between."""
        return (1 << self._starts[last + 1]) - (1 << self._starts[first])

    def of_shape(self, shape: Shape) -> HandSet:
        place = self.shapes.index(shape)
        return self.of_shapes(place, place)

    def weakest(self, hands: HandSet) -> int:
        """The place of the weakest shape among these hands."""
        return self.strongest(hands & -hands)

    def strongest(self, hands: HandSet) -> int:
        return bisect_right(self._starts, hands.bit_length() - 1) - 1

    # Sets of hands by their cards.

    def at_least(self, needed: int, cards: Cards) -> HandSet:
        """The hands with at least so many of their cards among these."""
        if cards not in self._at_least:
            high = middle = low = 0
            for card in cards_in(cards):
                high |= self._with_card_at[0][card]
                middle |= self._with_card_at[1][card]
                low |= self._with_card_at[2][card]
            two = high & middle | high & low | middle & low
            self._at_least[cards] = (self.every, high | middle | low, two, high & middle & low)
        return self._at_least[cards][max(needed, 0)] if needed <= 3 else 0

    def exactly(self, number: int, cards: Cards) -> HandSet:
        return self.at_least(number, cards) ^ self.at_least(number + 1, cards)


def lookup_for(dealing: Dealing) -> Lookup:
    return _lookup(dealing.ranking, dealing.shoe.has_duplicates)


_lookup = lru_cache(maxsize=16)(Lookup)
