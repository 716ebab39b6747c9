"""The lines of a table cut into two halves, and every way to fill each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import prod
from typing import NamedTuple

from analyzer.errors import InputError

MAX_LONG_HALF = 1_000_000
MAX_SHORT_HALF = 100_000
MAX_WORK = 20_000_000
# A half is filled from its outer line toward the cut. The lower half has its heights negated, so
# that in both no height may be above the one before.
UPPER, LOWER = 1, -1
_ABOVE_ALL = 10**9


class Sums(NamedTuple):
    """What the pays of one line, or of several, add to a table."""

    height: int  # of the last of them: it compares as a pay does, across lines
    mean: int
    square: int  # the mean square, in the square of the unit of `mean`
    changes: int
    serial: int = 0  # the serials of a table's lines add up to a number that names it


class Pairing(NamedTuple):
    """Any of these short halves keeps the order of pays with any of these long ones."""

    shorts: list[Sums]
    longs: list[Sums]  # in order of their means


def pairings(lines: Sequence[Sequence[Sums]]) -> Iterator[Pairing]:
    """Every table in which no pay rises from one line to the next, as two halves."""
    cut = choose_cut([[one.height for one in line] for line in lines])
    shorts, longs = sorted((_fill(lines[:cut], UPPER), _fill(lines[cut:][::-1], LOWER)), key=len)
    longs.sort(key=lambda half: half.mean)
    heights = sorted({half.height for half in longs})
    groups: dict[int, list[Sums]] = {}
    for half in shorts:  # the two have opposite signs, so they fit if their sum is not negative
        groups.setdefault(bisect_left(heights, -half.height), []).append(half)
    for least, alike in groups.items():
        if least < len(heights):
            yield Pairing(alike, [half for half in longs if half.height >= heights[least]])


def _fill(lines: Sequence[Sequence[Sums]], sign: int) -> list[Sums]:
    halves = [Sums(_ABOVE_ALL, 0, 0, 0)]
    for line in lines:
        options = sorted(one._replace(height=sign * one.height) for one in line)
        heights = [option.height for option in options]
        halves = [
            Sums(
                one.height,
                mean + one.mean,
                square + one.square,
                changes + one.changes,
                serial + one.serial,
            )
            for height, mean, square, changes, serial in halves
            for one in options[: bisect_right(heights, height)]
        ]
    return halves


def choose_cut(heights: list[list[int]]) -> int:
    """Where to part the lines. A search that is too large is refused before anything is listed."""
    costs = {}
    for cut in range(len(heights) + 1):
        short, long = sorted((_size(heights[:cut], UPPER), _size(heights[cut:][::-1], LOWER)))
        groups = 1
        if 0 < cut < len(heights):
            groups = len({bisect_right(heights[cut], height) for height in heights[cut - 1]})
        if short <= MAX_SHORT_HALF and long <= MAX_LONG_HALF and groups * long <= MAX_WORK:
            # A long half is made, sorted, and read once for each group. A short one is searched
            # for, which takes about a hundred times as long as one of those steps.
            costs[cut] = (2 + groups) * long + 100 * short
    if not costs:
        raise InputError(
            f"{prod(map(len, heights)):,} tables are too many to search. Vary fewer lines, or use "
            f"narrower ranges or larger steps: one half of the lines may have {MAX_SHORT_HALF:,} "
            f"combinations and the other {MAX_LONG_HALF:,}, or fewer where ranges overlap."
        )
    return min(costs, key=costs.__getitem__)


def _size(heights: list[list[int]], sign: int) -> int:
    """The most entries that `_fill` would hold for these lines."""
    previous, ways, most = [_ABOVE_ALL], [1], 1
    for line in heights:
        at_or_above = [*accumulate(reversed(ways), initial=0)][::-1]
        current = sorted(sign * height for height in line)
        previous, ways = current, [at_or_above[bisect_left(previous, h)] for h in current]
        most = max(most, sum(ways))
    return most
