"""The enumerator: for every player hand, the exact tally of its 18,424 dealer hands."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from analyzer.counting.classes import HandClass, Renaming, classes_of
from analyzer.game.bets import BETS
from analyzer.game.bets.bet import DEALS, Bet
from analyzer.game.cards import Hand, Shape, shape_of
from analyzer.game.lookup import EVERY_HAND, HandSet, lookup_for
from analyzer.game.ranking import Ranking, Strength
from analyzer.game.rules import LOSE, TIE, WIN, Rules, Showdown
from analyzer.game.settlement import Result

# The dealer hands that give each result. When a card is seen there are 52 counts, one for the
# hands that hold each card; otherwise there is one.
Counts = dict[Result, list[int]]
Cells = dict[Result, HandSet]


class Tally(NamedTuple):
    hands: HandClass
    strength: Strength
    counts: Counts


class Enumerator:
    """Counts deals under one ranking and qualifier. It knows nothing of money."""

    def __init__(self, ranking: Ranking, qualifier: Shape, bets: Iterable[Bet], seen: bool) -> None:
        self.lookup = lookup_for(ranking)
        self.bets = tuple(bets)
        self.seen = seen
        unqualified = self.lookup.below(ranking.strength(qualifier))
        self._showdowns = [
            (Showdown(qualifies, versus), dealers)
            for qualifies, dealers in ((False, unqualified), (True, EVERY_HAND ^ unqualified))
            for versus in (WIN, TIE, LOSE)
        ]

    @cached_property
    def tallies(self) -> dict[str, list[Tally]]:
        """One tally for each class of hands, by the line of the player's hand, weakest first."""
        lookup = self.lookup
        tallies: dict[str, list[Tally]] = {}
        for shape, strength, start in zip(
            lookup.shapes, lookup.strengths, lookup.starts, strict=False
        ):
            cells: Cells = {}
            for hands in classes_of(lookup, shape, start, self.bets):
                if not cells or shape.suited:  # only a suited hand's line can depend on the suit
                    line = lookup.ranking.line(hands.hand)
                    cells = self._by_showdown(line, strength)
                counts = self._count(self._by_bets(cells, hands.hand), hands.hand)
                tallies.setdefault(line, []).append(Tally(hands, strength, counts))
        return tallies

    @cached_property
    def by_hand(self) -> dict[Hand, tuple[Tally, Renaming]]:
        """Each hand's tally, and the renaming of suits that turns the counted hand into it."""
        return {
            self.lookup.hands[place]: (tally, renaming)
            for tallies in self.tallies.values()
            for tally in tallies
            for place, renaming in tally.hands.members()
        }

    def cells(self, hand: Hand) -> Cells:
        """All hands, the impossible ones too, by the result that they give against `hand`."""
        ranking = self.lookup.ranking
        cells = self._by_showdown(ranking.line(hand), ranking.strength(shape_of(hand)))
        return self._by_bets(cells, hand)

    def counts(self, hand: Hand) -> Counts:
        return self._count(self.cells(hand), hand)

    def _by_showdown(self, line: str, strength: Strength) -> Cells:
        beaten, matched = self.lookup.below(strength), self.lookup.up_to(strength)
        versus = {WIN: beaten, TIE: matched ^ beaten, LOSE: EVERY_HAND ^ matched}
        return {
            Result(line, showdown): both
            for showdown, dealers in self._showdowns
            if (both := dealers & versus[showdown.versus])
        }

    def _by_bets(self, cells: Cells, hand: Hand) -> Cells:
        for bet in self.bets:
            lines = bet.both_hands.split(self.lookup, hand) if bet.both_hands else {}
            cells = {
                Result(own, showdown, (*shared, (bet.name, line))): both
                for (own, showdown, shared), cell in cells.items()
                for line, dealers in lines.items()
                if (both := cell & dealers)
            }
        return cells

    def _count(self, cells: Cells, hand: Hand) -> Counts:
        remainder, holding = self.lookup.remainder(hand), self.lookup.holding
        return {
            result: [(dealers & card).bit_count() for card in holding]
            if self.seen
            else [dealers.bit_count()]
            for result, cell in cells.items()
            if (dealers := cell & remainder)
        }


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
