"""A condition read on one deal."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from analyzer.game.best_five import best_five
from analyzer.game.cards import ACE, Hand, Shape, shape_of
from analyzer.game.conditions import (
    BOTH,
    DEALER,
    OTHER,
    Condition,
    Fact,
    Ladder,
    Line,
    Negation,
    Relation,
)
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
        cards = self.dealer if fact.holder == DEALER else self.player
        cards += self.dealer if fact.holder == BOTH else ()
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
