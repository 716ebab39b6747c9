"""Which three-card hand beats which."""

from functools import cache
from typing import NamedTuple

from analyzer.errors import unknown
from analyzer.game.cards import (
    ACE,
    KING,
    QUEEN,
    SPADES,
    THREE,
    TWO,
    Hand,
    Ranks,
    Shape,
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
