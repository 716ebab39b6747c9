"""6 Card Bonus: the best five-card poker hand among both hands."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import permutations
from math import comb
from operator import or_

from analyzer.game.bets.bet import ALIKE, APART, OTHER, Bet, BothHands, best_lines
from analyzer.game.cards import (
    ACE,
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


def line(ranking: Ranking, player: Hand, dealer: Hand) -> str:
    six = sorted(player + dealer)
    suits = [card & 3 for card in six]
    for suit in suits[:2]:  # five cards of a suit include one of any two
        if suits.count(suit) >= 5:  # and leave no room for a full house or four of a kind
            held = card_set(six)
            return next((made for made, run in SUITED_RUNS[suit] if held & run == run), "flush")
    return _line_of_ranks(tuple([card >> 2 for card in six]))


@cache
def _line_of_ranks(ranks: Ranks) -> str:
    most, second = sorted(Counter(ranks).values(), reverse=True)[:2]
    if most == 4:
        return "four_of_a_kind"
    if most == 3:
        return "full_house" if second >= 2 else "three_of_a_kind"
    return "straight" if any(set(run) <= set(ranks) for run in RUNS) else OTHER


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
