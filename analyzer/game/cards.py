"""Cards, hands and the shoe, and how people write them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, product
from math import comb
from typing import NamedTuple

from analyzer.errors import InputError, field, quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"
TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

Card = int  # 4 * rank + suit, or JOKER
Hand = tuple[Card, ...]  # highest card first
Ranks = tuple[int, ...]  # highest rank first
Cards = int  # a set of cards, one bit each

NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Jo")
CARDS = range(len(NAMES))  # all that exist. A game's `Shoe` says which of them it deals.
JOKER = CARDS[-1]
OF_RANK: tuple[Cards, ...] = tuple(0b1111 << 4 * rank for rank in range(len(RANKS)))
OF_SUIT: tuple[Cards, ...] = tuple(sum(OF_RANK) // 0b1111 << suit for suit in range(4))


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


def shape_of(cards: Hand) -> Shape:
    """That of cards as they are printed. `Ranking.shape` gives that of a hand with wild cards."""
    return Shape(tuple([card >> 2 for card in cards]), len({card & 3 for card in cards}) <= 1)


def hand_of(cards: Iterable[Card]) -> Hand:
    return tuple(sorted(cards, reverse=True))


def card_set(cards: Iterable[Card]) -> Cards:
    return sum({1 << card for card in cards})


def cards_in(cards: Cards) -> list[Card]:
    return [card for card in CARDS if cards >> card & 1]


def spell(cards: Iterable[Card]) -> str:
    """
    >>> spell([43, 18, JOKER])
    'Qs 6h Jo'
    """
    return " ".join([NAMES[card] for card in cards])


def of_ranks(ranks: Iterable[int]) -> Cards:
    return sum({OF_RANK[rank] for rank in ranks})


# The cards in play: one deck or several, less any that are known to be out.

MAX_DECKS, MAX_JOKERS = 8, 2


class Shoe(NamedTuple):
    copies: tuple[int, ...]  # of each card
    deck: Cards  # the cards that a new deck has, whether or not any copy is left

    @classmethod
    def of(cls, decks: int, jokers: int = 0, stripped: Ranks = ()) -> "Shoe":
        in_one = [*(card >> 2 not in stripped for card in range(JOKER)), jokers]
        return cls(tuple(decks * n for n in in_one), card_set(compress(CARDS, in_one)))

    def without(self, cards: Iterable[Card]) -> "Shoe":
        copies = list(self.copies)
        for card in cards:
            copies[card] -= 1
        return Shoe(tuple(copies), self.deck)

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
        return [card for card in CARDS for _ in range(self.copies[card])]

    def count(self, cards: Cards) -> int:
        """How many of its cards are among these."""
        return sum(self.copies[card] for card in cards_in(cards))

    @property
    def has_duplicates(self) -> bool:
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
        if not self.deck >> card & 1:
            key = "rules.jokers" if card == JOKER else "rules.stripped"
            raise InputError(f"this game's deck has no {name}. See {field(key)}.")
        if not copies:
            raise InputError(f"{name} is out of play, by {field('rules.removed')}.")
        holds = (
            f"The shoe holds {copies}." if self.has_duplicates else "One deck holds each card once."
        )
        raise InputError(f"{name} appears {'twice' if dealt == 2 else f'{dealt} times'}. {holds}")


# Cards, hands and thresholds as people type them.

MAX_CHARACTERS = 1000
RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_RANK = {"10": 8, "deuce": 0} | {
    word: rank for words in (RANKS.lower(), RANK_WORDS) for rank, word in enumerate(words)
}
_SUIT_WORDS = ("club", "diamond", "heart", "spade")
_SUIT = {
    word: suit
    for words in (SUITS, "♣♦♥♠", "♧♢♡♤", _SUIT_WORDS, [word + "s" for word in _SUIT_WORDS])
    for suit, word in enumerate(words)
}
_JOKER_WORDS = ("joker", "jo", "🃏")
_PIECE = "|".join(sorted([*_RANK, *_SUIT, *_JOKER_WORDS], key=len, reverse=True)) + r"|of|\w"
_CARD = {
    spelling: 4 * _RANK[rank] + _SUIT[suit]
    for rank, suit in product([*RANKS.lower(), "10"], [*SUITS, *"♣♦♥♠"])
    for spelling in (rank + suit, suit + rank)
} | dict.fromkeys(_JOKER_WORDS, JOKER)


def _pieces(text: str) -> list[str]:
    return [piece for piece in re.findall(_PIECE, text.lower()) if piece != "of"]


def read_cards(text: str) -> list[Card]:
    """Any number of cards, in the order written, repeats and all.

    >>> spell(read_cards("Q♠, 10H, four of diamonds, joker"))
    'Qs Th 4d Jo'
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f'{quote(text)} is too long. Write cards as in "Qs 6h 4d".')
    pieces, cards = iter(_pieces(text)), []
    for first in pieces:
        if first in _JOKER_WORDS:
            cards.append(JOKER)
            continue
        second = next(pieces, "")
        rank, suit = (second, first) if first in _SUIT else (first, second)
        if rank not in _RANK or suit not in _SUIT:
            raise InputError(
                f"{quote(text)} has a card that cannot be read. Write a rank (2 to 9, T or 10, J, "
                'Q, K, A) and a suit (c, d, h, s), as in "Qs 6h 4d".'
            )
        cards.append(4 * _RANK[rank] + _SUIT[suit])
    return cards


