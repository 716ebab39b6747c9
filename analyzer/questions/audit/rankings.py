"""The ways in which a game may misrank a hand, or miscompare two."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from analyzer.game.cards import ACE, KING, TWO, Ranks, Shape
from analyzer.game.ranking import WHEEL, Ranking, Strength
from analyzer.words.hands import hand_name

Misranking = Callable[[Ranking], Ranking]
Miscomparing = Callable[[Ranking, Shape], Strength]

# A category that a game may fail to notice, and what it would see in its place.
OVERLOOKED = {
    "straight_flush": ("flush", "straight"),
    "three_of_a_kind": ("pair", "high_card"),
    "straight": ("high_card",),
    "flush": ("high_card",),
    "pair": ("high_card",),
}
FIVE_CARD = ("high_card", "pair", "three_of_a_kind", "straight", "flush", "straight_flush")
# What two hands of one category may be compared by: from their ranks, and the right tiebreak.
TIEBREAKS: dict[str, Callable[[Ranks, Ranks], Ranks]] = {
    "by their highest card, and then the next": lambda ranks, right: ranks,
    "by their highest card alone": lambda ranks, right: ranks[:1],
    "with no kickers": lambda ranks, right: right[:1],
    "by their two highest cards alone": lambda ranks, right: ranks[:2],
    "by their kicker first": lambda ranks, right: right[::-1] if len(right) == 2 else right,
    "from their lowest card up": lambda ranks, right: ranks[::-1],
    "by the sum of their ranks": lambda ranks, right: (sum(ranks),),
    "with aces low": lambda ranks, right: _aces_low(right),
    "the wrong way round": lambda ranks, right: tuple(ACE - rank for rank in right),
    "as ties": lambda ranks, right: (),
}
COMPARED = {
    "pairs": ("pair",),
    "high cards": ("high_card",),
    "flushes": ("flush",),
    "high cards and flushes": ("high_card", "flush"),
    "straights": ("straight", "straight_flush"),
    "hands of one category": FIVE_CARD,
}


def _aces_low(ranks: Ranks) -> Ranks:
    lowered = tuple((rank + 1) % (ACE + 1) for rank in ranks)
    return tuple(sorted(lowered, reverse=True)) if len(ranks) == 3 else lowered


def misrankings(ranking: Ranking) -> Iterator[tuple[str, Misranking]]:
    """Each in words, and as a change to the ranking."""
    for category, others in OVERLOOKED.items():
        for other in others:
            yield (
                f"{hand_name(category)} counting as {hand_name(other)}",
                partial(_overlooking, category, other),
            )
    for weaker, better in pairwise(ranking.categories[1:]):
        swap = {weaker: better, better: weaker}
        categories = tuple(swap.get(category, category) for category in ranking.categories)
        yield (
            f"{hand_name(weaker)} ranking above {hand_name(better)}",
            partial(_with, categories=categories),
        )
    yield "hands ranking as in five-card poker", partial(_with, categories=FIVE_CARD)
    for ranks in (ranks for ranks in ranking.straights if ranks != WHEEL):  # that is rules.ace_low
        rest = tuple(straight for straight in ranking.straights if straight != ranks)
        yield f"{Shape(ranks)} not counting as a straight", partial(_with, straights=rest)
    corner, straights = (ACE, KING, TWO), ranking.straights
    yield "K-A-2 counting as a low straight", partial(_with, straights=(corner, *straights))
    yield "K-A-2 counting as a high straight", partial(_with, straights=(*straights, corner))


def _with(ranking: Ranking, **changes: Any) -> Ranking:
    return ranking._replace(**changes)


def _overlooking(category: str, seen: str, ranking: Ranking) -> Ranking:
    classify = type(ranking).classify

    class Overlooking(Ranking):
        def classify(self, shape: Shape) -> tuple[str, Ranks]:
            found, tiebreak = classify(self, shape)
            if found != category:
                return found, tiebreak
            return seen, {"straight": tiebreak, "pair": shape.ranks[1:]}.get(seen, shape.ranks)

    return Overlooking(*ranking)


def miscomparisons() -> Iterator[tuple[str, Miscomparing]]:
    for how, tiebreak in TIEBREAKS.items():
        for hands, categories in COMPARED.items():
            yield f"{hands} being compared {how}", partial(_compared, categories, tiebreak)


def _compared(
    categories: tuple[str, ...],
    tiebreak: Callable[[Ranks, Ranks], Ranks],
    ranking: Ranking,
    shape: Shape,
) -> Strength:
    height, *right = strength = ranking.strength(shape)
    if ranking.categories[height] not in categories:
        return strength
    return height, *tiebreak(shape.ranks, tuple(right))
