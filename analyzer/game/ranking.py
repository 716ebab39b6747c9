"""Which hand beats which."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from analyzer.game.cards import (
    ACE,
    KING,
    QUEEN,
    RANKS,
    SPADES,
    TEN,
    Cards,
    Hand,
    Ranks,
    Shape,
    shape_of,
)

Strength = tuple[int, ...]  # the category's place, then what breaks ties; the greater wins

POKER = ("high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush")
MINI_ROYAL = Shape((ACE, KING, QUEEN), suited=True)


class Ranking(NamedTuple):
    """A function from three cards to a strength. Each list runs from the lowest up."""

    categories: tuple[str, ...]
    straights: tuple[Ranks, ...]
    trips: tuple[int, ...]
    ranks: tuple[int, ...]  # those that the deck has
    wild: Cards = 0
    low_wins: bool = False

    def shape(self, hand: Hand) -> Shape:
        """The hand, with each wild card turned into the card that makes it best."""
        natural = tuple([card for card in hand if not self.wild >> card & 1])
        return self.completed(shape_of(natural))

    def completed(self, natural: Shape) -> Shape:
        """The best hand that wild cards make of up to three others."""
        return natural if len(natural.ranks) == 3 else _completed(self, natural)

    def strength(self, shape: Shape) -> Strength:
        """A shape with no ranks stands for any hand, and its strength is below them all."""
        return self.strength_in(*self.classify(shape)) if shape.ranks else ()

    def strength_in(self, category: str, tiebreak: Ranks = ()) -> Strength:
        height = (self.categories.index(category), *tiebreak)
        return tuple([-part for part in height]) if self.low_wins else height

    def category(self, shape: Shape) -> str:
        return self.classify(shape)[0]

    def line(self, hand: Hand) -> str:
        """The most special paytable line that the hand makes."""
        shape = self.shape(hand)
        category = self.category(shape)
        if shape == MINI_ROYAL and category == "straight_flush":
            in_spades = all(card & 3 == SPADES or self.wild >> card & 1 for card in hand)
            return "mini_royal_spades" if in_spades else "mini_royal"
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


@lru_cache(maxsize=4096, typed=True)  # an audit tries faulty rankings, which are subclasses
def _completed(ranking: Ranking, natural: Shape) -> Shape:
    def choices() -> Iterator[Shape]:
        for added in combinations_with_replacement(ranking.ranks, 3 - len(natural.ranks)):
            ranks = tuple(sorted(natural.ranks + added, reverse=True))
            yield Shape(ranks)
            # A wild card cannot be a card that the hand holds, so in one suit its rank is new.
            if natural.suited and all(ranks.count(rank) == 1 for rank in added):
                yield Shape(ranks, suited=True)

    return max(choices(), key=ranking.strength)


def runs(ranks: tuple[int, ...], length: int) -> list[Ranks]:
    """The straights among a deck's ranks, lowest first. They close over any rank that it lacks."""
    return [ranks[low : low + length][::-1] for low in range(len(ranks) - length + 1)]


def wheel(ranks: tuple[int, ...], length: int) -> Ranks:
    """The straight in which the ace is low."""
    return (ACE, *ranks[: length - 1][::-1])


@cache
def ranking_of(
    categories: tuple[str, ...], best_trips: int, ace_low: str, stripped: Ranks
) -> Ranking:
    ranks = tuple(rank for rank in range(len(RANKS)) if rank not in stripped)
    straights = runs(ranks, 3)
    if ace_low != "none" and len(ranks) > 3:
        place = {"lowest": 0, "second": -1, "highest": len(straights)}[ace_low]
        straights.insert(place, wheel(ranks, 3))
    trips = sorted(range(len(RANKS)), key=lambda rank: rank == best_trips)
    return Ranking(categories, tuple(straights), tuple(trips), ranks)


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
ROYAL = tuple(range(ACE, TEN - 1, -1))


@cache
def five_card_straights(ranks: tuple[int, ...]) -> dict[Ranks, str]:
    """Those of a deck with these ranks, best first, and what each is called in one suit."""
    straights = [wheel(ranks, 5), *runs(ranks, 5)] if len(ranks) > 5 else runs(ranks, 5)
    return {run: "royal_flush" if run == ROYAL else "straight_flush" for run in straights[::-1]}


def best_five(cards: Hand, ranks: tuple[int, ...]) -> str:
    """One of BEST_FIVE, or OTHER, in a deck with these ranks. Five of a kind count as four."""
    by_ranks = _by_ranks(tuple(sorted([card >> 2 for card in cards])), ranks)
    suits = [card & 3 for card in cards]
    suit = max(suits[:2], key=suits.count)
    if suits.count(suit) < 5 or by_ranks in ("four_of_a_kind", "full_house"):
        return by_ranks
    held = {card >> 2 for card in cards if card & 3 == suit}
    straights = five_card_straights(ranks).items()
    return next((made for run, made in straights if held.issuperset(run)), "flush")


@lru_cache(maxsize=20_000)
def _by_ranks(held: tuple[int, ...], ranks: tuple[int, ...]) -> str:
    *_, second, most = sorted(map(held.count, range(len(RANKS))))
    if most >= 4:
        return "four_of_a_kind"
    if most == 3:
        return "full_house" if second >= 2 else "three_of_a_kind"
    return "straight" if any(map(set(held).issuperset, five_card_straights(ranks))) else OTHER
