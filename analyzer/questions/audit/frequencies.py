"""How often each category was dealt, tested against its exact chance."""

from collections import Counter
from fractions import Fraction
from math import exp, lgamma, log
from typing import NamedTuple

from analyzer.counting.lines import hands_dealt
from analyzer.game.cards import Hand, shape_of
from analyzer.game.model import Game

LEVEL = 0.01  # the chance that a fair deck has any of its rows marked


class Frequency(NamedTuple):
    holder: str  # "player" or "dealer"
    category: str
    observed: int
    expected: Fraction
    p_value: float
    unusual: bool


def frequencies(game: Game, dealt: dict[str, Counter[Hand]]) -> list[Frequency]:
    """`dealt` has, for each holder, how often each hand was held."""
    # A category that is always dealt, or never, cannot go wrong.
    exact = [row for row in hands_dealt(game.rules) if 0 < row.probability < 1]
    rows = []
    for holder, by_hand in dealt.items():
        counts: Counter[str] = Counter()
        for hand, n in by_hand.items():
            counts[game.rules.order.category(shape_of(hand))] += n
        for category, _, chance in exact if counts else ():
            p_value = binomial_test(counts[category], counts.total(), float(chance))
            unusual = p_value < LEVEL / (len(exact) * len(dealt))
            rows.append(
                Frequency(
                    holder, category, counts[category], chance * counts.total(), p_value, unusual
                )
            )
    return rows


def binomial_test(hits: int, trials: int, chance: float) -> float:
    """Twice the smaller tail of the binomial itself, so it is valid however rare the hand.

    >>> round(binomial_test(0, 10, 0.5), 9) == round(2 / 1024, 9)
    True
    """
    if hits > trials * chance:
        hits, chance = trials - hits, 1 - chance
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    term = exp(ways + hits * log(chance) + (trials - hits) * log(1 - chance))
    tail = 0.0
    for k in range(hits, -1, -1):
        tail += term
        term *= k * (1 - chance) / ((trials - k + 1) * chance)
        if term <= tail * 1e-17:
            break
    return min(2 * tail, 1.0)
