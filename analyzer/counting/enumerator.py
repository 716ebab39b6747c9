"""The enumerator: for every player hand, the exact tally of its 18,424 dealer hands."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from math import comb
from operator import sub
from typing import NamedTuple, TypeVar

from analyzer.counting.classes import HandClass, Renaming, classes_of
from analyzer.game.bets import BETS
from analyzer.game.bets.bet import DEALS, Bet
from analyzer.game.cards import DECK, Card, Hand, Shape, shape_of
from analyzer.game.lookup import EVERY_HAND, HandSet, lookup_for
from analyzer.game.ranking import Ranking
from analyzer.game.rules import LOSE, TIE, WIN, Rules, Showdown
from analyzer.game.settlement import Result

Cells = dict[Result, HandSet]
Counts = dict[Result, list[int]]
T = TypeVar("T")


class Tallies:
    """The tallies of some classes of hands that can all meet the same results.

    A situation is a class of hands or, where a card is seen, a class and that card. `counts` has
    for each result the number of dealer hands that give it, one situation after another.
    """

    def __init__(self, results: Iterable[Result], width: int) -> None:
        self.classes: list[HandClass] = []
        self.counts: Counts = {result: [] for result in results}
        self.width = width  # situations for each class

    def spread(self, values: list[T]) -> list[T]:
        """A value for each class, repeated for each of its situations."""
        return [value for value in values for _ in range(self.width)] if self.width > 1 else values

    def of_class(self, place: int) -> Counts:
        span = slice(place * self.width, (place + 1) * self.width)
        rows = ((result, counts[span]) for result, counts in self.counts.items())
        return {result: row for result, row in rows if any(row)}


class Tally(NamedTuple):
    """Where one hand was counted."""

    tallies: Tallies
    place: int  # of its class
    renaming: Renaming  # the one that turns the counted hand into it

    def column(self, seen: Card) -> Card:
        """The card that the counted hand sees when this one sees `seen`."""
        return seen & ~3 | self.renaming.index(seen & 3)


class Enumerator:
    """Counts deals under one ranking and qualifier. It knows nothing of money."""

    def __init__(self, ranking: Ranking, qualifier: Shape, bets: Iterable[Bet], seen: bool) -> None:
        self.lookup = lookup_for(ranking)
        self.bets = tuple(bets)
        self.seen = seen
        self._unqualified = self.lookup.below(ranking.strength(qualifier))

    @cached_property
    def tallies(self) -> dict[str, list[Tallies]]:
        """The tally of every class of hands, by the line of the player's hand."""
        batches: dict[tuple[Result, ...], Tallies] = {}
        for classes, cells in self._classes_and_cells():
            if (results := tuple(cells)) not in batches:
                batches[results] = Tallies(results, len(DECK) if self.seen else 1)
            self._count(batches[results], classes, cells)
        by_line: dict[str, list[Tallies]] = {}
        for results, batch in batches.items():
            by_line.setdefault(results[0].line, []).append(batch)
        return by_line

    @cached_property
    def by_hand(self) -> dict[Hand, Tally]:
        return {
            self.lookup.hands[member]: Tally(batch, place, renaming)
            for batches in self.tallies.values()
            for batch in batches
            for place, hands in enumerate(batch.classes)
            for member, renaming in hands.members()
        }

    def cells(self, hand: Hand) -> Cells:
        """Sets of dealer hands, by the result that they give against this one."""
        place = bisect_left(self.lookup.strengths, self.lookup.ranking.strength(shape_of(hand)))
        return self._by_bets(self._by_showdown(hand, place), hand)

    def counts(self, hand: Hand) -> Counts:
        """The tally of one hand, without counting the others."""
        cells = self.cells(hand)
        alone = Tallies(cells, len(DECK) if self.seen else 1)
        self._count(alone, [HandClass(hand, 0, {})], cells)
        return alone.of_class(0)

    def _classes_and_cells(self) -> Iterator[tuple[list[HandClass], Cells]]:
        for place, shape in enumerate(self.lookup.shapes):
            classes = classes_of(self.lookup, shape, self.lookup.starts[place], self.bets)
            if self.bets or shape.suited:  # then the results can depend on the suits
                for hands in classes:
                    yield [hands], self._by_bets(self._by_showdown(hands.hand, place), hands.hand)
            else:
                yield classes, self._by_showdown(classes[0].hand, place)

    def _by_showdown(self, hand: Hand, place: int) -> Cells:
        start, end = self.lookup.starts[place : place + 2]
        beaten, matched = (1 << start) - 1, (1 << end) - 1
        cells: list[HandSet] = []
        for dealers in (beaten, matched ^ beaten, EVERY_HAND ^ matched):
            unqualified = dealers & self._unqualified
            cells += (unqualified, dealers ^ unqualified)
        results = _showdowns(self.lookup.ranking.line(hand))
        return {result: cell for result, cell in zip(results, cells, strict=True) if cell}

    def _by_bets(self, cells: Cells, hand: Hand) -> Cells:
        for bet in self.bets:
            remainder = self.lookup.remainder(hand)
            split = bet.both_hands.split(self.lookup, hand) if bet.both_hands else {}
            lines = [(line, dealers & remainder) for line, dealers in split.items()]
            cells = {
                Result(own, showdown, (*shared, (bet.name, line))): both
                for (own, showdown, shared), cell in cells.items()
                for line, dealers in lines
                if (both := cell & dealers)
            }
        return cells

    def _count(self, batch: Tallies, classes: list[HandClass], cells: Cells) -> None:
        batch.classes += classes
        dealers = [self.lookup.remainder(hands.hand) for hands in classes]
        rest: Iterable[int] = [comb(49, 3)] * len(classes)
        if self.seen:  # no deal shows a card that the player holds
            rest = [comb(48, 2) * (card not in hands.hand) for hands in classes for card in DECK]
        # The strongest hands make the longest integer, so the last cell is counted as the rest.
        count = self._by_card if self.seen else _overlaps
        *others, last = batch.counts.values()
        for counts, cell in zip(others, cells.values(), strict=False):
            found = count(cell, dealers)
            counts += found
            rest = map(sub, rest, found)
        last += rest

    def _by_card(self, cell: HandSet, remainders: list[HandSet]) -> list[int]:
        """Bits are counted from zero up, so the empty low end of the cell is shifted away."""
        low = (cell & -cell).bit_length() - 1
        holders = [(cell & hands) >> low for hands in self.lookup.holding]
        shifted = [remainder >> low for remainder in remainders]
        return [(dealers & card).bit_count() for dealers in shifted for card in holders]


