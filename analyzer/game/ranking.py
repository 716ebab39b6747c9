"""Which hand beats which."""

from functools import cache
from typing import NamedTuple

from analyzer.errors import unknown
from analyzer.game.cards import (
    ACE,
    DECK,
    KING,
    QUEEN,
    SPADES,
    TEN,
    THREE,
    TWO,
    Cards,
    Hand,
    Ranks,
    Shape,
    card_set,
    shape_of,
)

Strength = tuple[int, ...]  # the category's place, then what breaks ties; higher wins

POKER = ("high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush")
TRIPS_FIRST = ("high_card", "pair", "flush", "straight", "straight_flush", "three_of_a_kind")
# The order of the categories, and the rank of the best three of a kind.
RANKINGS = {"poker": (POKER, ACE), "brag": (TRIPS_FIRST, THREE), "teen_patti": (TRIPS_FIRST, ACE)}
WHEEL = (ACE, THREE, TWO)
MINI_ROYAL = Shape((ACE, KING, QUEEN), suited=True)


class Ranking(NamedTuple):
    """An order of hands. Each field runs from the weakest up."""

    categories: tuple[str, ...]
    straights: tuple[Ranks, ...]
    trips: Ranks

    def strength(self, shape: Shape) -> Strength:
        category, tiebreak = self.classify(shape)
        return (self.categories.index(category), *tiebreak)

    def category(self, shape: Shape) -> str:
        return self.classify(shape)[0]

    def line(self, hand: Hand) -> str:
        """The most special paytable line that the hand makes."""
        shape = shape_of(hand)
        category = self.category(shape)
        if shape == MINI_ROYAL and category == "straight_flush":
            return "mini_royal_spades" if hand[0] & 3 == SPADES else "mini_royal"
        return category

    def classify(self, shape: Shape) -> tuple[str, Ranks]:
        """The category, and what breaks ties within it."""
        ranks, suited = shape
        if len(ranks) < 3:
            return "high_card", ranks
        high, middle, low = ranks
        if high == low:
            return "three_of_a_kind", (self.trips.index(high),)
        if middle in (high, low) and not suited:  # a suited pair, from a shoe, is a flush
            return "pair", (middle, low if middle == high else high)
        if ranks in self.straights:
            return "straight_flush" if suited else "straight", (self.straights.index(ranks),)
        return "flush" if suited else "high_card", ranks


@cache
def ranking_for(ranking: str = "poker", ace_low: str = "lowest") -> Ranking:
    """The ranking that `rules.ranking` and `rules.ace_low` describe."""
    straights: list[Ranks] = [(low + 2, low + 1, low) for low in range(TWO, QUEEN + 1)]
    if ace_low != "none":
        straights.insert({"lowest": 0, "second": -1, "highest": len(straights)}[ace_low], WHEEL)
    if ranking not in RANKINGS:
        raise unknown("ranking", ranking, RANKINGS)
    categories, best_trips = RANKINGS[ranking]
    trips = sorted(range(13), key=lambda rank: rank == best_trips)
    return Ranking(categories, tuple(straights), tuple(trips))


OTHER = "other"  # the line of a deal for which no condition holds


# The best five-card poker hand among six cards.

BEST_FIVE = (
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
)
# The ranks of each straight, best first. Rank -1 wraps round to the ace.
RUNS = [[rank % 13 for rank in range(low, low + 5)] for low in range(TEN, -2, -1)]
# For each suit, best first: the hands that are made by holding all of some cards.
SUITED_RUNS: list[list[tuple[str, Cards]]] = [
    [
        ("royal_flush" if run[0] == TEN else "straight_flush", card_set(4 * r + suit for r in run))
        for run in RUNS
    ]
    for suit in range(4)
]
# Adding these up counts the cards of each suit and of each rank, one hexadecimal digit for each.
_COUNTERS = [16 ** (card & 3) + 16 ** (4 + (card >> 2)) for card in DECK]


def best_five(cards: Hand) -> str:
    """One of BEST_FIVE, or OTHER. Five or six of a kind count as four."""
    digits = sum(map(_COUNTERS.__getitem__, cards))
    by_ranks, suit = _by_ranks(digits >> 16), _flush_suit(digits & 0xFFFF)
    if suit is None or by_ranks in ("four_of_a_kind", "full_house"):
        return by_ranks
    held = card_set(cards)
    return next((made for made, run in SUITED_RUNS[suit] if held & run == run), "flush")


@cache
def _flush_suit(digits: int) -> int | None:
    return next((suit for suit in range(4) if digits // 16**suit % 16 >= 5), None)


@cache
def _by_ranks(digits: int) -> str:
    counts = f"{digits:013x}"  # from the aces down
    *_, second, most = sorted(counts)
    if most >= "4":
        return "four_of_a_kind"
    if most == "3":
        return "full_house" if second >= "2" else "three_of_a_kind"
    runs = (counts + counts[0]).split("0")  # an ace is also below the two
    return "straight" if max(map(len, runs)) >= 5 else OTHER
