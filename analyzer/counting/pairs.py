"""Pairs of hands that share no card, counted by inclusion and exclusion.

Start from all pairs. For each card take away the pairs in which both hands hold it, for each two
cards put back those in which both hold the two, and take away each hand paired with itself.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.lookup import HandSet, Lookup
from analyzer.game.cards import DECK, Shoe

Counts = NDArray[np.int64]  # eight decks give under 2**47 pairs

CARDS = len(DECK)
_HIGHER, _LOWER = np.tril_indices(CARDS)


class Pairs:
    def __init__(self, lookup: Lookup) -> None:
        high, middle, low = np.array(lookup.hands).T
        self._low = low.copy()
        self._twos = np.array([high * CARDS + middle, high * CARDS + low, middle * CARDS + low])
        # The few hands whose last card repeats another need a sum of their own.
        self._repeating = np.flatnonzero(middle == low)
        self._before = 1 + (high == low)[self._repeating]

    def between(self, sets: Iterable[HandSet], shoe: Shoe) -> Counts:
        """For each two of the sets, the ways to deal a hand of one and then a hand of the other.

        Every hand is in exactly one of the sets.
        """
        copies = np.array(shoe.copies)
        twos = np.outer(copies, copies)  # the ways to deal each two cards
        np.fill_diagonal(twos, copies * (copies - 1) // 2)
        ways, (places, size) = self._formats(copies, twos), self._places(sets)
        sums = np.zeros(size * CARDS * CARDS, np.int64)
        for two in self._twos:
            np.add.at(sums, places * (CARDS * CARDS) + two, ways)
        by_two = sums.reshape(size, CARDS, CARDS)
        by_card = (by_two.sum(1) + by_two.sum(2)) // 2  # each card of a hand is in two of its twos
        hands = by_card.sum(1) // 3
        pairs: Counts = np.outer(hands, hands) - _both_holding(by_card, copies)
        pairs += _both_holding(by_two[:, _HIGHER, _LOWER], twos[_HIGHER, _LOWER])
        pairs -= np.diag(hands)
        return pairs

    def _formats(self, copies: Counts, twos: Counts) -> Counts:
        """`Shoe.ways` for every hand at once."""
        first_two, last = twos.take(self._twos[0]), copies.take(self._low)
        ways: Counts = first_two * last
        some, before = self._repeating, self._before
        ways[some] = first_two[some] * (last[some] - before) // (before + 1)
        return ways

    def _places(self, sets: Iterable[HandSet]) -> tuple[Counts, int]:
        """For each hand, which of the sets it is in; and how many there are."""
        size = len(self._low)
        octets = [hands.to_bytes(-(-size // 8), "little") for hands in sets]
        rows = np.frombuffer(b"".join(octets), np.uint8).reshape(len(octets), -1)
        members = np.unpackbits(rows, axis=1, count=size, bitorder="little")
        places = np.einsum("s,sh->h", np.arange(len(octets), dtype=np.uint16), members)
        return places.astype(np.int64), len(octets)


def _both_holding(holders: Counts, copies: Counts) -> Counts:
    """A column of `holders` adds up, set by set, the hands that hold each copy of some cards."""
    of_one_copy = holders // np.maximum(copies, 1) if copies.max() > 1 else holders
    pairs: Counts = np.einsum("ai,bi->ab", of_one_copy, holders)
    return pairs
