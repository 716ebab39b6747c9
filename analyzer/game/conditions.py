"""A condition on a deal, as a frozen tree.

`grammar.py` builds it from text. It is read in three ways: here for what it touches, in
`referee.py` on one deal, and in `counting/sets.py` for all the dealer's hands at once.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from analyzer.game.cards import OF_RANK, Cards, Shape

PLAYER, DEALER, BOTH = "player", "dealer", "both"
QUALIFIER = "qualifier"  # stands for the weakest hand that qualifies, whatever the rules make it
OTHER = "other"  # the line of a deal for which no condition holds
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Fact(NamedTuple):
    """Something that can be read off the cards. Ranks run from 2 to 14, as they are printed."""

    holder: str  # PLAYER, DEALER or BOTH
    name: str  # hand, high, middle, low, paired, points, suited, count or best_five
    cards: Cards = 0  # those that a count looks for

    @property
    def names_suits(self) -> bool:
        """Whether it tells one suit from another."""
        return any(self.cards & rank not in (0, rank) for rank in OF_RANK)


class Relation(NamedTuple):
    fact: Fact
    sign: str
    other: Fact | int | str | Shape  # a category or a shape stands for all the hands that it fits

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self.fact, self.other) if isinstance(self.other, Fact) else (self.fact,)


class Negation(NamedTuple):
    part: "Condition"


class Junction(NamedTuple):
    word: str  # "and" or "or"
    parts: tuple["Condition", ...]


class Line(NamedTuple):
    """A condition with a name, by which a table pays it and later conditions use it."""

    name: str
    condition: "Condition"
    text: str = ""  # as a user wrote it


Condition = Relation | Negation | Junction | Line
ALWAYS = Line("always", Junction("and", ()))


class Ladder(NamedTuple):
    """The lines of a table in the order that they are tried. A deal makes the first that holds."""

    name: str
    lines: tuple[Line, ...]

    @property
    def anything(self) -> Condition:
        return Junction("or", self.lines)


def parts_of(condition: Condition) -> tuple[Condition, ...]:
    if isinstance(condition, Junction):
        return condition.parts
    if isinstance(condition, Line):
        return (condition.condition,)
    return (condition.part,) if isinstance(condition, Negation) else ()


def walk(condition: Condition) -> Iterator[Condition]:
    """Every part of a condition, and then itself."""
    for part in parts_of(condition):
        yield from walk(part)
    yield condition


def rewritten(ladder: Ladder, change: Callable[[Relation], Condition]) -> Ladder:
    """The ladder with each of its comparisons changed."""

    def anew(condition: Condition) -> Condition:
        if isinstance(condition, Relation):
            return change(condition)
        if isinstance(condition, Junction):
            return Junction(condition.word, tuple(map(anew, condition.parts)))
        return (
            anew(condition.condition)
            if isinstance(condition, Line)
            else Negation(anew(condition.part))
        )

    return Ladder(ladder.name, tuple(Line(line.name, anew(line)) for line in ladder.lines))


def mirrored(ladder: Ladder) -> Ladder:
    """The same lines, with the player's cards read as the dealer's and the dealer's as theirs."""
    across = {PLAYER: DEALER, DEALER: PLAYER, BOTH: BOTH}

    def swapped(test: Relation) -> Relation:
        fact, *other = (fact._replace(holder=across[fact.holder]) for fact in test.facts)
        return Relation(fact, test.sign, other[0] if other else test.other)

    return rewritten(ladder, swapped)


def relations(condition: Condition) -> list[Relation]:
    return list(dict.fromkeys(part for part in walk(condition) if isinstance(part, Relation)))


def facts(condition: Condition) -> list[Fact]:
    """All that a condition touches. Deals that agree in these agree in it."""
    return list(dict.fromkeys(fact for one in relations(condition) for fact in one.facts))


def reads_dealer(condition: Condition) -> bool:
    return any(fact.holder != PLAYER for fact in facts(condition))
