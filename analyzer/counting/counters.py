"""How many of the dealer's hands are in each cell: in all, or for each card that may be seen."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from math import comb
from operator import and_, mul

from analyzer.counting.lookup import HandSet
from analyzer.counting.supply import Stock, Supply
from analyzer.game.cards import DECK, Hand

SHIFT = 512  # bits; sets are shifted by a multiple of this, so that few shifts need be kept
_NONE_SEEN = [0] * len(DECK)


class InAll:
    """One count for each player hand."""

    width = 1

    def __init__(self, supply: Supply) -> None:
        self._left = supply.shoe.size - 3

    def totals(self, hands: list[Hand]) -> list[int]:
        """What the cells add up to."""
        return [comb(self._left, 3)] * len(hands)

    def cost(self, cell: HandSet) -> int:
        return cell.bit_length()

    def counts(self, cells: list[HandSet], stocks: list[Stock]) -> Iterable[Sequence[int]]:
        """For each cell, how many hands of each stock are in it."""
        counts = []
        for stock in stocks:
            rows = [[(cell & of_n).bit_count() * n for cell in cells] for n, of_n in stock.items()]
            counts.append(rows[0] if len(rows) == 1 else map(sum, zip(*rows, strict=True)))
        return zip(*counts, strict=True)


class ByCard:
    """The same, with a count for each card that may be the one seen."""

    width = len(DECK)

    def __init__(self, supply: Supply) -> None:
        self._shoe, self._layers = supply.shoe, supply.holders
        self._holders = cache(self._shifted_holders)

    def totals(self, hands: list[Hand]) -> list[int]:
        other_two = comb(self._shoe.size - 4, 2)
        return [other_two * n for hand in hands for n in self._shoe.without(hand).copies]

    def cost(self, cell: HandSet) -> int:
        return cell.bit_length() - _empty_end(cell)

    def counts(self, cells: list[HandSet], stocks: list[Stock]) -> Iterator[list[int]]:
        for cell in cells:
            low = _empty_end(cell)
            counts: list[int] = []
            for stock in stocks:
                # A hand that holds a card twice counts twice for it, since either may be seen.
                rows = [
                    _times(ways, map(int.bit_count, map(and_, by_card, repeat(dealers))))
                    for ways, alike in stock.items()
                    for anyone, by_card in self._holders(low)
                    if (dealers := (alike & cell) >> low & anyone)
                ]
                is_one = len(rows) == 1
                counts += rows[0] if is_one else map(sum, zip(_NONE_SEEN, *rows, strict=True))
            yield counts

    def _shifted_holders(self, low: int) -> list[tuple[HandSet, list[HandSet]]]:
        return [(anyone >> low, [one >> low for one in each]) for anyone, each in self._layers]


def _times(ways: int, counts: Iterable[int]) -> Iterable[int]:
    return counts if ways == 1 else map(mul, counts, repeat(ways))


def _empty_end(cell: HandSet) -> int:
    """Bits are counted from zero up, so the empty ones at the low end are worth shifting away."""
    return ((cell & -cell).bit_length() - 1) // SHIFT * SHIFT