def short_card(word: str) -> Card | None:
    """Only a card such as "As": where a rank may be meant, "aces" is not the ace of spades."""
    return _CARD.get(word.lower())


def rank_named(word: str) -> int | None:
    """
    >>> rank_named("10"), rank_named("deuces"), rank_named("Sixes"), rank_named("7s")
    (8, 0, 4, None)
    """
    word = word.lower()
    return _RANK.get(re.sub("(?<=[a-z]{3})s$|(?<=six)es$", "", word))


def parse_cards(text: str, count: int = 3) -> list[Card]:
    cards = read_cards(text)
    if len(cards) != count:
        example = '"Qs 6h 4d"' if count == 3 else "Kc"
        raise InputError(f"{quote(text)} has {len(cards)} cards. Give {count}, as in {example}.")
    return cards


def parse_floor(text: str) -> Shape:
    """The weakest hand that will do: a rank, ranks (unsuited), cards, or "none" for any hand.

    >>> print(parse_floor("q"), parse_floor("4-Q-6"), parse_floor("Qs 6s 4s"))
    Q Q-6-4 Q-6-4 suited
    """
    words = text.lower().strip()[:200]
    if words in ("none", "all", "any"):
        return Shape(())
    pieces = _pieces(re.sub(r"\bhigh\b", "", words))
    if len(pieces) == 6 and "suited" not in words and set(pieces).isdisjoint(_JOKER_WORDS):
        return shape_of(hand_of(parse_cards(text)))
    if shape := ranks_in(words):
        return shape
    raise InputError(
        f'{quote(text)} is not a hand. Write a rank such as Q, three such as Q-6-4, or "none".'
    )


def ranks_in(text: str) -> Shape | None:
    """A hand that is written as its ranks alone: "Q", "queen high", "Q-6-4" or "Q-6-4 suited"."""
    words, suited = re.subn(r"\bsuited\b", "", re.sub(r"\bhigh\b", "", text[:200].lower()))
    if not all(piece in _RANK for piece in _pieces(words)):
        return None
    ranks = tuple(sorted((_RANK[piece] for piece in _pieces(words)), reverse=True))
    # Three of a kind are no stronger in one suit, so a strength cannot say that they are suited.
    is_hand = len(ranks) == 3 and len(set(ranks)) > 1 if suited else len(ranks) in (1, 3)
    return Shape(ranks, bool(suited)) if is_hand else None
