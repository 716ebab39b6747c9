"""A second count of every deal, for `verify`.

It takes nothing from the enumerator and uses no symmetry: for each player hand, it weighs every
dealer hand in an array by the cards that are left.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from analyzer.game.conditions import Condition, Junction, Ladder, Line, facts
from analyzer.game.referee import Result
from analyzer.questions.verify.hands import AllHands


class Recounted(NamedTuple):
    player: int  # a place among the hands
    raises: tuple[int, ...]
    results: tuple[Result, ...]
    counts: Any  # a row for each result: one count, or where a card is seen one for each card


def recount(
    hands: AllHands, ladders: tuple[Ladder, ...], raises: Mapping[int, Line]
) -> Iterator[Recounted]:
    scales = _Scales(hands)
    climbs = [_once(hands, one.anything, partial(_rungs, hands, one)) for one in ladders]
    allowed = _once(
        hands,
        Junction("or", tuple(raises.values())),
        lambda player: tuple(size for size, line in raises.items() if hands.holds(line, player)),
    )
    sorting = None
    for player in range(len(hands.hands)):
        rungs = [climb(player) for climb in climbs]
        if not (sorting and sorting.is_of(rungs)):
            sorting = _Sorting(hands, ladders, rungs)
        counts = sorting.add_up(scales.weigh(player))
        yield Recounted(player, allowed(player), sorting.results, counts)


def _once(
    hands: AllHands, condition: Condition, read: Callable[[int], Any]
) -> Callable[[int], Any]:
    """`read`, but not done again for a player hand that agrees in all that a condition touches."""
    own = [fact for fact in facts(condition) if fact.holder != "dealer"]
    columns = [hands.column(fact.name, fact.cards).tolist() for fact in own]
    firsts: dict[tuple[int, ...], int] = {}
    alike = [firsts.setdefault(row, i) for i, row in enumerate(zip(*columns, strict=True))]
    kept = lru_cache(maxsize=64)(read)
    return lambda player: kept(alike[player] if alike else 0)


def _rungs(hands: AllHands, ladder: Ladder, player: int) -> Any:
    """For each dealer hand, the place of the first line that holds, or one place for them all."""
    passed: Any = 0
    none_yet = None
    for line in ladder.lines:
        truth = hands.holds(line, player)
        if truth.ndim:
            none_yet = ~truth if none_yet is None else none_yet > truth
        elif truth:
            break
        passed = passed + (1 if none_yet is None else none_yet.view(np.uint8))
    return passed


class _Scales:
    """Deals each dealer hand card by card, in every order, from what the player leaves."""

    def __init__(self, hands: AllHands) -> None:
        self._hands, cards = hands.hands, hands.cards.T
        repeats = np.array([0 * cards[0], cards[1] == cards[0], (cards[2] == cards[:2]).sum(0)])
        left = np.ascontiguousarray(np.array(hands.copies)[cards] - repeats, np.int8)
        self._is_card = is_card = np.ascontiguousarray(
            [cards == card for card in range(52)], np.int8
        )
        self._orders = (6 // (repeats + 1).prod(axis=0)).astype(np.int8)
        self._less = lru_cache(maxsize=16)(lambda a, b: left - is_card[a] - is_card[b])
        self._left = np.empty_like(left)
        self._type = np.int8 if 6 * max(hands.copies) ** 3 < 128 else np.int16  # small is quick

    def weigh(self, player: int) -> Any:
        """Six times the number of ways to deal each hand."""
        a, b, c = self._hands[player]
        first, second, third = np.subtract(self._less(a, b), self._is_card[c], out=self._left)
        return np.multiply(first * second, third * self._orders, dtype=self._type)


class _Sorting:
    """The dealer's hands, in runs of neighbours that give the same result."""

    def __init__(self, hands: AllHands, ladders: tuple[Ladder, ...], rungs: list[Any]) -> None:
        self._rungs = rungs
        varying = [rung for rung in rungs if not isinstance(rung, int)]
        is_first = np.zeros(len(hands.hands), bool)
        is_first[0] = True
        for rung in varying:
            is_first[1:] |= rung[1:] != rung[:-1]
        self._starts = starts = np.flatnonzero(is_first)
        self._rows, examples = np.zeros_like(starts), starts[:1]  # a row for each result
        for rung in varying:
            codes = self._rows * 256 + rung[starts]
            example_of = np.full(256 * len(examples), -1)
            example_of[codes] = starts
            self._rows = (np.cumsum(example_of >= 0) - 1)[codes]
            examples = example_of[example_of >= 0]
        lines = map(partial(_lines, examples), ladders, rungs)
        self.results = tuple(zip(*lines, strict=True))
        self._cells = None
        if hands.rules.sees:  # any of the three cards may be the one
            self._cells = np.add(52 * self._rows[np.cumsum(is_first) - 1], hands.cards.T, order="C")

    def is_of(self, rungs: list[Any]) -> bool:
        return all(map(operator.is_, rungs, self._rungs))

    def add_up(self, weights: Any) -> Any:
        counts = np.zeros(len(self.results) * (1 if self._cells is None else 52), np.int64)
        if self._cells is None:
            runs = np.add.reduceat(weights, self._starts, dtype=np.int32)
            np.add.at(counts, self._rows, runs.astype(np.int64))
        else:
            for cells in self._cells:
                np.add.at(counts, cells, weights.astype(np.int64))
        return counts.reshape(len(self.results), -1) // 6


def _lines(dealers: Any, ladder: Ladder, rungs: Any) -> list[tuple[str, str]]:
    names = [*(line.name for line in ladder.lines), "other"]
    places = [rungs] * len(dealers) if isinstance(rungs, int) else rungs[dealers].tolist()
    return [(ladder.name, names[place]) for place in places]
