"""Derived play, summed up as a player would learn it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from analyzer.counting.classes import renamed
from analyzer.counting.decisions import Play
from analyzer.game.cards import (
    ALL_CARDS,
    DECK,
    OF_SUIT,
    Card,
    Cards,
    Hand,
    Shape,
    card_set,
    cards_in,
    shape_of,
)
from analyzer.game.lookup import EVERY_HAND, HandSet, lookup_for
from analyzer.game.rules import Rules, View


class Chart(NamedTuple):
    """The play in one view of the dealer's hand."""

    threshold: Shape | None  # the weakest hand played; None if every hand folds
    hands_played: int
    hands: int  # that can be held in this view
    exceptions: tuple[Hand, ...]  # hands at or above the threshold that fold
    always_from: Shape | None = None  # the weakest hand above all the exceptions
    between: tuple[tuple[Shape, bool], ...] = ()  # played below that, and whether in every suit


class Strategy:
    """Which hands are played. When a card is seen, `by_seen` replaces the single chart."""

    def __init__(self, rules: Rules, plays: Iterable[Play]) -> None:
        self.rules = rules
        self._lookup = lookup_for(rules.order)
        self._played_against: dict[Cards, HandSet] = {}
        for batch, decisions, _ in plays:
            for i, hands in enumerate(batch.classes):
                columns = decisions[i * batch.width : (i + 1) * batch.width]
                cards, own = _cards_played_against(columns), card_set(hands.hand)
                whole_ranks = _whole_ranks(cards & ~own)
                if whole_ranks & ~own == cards & ~own:  # then every member is played alike
                    self._add(whole_ranks, card_set(hands.orbit) << hands.start)
                    continue
                for place, renaming in hands.members():
                    self._add(renamed(cards, renaming), 1 << place)
        self._played = {view: self._played_in(view) for view in rules.sees or [_BLIND]}
        self._view_of = {card: view for view in self._played for card in cards_in(view.cards)}

    def plays(self, hand: Hand, seen: Card = 0) -> bool:
        return bool(self._played[self._view_of[seen]] >> self._lookup.index[hand] & 1)

    @cached_property
    def charts(self) -> dict[View, Chart]:
        """A chart for each view. A player who sees nothing has one view, of all the cards."""
        return {view: self._chart(view) for view in self._played}

    @property
    def chart(self) -> Chart | None:
        return self.charts.get(_BLIND)

    @property
    def by_seen(self) -> dict[str, Chart]:
        return {view.name: self.charts[view] for view in self.rules.sees}

    @property
    def threshold(self) -> Shape | None:
        return self.chart.threshold if self.chart else None

    def _add(self, cards: Cards, hands: HandSet) -> None:
        self._played_against[cards] = self._played_against.get(cards, 0) | hands

    def _played_in(self, view: View) -> HandSet:
        played = 0
        for cards, hands in self._played_against.items():
            if cards & view.cards:
                played |= hands
        return played

    def _chart(self, view: View) -> Chart:
        lookup = self._lookup
        possible = EVERY_HAND ^ lookup.completing(0, view.cards, view.cards.bit_count())
        played = self._played[view] & possible
        if not played:
            return Chart(None, 0, possible.bit_count(), ())
        threshold = shape_of(next(lookup.members(played)))
        folded_above = possible & ~played & ~lookup.below(lookup.ranking.strength(threshold))
        mixed = 0  # the hands played up to the shape of the strongest exception
        if folded_above:
            strongest = shape_of(lookup.hand_at(folded_above.bit_length() - 1))
            mixed = played & lookup.up_to(lookup.ranking.strength(strongest))
        shapes = dict.fromkeys(map(shape_of, lookup.members(mixed)))
        return Chart(
            threshold=threshold,
            hands_played=played.bit_count(),
            hands=possible.bit_count(),
            exceptions=tuple(lookup.members(folded_above)),
            always_from=next(map(shape_of, lookup.members(played ^ mixed)), None),
            between=tuple((shape, not lookup.of_shape(shape) & folded_above) for shape in shapes),
        )


_BLIND = View("nothing", ALL_CARDS)
_BITS = [1 << card for card in DECK]


def _cards_played_against(columns: list[bool]) -> Cards:
    if len(columns) == 1:
        return ALL_CARDS * columns[0]
    return sum(compress(_BITS, columns))


def _whole_ranks(cards: Cards) -> Cards:
    """All four cards of every rank among these."""
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & OF_SUIT[0]) * 0b1111
