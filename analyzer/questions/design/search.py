"""Count and rank the tables in a range of returns, by meeting in the middle.

A table's mean and mean square are sums over its lines. So the lines are cut into two halves, each
half is listed, and one sorted list is searched once for every entry of the other.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from operator import itemgetter
from typing import NamedTuple

from analyzer.errors import InputError

MAX_LONG_HALF = 1_000_000
MAX_SHORT_HALF = 100_000
MAX_WORK = 20_000_000


class Choice(NamedTuple):
    """A pay for one line. The choices of a line are listed from the lowest pay up."""

    height: int  # compares as the pay does, across lines
    mean: int
    square: int  # in the square of the unit of `mean`
    changed: int


Half = tuple[int, int, int, int, int]  # height at the cut, mean, square, changes, serial number
Key = tuple[int, int, int]  # the user's order, distance from the middle, serial number


class Matches(NamedTuple):
    tables: int  # that keep the order of pays
    matching: int
    best: list[list[int]]  # for each table, the place of each line's choice
    nearest: list[list[int]]  # just below the range, and just above


def search(
    lines: Sequence[Sequence[Choice]], low: int, high: int, order: str, limit: int
) -> Matches:
    """Among tables whose pays never rise from line to line, those with `low <= mean <= high`."""
    weights = [prod(map(len, lines[i + 1 :])) for i in range(len(lines))]
    cut = choose_cut([[choice.height for choice in line] for line in lines])
    upper = _list(lines[:cut], weights[:cut], sign=1)
    lower = _list(lines[cut:][::-1], weights[cut:][::-1], sign=-1)
    short, long = sorted((upper, lower), key=len)
    long.sort(key=itemgetter(1))

    tables = matching = 0
    best: list[Key] = []
    below: list[tuple[int, int]] = []
    above: list[tuple[int, int]] = []
    for rows, partners in _compatible(short, long):
        means = [half[1] for half in partners]
        windows = []
        for row in rows:
            start, end = bisect_left(means, low - row[1]), bisect_right(means, high - row[1])
            tables, matching = tables + len(means), matching + end - start
            windows += [(row, start, end)] if start < end else []
            if start:
                below = [
                    min(
                        [*below, (low - row[1] - means[start - 1], row[4] + partners[start - 1][4])]
                    )
                ]
            if end < len(means):
                above = [min([*above, (row[1] + means[end] - high, row[4] + partners[end][4])])]
        if windows:
            _keep_best(
                best, limit, windows, _bounds(partners, means, low + high, order), len(means)
            )

    def places(serial: int) -> list[int]:
        return [serial // weight % len(line) for line, weight in zip(lines, weights, strict=True)]

    nearest = [places(serial) for _, serial in below + above]
    return Matches(tables, matching, [places(key[2]) for key in best], nearest)


def choose_cut(heights: list[list[int]]) -> int:
    """Where to part the lines. A search that is too large is refused before anything is listed."""
    costs = []
    for cut in range(len(heights) + 1):
        upper, lower = _size(heights[:cut], 1), _size(heights[cut:][::-1], -1)
        short, long = sorted((upper, lower))
        groups = 1
        if 0 < cut < len(heights):
            groups = len({bisect_right(heights[cut], height) for height in heights[cut - 1]})
        if short <= MAX_SHORT_HALF and long <= MAX_LONG_HALF and groups * long <= MAX_WORK:
            costs.append(((groups + 2) * long + 100 * short, cut))
    if not costs:
        raise InputError(
            f"{prod(map(len, heights)):,} tables are too many to search. Vary fewer lines, or use "
            f"narrower ranges or larger steps: one half of the lines may have {MAX_SHORT_HALF:,} "
            f"combinations and the other {MAX_LONG_HALF:,}, or fewer where ranges overlap."
        )
    return min(costs)[1]


def _size(heights: list[list[int]], sign: int) -> int:
    """The most entries that `_list` would hold for these lines."""
    previous, ways, most = [_UNBOUNDED], [1], 1
    for line in heights:
        at_or_above = [*accumulate(reversed(ways), initial=0)][::-1]
        current = sorted(sign * height for height in line)
        previous, ways = current, [at_or_above[bisect_left(previous, h)] for h in current]
        most = max(most, sum(ways))
    return most


_UNBOUNDED = 10**9


def _list(lines: Sequence[Sequence[Choice]], weights: Sequence[int], sign: int) -> list[Half]:
    """Every way to fill these lines, from the outermost toward the cut."""
    halves: list[Half] = [(_UNBOUNDED, 0, 0, 0, 0)]
    for line, weight in zip(lines, weights, strict=True):
        choices = sorted((sign * c.height, *c[1:], place * weight) for place, c in enumerate(line))
        heights = [choice[0] for choice in choices]
        halves = [
            (height, mean + m, square + s, changes + c, serial + n)
            for last, mean, square, changes, serial in halves
            for height, m, s, c, n in choices[: bisect_right(heights, last)]
        ]
    return halves


def _compatible(short: list[Half], long: list[Half]) -> Iterator[tuple[list[Half], list[Half]]]:
    """Groups of short halves, each with the long halves that keep the order across the cut."""
    # The two halves hold their heights with opposite signs, so they fit if the sum is not negative.
    heights = sorted({half[0] for half in long})
    groups: dict[int, list[Half]] = {}
    for half in short:
        groups.setdefault(bisect_left(heights, -half[0]), []).append(half)
    for least, rows in groups.items():
        if least < len(heights):
            yield rows, [half for half in long if half[0] >= heights[least]]


Bound = Callable[[Half, int, int, int, int], Key]


def _bounds(partners: list[Half], means: list[int], twice_middle: int, order: str) -> Bound:
    """A function giving a key that no table of a row and a stretch of partners can beat."""
    field, sign = {"changes": (3, 1), "middle": (3, 0), "lowest": (2, 1), "highest": (2, -1)}[order]
    firsts = _minima([sign * half[field] for half in partners])
    serials = _minima([half[4] for half in partners])

    def bound(row: Half, level: int, node: int, start: int, end: int) -> Key:
        least, most = row[1] + means[start], row[1] + means[end - 1]
        first = sign * row[field] + firsts[level][node]
        if order == "lowest":  # the variance is the mean square less the square of the mean
            first -= max(least * least, most * most)
        elif order == "highest":
            first += max(least, -most, 0) ** 2
        distance = max(2 * least - twice_middle, twice_middle - 2 * most, 0)
        return first, distance, row[4] + serials[level][node]

    return bound


def _minima(values: list[int]) -> list[list[int]]:
    """The least of each pair, then of each four, and so on up to the least of all."""
    levels = [values]
    while len(values) > 1:
        values = [*map(min, values[::2], values[1::2]), *values[len(values) // 2 * 2 :]]
        levels.append(values)
    return levels


def _keep_best(
    best: list[Key], limit: int, windows: list[tuple[Half, int, int]], bound: Bound, size: int
) -> None:
    """Branch and bound: halve the most promising stretch until it is one table."""
    top = (size - 1).bit_length()
    heap = [
        (bound(row, top, 0, start, end), top, 0, row, start, end) for row, start, end in windows
    ]
    heapify(heap)
    while heap and (len(best) < limit or heap[0][0] < best[-1]):
        key, level, node, row, start, end = heappop(heap)
        if not level:
            insort(best, key)
            del best[limit:]
            continue
        for child in (2 * node, 2 * node + 1):
            left, right = max(start, child << level - 1), min(end, child + 1 << level - 1)
            if left < right:
                key = bound(row, level - 1, child, left, right)
                if len(best) < limit or key < best[-1]:
                    heappush(heap, (key, level - 1, child, row, left, right))
