"""Columns of cards and of decisions. Looking a text up is quicker than reading it again."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from analyzer.errors import InputError
from analyzer.game.cards import RANKS, SUITS, Card, Hand
from analyzer.game.notation import read_cards
from analyzer.reading.log.arrays import Ints
from analyzer.reading.numbers import DASHES

BLANK = {"", "n/a", "na", "none", "null", *DASHES}
MOST_SPELLINGS = 150_000  # enough for every hand in every order

# Three cards are packed into one number, six bits to each.
NO_CARD = 63
NO_HAND = NO_CARD << 12 | NO_CARD << 6 | NO_CARD
_SUITS = 3 << 12 | 3 << 6 | 3
UNREADABLE = -1
FOLDED, PLAYED, UNDECIDED = range(3)
DECISIONS = dict.fromkeys(("play", "played", "raise", "raised", "call", "called", "p"), PLAYED)
DECISIONS |= dict.fromkeys(("fold", "folded", "f"), FOLDED) | dict.fromkeys(BLANK, UNDECIDED)
# What each byte adds to a card. Any other makes it less than 0.
_RANK, _SUIT = np.full((2, 256), -100)
_RANK[list(RANKS.lower().encode())], _SUIT[list(SUITS.encode())] = range(0, 52, 4), range(4)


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


class ByHand:
    """A number of 0 or more for each packed hand, found when it is first asked for."""

    def __init__(self, find: Callable[[Hand], int]) -> None:
        self._find, self._known = find, np.zeros(NO_HAND + 1, np.int64)  # plus 1; 0 is not yet

    def __call__(self, hands: Ints) -> Ints:
        for hand in set(hands[self._known[hands] == 0].tolist()):
            self._known[hand] = self._find(unpacked(hand)) + 1
        return self._known[hands] - 1


def parse_decision(text: str) -> int:
    return DECISIONS.get(text.strip().lower(), UNREADABLE)


def shown_cards(text: str) -> list[Card]:
    try:
        return read_cards(text)
    except InputError:
        hidden = set(text.lower().split()) <= BLANK
        return [] if hidden else read_cards(re.sub(r"(?i)\b(?:xx|n/?a|none|null)\b", "", text))


def parse_hands(cells: Sequence[str], others: Spellings) -> Ints:
    """Packed, in the order written. Most are three ranks and suits, and are read all at once."""
    text = "\n".join(cells).replace("10", "T")
    for symbol, letter in zip("♣♦♥♠", SUITS, strict=True):
        text = text.replace(symbol, letter)
    data = text.encode(errors="replace").lower().translate(None, b" ,") + b"\n" * 7
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(codes == ord("\n"))[:-6]
    if len(ends) > len(cells):  # some cell has several lines
        return others.column(cells)
    starts = np.append(0, ends[:-1] + 1)
    cards = np.array([_RANK[codes[starts + n]] + _SUIT[codes[starts + n + 1]] for n in (0, 2, 4)])
    packed: Ints = cards[0] << 12 | cards[1] << 6 | cards[2]
    rest = np.flatnonzero((ends - starts != 6) | (cards.min(0) < 0))
    packed[rest] = others.column([cells[place] for place in rest.tolist()])
    return packed


def parse_hand(text: str) -> int:
    """Up to three cards, in the order written."""
    try:
        first, second, third, *rest = *shown_cards(text), NO_CARD, NO_CARD, NO_CARD
    except InputError:
        return UNREADABLE
    return UNREADABLE if len(rest) > 3 else first << 12 | second << 6 | third


def is_a_hand(text: str) -> bool:
    packed = parse_hand(text)
    return packed != UNREADABLE and packed & NO_CARD != NO_CARD


def unpacked_cards(hands: Ints) -> Ints:
    """A row for each of the three cards."""
    return np.array([hands >> 12 & 63, hands >> 6 & 63, hands & 63])


def unpacked(packed: int) -> Hand:
    return () if packed == NO_HAND else (packed >> 12, packed >> 6 & 63, packed & 63)


def by_shape(hands: Ints) -> Ints:
    """One hand stands for all with its ranks that are, or are not, of one suit."""
    first, second, third = unpacked_cards(hands) & 3
    is_mixed = (first != second) | (first != third)
    return np.where(hands == NO_HAND, NO_HAND, hands & ~_SUITS | is_mixed << 12)


def highest_first(cards: Ints) -> Ints:
    """Packed again, with no hand at all where a card is missing."""
    high, low = cards.max(0), cards.min(0)
    return np.where(high == NO_CARD, NO_HAND, high << 12 | (cards.sum(0) - high - low) << 6 | low)


@lru_cache(maxsize=256)
def seat_named(name: str) -> str:
    """One spelling for "1", " 01" and "1.0". A blank is no seat."""
    name = name.strip().lower().removesuffix(".0")
    return "" if name in BLANK else name.lstrip("0") or "0"
