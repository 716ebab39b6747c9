"""Sums of many rounds, by convolution in floating point.

Results lie on a grid whose step is the greatest amount that divides them all. The Chernoff bound
says how far the sum can stray, so every array has a known size before it is made.
"""

from fractions import Fraction
from math import gcd, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.counting.distribution import Distribution
from analyzer.errors import InputError
from analyzer.exact import as_integers, plain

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
    odd = (threes * fives for threes in (1, 3, 9, 27, 81) for fives in (1, 5, 25, 125))
    return min(n << max((-(-points // n) - 1).bit_length(), 1) for n in odd)
