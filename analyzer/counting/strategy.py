"""Derived play, summed up as a player would learn it."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from analyzer.counting.decisions import Decided
from analyzer.counting.lookup import HandSet
from analyzer.counting.raisers import raisers
from analyzer.counting.supply import Stock, Supply, count, possible, supply_for
from analyzer.english import brief, counted
from analyzer.game.cards import ALL_CARDS, Card, Hand, Shape, View, cards_in, shape_of
from analyzer.game.model import Game
from analyzer.game.settlement import FOLD, Action

_BLIND = View("nothing", ALL_CARDS)


class Chart(NamedTuple):
    """Which hands are played, in one view of the dealer's hand. Counts are of physical hands."""

    threshold: Shape | None  # the weakest hand played; None if every hand folds
    hands_played: int
    hands: int  # that can be held in this view
    exceptions: tuple[Hand, ...]  # hands at or above the threshold that fold
    always_from: Shape | None = None  # the weakest hand above all the exceptions
    between: tuple[tuple[Shape, bool], ...] = ()  # played below that, and whether in every suit
    hands_excepted: int = 0

    def __str__(self) -> str:
        if self.threshold is None:
            return "fold every hand"
        if self.hands_played == self.hands:
            return "play every hand"
        words = f"play {self.threshold} or better"
        excepted = counted(self.hands_excepted, "hand")
        return f"{words}, except for {excepted}" if self.exceptions else words

    def __repr__(self) -> str:
        return brief(self, str(self))


class Span(NamedTuple):
    """Neighbouring shapes that are played alike."""

    weakest: Shape | None  # None if no hand is weaker
    strongest: Shape | None  # None if no hand is stronger
    whole: bool  # in every suit pattern


class Raising(NamedTuple):
    """The hands that make one size of raise."""

    hands: int
    spans: tuple[Span, ...]


class Strategy:
    """What is done with each hand. When a card is seen, `by_seen` replaces the single chart."""

    def __init__(self, game: Game, decisions: list[Decided]) -> None:
        self.game, self.rules = game, game.rules
        missing = game.rules.shoe.missing
        views = [view for view in game.rules.sees or [_BLIND] if view.cards & ~missing]
        self._view_of = {card: view for view in views for card in cards_in(view.cards)}
        against = {size: raisers(decisions, size, game.rules.shoe) for size in game.allowed}
        self._raised = {
            view: {
                size: reduce(or_, (by_cards[seen] for seen in by_cards if seen & view.cards), 0)
                for size, by_cards in against.items()
            }
            for view in views
        }

    def summary(self) -> str:
        if self.chart is None:
            return f"for {self.game.name}: by the card seen"
        return f"for {self.game.name}: {self.chart}"

    def __repr__(self) -> str:
        return brief(self, self.summary())

    @cached_property
    def _supply(self) -> Supply:
        return supply_for(self.rules.dealing)

    def __getstate__(self) -> dict[str, object]:
        """A copy does without the table of all hands, which every game with this shoe shares."""
        return {name: value for name, value in vars(self).items() if name != "_supply"}

    def action(self, hand: Hand, seen: Card = 0) -> Action:
        place, raised = self._supply.lookup.index[hand], self._raised[self._view_of[seen]]
        return next((size for size, hands in raised.items() if hands >> place & 1), FOLD)

    def actions(self, seen: Card = 0) -> dict[Action, HandSet]:
        """The hands that take each action."""
        raised = self._raised[self._view_of[seen]]
        return {FOLD: self._supply.lookup.every ^ reduce(or_, raised.values()), **raised}

    def plays(self, hand: Hand, seen: Card = 0) -> bool:
        return self.action(hand, seen) != FOLD

    @cached_property
    def charts(self) -> dict[View, Chart]:
        """A chart for each view. A player who sees nothing has one view, of all the cards."""
        return {view: self._chart(view) for view in self._raised}

    @cached_property
    def raisings(self) -> dict[View, dict[int, Raising]]:
        """For each view and each size of raise, the hands that make it."""
        raisings = {}
        for view, by_size in self._raised.items():
            stock = self._stock(view)
            raisings[view] = {
                size: Raising(count(hands, stock), tuple(self._spans(hands, possible(stock))))
                for size, hands in by_size.items()
            }
        return raisings

    @property
    def chart(self) -> Chart | None:
        return self.charts.get(_BLIND)

    @property
    def by_seen(self) -> dict[str, Chart]:
        return {view.name: chart for view, chart in self.charts.items() if view != _BLIND}

    @property
    def threshold(self) -> Shape | None:
        return self.chart.threshold if self.chart else None

    def _stock(self, view: View) -> Stock:
        """The hands that can be held in a view: those that leave the dealer a card of it."""
        cards = cards_in(view.cards)
        if len(cards) == 1:
            return self._supply.remainder(tuple(cards))
        copies = sum(map(self.rules.shoe.copies.__getitem__, cards))
        leaving = self._supply.lookup.every ^ self._supply.lookup.at_least(copies, view.cards)
        return {ways: hands & leaving for ways, hands in self._supply.stock.items()}

    def _chart(self, view: View) -> Chart:
        lookup, stock = self._supply.lookup, self._stock(view)
        held, hands = possible(stock), count(lookup.every, stock)
        played = reduce(or_, self._raised[view].values()) & held
        if not played:
            return Chart(None, 0, hands, ())
        first = lookup.weakest(played)
        folded_above = held & ~played & ~lookup.below(lookup.strengths[first])
        mixed = 0  # the hands played up to the shape of the strongest exception
        if folded_above:
            mixed = played & lookup.of_shapes(0, lookup.strongest(folded_above))
        shapes = [
            (lookup.shapes[place], not block & folded_above)
            for place in (range(first, lookup.strongest(mixed) + 1) if mixed else ())
            if (block := lookup.of_shapes(place, place)) & mixed
        ]
        return Chart(
            threshold=lookup.shapes[first],
            hands_played=count(played, stock),
            hands=hands,
            exceptions=tuple(lookup.members(folded_above)),
            always_from=next(map(shape_of, lookup.members(played ^ mixed)), None),
            between=tuple(shapes),
            hands_excepted=count(folded_above, stock),
        )

    def _spans(self, taken: HandSet, held: HandSet) -> Iterator[Span]:
        lookup, taken, others = self._supply.lookup, taken & held, held & ~taken
        while taken:
            first = last = lookup.weakest(taken)
            if whole := not lookup.of_shapes(first, first) & others:
                above = others & ~lookup.of_shapes(0, first)
                run = taken & lookup.of_shapes(0, lookup.weakest(above) - 1) if above else taken
                last = lookup.strongest(run)
            else:
                while rest := held & ~lookup.of_shapes(0, last):
                    block = lookup.of_shapes(following := lookup.weakest(rest), following)
                    if not (block & taken and block & others):
                        break
                    last = following
            yield Span(
                lookup.shapes[first] if first > lookup.weakest(held) else None,
                lookup.shapes[last] if last < lookup.strongest(held) else None,
                whole,
            )
            taken &= ~lookup.of_shapes(0, last)
