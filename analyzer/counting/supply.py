"""The hands that a shoe can still deal, and in how many ways.

A set of hands says nothing of copies, so a stock is a few sets, each with the number of ways to
deal any one of its hands. One deck is the case of a single set, with one way.
"""

from functools import cached_property, lru_cache, reduce
from math import comb
from operator import or_

from analyzer.counting.lookup import HandSet, Lookup, lookup_for
from analyzer.game.cards import DECK, Card, Hand, Shape, Shoe
from analyzer.game.rules import Dealing

Stock = dict[int, HandSet]  # by ways


def count(hands: HandSet, stock: Stock) -> int:
    """How many physical hands of a stock are in this set."""
    return sum([ways * (hands & alike).bit_count() for ways, alike in stock.items()])


def possible(stock: Stock) -> HandSet:
    return reduce(or_, stock.values(), 0)


class Supply:
    """Knows the stock of a shoe, and what is left of it as cards are dealt."""

    def __init__(self, lookup: Lookup, shoe: Shoe) -> None:
        self.lookup, self.shoe = lookup, shoe
        decks = max(shoe.copies)
        # For each card, the hands that hold it not at all, once, and so on.
        self._by_copies = [
            [lookup.exactly(times, 1 << card) for times in range(min(decks, 3) + 1)]
            for card in DECK
        ]
        repeats = [[lookup.at_least(times, 1 << card) for card in DECK] for times in (1, 2, 3)]
        _, twins, triplets = anyone = [reduce(or_, by_card) for by_card in repeats]
        # The hands that hold some card once, twice and three times, and those that do so by card.
        self.holders = [pair for pair in zip(anyone, repeats, strict=True) if pair[0]]
        stock = {
            decks**3: lookup.every ^ twins,
            decks * comb(decks, 2): twins ^ triplets,
            comb(decks, 3): triplets,
        }
        stock.pop(0, None)
        for card, copies in enumerate(shoe.copies):
            for left in range(decks, copies, -1):
                stock = self._less(stock, card, left)
        self.stock = stock
        self._after = lru_cache(maxsize=64)(self.remainder)  # neighbouring hands start alike

    def remainder(self, dealt: Hand) -> Stock:
        """What is left once these cards are out."""
        if not dealt:
            return self.stock
        before, card = dealt[:-1], dealt[-1]
        return self._less(self._after(before), card, self.shoe.copies[card] - before.count(card))

    @cached_property
    def shapes(self) -> list[Shape]:
        """Those that the shoe can deal, weakest first."""
        lookup, dealt = self.lookup, possible(self.stock)
        return [shape for i, shape in enumerate(lookup.shapes) if lookup.of_shapes(i, i) & dealt]

    def around(self, shape: Shape, below: int, above: int) -> list[Shape]:
        """A shape and its neighbours, among those that the shoe can deal."""
        place = self.shapes.index(shape)
        return self.shapes[max(place - below, 0) : place + 1 + above]

    def _less(self, stock: Stock, card: Card, copies: int) -> Stock:
        """Taking one of n copies leaves (n - k) / n of the ways to deal a hand that holds k."""
        after: Stock = {}
        for times, holders in enumerate(self._by_copies[card][:copies]):
            for ways, hands in stock.items():
                if part := hands & holders:
                    left = ways * (copies - times) // copies
                    after[left] = after[left] | part if left in after else part
        return after


def supply_for(dealing: Dealing) -> Supply:
    return _supply(lookup_for(dealing), dealing.shoe)


_supply = lru_cache(maxsize=8)(Supply)
