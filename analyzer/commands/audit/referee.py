"""`game/referee.py` for whole columns: the line that each of many deals makes on each ladder."""

import operator
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from analyzer.commands.audit.rows import (
    NO_CARD,
    NO_HAND,
    ByHand,
    Ints,
    by_shape,
    memoized,
    unpacked_cards,
)
from analyzer.game.cards import Ranks, Shape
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
    reads_dealer,
)
from analyzer.game.ranking import BEST_FIVE, OTHER, Ranking, Strength, best_five
from analyzer.game.referee import OF_SHAPE, SIGNS, Result
from analyzer.game.rules import Dealing

Lines = dict[str, Ints]  # for each ladder, the place of each deal's line
Order = Callable[[Shape], Strength]  # by which the two hands are compared

PARTS, BASE = 4, 128  # a strength is a category and up to three ranks, each within half of this
FIVES = (*BEST_FIVE, OTHER)


def line_names(ladder: Ladder) -> list[str]:
    return [*(line.name for line in ladder.lines), OTHER]


def places_of(ladders: tuple[Ladder, ...], results: list[Result]) -> Lines:
    return {
        ladder.name: np.array([names.index(result[nth][1]) for result in results], np.intp)
        for nth, (ladder, names) in enumerate(zip(ladders, map(line_names, ladders), strict=True))
    }


class Referee:
    """With an `order`, it compares the two hands by that, and not by their ranking."""

    def __init__(self, dealing: Dealing, ladders: tuple[Ladder, ...], order: Order | None) -> None:
        self.dealing, self.ladders = dealing, ladders
        of_shapes = partial(_of_shapes, dealing.ranking)
        self.strength = of_shapes(lambda shape: _as_number(dealing.ranking.strength(shape)))
        self.compared = of_shapes(lambda s: _as_number(order(s))) if order else self.strength
        self.fact = cache(lambda name: of_shapes(OF_SHAPE[name]))
        self.results: dict[Result, int] = {}  # those that were met, numbered

    def lines(self, players: Ints, dealers: Ints) -> Lines:
        deals, lines = _Deals(self, players, dealers), {}
        for ladder in self.ladders:
            # A row has no dealer's hand only if no money depends on it.
            is_dealt = dealers != NO_HAND if reads_dealer(ladder.anything) else True
            holding = [deals.holds(line) & is_dealt for line in ladder.lines]
            lines[ladder.name] = np.argmax([*holding, np.ones(len(players), bool)], axis=0)
        return lines

    def numbered(self, lines: Lines) -> Ints:
        """The number of each deal's result, among `results`."""
        names = {ladder.name: line_names(ladder) for ladder in self.ladders}
        groups: Any = 0
        for ladder, places in lines.items():  # split the deals by one ladder after another
            pairs = groups * len(names[ladder]) + places
            _, firsts, groups = np.unique(pairs, return_index=True, return_inverse=True)
        results = (tuple((name, names[name][lines[name][at]]) for name in lines) for at in firsts)
        numbers = [self.results.setdefault(result, len(self.results)) for result in results]
        numbered: Ints = np.array(numbers, np.int64)[groups]
        return numbered


class _Deals:
    """Each fact is a column, and so is the truth of each condition."""

    def __init__(self, referee: Referee, players: Ints, dealers: Ints) -> None:
        self._referee, self._size = referee, len(players)
        self._shapes = {PLAYER: players, DEALER: dealers}
        if not referee.dealing.ranking.wild:  # then fewer hands need be ranked
            self._shapes = {holder: by_shape(hands) for holder, hands in self._shapes.items()}
        self._cards = {PLAYER: unpacked_cards(players), DEALER: unpacked_cards(dealers)}
        self._cards[BOTH] = np.concatenate([*self._cards.values()])
        self._values: dict[Fact, Ints] = {}

    def holds(self, condition: Condition) -> Any:
        if isinstance(condition, Relation):
            return self._compare(*self._referee.dealing.resolved(condition)[:3])
        if isinstance(condition, Line):
            return self.holds(condition.condition)
        if isinstance(condition, Negation):
            return ~self.holds(condition.part)
        is_and = condition.word == "and"
        join, start = operator.and_ if is_and else operator.or_, np.full(self._size, is_and)
        return reduce(join, map(self.holds, condition.parts), start)

    def _compare(self, fact: Fact, sign: str, other: Fact | int | str | Shape) -> Any:
        if isinstance(other, Fact):
            if fact.name == "hand":
                ours, theirs = (
                    self._referee.compared(self._shapes[f.holder]) for f in (fact, other)
                )
                return SIGNS[sign](ours, theirs)
            return SIGNS[sign](self._value(fact), self._value(other))
        if fact.name == "hand" and not isinstance(other, int):
            strength = self._referee.dealing.strength_of(other)
            rest = BASE ** (PARTS - len(strength))  # "a pair" leaves its ranks out of the question
            return SIGNS[sign](self._value(fact) // rest, _as_number(strength) // rest)
        return SIGNS[sign](self._value(fact), other)

    def _value(self, fact: Fact) -> Ints:
        if fact not in self._values:
            cards = self._cards[fact.holder]
            if fact.name == "count":
                self._values[fact] = (fact.cards >> cards & 1).sum(0)
            elif fact.name == "best_five":
                self._values[fact] = np.array(FIVES)[
                    _best_fives(cards, self._referee.dealing.ranking.ranks)
                ]
            else:
                of_shapes = (
                    self._referee.strength if fact.name == "hand" else self._referee.fact(fact.name)
                )
                self._values[fact] = of_shapes(self._shapes[fact.holder])
        return self._values[fact]


def _as_number(strength: Strength) -> int:
    """Its parts become digits, so that the numbers compare as the strengths do."""
    return sum(
        (part + BASE // 2) * BASE ** (PARTS - 1 - place) for place, part in enumerate(strength)
    )


def _of_shapes(ranking: Ranking, find: Callable[[Shape], int]) -> ByHand:
    return ByHand(lambda hand: find(ranking.shape(hand)) if hand else 0)


_BY_RANKS: dict[Ranks, dict[int, int]] = defaultdict(dict)  # for a deck with these ranks


def _best_fives(cards: Ints, deck: Ranks) -> Ints:
    """Places in FIVES. Ranks alone decide it, unless five of the cards share a suit."""

    def five(deal: int) -> int:
        six = tuple(cards[:, deal].tolist())
        return FIVES.index(OTHER if NO_CARD in six else best_five(six, deck))

    ranks, suits = np.divmod(cards, 4)
    has_flush = np.any([(suits == suit).sum(0) >= 5 for suit in range(4)], axis=0)
    plain, flushes = np.flatnonzero(~has_flush), np.flatnonzero(has_flush)
    rank_counts = (7 ** ranks[:, plain]).sum(0)  # a digit for each rank: none comes 7 times
    fives = np.zeros(cards.shape[1], np.int64)
    fives[plain] = memoized(_BY_RANKS[deck], rank_counts, lambda nth: five(plain[nth]))
    fives[flushes] = [five(deal) for deal in flushes.tolist()]
    return fives
