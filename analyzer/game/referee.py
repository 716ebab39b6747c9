"""A condition read on one deal."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from analyzer.game.best_five import best_five
from analyzer.game.cards import ACE, Hand, Shape, shape_of
from analyzer.game.conditions import (
    BOTH,
    DEALER,
    OTHER,
    PLAYER,
    Condition,
    Fact,
    Ladder,
    Line,
    Negation,
    Relation,
    relations,
)
from analyzer.game.ranking import Strength
from analyzer.game.rules import Dealing

Result = tuple[tuple[str, str], ...]  # each ladder's name and line: all that money depends on

SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _paired(shape: Shape) -> int:
    high, middle, low = shape.ranks
    return middle + 2 if middle in (high, low) else 0


def _points(shape: Shape) -> int:
    """The blackjack total: one ace counts 11 unless that passes 21."""
    hard = sum(1 if rank == ACE else min(rank + 2, 10) for rank in shape.ranks)
    return hard + 10 if ACE in shape.ranks and hard <= 11 else hard


OF_SHAPE: dict[str, Callable[[Shape], int]] = {
    "high": lambda shape: shape.ranks[0] + 2,
    "middle": lambda shape: shape.ranks[1] + 2,
    "low": lambda shape: shape.ranks[2] + 2,
    "paired": _paired,
    "points": _points,
    "suited": lambda shape: shape.suited,
}


def number_of(fact: Fact, cards: Hand) -> int:
    """A fact that is a rank or a number, read off these cards."""
    if fact.name == "count":
        return sum([fact.cards >> card & 1 for card in cards])
    return OF_SHAPE[fact.name](shape_of(cards))


class Deal(NamedTuple):
    dealing: Dealing
    player: Hand
    dealer: Hand = ()  # it may be left out where no condition reads it

    def holds(self, condition: Condition) -> bool:
        if isinstance(condition, Relation):
            return self._compare(*condition)
        if isinstance(condition, Line):
            return self.holds(condition.condition)
        if isinstance(condition, Negation):
            return not self.holds(condition.part)
        return (all if condition.word == "and" else any)(map(self.holds, condition.parts))

    def line(self, ladder: Ladder) -> str:
        return next((line.name for line in ladder.lines if self.holds(line)), OTHER)

    def result(self, ladders: Iterable[Ladder]) -> Result:
        return tuple((ladder.name, self.line(ladder)) for ladder in ladders)

    def value(self, fact: Fact) -> Any:
        cards = self.player * (fact.holder != DEALER) + self.dealer * (fact.holder != PLAYER)
        if fact.name == "hand":
            return self.dealing.ranking.strength(shape_of(cards))
        return best_five(cards) if fact.name == "best_five" else number_of(fact, cards)

    def _compare(self, fact: Fact, sign: str, other: Fact | int | str | Shape) -> bool:
        value = self.value(fact)
        if isinstance(other, Fact):
            return SIGNS[sign](value, self.value(other))
        if fact.name == "hand" and not isinstance(other, int):
            strength = self.dealing.strength_of(other)
            return SIGNS[sign](value[: len(strength)], strength)
        return SIGNS[sign](value, other)


@lru_cache(maxsize=32)
def referee(dealing: Dealing, ladders: tuple[Ladder, ...]) -> Callable[[Hand, Hand], Result]:
    """`Deal.result` for those who ask many times. Like deals are judged once."""
    tests = [test for ladder in ladders for test in relations(ladder.anything)]
    ours, theirs = (cache(sorter(dealing, tests, holder)) for holder in (PLAYER, DEALER))
    pooled = any(test.fact.name == "best_five" for test in tests)
    results: dict[object, Result] = {}

    def judge(player: Hand, dealer: Hand) -> Result:
        (own, own_sort), (other, other_sort) = ours(player), theirs(dealer)
        key = own_sort, other_sort, own > other, own < other, pooled and best_five(player + dealer)
        if key not in results:
            if len(results) > 100_000:
                results.clear()
            results[key] = Deal(dealing, player, dealer).result(ladders)
        return results[key]

    return judge


def sorter(
    dealing: Dealing, tests: list[Relation], holder: str
) -> Callable[[Hand], tuple[Strength, int]]:
    """A hand's strength, and a number shared by the hands that no test but a showdown parts."""
    alone = [test for test in tests if all(fact.holder == holder for fact in test.facts)]
    numbers = {
        fact
        for test in tests
        for fact in test.facts
        if fact.holder in (holder, BOTH) and fact.name not in ("hand", "best_five")
    }
    shared = [fact for test in tests if test not in alone for fact in test.facts if fact in numbers]
    counts = [fact for fact in numbers if fact.name == "count"]
    by_count = [test for test in alone if any(fact in counts for fact in test.facts)]
    by_shape = [test for test in alone if test not in by_count]
    of_shape: dict[Shape, tuple[Strength, tuple[bool, ...]]] = {}
    ratings: dict[object, tuple[Strength, int]] = {}
    sorts: dict[object, int] = {}

    def sort(hand: Hand) -> tuple[Strength, int]:
        key = (shape := shape_of(hand)), *[number_of(fact, hand) for fact in counts]
        if key not in ratings:
            deal = Deal(dealing, hand, hand)
            if shape not in of_shape:
                of_shape[shape] = dealing.ranking.strength(shape), (*map(deal.holds, by_shape),)
            strength, held = of_shape[shape]
            marks = held, *map(deal.holds, by_count), *(number_of(fact, hand) for fact in shared)
            ratings[key] = strength, sorts.setdefault(marks, len(sorts))
        return ratings[key]

    return sort
