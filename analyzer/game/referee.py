"""A condition read on one deal."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from analyzer.game.cards import ACE, Hand, Shape
from analyzer.game.conditions import (
    BOTH,
    DEALER,
    PLAYER,
    Condition,
    Fact,
    Ladder,
    Line,
    Negation,
    Relation,
    relations,
)
from analyzer.game.ranking import OTHER, Strength, best_five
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


def number_of(fact: Fact, cards: Hand, shape: Shape) -> int:
    """A fact that is a rank or a number. Only a count reads the cards as they were dealt."""
    if fact.name == "count":
        return sum([fact.cards >> card & 1 for card in cards])
    return OF_SHAPE[fact.name](shape)


class Deal(NamedTuple):
    dealing: Dealing
    player: Hand
    dealer: Hand = ()  # it may be left out where no condition reads it

    def holds(self, condition: Condition) -> bool:
        if isinstance(condition, Relation):
            return self._compare(*self.dealing.resolved(condition)[:3])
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
        ranking = self.dealing.ranking
        if fact.name == "best_five":
            return best_five(self.player + self.dealer, ranking.ranks)
        if fact.holder == BOTH:
            return sum(self.value(fact._replace(holder=holder)) for holder in (PLAYER, DEALER))
        shape = ranking.shape(cards := self.dealer if fact.holder == DEALER else self.player)
        return ranking.strength(shape) if fact.name == "hand" else number_of(fact, cards, shape)

    def _compare(self, fact: Fact, sign: str, other: Fact | int | str | Shape) -> bool:
        value = self.value(fact)
        if isinstance(other, Fact):
            return SIGNS[sign](value, self.value(other))
        if fact.name == "hand" and not isinstance(other, int):
            strength = self.dealing.strength_of(other)
            return SIGNS[sign](value[: len(strength)], strength)
        return SIGNS[sign](value, other)


# Hands that some conditions cannot tell apart, so that like deals need be judged only once.

MOST_KEPT = 100_000  # results


class Rating(NamedTuple):
    strength: Strength
    group: int  # the same for hands that every test treats alike, but for comparing the two hands


class Rater:
    """Rates the player's hands, or the dealer's."""

    def __init__(self, dealing: Dealing, tests: list[Relation], holder: str) -> None:
        self._dealing = dealing
        own = [test for test in tests if all(fact.holder == holder for fact in test.facts)]
        self._on_counts = [t for t in own if any(fact.name == "count" for fact in t.facts)]
        self._on_shape = [test for test in own if test not in self._on_counts]
        facts = [(test, f) for test in tests for f in test.facts if f.holder in (holder, BOTH)]
        self._counts = list({fact for _, fact in facts if fact.name == "count"})
        # Where a test reads both hands, hands are alike only if they give it the same number.
        self._shared_facts = [
            f for t, f in facts if t not in own and f.name not in ("hand", "best_five")
        ]
        self._passed: dict[Shape, tuple[bool, ...]] = {}
        self._ratings: dict[object, Rating] = {}
        self._groups: dict[object, int] = {}

    def __call__(self, hand: Hand) -> Rating:
        shape = self._dealing.ranking.shape(hand)
        key = shape, *[number_of(fact, hand, shape) for fact in self._counts]
        if key not in self._ratings:
            deal = Deal(self._dealing, hand, hand)  # so that it is read, whoever holds it
            if shape not in self._passed:
                self._passed[shape] = tuple(map(deal.holds, self._on_shape))
            numbers = (number_of(fact, hand, shape) for fact in self._shared_facts)
            traits = self._passed[shape], *map(deal.holds, self._on_counts), *numbers
            group = self._groups.setdefault(traits, len(self._groups))
            self._ratings[key] = Rating(self._dealing.ranking.strength(shape), group)
        return self._ratings[key]


@lru_cache(maxsize=32)
def referee(dealing: Dealing, ladders: tuple[Ladder, ...]) -> Callable[[Hand, Hand], Result]:
    """`Deal.result` for those who ask many times."""
    tests = [dealing.resolved(test) for one in ladders for test in relations(one.anything)]
    ours, theirs = (cache(Rater(dealing, tests, holder)) for holder in (PLAYER, DEALER))
    pooled = any(test.fact.name == "best_five" for test in tests)
    results: dict[object, Result] = {}

    def judge(player: Hand, dealer: Hand) -> Result:
        (own, own_group), (other, other_group) = ours(player), theirs(dealer)
        key = (
            own_group,
            other_group,
            own > other,
            own < other,
            pooled and best_five(player + dealer, dealing.ranking.ranks),
        )
        if key not in results:
            if len(results) > MOST_KEPT:
                results.clear()
            results[key] = Deal(dealing, player, dealer).result(ladders)
        return results[key]

    return judge
