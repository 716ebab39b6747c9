"""Derived play, summed up as a player would learn it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from analyzer.counting.decisions import Decided
from analyzer.counting.lookup import HandSet
from analyzer.counting.remainder import Remainder, ShoeHands, count, possible, shoe_hands
from analyzer.counting.symmetry import renamed, symmetry_of_bets
from analyzer.english import brief, counted
from analyzer.game.cards import Card, Hand, Shape
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.settlement import FOLD, Action
from analyzer.game.sight import NOTHING, View
from analyzer.game.words import or_better

if TYPE_CHECKING:
    from analyzer.counting.seen import ActionTable


class Chart(NamedTuple):
    """Which hands are played, in one view of the dealer's hand. Counts are of physical hands."""

    threshold: Shape | None  # the weakest hand played; None if every hand folds
    hands_played: int
    hands: int  # that can be held in this view
    exceptions: tuple[Hand, ...]  # hands at or above the threshold that fold
    always_from: Shape | None = None  # the weakest hand above all the exceptions
    between: tuple[tuple[Shape, bool], ...] = ()  # played below that, and whether in every suit
    hands_excepted: int = 0
    onward: str = "or better"  # or "or lower", where the lower hand wins

    def __str__(self) -> str:
        if self.threshold is None:
            return "fold every hand"
        if self.hands_played == self.hands:
            return "play every hand"
        words = f"play {self.threshold} {self.onward}"
        if self.hands_played + self.hands_excepted == self.hands:
            words = "play every hand"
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
    """What is done with each hand. When cards are seen, `by_seen` replaces the single chart."""

    def __init__(self, game: Game, decisions: list[Decided]) -> None:
        self.game, self.rules, self._decisions = game, game.rules, decisions
        self._by_view: dict[View, dict[Action, HandSet]] = {}

    def summary(self) -> str:
        if self.chart is None:
            return f"for {self.game.name}: by the card seen"
        return f"for {self.game.name}: {self.chart}"

    def __repr__(self) -> str:
        return brief(self, self.summary())

    def __reduce__(self) -> tuple[object, ...]:
        """A copy does without the table of all hands, which every game with this shoe shares."""
        return Strategy, (self.game, self._decisions)

    @cached_property
    def _dealt(self) -> ShoeHands:
        return shoe_hands(self.rules.dealing)

    def action(self, hand: Hand, *seen: Card) -> Action:
        """`seen` are the dealer's cards, of which it takes as many as the game shows."""
        place, actions = (
            self._dealt.lookup.index[hand],
            self.actions(self.rules.sight.view_of(seen)),
        )
        return next(action for action, hands in actions.items() if hands >> place & 1)

    def plays(self, hand: Hand, *seen: Card) -> bool:
        return self.action(hand, *seen) != FOLD

    def actions(self, view: View) -> dict[Action, HandSet]:
        """The hands that take each action in a view."""
        if view not in self._by_view:
            taking = dict.fromkeys((FOLD, *self.game.allowed), 0)
            if self.rules.sight.cards:
                taking = self.table.hands_taking(taking, self.rules.sight.views[view])
            else:
                for classes, actions, _ in self._decisions:
                    for hands, action in zip(classes, actions, strict=True):
                        taking[action] |= hands.hands
            self._by_view[view] = taking
        return self._by_view[view]

    @cached_property
    def table(self) -> "ActionTable":
        from analyzer.counting.seen import ActionTable  # numpy is slow to import

        classes = [hands for decided in self._decisions for hands in decided.classes]
        actions = [action for decided in self._decisions for action in decided.actions]
        return ActionTable(self._dealt.lookup, self.rules.sight, classes, actions)

    @cached_property
    def views(self) -> list[View]:
        """Those that get a chart. Where several cards are seen, one stands for its suit class."""
        sight, views, covered = self.rules.sight, [], set[Hand]()
        if sight.cards < 2 or not sight.is_by_card:
            return [*sight.views]
        symmetry = symmetry_of_bets(self.game, [ANTE_PLAY, *self.game.staked])
        for view in sorted(sight.views, key=lambda view: [card >> 2 for card in view.cards]):
            if view.cards not in covered:
                views.append(view)
                covered.update(renamed(view.cards, renaming) for renaming in symmetry)
        return views

    @cached_property
    def charts(self) -> dict[View, Chart]:
        return {view: self._chart(view) for view in self.views}

    @cached_property
    def raisings(self) -> dict[View, dict[int, Raising]]:
        """For each view and each size of raise, the hands that make it."""
        raisings = {}
        for view in self.views:
            held = self._held(view)
            raisings[view] = {
                size: Raising(count(hands, held), tuple(self._spans(hands, possible(held))))
                for size, hands in self.actions(view).items()
                if size != FOLD
            }
        return raisings

    @property
    def chart(self) -> Chart | None:
        return None if self.rules.sight.cards else self.charts[NOTHING]

    @property
    def by_seen(self) -> dict[str, Chart]:
        return {} if self.chart else {view.name: chart for view, chart in self.charts.items()}

    @property
    def threshold(self) -> Shape | None:
        return self.chart.threshold if self.chart else None

    def _held(self, view: View) -> Remainder:
        """The hands that can be held in a view: those that leave the dealer what it shows."""
        if self.rules.sight.wrong:  # any hand may go with a card that is misread
            return self._dealt.all
        if view.cards and self.rules.sight.is_by_card:
            return self._dealt.without(view.cards)
        lookup, leaving = self._dealt.lookup, self._dealt.lookup.every
        for group, shown in Counter(view.groups).items():
            leaving &= ~lookup.at_least(self.rules.shoe.count(group) - shown + 1, group)
        return {ways: hands & leaving for ways, hands in self._dealt.all.items()}

    def _chart(self, view: View) -> Chart:
        lookup, remainder = self._dealt.lookup, self._held(view)
        held, hands = possible(remainder), count(lookup.every, remainder)
        if not (played := held & ~self.actions(view)[FOLD]):
            return Chart(None, 0, hands, ())
        first = lookup.weakest(played)
        weaker = lookup.below(lookup.ranking.strength(lookup.shapes[first]))
        folded_above = held & ~played & ~weaker
        mixed = 0  # the hands played up to the shape of the strongest exception
        if folded_above:
            mixed = played & lookup.of_shapes(0, lookup.strongest(folded_above))
        shapes = [
            (lookup.shapes[place], not of_shape & folded_above)
            for place in (range(first, lookup.strongest(mixed) + 1) if mixed else ())
            if (of_shape := lookup.of_shapes(place, place)) & mixed
        ]
        return Chart(
            threshold=lookup.shapes[first],
            hands_played=count(played, remainder),
            hands=hands,
            exceptions=tuple(lookup.members(folded_above)),
            always_from=lookup.shapes[lookup.weakest(played ^ mixed)] if played ^ mixed else None,
            between=tuple(shapes),
            hands_excepted=count(folded_above, remainder),
            onward=or_better(self.rules),
        )

    def _spans(self, taken: HandSet, held: HandSet) -> Iterator[Span]:
        lookup, taken, others = self._dealt.lookup, taken & held, held & ~taken
        while taken:
            first = last = lookup.weakest(taken)
            if whole := not lookup.of_shapes(first, first) & others:
                above = others & ~lookup.of_shapes(0, first)
                run = taken & lookup.of_shapes(0, lookup.weakest(above) - 1) if above else taken
                last = lookup.strongest(run)
            else:
                while rest := held & ~lookup.of_shapes(0, last):
                    of_shape = lookup.of_shapes(following := lookup.weakest(rest), following)
                    if not (of_shape & taken and of_shape & others):
                        break
                    last = following
            yield Span(
                lookup.shapes[first] if first > lookup.weakest(held) else None,
                lookup.shapes[last] if last < lookup.strongest(held) else None,
                whole,
            )
            taken &= ~lookup.of_shapes(0, last)
