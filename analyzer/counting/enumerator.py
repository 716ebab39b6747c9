"""The enumerator: for every player hand, the exact tally of the dealer hands that remain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from math import comb
from operator import mul, sub

from analyzer.counting.classes import HandClass, Orbit, narrowed, orbit_of, symmetry_of
from analyzer.counting.lookup import HandSet, dress, suitings
from analyzer.counting.sets import Look, SetReader, own_hands
from analyzer.counting.supply import Stock, count, supply_for
from analyzer.counting.tallies import Tallies, Tally
from analyzer.errors import InputError
from analyzer.game.bets import ANTE_PLAY, BETS, Bet
from analyzer.game.cards import DECK, Cards, Hand, shape_of
from analyzer.game.conditions import Ladder, Line, reads_dealer
from analyzer.game.model import USUAL_RAISES, Game
from analyzer.game.referee import Result
from analyzer.game.rules import Dealing
from analyzer.game.wagers import ladders_of
from analyzer.progress import watched

MAX_RESULTS = 500  # that one hand can meet; the work and the memory grow with them
SHIFT = 512  # bits; sets are shifted by a multiple of this, so that few shifts need be kept
_NONE_SEEN = [0] * len(DECK)

Partition = dict[Result, HandSet]  # the dealer's hands, by the result that they give
Partial = tuple[Partition, frozenset[Cards]]  # after some of the ladders, and the cards they named
Raises = tuple[tuple[int, Line], ...]


class Enumerator:
    """Counts deals by the lines that they make. It knows nothing of money."""

    def __init__(
        self, dealing: Dealing, ladders: tuple[Ladder, ...], raises: Raises, seen: bool
    ) -> None:
        self.supply, self.ladders, self.seen = supply_for(dealing), ladders, seen
        self.lookup, self._shoe = self.supply.lookup, dealing.shoe
        self._width, self._symmetry = len(DECK) if seen else 1, symmetry_of(dealing.shoe)
        self._counter = self._by_card if seen else _in_all
        self._holders = cache(self._shifted_holders)
        reader = SetReader(dealing)
        self._splitters = [(ladder.name, reader.splitter(ladder)) for ladder in ladders]
        self._raises = [(size, reader.sieve(line)) for size, line in raises]

    @cached_property
    def tallies(self) -> list[Tallies]:
        """The tally of every class of hands."""
        batches: dict[object, Tallies] = {}
        for place in watched("Counting", range(len(self.lookup.shapes))):
            for classes, cells, raises in self.classes_of(place):
                if not (batch := batches.get(key := (raises, *cells))):
                    batch = batches[key] = Tallies(cells, raises, self._width)
                self._count(batch, classes, cells)
        return list(batches.values())

    @cached_property
    def by_hand(self) -> dict[Hand, Tally]:
        return {
            self.lookup.hands[member]: Tally(batch, place, renaming)
            for batch in self.tallies
            for place, hands in enumerate(batch.classes)
            for member, renaming in hands.members()
        }

    def tally(self, hand: Hand) -> Tally:
        """The tally of one hand, without counting the others."""
        cells, raises = self._read(self._look(hand), [])
        alone = Tallies(cells, raises, self._width)
        self._count(alone, [HandClass(hand, 0, Orbit(0, {}), 1)], cells)
        return Tally(alone, 0)

    def cells(self, hand: Hand) -> Partition:
        return self._read(self._look(hand), [])[0]

    def _look(self, hand: Hand) -> Look:
        return Look(self.lookup, hand, self.lookup.ranking.strength(shape_of(hand)))

    def classes_of(
        self, place: int
    ) -> Iterator[tuple[list[HandClass], Partition, tuple[int, ...]]]:
        """The classes of one shape, grouped with the cells and the raises that they share."""
        lookup, ways_to_deal = self.lookup, self._shoe.ways
        shape, pattern, start = lookup.shapes[place], lookup.patterns[place], lookup.starts[place]
        suits, shared = suitings(pattern), list[Partial]()
        left, classes = (1 << len(suits)) - 1, list[HandClass]()
        while left:
            nth = (left & -left).bit_length() - 1
            hand = dress(shape, suits[nth])
            if not (ways := ways_to_deal(hand)):
                left ^= 1 << nth
                continue
            if not classes:
                look = Look(lookup, hand, lookup.strengths[place])
                cells, raises = self._read(look, shared)
                symmetry = narrowed(self._symmetry, look.named)
            orbit = orbit_of(pattern, nth, symmetry)
            classes.append(HandClass(hand, start, orbit, ways * len(orbit.renamings)))
            left ^= orbit.places
            if look.read_own_suits:
                yield classes, cells, raises
                classes = []
        if classes:
            yield classes, cells, raises

    def _read(self, look: Look, shared: list[Partial]) -> tuple[Partition, tuple[int, ...]]:
        """`shared` keeps, for the next hand of the shape, what was read before any of its suits."""
        cells, look.named = shared[-1] if shared else ({}, look.named)
        for name, split in self._splitters[len(shared) :]:
            lines = split(look)
            if not cells:
                cells = {((name, line),): dealers for line, dealers in lines.items()}
            elif len(lines) == 1:
                made = tuple([(name, line) for line in lines])
                cells = {result + made: cell for result, cell in cells.items()}
            else:
                cells = _crossed(cells, name, lines)
            if not look.read_own_suits:
                shared.append((cells, look.named))
        return cells, tuple([size for size, allowed in self._raises if allowed(look, 1)])

    def _count(self, batch: Tallies, classes: list[HandClass], cells: Partition) -> None:
        batch.classes += classes
        # The strongest hands make the longest integer, so their cell is counted as the rest.
        sets, columns = [*cells.values()], [*batch.counts.values()]
        longest = sets.index(max(sets))
        del sets[longest]
        last, rest = columns.pop(longest), self._totals(classes)
        stocks = [self.supply.remainder(hands.hand) for hands in classes] if sets else []
        for column, found in zip(columns, self._counter(sets, stocks), strict=True):
            column.extend(found)
            rest = map(sub, rest, found)
        last.extend(rest)

    def _totals(self, classes: list[HandClass]) -> Iterable[int]:
        """How many dealer hands there are in each situation."""
        left = self._shoe.size - 3
        if not self.seen:
            return [comb(left, 3)] * len(classes)
        others = comb(left - 1, 2)
        return [others * n for hands in classes for n in self._shoe.without(hands.hand).copies]

    def _by_card(self, cells: list[HandSet], stocks: list[Stock]) -> Iterator[list[int]]:
        """Like `_in_all`, with a count for each card that may be the one seen."""
        for cell in cells:
            # Bits are counted from zero up, so the empty low end of the cell is shifted away.
            low = ((cell & -cell).bit_length() - 1) // SHIFT * SHIFT
            counts: list[int] = []
            for stock in stocks:
                # A hand that holds a card twice counts twice for it, since either may be seen.
                rows = [
                    [(dealers & card).bit_count() * ways for card in by_card]
                    for ways, alike in stock.items()
                    for anyone, by_card in self._holders(low)
                    if (dealers := (alike & cell) >> low & anyone)
                ]
                counts += (
                    rows[0] if len(rows) == 1 else map(sum, zip(_NONE_SEEN, *rows, strict=True))
                )
            yield counts

    def _shifted_holders(self, low: int) -> list[tuple[HandSet, list[HandSet]]]:
        layers = self.supply.holders
        return [(anyone >> low, [hands >> low for hands in by_card]) for anyone, by_card in layers]


def _in_all(cells: list[HandSet], stocks: list[Stock]) -> Iterable[Sequence[int]]:
    """For each cell, how many hands of each stock are in it."""
    counts = []
    for stock in stocks:
        rows = [[(cell & alike).bit_count() * n for cell in cells] for n, alike in stock.items()]
        counts.append(rows[0] if len(rows) == 1 else map(sum, zip(*rows, strict=True)))
    return zip(*counts, strict=True)


def _crossed(cells: Partition, name: str, lines: dict[str, HandSet]) -> Partition:
    crossed = {
        (*result, (name, line)): both
        for result, cell in cells.items()
        for line, dealers in lines.items()
        if (both := cell & dealers)
    }
    if len(crossed) > MAX_RESULTS:
        raise InputError(
            f"together these bets give one hand more than {MAX_RESULTS} different results, which "
            "is the limit. Stake fewer of the bets that read the dealer's cards."
        )
    return crossed


def enumerator_for(game: Game, bets: list[Bet]) -> Enumerator:
    """The enumerator whose results settle these bets. Its tallies are kept."""
    raises = tuple((game.allowed if ANTE_PLAY in bets else USUAL_RAISES).items())
    return _enumerator(game.rules.dealing, ladders_of(game, bets), raises, bool(game.rules.sees))


_enumerator = lru_cache(maxsize=8)(Enumerator)


def in_groups(game: Game, bets: list[Bet]) -> list[list[Bet]]:
    """The bets as they are best counted: each of a user's that reads the dealer's cards apart."""
    apart = [
        bet
        for bet in bets
        if bet.name not in BETS and reads_dealer(game.ladder(bet.section).anything)
    ]
    groups = [[bet for bet in bets if bet not in apart], *([bet] for bet in apart)]
    return [group for group in groups if group]


def meeting_lines(dealing: Dealing, first: Ladder, second: Ladder) -> list[tuple[str, str]]:
    """Each line of one ladder, with each line of another that the same deal can make."""
    if first == second:
        return [(line.name, line.name) for line in first.lines]
    return sorted((one, other) for (_, one), (_, other) in result_counts(dealing, first, second))


@lru_cache(maxsize=128)
def result_counts(dealing: Dealing, *ladders: Ladder) -> Counter[Result]:
    """How many deals give each result, or how many hands, for one ladder on the player's own."""
    counts: Counter[Result] = Counter()
    if len(ladders) == 1 and not reads_dealer(ladders[0].anything):
        stock, lines = supply_for(dealing).stock, own_hands(dealing, ladders[0])
        counts.update({((ladders[0].name, line),): count(lines[line], stock) for line in lines})
        return +counts
    for batch in Enumerator(dealing, ladders, (), seen=False).tallies:
        ways = [hands.ways for hands in batch.classes]
        counts.update({result: sum(map(mul, row, ways)) for result, row in batch.counts.items()})
    return +counts
