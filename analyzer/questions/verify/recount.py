"""A second count of every deal, for `verify`.

It takes nothing from the enumerator and uses no symmetry: for each player hand, it weighs every
dealer hand in an array by the cards that are left.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from analyzer.game.conditions import Junction, Ladder, Line, facts
from analyzer.questions.verify.hands import Hands

Result = tuple[tuple[str, str], ...]  # the name of each ladder, and its line


class Recounted(NamedTuple):
    player: int  # a place among the hands
    raises: tuple[int, ...]
    results: tuple[Result, ...]
    counts: Any  # a row for each result: one count, or where a card is seen one for each card


def recount(
    hands: Hands, ladders: tuple[Ladder, ...], raises: Mapping[int, Line]
) -> Iterator[Recounted]:
    everything = Junction("or", (*raises.values(), *(ladder.anything for ladder in ladders)))
    read = [fact for fact in facts(everything) if fact.holder != "dealer"]
    columns = [hands.scores, *(hands.column(fact.name, fact.cards) for fact in read)]
    alike = list(zip(*(column.tolist() for column in columns), strict=True))
    weigh = _Scales(hands).weigh
    # Player hands that agree in all that is read of them sort the dealer's hands alike.
    for _, group in groupby(sorted(range(len(alike)), key=alike.__getitem__), alike.__getitem__):
        first, *others = group
        sorting = _Sorting(hands, ladders, first)
        allowed = tuple(size for size, line in raises.items() if hands.holds(line, first))
        for player in (first, *others):
            yield Recounted(player, allowed, sorting.results, sorting.add_up(weigh(player)))


class _Scales:
    """Deals each dealer hand card by card, in every order, from what the player leaves."""

    def __init__(self, hands: Hands) -> None:
        self._hands, cards = hands.hands, hands.cards.T
        repeats = np.array([0 * cards[0], cards[1] == cards[0], (cards[2] == cards[:2]).sum(0)])
        self._left = np.ascontiguousarray(np.array(hands.copies)[cards] - repeats, np.int8)
        self._is_card = np.ascontiguousarray([cards == card for card in range(52)], np.int8)
        self._orders = (6 // (repeats + 1).prod(axis=0)).astype(np.int8)

    def weigh(self, player: int) -> Any:
        """Six times the number of ways to deal each hand."""
        a, b, c = (self._is_card[card] for card in self._hands[player])
        first, second, third = self._left - a - b - c
        return np.multiply(first * second, third * self._orders, dtype=np.int16)


class _Sorting:
    """The dealer's hands in order of the result that each gives, and of the card that is seen."""

    def __init__(self, hands: Hands, ladders: tuple[Ladder, ...], player: int) -> None:
        rungs = [_rungs(hands, ladder, player) for ladder in ladders]
        varying = [rung for rung in rungs if rung.ndim] or [np.zeros(len(hands.hands), np.int8)]
        order = np.lexsort(varying)
        is_first = np.zeros(len(order), bool)
        for rung in varying:
            in_order = rung[order]
            is_first[1:] |= in_order[1:] != in_order[:-1]
        starts = np.append(0, np.flatnonzero(is_first))
        names = [[*(line.name for line in ladder.lines), "other"] for ladder in ladders]
        self.results = tuple(
            tuple(
                (ladder.name, lines[rung[dealer] if rung.ndim else rung])
                for ladder, lines, rung in zip(ladders, names, rungs, strict=True)
            )
            for dealer in order[starts].tolist()
        )
        self._order, self._starts, self._cells = order, starts, None
        if hands.rules.sees:  # any of the three cards may be the one
            cells = 52 * np.cumsum(is_first, dtype=np.int16)[:, None] + hands.cards[order]
            cells = cells.astype(np.int16).ravel()
            by_cell = np.argsort(cells, kind="stable")
            cells = cells[by_cell]
            self._order = order[by_cell // 3]
            self._starts = np.append(0, np.flatnonzero(cells[1:] != cells[:-1]) + 1)
            self._cells = cells[self._starts]

    def add_up(self, weights: Any) -> Any:
        sums = np.add.reduceat(weights.take(self._order), self._starts, dtype=np.int64) // 6
        if self._cells is None:
            return sums[:, None]
        counts = np.zeros((len(self.results), 52), np.int64)
        counts.flat[self._cells] = sums
        return counts


def _rungs(hands: Hands, ladder: Ladder, player: int) -> Any:
    """For each dealer hand, the place of the first line that holds."""
    passed, none_yet = np.uint8(0), np.True_
    for line in ladder.lines:
        if (truth := hands.holds(line, player)).ndim or truth:
            none_yet = none_yet & ~truth
            if not truth.ndim:
                break
        passed = passed + none_yet.view(np.uint8)
    return passed
