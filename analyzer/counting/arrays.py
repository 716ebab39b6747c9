"""Counting with arrays, by inclusion and exclusion. Its cost does not depend on the shoe.

Take a set of hands, and write H(cards) for how many physical hands of it hold those very cards.
The hands that hold none of the player's cards a, b and c are then

    H() - H(a) - H(b) - H(c) + H(a, b) + H(a, c) + H(b, c) - H(a, b, c)

To count only the hands that also hold a card that is seen, add that card to every term. No hand
holds four cards, so the longest terms drop out.

H(x, y) is kept as a running total, and the shorter terms are sums of it. From one player hand to
the next only a few dealer hands move to another set, so there is little to bring up to date.
"""

from functools import cache, lru_cache
from itertools import chain, combinations, combinations_with_replacement, permutations, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.lookup import HandSet, Lookup
from analyzer.game.cards import CARDS, Hand, Shoe, cards_in

Ints = NDArray[Any]


def places_in(hands: HandSet) -> Ints:
    """The places in the lookup of the hands of a set, which is not empty."""
    first = (hands & -hands).bit_length() - 1
    hands >>= first
    octets = np.frombuffer(hands.to_bytes(hands.bit_length() // 8 + 1, "little"), np.uint8)
    return first + np.unpackbits(octets, bitorder="little").view(bool).nonzero()[0]


def as_set(is_in: NDArray[np.bool_]) -> HandSet:
    return int.from_bytes(np.packbits(is_in, bitorder="little").tobytes(), "little")


def ways_to_deal(copies: Ints, cards: Ints) -> Ints:
    """`Shoe.ways` for each row of `copies` and each column of `cards`."""
    ways = np.ones((len(copies), cards.shape[1]), np.int32)
    for nth, card in enumerate(cards):
        earlier = (cards[:nth] == card).sum(0, dtype=np.int32)
        ways *= copies[:, card] - earlier
        if earlier.any():
            ways //= earlier + 1
    return ways


def numbered(cards: Ints) -> Ints:
    """A table from some cards, in any order, to the column of `cards` that has them, or -1."""
    numbers = np.full([len(CARDS)] * len(cards), -1)
    for order in permutations(cards):
        numbers[order] = np.arange(cards.shape[1])
    return numbers


@lru_cache(maxsize=4)
def cards_of(lookup: Lookup) -> Ints:
    """A column for each hand."""
    return np.fromiter(chain.from_iterable(lookup.hands), np.intp).reshape(-1, 3).T.copy()


_PAIRS = np.array(np.tril_indices(len(CARDS)))
_PAIR_NUMBER = numbered(_PAIRS)


class RunningTotals:
    """H for each of some sets of hands, which between them hold every hand once."""

    def __init__(self, lookup: Lookup, shoe: Shoe) -> None:
        self._shoe, self._copies = shoe, np.array(shoe.copies, np.int32)
        self.choices = cache(self._choices)
        high, middle, low = cards = cards_of(lookup)
        self._place = numbered(cards)
        # A hand adds to H of each pair of its cards, as much as there are copies of the third.
        x, y, third = np.array([high, high, middle]), np.array([middle, low, low]), cards[::-1]
        self._pairs = _PAIR_NUMBER[x, y]
        self._third_cards = self._copies[third] - (third == x) - (third == y)
        self._third_cards[1, middle == low] = 0  # these are the same pair again
        self._third_cards[2, high == middle] = 0
        self._others = self._copies - np.eye(len(CARDS), dtype=np.int32)  # once one card is out
        self._sets: list[HandSet] = []
        self._set_of = np.zeros(lookup.size + 1, np.intp)  # from 1 up; the last is for no hand
        self._totals = np.zeros((1, _PAIRS.shape[1]), np.int32)

    def update(self, sets: list[HandSet]) -> None:
        if (lacking := len(sets) + 1 - len(self._totals)) > 0:
            self._totals = np.pad(self._totals, [(0, lacking), (0, 0)])
        for number, (new, old) in enumerate(zip_longest(sets, self._sets, fillvalue=0), 1):
            if arrived := (new ^ old) & new:
                self._move(places_in(arrived), number)
        self._sets, self._set_numbers = sets, np.arange(1, len(sets) + 1)[:, None, None]
        of_two = self._totals[1 : len(sets) + 1].take(_PAIR_NUMBER, 1)
        # A hand that holds x is in H(x, y) for its two other cards, and in H(x) for all three.
        of_one = np.einsum("sxy,xy->sx", of_two, self._others) // 2
        self._by_size: list[Any] = [(of_one @ self._copies // 3)[:, None, None], of_one, of_two]

    def _move(self, places: Ints, number: int) -> None:
        pairs, third_cards = self._pairs.take(places, 1), self._third_cards.take(places, 1).ravel()
        before = self._set_of[places] * self._totals.shape[1] + pairs
        np.subtract.at(self._totals.ravel(), before.ravel(), third_cards)
        np.add.at(self._totals[number], pairs.ravel(), third_cards)
        self._set_of[places] = number

    def _holding(self, *cards: Ints) -> Any:
        """H for each set, and for each entry of the arrays of cards."""
        if len(cards) == 3:
            return self._set_of[self._place[cards]] == self._set_numbers
        return self._by_size[len(cards)][:, *cards]

    def _choices(self, seen: int) -> Ints:
        """A column for each choice of so many cards that the shoe can deal."""
        cards = np.array([*combinations_with_replacement(cards_in(self._shoe.deck), seen)], int).T
        return cards[:, ways_to_deal(self._copies[None], cards)[0] > 0]

    def without(self, hands: list[Hand], seen: int) -> tuple[Ints, Ints]:
        """What is left once a hand is dealt, for each of these hands and each of `choices(seen)`.

        First the ways to deal those cards, and then, set by set, the hands that hold any one way.
        """
        dealt, shown = np.array(hands, int).T[:, :, None], self.choices(seen)
        counts = np.zeros((len(self._sets), len(hands), shown.shape[1]), np.int32)
        for size in range(4 - seen):
            add_or_subtract = np.subtract if size % 2 else np.add
            for taken in combinations(dealt, size):
                add_or_subtract(counts, self._holding(*shown[:, None], *taken), out=counts)
        left = np.array([self._shoe.without(hand).copies for hand in hands], np.int32)
        return ways_to_deal(left, shown), counts

    def pairs_without(self, hand: Hand) -> Ints:
        """For each two sets, the ways to deal a hand of one and then a hand of the other.

        It is inclusion and exclusion again. Start from all pairs of hands. Take away those that
        share a card, put back those that share two, and take away each hand paired with itself.
        """
        pairs = np.zeros((len(self._sets), len(self._sets)), np.int64)
        for shared in range(3):
            ways, counts = self.without([hand], shared)
            holding = counts[:, 0].astype(np.int64)
            pairs += (-1) ** shared * np.einsum("ac,bc->ab", holding * ways, holding)
            pairs -= np.diag(holding[:, 0]) if shared == 0 else 0
        return pairs
