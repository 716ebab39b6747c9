"""Cards, hands and their names."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "cdhs"
TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

Card = int  # 4 * rank + suit
Hand = tuple[Card, ...]  # highest card first
Ranks = tuple[int, ...]  # highest rank first
Cards = int  # a set of cards, one bit each

DECK = range(52)
ALL_CARDS: Cards = (1 << 52) - 1
OF_RANK: tuple[Cards, ...] = tuple(0b1111 << 4 * rank for rank in range(13))
OF_SUIT: tuple[Cards, ...] = tuple(ALL_CARDS // 0b1111 << suit for suit in range(4))


class Shape(NamedTuple):
    """All that the strength of a hand depends on.

    As a qualifier or a threshold a shape may name only its top rank ("queen high"), or none.
    """

    ranks: Ranks
    suited: bool = False

    def __str__(self) -> str:
        return "-".join(RANKS[rank] for rank in self.ranks) + (" suited" if self.suited else "")

    def __repr__(self) -> str:
        return f"<Shape {self}>"


class View(NamedTuple):
    """Dealer cards that look alike to a player who sees one of them."""

    name: str
    cards: Cards


def shape_of(hand: Hand) -> Shape:
    high, middle, low = hand
    return Shape((high >> 2, middle >> 2, low >> 2), high & 3 == middle & 3 == low & 3)


def hand_of(cards: Iterable[Card]) -> Hand:
    return tuple(sorted(cards, reverse=True))


def card_set(cards: Iterable[Card]) -> Cards:
    return sum({1 << card for card in cards})


def cards_in(cards: Cards) -> list[Card]:
    return [card for card in DECK if cards >> card & 1]


def spell(cards: Iterable[Card]) -> str:
    """
    >>> spell([43, 18, 9])
    'Qs 6h 4d'
    """
    return " ".join(RANKS[card >> 2] + SUITS[card & 3] for card in cards)
