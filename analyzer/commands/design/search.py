"""The search behind `design`."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import accumulate, islice
from math import prod
from typing import NamedTuple

from analyzer.analysis.bets import BetAnalysis
from analyzer.counting.enumerator import enumerator_for
from analyzer.errors import InputError
from analyzer.game.conditions import OF_THE_SHOWDOWN
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Pay, Paytable, Section, bet_of
from analyzer.progress import watched

# The lines of a table cut into two halves, and every way to fill each.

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


# Count and rank the tables in a range of returns, by meeting in the middle.
#
# A table's mean and mean square are sums over its lines. So each half of the lines is listed, and
# the longer list, sorted by mean, is searched once for every entry of the shorter.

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


class _SortKey(NamedTuple):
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

    bound: _SortKey  # no table in it stands better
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
    best: list[_SortKey] = []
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

    def keep_best(self, windows: list[_Window], best: list[_SortKey], limit: int) -> None:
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
        return _Node(_SortKey(by_order, off_middle, serial), level, place, window)


def _minima(values: list[int]) -> list[list[int]]:
    """The values, then the least of each pair, then of each four, and so on to the least of all."""
    levels = [values]
    while len(values) > 1:
        values = [*map(min, values[::2], values[1::2]), *values[len(values) // 2 * 2 :]]
        levels.append(values)
    return levels


# The tables that `design` searches, taken apart so that their figures are sums.

MAX_PRICED = 1000  # tables, where each must be priced by itself


class Option(NamedTuple):
    """Some pays, and what they add to a table's mean and mean square."""

    pays: Paytable
    height: int  # compares as the pay does, across lines
    mean: Fraction
    square: Fraction
    changes: int


def changes(before: Paytable, after: Paytable) -> int:
    return sum(line not in before or before[line].worth != pay.worth for line, pay in after.items())


class Space:
    """The tables in some ranges, in which no line pays more than a better one."""

    def __init__(self, game: Game, section: Section, ranges: dict[str, list[Fraction]]) -> None:
        self._game, self._section, self._now = game, section, game.paytables[section.name]
        self._pays = {line: [pay] for line, pay in self._now.items()}
        self._pays |= {line: [*map(Pay, values)] for line, values in ranges.items()}
        self._written = list(self._pays)  # the order in which a user's lines are tried
        free = [line for line in self._pays if line in OF_THE_SHOWDOWN]
        self.ranked = self._best_first([line for line in self._pays if line not in free])
        self._pays = {line: self._pays[line] for line in (*free, *self.ranked)}
        odds = {(n, pay): game.odds(section, pay) for n in self._pays for pay in self._pays[n]}
        heights = {value: height for height, value in enumerate(sorted(set(odds.values())))}
        # Win, tie and lose are no hands, so they may pay anything: their height is above all.
        self._heights = {
            (line, pay): len(heights) if line in free else heights[value]
            for (line, pay), value in odds.items()
        }

    def analysis(self, pays: Paytable) -> BetAnalysis:
        return BetAnalysis(self._with(pays), bet_of(self._section))

    def parts(self) -> list[list[Option]]:
        """A table takes one option from each part. Mostly a part is a line, best first."""
        heights = [[self._heights[n, pay] for pay in pays] for n, pays in self._pays.items()]
        choose_cut(heights)  # too large a search is refused here, before anything is priced
        lowest, highest = ({n: pays[end] for n, pays in self._pays.items()} for end in (0, -1))
        # A higher pay never makes a raise smaller, so if the two ends are played alike, all are.
        if (
            self._is_separate(lowest)
            or self.analysis(lowest).actions == self.analysis(highest).actions
        ):
            return self._by_line(lowest)
        tables = list(islice(self._tables(list(self._pays), len(self._heights)), MAX_PRICED + 1))
        if len(tables) > MAX_PRICED:
            raise InputError(
                "one hand can be paid by several of these lines, and best play changes with them, "
                f"so each table is priced by itself. The limit is then {MAX_PRICED:,} tables. Vary "
                "fewer lines, or use narrower ranges."
            )
        return [
            [self._option(pays, 0, *self._moments(pays)) for pays in watched("Pricing", tables)]
        ]

    def _with(self, pays: Paytable) -> Game:
        table = self._section.in_order({line: pays[line] for line in self._written})
        return self._game.with_pays(self._section.name, table)

    def _best_first(self, lines: list[str]) -> list[str]:
        """A user's line has no rank, so it keeps the place that its present pay gives it."""
        section, game = self._section, self._game

        def standing(line: str) -> tuple[Fraction, bool]:
            pay = self._now.get(line) or self._pays[line][0]
            return game.odds(section, pay), line not in section.tried

        ranked = [
            line for line in section.best_first(game.rules.hand_ranking.categories) if line in lines
        ]
        for line in section.added(lines):
            lower = (i for i, other in enumerate(ranked) if standing(other) < standing(line))
            ranked.insert(next(lower, len(ranked)), line)
        return ranked

    def _is_separate(self, base: Paytable) -> bool:
        """Whether the play of each hand rests on one of the varied lines at most."""
        if bet_of(self._section) != ANTE_PLAY:
            return True
        game, varied = self._with(base), {n for n in self._pays if len(self._pays[n]) > 1}
        ladder = game.ladder(self._section).name
        for batch in enumerator_for(game, [ANTE_PLAY]).tallies():
            made = (dict(result)[ladder] for result in batch.results)
            if len(varied & {self._section.paid_line(self._pays, line) for line in made}) > 1:
                return False
        return True

    def _by_line(self, base: Paytable) -> list[list[Option]]:
        """A table is a base plus a shift for each line. The first line carries the base."""
        parts: dict[str, list[Option]] = {line: [] for line in self._pays}
        first, of_base = next(iter(parts)), self._moments(base)
        for line, pay in watched("Pricing", [(n, p) for n in parts for p in self._pays[n]]):
            mean, square = self._moments({**base, line: pay})
            if line != first:
                mean, square = mean - of_base[0], square - of_base[1]
            parts[line].append(self._option({line: pay}, self._heights[line, pay], mean, square))
        return list(parts.values())

    def _tables(self, lines: list[str], ceiling: int) -> Iterator[Paytable]:
        if not lines:
            yield {}
            return
        floor = max(self._heights[line, self._pays[line][0]] for line in lines)
        for pay in self._pays[lines[0]]:
            if floor <= self._heights[lines[0], pay] <= ceiling:
                for rest in self._tables(lines[1:], self._heights[lines[0], pay]):
                    yield {lines[0]: pay, **rest}

    def _option(self, pays: Paytable, height: int, mean: Fraction, square: Fraction) -> Option:
        return Option(pays, height, mean, square, changes(self._now, pays))

    def _moments(self, pays: Paytable) -> tuple[Fraction, Fraction]:
        results = self.analysis(pays).distribution
        return results.mean, results.variance + results.mean**2
