"""Sessions that can run out of money, which must be followed round by round.

Only the amounts from which ruin is in reach are followed, so a large prize costs little time.
"""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

import numpy as np

from analyzer.progress import Progress
from analyzer.questions.risk.convolution import (
    TAIL,
    Chances,
    Spectrum,
    Totals,
    Walk,
    chances_in,
    spectrum_of,
    transform_size,
)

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
