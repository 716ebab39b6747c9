"""Arrays of whole numbers, which turn to Python's own integers before they could overflow."""

from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # of 64 bits, or Python's own where those might not do
Bools = NDArray[np.bool_]

# Sums are taken over a batch of rows, or over a dealer's hands: fewer than 2**26 of either.
ROOMY = 2**36


def widened(numbers: Ints, factor: int) -> Ints:
    """The same numbers, in a form that can be multiplied by up to `factor` and then added up."""
    if numbers.dtype == object or int(abs(numbers).max(initial=1)) * factor < ROOMY:
        return numbers
    return numbers.astype(object)


def whole_numbers(numbers: Ints) -> Ints:
    """Python's own, in 64 bits if they leave room."""
    return numbers.astype(np.int64) if abs(numbers).max() < ROOMY else numbers


def scaled(numbers: Ints, factor: int) -> Ints:
    return numbers if factor == 1 else widened(numbers, factor) * factor


def grouped(keys: Ints) -> list[tuple[int, Ints]]:
    """Each key, with the places at which it stands."""
    order = np.argsort(keys, kind="stable")
    values, starts = np.unique(keys[order], return_index=True)
    return list(zip(values.tolist(), np.split(order, starts[1:]), strict=False))


def recalled(known: dict[int, int], keys: Ints, find: Callable[[int], int]) -> Ints:
    """A number of 0 or more for each key. For a new key, `find` is given the place of one."""
    listed = keys.tolist()
    found = np.fromiter(map(known.get, listed, repeat(-1)), np.int64, len(listed))
    for place in np.flatnonzero(found < 0).tolist():
        if (key := listed[place]) not in known:
            known[key] = find(place)
        found[place] = known[key]
    return found
