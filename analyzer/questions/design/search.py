"""Count and rank the tables in a range of returns, by meeting in the middle.

A table's mean and mean square are sums over its lines. So each half of the lines is listed, and the
longer list, sorted by mean, is searched once for every entry of the shorter.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import prod
from typing import NamedTuple

from analyzer.questions.design.halves import Sums, pairings

Places = list[int]  # a table: for each line, the place of its pay among the options

# The part of each order that is a sum over the lines.
_SUMMED: dict[str, Callable[[Sums], int]] = {
    "changes": lambda half: half.changes,
    "middle": lambda half: 0,
    "lowest-volatility": lambda half: half.square,
    "highest-volatility": lambda half: -half.square,
}


class Matches(NamedTuple):
    tables: int  # that keep the order of pays
    matching: int
    best: list[Places]
    nearest: list[Places]  # just below the range, and just above


class _Standing(NamedTuple):
    """Tables are listed from the least of these up."""

    by_order: int
    off_middle: int
    serial: int


class _Miss(NamedTuple):
    gap: int
    serial: int


class _Window(NamedTuple):
    """A short half, and the stretch of long ones that bring its mean into the range."""

    short: Sums
    start: int
    end: int


class _Node(NamedTuple):
    """The part of a window that lies in one node of a binary tree over the long halves."""

    bound: _Standing  # no table in it stands better
    level: int  # 0 for a single table
    place: int
    window: _Window


def search(lines: Sequence[Sequence[Sums]], low: int, high: int, order: str, limit: int) -> Matches:
    """Among tables whose pays never rise from line to line, those with `low <= mean <= high`."""
    weights = [prod(map(len, lines[nth + 1 :])) for nth in range(len(lines))]
    numbered = [
        [one._replace(serial=place * weight) for place, one in enumerate(line)]
        for line, weight in zip(lines, weights, strict=True)
    ]
    tables = matching = 0
    best: list[_Standing] = []
    below: list[_Miss] = []
    above: list[_Miss] = []
    for shorts, longs in pairings(numbered):
        means, windows = [half.mean for half in longs], []
        for short in shorts:
            start, end = (
                bisect_left(means, low - short.mean),
                bisect_right(means, high - short.mean),
            )
            tables, matching = tables + len(longs), matching + end - start
            if start < end:
                windows.append(_Window(short, start, end))
            if start > 0:
                below.append(_miss(low, short, longs[start - 1]))
            if end < len(longs):
                above.append(_miss(high, short, longs[end]))
        if windows:
            _Tree(longs, low + high, order).keep_best(windows, best, limit)

    def places(serial: int) -> Places:
        return [serial // weight % len(line) for line, weight in zip(lines, weights, strict=True)]

    nearest = [places(min(misses).serial) for misses in (below, above) if misses]
    return Matches(tables, matching, [places(standing.serial) for standing in best], nearest)


def _miss(bound: int, short: Sums, long: Sums) -> _Miss:
    return _Miss(abs(short.mean + long.mean - bound), short.serial + long.serial)


class _Tree:
    """Finds the best tables by branch and bound, without listing all that match."""

    def __init__(self, longs: list[Sums], twice_middle: int, order: str) -> None:
        self._longs, self._twice_middle, self._order = longs, twice_middle, order
        self._least_summed = _minima([*map(_SUMMED[order], longs)])
        self._least_serial = _minima([half.serial for half in longs])

    def keep_best(self, windows: list[_Window], best: list[_Standing], limit: int) -> None:
        """Halve the most promising node until it is one table, for as long as any can be kept."""
        heap = [self._node(len(self._least_serial) - 1, 0, window) for window in windows]
        heapify(heap)
        while heap and (len(best) < limit or heap[0].bound < best[-1]):
            if (node := heappop(heap)).level == 0:
                insort(best, node.bound)
                del best[limit:]
                continue
            for child in self._children(node):
                if len(best) < limit or child.bound < best[-1]:
                    heappush(heap, child)

    def _children(self, node: _Node) -> Iterator[_Node]:
        level, (short, start, end) = node.level - 1, node.window
        for place in (2 * node.place, 2 * node.place + 1):
            part = _Window(short, max(start, place << level), min(end, (place + 1) << level))
            if part.start < part.end:
                yield self._node(level, place, part)

    def _node(self, level: int, place: int, window: _Window) -> _Node:
        short, start, end = window
        least, most = (short.mean + self._longs[at].mean for at in (start, end - 1))
        by_order = _SUMMED[self._order](short) + self._least_summed[level][place]
        # The variance is the mean square, less the square of the mean.
        if self._order == "lowest-volatility":
            by_order -= max(least * least, most * most)
        elif self._order == "highest-volatility":
            by_order += max(least, -most, 0) ** 2
        off_middle = max(2 * least - self._twice_middle, self._twice_middle - 2 * most, 0)
        serial = short.serial + self._least_serial[level][place]
        return _Node(_Standing(by_order, off_middle, serial), level, place, window)


def _minima(values: list[int]) -> list[list[int]]:
    """The values, then the least of each pair, then of each four, and so on to the least of all."""
    levels = [values]
    while len(values) > 1:
        values = [*map(min, values[::2], values[1::2]), *values[len(values) // 2 * 2 :]]
        levels.append(values)
    return levels
