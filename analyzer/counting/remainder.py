"""The hands that a shoe can still deal once some cards are out, and in how many ways.

With one deck that is a single set of hands, each of which can be dealt in one way. With more, a
hand can be dealt in many ways, but few different numbers occur. So a remainder is a few sets, each
with its number of ways.
"""

from functools import cached_property, lru_cache, reduce
from math import comb
from operator import and_, or_

from analyzer.counting.lookup import HandSet, Lookup, lookup_for
from analyzer.game.cards import CARDS, Card, Hand, Shape, Shoe
from analyzer.game.rules import Dealing

Remainder = dict[int, HandSet]  # by the ways to deal each of its hands


def count(hands: HandSet, remainder: Remainder) -> int:
    """How many physical hands of a remainder are in this set."""
    total = 0
    for ways, alike in remainder.items():
        total += ways * (hands & alike).bit_count()
    return total


def possible(remainder: Remainder) -> HandSet:
    return reduce(or_, remainder.values(), 0)


class ShoeHands:
    """The hands of one shoe: `all` of them, or those that are left `without` some cards."""

    def __init__(self, lookup: Lookup, shoe: Shoe) -> None:
        self.lookup, self.shoe, most = lookup, shoe, max(shoe.copies)
        self._is_single = most == 1
        # For each card, the hands that hold it not at all, once, and so on.
        self._holding = [
            [lookup.exactly(times, 1 << card) for times in range(min(most, 4))] for card in CARDS
        ]
        # Start as if there were equally many of every card, and then take out what is not there.
        twice, three_times = (
            reduce(or_, (lookup.at_least(times, 1 << card) for card in CARDS)) for times in (2, 3)
        )
        self.all = {most**3: lookup.every ^ twice}
        self.all |= {most * comb(most, 2): twice ^ three_times, comb(most, 3): three_times}
        self.all.pop(0, None)
        for card, copies in enumerate(shoe.copies):
            for left in range(most, copies, -1):
                self.all = self._less(self.all, card, left)
        self._recent = lru_cache(maxsize=64)(self.without)  # neighbouring hands start alike

    def without(self, dealt: Hand) -> Remainder:
        if not dealt:
            return self.all
        if self._is_single:  # one copy of each card, so a hand is there or is not
            return {1: reduce(and_, [self._holding[card][0] for card in dealt], self.all[1])}
        before, card = dealt[:-1], dealt[-1]
        return self._less(self._recent(before), card, self.shoe.copies[card] - before.count(card))

    def _less(self, remainder: Remainder, card: Card, copies: int) -> Remainder:
        """Taking one of n copies leaves (n - k) / n of the ways to deal a hand that holds k."""
        after: Remainder = {}
        for times, holders in enumerate(self._holding[card][:copies]):
            for ways, hands in remainder.items():
                if part := hands & holders:
                    left = ways * (copies - times) // copies
                    after[left] = after[left] | part if left in after else part
        return after

    @cached_property
    def shapes(self) -> list[Shape]:
        """Those that the shoe can deal, weakest first."""
        lookup, dealt = self.lookup, possible(self.all)
        return [shape for i, shape in enumerate(lookup.shapes) if lookup.of_shapes(i, i) & dealt]

    def around(self, shape: Shape, below: int, above: int) -> list[Shape]:
        """A shape and its neighbours, among those that the shoe can deal."""
        place = self.shapes.index(shape)
        return self.shapes[max(place - below, 0) : place + 1 + above]


def shoe_hands(dealing: Dealing) -> ShoeHands:
    return _shoe_hands(lookup_for(dealing), dealing.shoe)


_shoe_hands = lru_cache(maxsize=8)(ShoeHands)
