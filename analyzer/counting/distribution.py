"""A distribution of net results, and the figures that follow from it."""

from collections.abc import Iterable
from fractions import Fraction

from analyzer.exact import Exact, as_integers

Z_95 = Fraction(1_959_964, 10**6)  # standard deviations, about, that hold 95% of a normal curve


class Distribution:
    """Net results with integer weights, which are divided last."""

    def __init__(self, outcomes: Iterable[tuple[Exact, int]]) -> None:
        weights: dict[Fraction, int] = {}
        for net, weight in outcomes:
            if weight:
                weights[Fraction(net)] = weights.get(Fraction(net), 0) + weight
        self.weights = dict(sorted(weights.items(), reverse=True))
        self.total = sum(weights.values())
        self.mean = self._moment(1)
        self.variance = self._moment(2) - self.mean**2
        self.hit_rate = Fraction(sum(n for net, n in weights.items() if net > 0), self.total)

    def _moment(self, power: int) -> Fraction:
        nets, scale = as_integers(self.weights)
        scaled = zip(nets, self.weights.values(), strict=True)
        return Fraction(sum(net**power * n for net, n in scaled), self.total * scale**power)
