"""Hands that some conditions cannot tell apart, so that like deals need be judged only once."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from analyzer.game.best_five import best_five
from analyzer.game.cards import Hand, Shape, shape_of
from analyzer.game.conditions import BOTH, DEALER, PLAYER, Ladder, Relation, relations
from analyzer.game.ranking import Strength
from analyzer.game.referee import Deal, Result, number_of
from analyzer.game.rules import Dealing

MOST_KEPT = 100_000  # results


class Rating(NamedTuple):
    strength: Strength
    sort: int  # the same for hands that every test treats alike, but for comparing the two hands


class Rater:
    """Rates the player's hands, or the dealer's."""

    def __init__(self, dealing: Dealing, tests: list[Relation], holder: str) -> None:
        self._dealing = dealing
        own = [test for test in tests if all(fact.holder == holder for fact in test.facts)]
        self._on_counts = [t for t in own if any(fact.name == "count" for fact in t.facts)]
        self._on_shape = [test for test in own if test not in self._on_counts]
        facts = [(test, f) for test in tests for f in test.facts if f.holder in (holder, BOTH)]
        self._counts = list({fact for _, fact in facts if fact.name == "count"})
        # Where a test reads both hands, hands are alike only if they bring it the same number.
        self._brought = [
            f for t, f in facts if t not in own and f.name not in ("hand", "best_five")
        ]
        self._passed: dict[Shape, tuple[bool, ...]] = {}
        self._ratings: dict[object, Rating] = {}
        self._sorts: dict[object, int] = {}

    def __call__(self, hand: Hand) -> Rating:
        shape = shape_of(hand)
        key = shape, *[number_of(fact, hand) for fact in self._counts]
        if key not in self._ratings:
            deal = Deal(self._dealing, hand, hand)  # so that it is read, whoever holds it
            if shape not in self._passed:
                self._passed[shape] = tuple(map(deal.holds, self._on_shape))
            numbers = (number_of(fact, hand) for fact in self._brought)
            marks = self._passed[shape], *map(deal.holds, self._on_counts), *numbers
            sort = self._sorts.setdefault(marks, len(self._sorts))
            self._ratings[key] = Rating(self._dealing.ranking.strength(shape), sort)
        return self._ratings[key]


@lru_cache(maxsize=32)
def referee(dealing: Dealing, ladders: tuple[Ladder, ...]) -> Callable[[Hand, Hand], Result]:
    """`Deal.result` for those who ask many times."""
    tests = [test for ladder in ladders for test in relations(ladder.anything)]
    ours, theirs = (cache(Rater(dealing, tests, holder)) for holder in (PLAYER, DEALER))
    pooled = any(test.fact.name == "best_five" for test in tests)
    results: dict[object, Result] = {}

    def judge(player: Hand, dealer: Hand) -> Result:
        (own, own_sort), (other, other_sort) = ours(player), theirs(dealer)
        key = own_sort, other_sort, own > other, own < other, pooled and best_five(player + dealer)
        if key not in results:
            if len(results) > MOST_KEPT:
                results.clear()
            results[key] = Deal(dealing, player, dealer).result(ladders)
        return results[key]

    return judge