def _overlaps(cell: HandSet, remainders: list[HandSet]) -> list[int]:
    return [(cell & remainder).bit_count() for remainder in remainders]


@cache
def _showdowns(line: str) -> list[Result]:
    return [
        Result(line, Showdown(qualifies, versus))
        for versus in (WIN, TIE, LOSE)
        for qualifies in (False, True)
    ]


def enumerator_for(rules: Rules, bets: Iterable[Bet] = ()) -> Enumerator:
    """The enumerator whose results settle the Ante and these bets. Its tallies are kept."""
    shared = tuple(bet.name for bet in bets if bet.both_hands)
    return _enumerator(rules.order, rules.qualifier, shared, bool(rules.sees))


@lru_cache(maxsize=8)
def _enumerator(
    ranking: Ranking, qualifier: Shape, bets: tuple[str, ...], seen: bool
) -> Enumerator:
    return Enumerator(ranking, qualifier, (BETS[name] for name in bets), seen)


@lru_cache(maxsize=64)
def line_counts(ranking: Ranking, bet_name: str) -> Counter[str]:
    """How many of a bet's combinations make each line. For the Ante, how many hands."""
    bet, lookup = BETS[bet_name], lookup_for(ranking)
    counts: Counter[str] = Counter()
    if not bet.both_hands:
        counts.update({line: hands.bit_count() for line, hands in lookup.by_line.items()})
        return counts
    for shape, start in zip(lookup.shapes, lookup.starts, strict=False):
        for hand, _, orbit in classes_of(lookup, shape, start, (bet,)):
            remainder = lookup.remainder(hand)
            for line, dealers in bet.both_hands.split(lookup, hand).items():
                counts[line] += len(orbit) * (dealers & remainder).bit_count()
    return Counter({line: n * bet.combinations // DEALS for line, n in counts.items()})
