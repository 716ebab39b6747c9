"""6 Card Bonus: the best five-card poker hand among both hands."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import permutations
from math import comb
from operator import or_

from analyzer.game.bets.bet import ALIKE, APART, OTHER, Bet, BothHands, best_lines
from analyzer.game.cards import (
    ACE,
    DECK,
    DIAMONDS,
    NINE,
    OF_RANK,
    OF_SUIT,
    TEN,
    Cards,
    Hand,
    Ranks,
    Shape,
    card_set,
    shape_of,
)
from analyzer.game.lookup import EVERY_HAND, HandSet, Lookup
from analyzer.game.paytable import Section
from analyzer.game.ranking import Ranking

USUAL = (
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
)
FALLS_TO = {
    "super_royal_diamonds": "super_royal",
    "super_royal": "royal_flush",
    "royal_flush": "straight_flush",
}
# The ranks of each five-card straight. Rank -1 wraps round to the ace.
RUNS = [[rank % 13 for rank in range(low, low + 5)] for low in range(-1, TEN + 1)]


def _suited(ranks: list[int] | range, suit: int) -> Cards:
    return card_set(4 * rank + suit for rank in ranks)


# For each suit, best first: the lines that are made by holding all of some cards.
SUITED_RUNS = [
    [
        ("super_royal_diamonds" if suit == DIAMONDS else "super_royal", super_royal),
        ("royal_flush", _suited(RUNS[-1], suit)),
        *(("straight_flush", _suited(run, suit)) for run in RUNS[:-1]),
    ]
    for suit in range(4)
    for super_royal in [_suited(range(NINE, ACE + 1), suit)]
]


# Adding these up counts the cards of each suit and of each rank, one hexadecimal digit for each.
_COUNTERS = [16 ** (card & 3) + 16 ** (4 + (card >> 2)) for card in DECK]


def line(ranking: Ranking, player: Hand, dealer: Hand) -> str:
    digits = sum(map(_COUNTERS.__getitem__, player + dealer))
    suit = _flush_suit(digits & 0xFFFF)
    if suit is None:
        return _line_of_ranks(digits >> 16)
    held = card_set(player + dealer)  # a flush leaves no room for a full house or four of a kind
    return next((made for made, run in SUITED_RUNS[suit] if held & run == run), "flush")


@cache
def _flush_suit(digits: int) -> int | None:
    return next((suit for suit in range(4) if digits // 16**suit % 16 >= 5), None)


@cache
def _line_of_ranks(digits: int) -> str:
    counts = [digits // 16**rank % 16 for rank in range(13)]
    if 4 in counts:
        return "four_of_a_kind"
    if 3 in counts:
        return "three_of_a_kind" if 1 in counts and 2 not in counts else "full_house"
    return "straight" if any(all(counts[rank] for rank in run) for run in RUNS) else OTHER


def split(lookup: Lookup, player: Hand) -> dict[str, HandSet]:
    held = card_set(player)
    made = dict.fromkeys(SECTION.lines, 0) | _split_by_ranks(lookup, shape_of(player).ranks)
    for suit, cards in enumerate(OF_SUIT):
        if flushes := lookup.completing(held, cards, 5):
            made["flush"] |= flushes
            for name, run in SUITED_RUNS[suit]:
                made[name] |= lookup.completing(held, run, run.bit_count())
    return best_lines(made.items())


@cache
def _split_by_ranks(lookup: Lookup, ranks: Ranks) -> dict[str, HandSet]:
    held = card_set(4 * rank + suit for suit, rank in enumerate(ranks))  # any suits will do
    one, two, three, four = (
        [lookup.completing(held, cards, needed) for cards in OF_RANK] for needed in (1, 2, 3, 4)
    )

    def straights() -> Iterator[HandSet]:
        for run in RUNS:
            hands = EVERY_HAND
            for rank in run:
                hands &= one[rank]
            yield hands

    return {
        "four_of_a_kind": reduce(or_, four),
        "full_house": reduce(or_, (three[a] & two[b] for a, b in permutations(range(13), 2))),
        "straight": reduce(or_, straights()),
        "three_of_a_kind": reduce(or_, three),
    }


def suit_marks(ranking: Ranking, shape: Shape) -> str:
    """Diamonds matter only to a hand that can be half of a super royal."""
    return APART if shape.suited and min(shape.ranks) >= NINE else ALIKE


SECTION = Section(
    "six_card_bonus",
    "6 Card Bonus",
    ("super_royal_diamonds", "super_royal", *USUAL),
    USUAL,
    FALLS_TO,
)
SIX_CARD_BONUS = Bet(
    name=SECTION.name,
    title=SECTION.title,
    section=SECTION,
    stake=SECTION.name,
    combinations=comb(52, 6),
    rule=(
        "The 6 Card Bonus pays on the best five-card poker hand among the player's three cards "
        "and the dealer's three. A super royal is nine to ace in one suit."
    ),
    both_hands=BothHands(line, split, suit_marks),
)
