"""Sums of many rounds, by convolution in floating point.

Results lie on a grid whose step is the greatest amount that divides them all. The Chernoff bound
says how far the sum can stray, so every array has a known size before it is made.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import comb, gcd, isqrt, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.distribution import Distribution
from analyzer.counting.full_table import TwoSeats
from analyzer.errors import InputError
from analyzer.exact import as_integers, plain
from analyzer.progress import Progress, watched

Chances = NDArray[np.float64]
Spectrum = NDArray[np.complex128]

TAIL = 2e-11  # the most chance that is dropped on each side
MAX_POINTS = 6_000_000
MAX_WORK = 1_500_000_000  # points times rounds, where each round must be looked at
OVERHEAD = 1000  # a round takes as long as this many points, however few it has


class Totals(NamedTuple):
    """The chance of each total from `first` steps of the grid upward."""

    step: Fraction
    first: int
    chances: Chances

    def money(self, place: int) -> Fraction:
        return (self.first + place) * self.step

    def above_zero(self) -> float:
        return min(max(float(self.chances[max(1 - self.first, 0) :].sum()), 0.0), 1.0)

    def percentile(self, share: float) -> Fraction:
        """The least total whose cumulative chance reaches `share`."""
        reached = np.cumsum(self.chances) >= share - 1e-12
        return self.money(int(reached.argmax()) if reached.any() else len(reached) - 1)


class Moves(NamedTuple):
    """The results of one round, in steps of the grid, and the chance of each."""

    step: Fraction
    moves: list[int]
    chances: Chances

    @classmethod
    def of(cls, results: Distribution) -> "Moves":
        nets, scale = as_integers(results.weights)
        step = Fraction(gcd(*nets) or 1, scale)
        chances = np.array([n / results.total for n in results.weights.values()])
        return cls(step, [int(net / step) for net in results.weights], chances)

    def for_the_other_side(self) -> "Moves":
        return self._replace(moves=[-move for move in self.moves])


class Walk:
    """Independent rounds with one distribution of results."""

    def __init__(self, one_round: Moves, rounds: int) -> None:
        self.step, self.moves, self.chances = one_round
        self.rounds = rounds

    def totals(self) -> Totals:
        """The total after all the rounds: one transform, raised to a power."""
        first, last = -self.reach(-1), self.reach(1)
        size = transform_size(last - first + 1, self.step)
        spectrum = spectrum_of(self.moves, self.chances, size)
        np.power(spectrum, self.rounds, out=spectrum)
        return Totals(self.step, first, chances_in(spectrum, size, first, last))

    def reach(self, sign: int, *, ever: bool = False) -> int:
        """How far sign * total gets, but for a chance of TAIL: at the end, or `ever`."""
        moves = sign * np.array(self.moves, dtype=float)
        slopes = np.geomspace(1e-7, 1e7, 1500) / max(np.abs(moves).max(), 1)
        # A full table has thousands of moves, and its approximate chances can dip below zero.
        below, weights = moves - moves.max(), abs(self.chances)
        parts = np.array_split(slopes, min(len(moves) // 500 + 1, len(slopes)))
        shifted = np.concatenate([np.exp(np.outer(some, below)) @ weights for some in parts])
        growth = self.rounds * (np.log(shifted) + slopes * moves.max())
        bound = (((np.maximum(growth, 0) if ever else growth) - log(TAIL)) / slopes).min()
        farthest = self.rounds * max(sign * move for move in self.moves)
        return min(int(bound) + 1, max(farthest, 0) if ever else farthest)


def spectrum_of(moves: list[int], chances: Chances, size: int) -> Spectrum:
    return np.fft.rfft(np.bincount([move % size for move in moves], chances, size))


def chances_in(spectrum: Spectrum, size: int, first: int, last: int) -> Chances:
    """Those of the totals from `first` to `last`, which a transform holds in a circle."""
    return np.roll(np.fft.irfft(spectrum, size), -first % size)[: last - first + 1]


def transform_size(points: int, step: Fraction, times: int = 1) -> int:
    """A quick length for a transform that is made so many times, if that is within the limits."""
    limit = min(MAX_POINTS, MAX_WORK // times - OVERHEAD)
    if points > limit:
        raise InputError(
            f"in steps of {plain(step)} the results span {points:,} amounts, over the limit of "
            f"{limit:,} for this session. Use fewer rounds or players, stakes with a larger "
            "common divisor, or a cap on the largest prize."
        )
    sizes: Iterator[int] = (
        2**a * 3**b * 5**c for a, b, c in product(range(1, 25), range(5), range(4))
    )
    return min(size for size in sizes if size >= points)


# Sessions that can run out of money, which must be followed round by round.
#
# Only the amounts from which ruin is in reach are followed, so a large prize costs little time.

FEW_MOVES = 16  # up to this many, adding shifted copies is quicker than a transform
GAP = 1000  # so many amounts with no chance are worth skipping
SMALL_LOSS = 100  # steps of the grid; the work of `_survivors` grows with a round's worst loss


class Session(NamedTuple):
    totals: Totals
    risk_of_ruin: float
    rounds_played: float  # on average


def until_ruin(walk: Walk, floor: int, progress: Progress) -> Session:
    """Play stops once the total falls below `floor` steps."""
    fall, worst = walk.reach(-1, ever=True), -min(walk.moves)
    if fall <= -floor:
        return Session(walk.totals(), 0.0, float(walk.rounds))
    # Money is counted from the floor. Whoever has more than `fall` is safe for good.
    reachable = walk.reach(1, ever=True) - floor + 1
    leaves_out_the_safe = worst <= min(fall, SMALL_LOSS) and 4 * fall < reachable
    width = fall + 1 if leaves_out_the_safe else reachable
    play = _one_round(walk, walk.moves, width)
    # Whatever is past a limit is refused now, and not after all the rounds.
    transform_size(worst + min(worst, width), walk.step)
    size = _size_for_survivors(walk, floor) if leaves_out_the_safe else 0
    playing, visits, at_the_edge = np.zeros(width), np.zeros(width), []
    playing[-floor] = 1
    for done in range(walk.rounds):
        if playing.sum() < TAIL:
            break
        visits += playing
        if leaves_out_the_safe:
            at_the_edge.append(playing[:worst].copy())
        playing = play(playing)
        progress(done / walk.rounds)
    stopped, played = _ruined(walk, visits), float(visits.sum())
    if leaves_out_the_safe:
        ruined = _ruined(walk, np.array(at_the_edge))
        playing = _survivors(walk, floor, ruined, size)
        played = walk.rounds - float(ruined.sum(1) @ (walk.rounds - 1 - np.arange(len(ruined))))
    totals = Totals(walk.step, floor - worst, np.concatenate((stopped, playing)))
    return Session(totals, min(max(float(stopped.sum()), 0.0), 1.0), played)


def reserve(walk: Walk, chance: float, progress: Progress) -> Fraction:
    """The least money that the total falls below with no more than this chance.

    Read backward, the rounds give Lindley's recursion: depth = max(0, depth - result).
    """
    deepest, rise = walk.reach(-1, ever=True) + 1, walk.reach(1, ever=True)
    deepening = [-move for move in walk.moves]
    transform_size(_span(deepening, deepest), walk.step, walk.rounds)  # the limit is on the worst
    sought = rise + 1000  # the answer is seldom as deep as the largest prize, so start shallow
    while True:
        # What is deeper than this can never come back to the depths that are sought.
        width = min(sought + rise, deepest)
        play, depths = _one_round(walk, deepening, width), np.zeros(width)
        recovering = np.zeros(width + 1)  # from each depth, the chance of passing zero
        np.add.at(recovering, np.clip(walk.moves, 0, width), walk.chances)
        recovering = recovering[::-1].cumsum()[-2::-1]
        depths[0] = 1
        for done in range(walk.rounds):
            recovered, depths = depths @ recovering, play(depths)
            depths[0] += recovered
            progress(done / walk.rounds)
        if width == deepest or depths[:sought].sum() >= 1 - chance:
            return Totals(walk.step, 0, depths).percentile(1 - chance)
        sought *= 8


def _span(moves: list[int], width: int) -> int:
    """The points that a transform needs, so that nothing wraps round into `width` amounts."""
    return width + max((abs(move) for move in moves if abs(move) < width), default=0)


def _one_round(walk: Walk, moves: list[int], width: int) -> Callable[[Chances], Chances]:
    """The chances of `width` amounts, one round later. What moves out of them is dropped."""
    size = transform_size(_span(moves, width), walk.step, walk.rounds)
    kept = [nth for nth, move in enumerate(moves) if abs(move) < width]
    moves, chances = [moves[nth] for nth in kept], walk.chances[kept]
    if len(moves) > FEW_MOVES:
        spectrum = spectrum_of(moves, chances, size)
        return lambda before: np.fft.irfft(np.fft.rfft(before, size) * spectrum, size)[:width]

    def shifted(before: Chances) -> Chances:
        after = np.zeros(width)
        for first, last in _stretches(before, TAIL / (walk.rounds * width)):
            for move, chance in zip(moves, chances, strict=True):
                if (start := max(first + move, 0)) < (end := min(last + 1 + move, width)):
                    after[start:end] += chance * before[start - move : end - move]
        return after

    return shifted


def _stretches(chances: Chances, negligible: float) -> list[tuple[int, int]]:
    """The first and last place of each run of amounts. Between large prizes there are none."""
    if len(chances) < 10 * GAP:
        return [(0, len(chances) - 1)]
    held = np.flatnonzero(chances > negligible)
    runs = np.split(held, np.flatnonzero(np.diff(held) > GAP) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs if len(run)]


def _ruined(walk: Walk, playing: Chances) -> Chances:
    """From the chances of amounts above the floor, those of each below it one round later."""
    worst = -min(walk.moves)
    losing = [nth for nth, move in enumerate(walk.moves) if move < 0]
    near = playing[..., :worst]
    size = transform_size(worst + near.shape[-1], walk.step)
    losses = spectrum_of([walk.moves[nth] + worst for nth in losing], walk.chances[losing], size)
    return np.fft.irfft(np.fft.rfft(near, size) * losses, size)[..., :worst]


def _size_for_survivors(walk: Walk, floor: int) -> int:
    points = max(walk.reach(1), floor) - min(-walk.reach(-1), floor) + 1
    return transform_size(points, walk.step, walk.rounds * -min(walk.moves) // (2 * SMALL_LOSS) + 1)


def _survivors(walk: Walk, floor: int, ruined: Chances, size: int) -> Chances:
    """The totals from the floor up: those of all players, less those who were ruined on the way.

    `ruined` has a row for each round. Had they played on, the ruined would be spread over the
    totals by the rounds that were left, and in a transform that is a power of one round.
    """
    one_round = spectrum_of(walk.moves, walk.chances, size)
    places = np.arange(floor - ruined.shape[1], floor)
    spectrum = one_round ** (walk.rounds - len(ruined))
    parts = len(one_round) * isqrt(ruined.size) // 2**17 + 1  # to bound the memory
    for some in np.array_split(np.arange(len(one_round)), min(parts, len(one_round))):
        turns = np.exp(-2j * np.pi / size * (np.outer(some, places) % size))
        played_on = (_polynomials(ruined, one_round[some]) * turns).sum(1)
        spectrum[some] *= one_round[some] ** len(ruined) - played_on
    return chances_in(spectrum, size, floor, max(walk.reach(1), floor))


def _polynomials(coefficients: Chances, points: Spectrum) -> Spectrum:
    """`numpy.polyval` for each column, with most of the work done by one product of matrices."""
    degree, columns = coefficients.shape
    size = isqrt(degree * columns)  # of a block of coefficients; this balances the two steps
    blocks = np.pad(coefficients, ((-degree % size, 0), (0, 0))).reshape(-1, size, columns)
    by_block = np.tensordot(np.vander(points, size), blocks, (1, 1))
    values: Spectrum = np.einsum("pb,pbc->pc", np.vander(points**size, len(blocks)), by_block)
    return values


# What all the seats of a table net together in one round. This shape is approximate.
#
# Against one dealer hand the seats would be independent, if they were not dealt from the same
# cards. So take them as independent, and correct each pair of them by the exact count of two seats.
# That keeps the mean and the variance exact, and leaves out only what ties three or more seats
# together.

NOISE = 1e-15  # what a transform leaves where there is no chance at all
MOST_OVERSHOT = 0.01  # the correction may take a little more from a result than it had


def of_all_seats(seats: int, one_seat: Distribution, counted: list[TwoSeats]) -> Moves:
    single, lowest = Moves.of(one_seat), min(one_seat.weights)
    places = {net: int((net - lowest) / single.step) for net in one_seat.weights}
    alike: dict[tuple[tuple[int, ...], bytes], Chances] = {}
    for ways, nets, pairs in counted:
        hands = pairs.sum(1)
        held = np.flatnonzero(hands)
        key = tuple(places[nets[i]] for i in held), hands[held].tobytes()
        alike[key] = alike.get(key, 0) + float(ways) * pairs[np.ix_(held, held)]

    points = seats * max(places.values()) + 1
    transform_size(points, single.step, times=len(alike))  # the limit is on the worst
    spectra: dict[int, Spectrum] = {}  # by size, since few dealer hands allow the largest prize
    for (moves, _), deals in watched("Seating", alike.items()):
        size = transform_size(seats * max(moves) + 1, single.step)
        chances, sums = deals / deals.sum(), np.add.outer(moves, moves)
        one = np.fft.rfft(np.bincount(moves, chances.sum(1)), size)
        two = np.fft.rfft(np.bincount(sums.ravel(), chances.ravel()), size)
        apart = one * one
        all_seats = one ** (seats - 2) * (apart + comb(seats, 2) * (two - apart))
        spectra[size] = spectra.get(size, 0) + deals.sum() * all_seats
    chances = np.zeros(max(spectra))
    for size, spectrum in spectra.items():
        chances[:size] += np.fft.irfft(spectrum, size)
    chances = chances[:points] / chances.sum()
    if -chances[chances < 0].sum() > MOST_OVERSHOT:
        raise InputError(
            f"these bets tie {seats} seats together too closely for the bank's results to be "
            "approximated. Use fewer players; analyze still gives the exact mean and variance."
        )
    kept, first = np.flatnonzero(abs(chances) > NOISE), seats * min(single.moves)
    return Moves(single.step, [first + place for place in kept.tolist()], chances[kept])
