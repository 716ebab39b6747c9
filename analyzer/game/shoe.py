"""The cards in play: one deck or several, less any that are known to be out."""

from collections import Counter
from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.game.cards import DECK, Card, Cards, Hand, card_set, spell

MAX_DECKS = 8


class Shoe(NamedTuple):
    copies: tuple[int, ...]  # of each card

    @classmethod
    def of(cls, decks: int) -> "Shoe":
        return cls((decks,) * len(DECK))

    def without(self, cards: Iterable[Card]) -> "Shoe":
        copies = list(self.copies)
        for card in cards:
            copies[card] -= 1
        return Shoe(tuple(copies))

    @property
    def size(self) -> int:
        return sum(self.copies)

    @property
    def hands(self) -> int:
        return comb(self.size, 3)

    @property
    def deals(self) -> int:
        """
        >>> Shoe.of(1).deals
        407170400
        """
        return self.hands * comb(self.size - 3, 3)

    @property
    def seats(self) -> int:
        """How many players it can deal to, beside the dealer."""
        return self.size // 3 - 1

    @property
    def cards(self) -> list[Card]:
        return [card for card in DECK for _ in range(self.copies[card])]

    @property
    def missing(self) -> Cards:
        return card_set(card for card in DECK if not self.copies[card])

    @property
    def has_twins(self) -> bool:
        """Whether one hand can hold the same card twice."""
        return max(self.copies) > 1

    def ways(self, hand: Hand) -> int:
        """How many sets of three physical cards show this hand."""
        high, middle, low = hand
        if high == low:
            return comb(self.copies[middle], 3)
        if middle in (high, low):
            return comb(self.copies[middle], 2) * self.copies[low if middle == high else high]
        return self.copies[high] * self.copies[middle] * self.copies[low]

    def overdealt(self, card: Card) -> str:
        """In words, that there is one of it too many."""
        times = f" more than the {self.copies[card]} times that the shoe holds it"
        how = {0: ", but it is out of play", 1: " twice"}.get(self.copies[card], times)
        return f"{spell([card])} is dealt{how}"

    def lacks(self, cards: Iterable[Card]) -> Card | None:
        """A card that is among these more often than it is in the shoe."""
        return next((card for card, n in Counter(cards).items() if n > self.copies[card]), None)

    def check(self, cards: list[Card]) -> None:
        if (card := self.lacks(cards)) is None:
            return
        name, dealt, copies = spell([card]), cards.count(card), self.copies[card]
        if not copies:
            raise InputError(f"{name} is out of play, by rules.removed.")
        holds = f"The shoe holds {copies}." if self.has_twins else "One deck holds each card once."
        raise InputError(f"{name} appears {'twice' if dealt == 2 else f'{dealt} times'}. {holds}")
