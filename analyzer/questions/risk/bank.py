"""What all the seats of a table net together in one round. This shape is approximate.

Against one dealer hand the seats would be independent, if they were not dealt from the same cards.
So take them as independent, and correct each pair of them by the exact count of two seats. That
keeps the mean and the variance exact, and leaves out only what ties three or more seats together.
"""

from math import comb

import numpy as np

from analyzer.counting.distribution import Distribution
from analyzer.counting.full_table import TwoSeats
from analyzer.errors import InputError
from analyzer.progress import watched
from analyzer.questions.risk.convolution import Chances, Moves, Spectrum, transform_size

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
