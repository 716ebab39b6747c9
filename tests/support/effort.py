"""How much the generated tests try. THREECARD_EFFORT=20 makes each try twenty times as much."""

import os

from hypothesis import settings

EFFORT = int(os.environ.get("THREECARD_EFFORT", "1"))
# The top of the deck deals every kind of hand, and is recounted in a tenth of the time.
LOW_CARDS = " ".join(rank + suit for rank in "23456" for suit in "cdhs")


def seeds(count, first=0):
    return range(first, first + count * EFFORT)


def examples(count):
    return settings(max_examples=count * EFFORT)
