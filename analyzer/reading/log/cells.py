"""Columns of cards and of decisions. Looking a text up is quicker than reading it again."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from analyzer.errors import InputError
from analyzer.game.cards import Card, Hand
from analyzer.game.notation import read_cards
from analyzer.reading.log.arrays import Ints
from analyzer.reading.numbers import DASHES

BLANK = {"", "n/a", "na", "none", "null", *DASHES}
MOST_SPELLINGS = 150_000  # enough for every hand in every order

# Three cards are packed into one number, six bits to each.
NO_CARD = 63
NO_HAND = NO_CARD << 12 | NO_CARD << 6 | NO_CARD
UNREADABLE = -1
FOLDED, PLAYED, UNDECIDED = range(3)
DECISIONS = dict.fromkeys(("play", "played", "raise", "raised", "call", "called", "p"), PLAYED)
DECISIONS |= dict.fromkeys(("fold", "folded", "f"), FOLDED) | dict.fromkeys(BLANK, UNDECIDED)


class Spellings(dict[str, int]):
    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read

    def __missing__(self, text: str) -> int:
        if len(self) >= MOST_SPELLINGS:
            self.clear()
        found = self._read(text)
        if len(text) < 100:
            self[text] = found
        return found

    def column(self, cells: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, cells), np.int64, len(cells))


def decision_in(text: str) -> int:
    return DECISIONS.get(text.strip().lower(), UNREADABLE)


def shown_cards(text: str) -> list[Card]:
    try:
        return read_cards(text)
    except InputError:
        hidden = set(text.lower().split()) <= BLANK
        return [] if hidden else read_cards(re.sub(r"(?i)\b(?:xx|n/?a|none|null)\b", "", text))


def packed_in(text: str) -> int:
    """Up to three cards, in the order written."""
    try:
        first, second, third, *rest = *shown_cards(text), NO_CARD, NO_CARD, NO_CARD
    except InputError:
        return UNREADABLE
    return UNREADABLE if len(rest) > 3 else first << 12 | second << 6 | third


def cards_of(hands: Ints) -> Ints:
    """A row for each of the three cards."""
    return np.array([hands >> 12 & 63, hands >> 6 & 63, hands & 63])


def hand_in(packed: int) -> Hand:
    return () if packed == NO_HAND else (packed >> 12, packed >> 6 & 63, packed & 63)


def highest_first(cards: Ints) -> Ints:
    """Packed again, with no hand at all where a card is missing."""
    high, low = cards.max(0), cards.min(0)
    return np.where(high == NO_CARD, NO_HAND, high << 12 | (cards.sum(0) - high - low) << 6 | low)
