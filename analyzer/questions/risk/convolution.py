"""Sums of many rounds, by convolution in floating point.

Results lie on a grid whose step is the greatest amount that divides them all. The Chernoff bound
says how far the sum can stray, so every array has a known size before it is made.
"""

from fractions import Fraction
from math import gcd, lcm, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.distribution import Distribution
from analyzer.errors import InputError
from analyzer.exact import plain
from analyzer.progress import Progress

Chances = NDArray[np.float64]

TAIL = 2e-11  # the most chance that is dropped on each side
MAX_POINTS = 6_000_000
MAX_WORK = 1_500_000_000  # points times rounds, where each round must be looked at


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
        scale = lcm(*(net.denominator for net in results.weights))
        step = Fraction(gcd(*(int(net * scale) for net in results.weights)) or 1, scale)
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
        first, last = -self._reach(-1), self._reach(1)
        size = transform_size(last - first + 1, self.step)
        spectrum = self._spectrum(self.moves, size)
        np.power(spectrum, self.rounds, out=spectrum)
        chances = np.roll(np.fft.irfft(spectrum, size), -first % size)[: last - first + 1]
        return Totals(self.step, first, chances)

    def stopped(self, floor: int, progress: Progress) -> tuple[Totals, float, float]:
        """Stop on falling below `floor` steps: the totals, the chance of that, the mean rounds."""
        if -self._reach(-1, ever=True) >= floor:
            return self.totals(), 0.0, float(self.rounds)
        drop, alive = -min(self.moves), self._reach(1, ever=True) - floor + 1
        moves = [min(move, alive) + drop for move in self.moves]
        size = transform_size(alive + max(moves), self.step, self.rounds)
        spectrum = self._spectrum(moves, size)
        playing, stopped, played = np.zeros(alive), np.zeros(drop), 0.0
        playing[-floor] = 1
        for done in range(self.rounds):
            if (left := float(playing.sum())) < TAIL:
                break
            played += left
            after = np.fft.irfft(np.fft.rfft(playing, size) * spectrum, size)
            stopped += after[:drop]
            playing = after[drop : drop + alive]
            progress(done / self.rounds)
        ruin = min(max(float(stopped.sum()), 0.0), 1.0)
        return Totals(self.step, floor - drop, np.concatenate((stopped, playing))), ruin, played

    def deepest_loss(self, progress: Progress) -> Totals:
        """How far the total ever falls below zero.

        Read backward, the rounds give Lindley's recursion: depth = max(0, depth - result).
        """
        depths = self._reach(-1, ever=True) + 1
        gain = min(max(*self.moves, 0), depths)
        moves = [gain - max(min(move, gain), -depths) for move in self.moves]
        size = transform_size(max(depths + max(moves), gain + depths), self.step, self.rounds)
        spectrum = self._spectrum(moves, size)
        chances = np.ones(1)
        for done in range(self.rounds):
            after = np.fft.irfft(np.fft.rfft(chances, size) * spectrum, size)
            chances = after[gain : gain + depths]
            chances[0] += after[:gain].sum()
            progress(done / self.rounds)
        return Totals(self.step, 0, chances)

    def _reach(self, sign: int, *, ever: bool = False) -> int:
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

    def _spectrum(self, moves: list[int], size: int) -> NDArray[np.complex128]:
        return np.fft.rfft(np.bincount([move % size for move in moves], self.chances, size))


def transform_size(points: int, step: Fraction, times: int = 1) -> int:
    """A quick length for a transform that is made so many times, if that is within the limits."""
    limit = min(MAX_POINTS, MAX_WORK // times - 1000)
    if points > limit:
        raise InputError(
            f"in steps of {plain(step)} the results span {points:,} amounts, over the limit of "
            f"{limit:,} for this session. Use fewer rounds or players, stakes with a larger "
            "common divisor, or a cap on the largest prize."
        )
    odd = (threes * fives for threes in (1, 3, 9, 27, 81) for fives in (1, 5, 25, 125))
    return min(n << max((-(-points // n) - 1).bit_length(), 1) for n in odd)
