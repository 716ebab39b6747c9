"""A tally and an action for each view that the player may get of the dealer's hand.

Arrays here have an axis for the classes of the player's hands, and a last one for the views.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from analyzer.counting.arrays import Ints, RunningTotals, as_set, numbered
from analyzer.counting.lookup import HandSet, Lookup
from analyzer.counting.symmetry import RENAMINGS, HandClass, renamed
from analyzer.game.cards import CARDS, Hand
from analyzer.game.settlement import Action, NetRows
from analyzer.game.sight import NOTHING, Sight


def integers_for(sight: Sight, factor: int = 1) -> Any:
    """The smallest type that holds all of one hand's tally, times a factor."""
    most = factor * sight.weight * comb(sight.shoe.size - 3, 3)
    return np.int32 if most < 2**31 else np.int64 if most < 2**63 else object


class ViewCounter:
    """Counts the dealer's hands by result and by view, with the weights of a `Sight`."""

    def __init__(self, lookup: Lookup, sight: Sight) -> None:
        self._totals, self._sight = RunningTotals(lookup, sight.shoe), sight
        choices = self._totals.choices(sight.cards).T.tolist()
        true_views = np.array([sight.views[sight.view_of(cards)] for cards in choices])
        self._order = np.argsort(true_views, kind="stable")
        self._views, self._firsts = np.unique(true_views[self._order], return_index=True)
        self._is_plain = sight.is_by_card and sight.is_certain

    def __call__(self, players: list[Hand], parts: list[HandSet]) -> list[Any]:
        """For each player hand, its row of a batch of `Tallies`."""
        self._totals.update(parts)
        ways, counts = self._totals.without(players, self._sight.cards)
        counts = (ways * counts).swapaxes(0, 1)
        if not self._sight.cards:
            return [*counts[:, :, 0].tolist()]
        return [*(counts if self._is_plain else self._as_shown(counts))]

    def _as_shown(self, by_cards: Ints) -> Ints:
        """From the cards that are seen to what the player makes of them."""
        sight = self._sight
        true = np.zeros((*by_cards.shape[:2], len(sight.views)), integers_for(sight))
        true[:, :, self._views] = np.add.reduceat(by_cards[:, :, self._order], self._firsts, 2)
        in_all = true.sum(2, keepdims=True, dtype=true.dtype)
        shown: Ints = sight.right * true + sight.wrong * (in_all - true)
        if sight.unseen:
            shown[:, :, [sight.views[NOTHING]]] = sight.unseen * in_all
        return shown


def as_array(rows: list[Any]) -> Ints:
    """Some tallies by class, result and view. Where nothing is seen, there is one view."""
    return np.array(rows).reshape(len(rows), len(rows[0]), -1)


def best_in_each_view(
    sight: Sight, tallies: Ints, nets: NetRows, reached: list[list[bool]] | None
) -> Ints:
    """`decisions.best_rows` for each class and each view."""
    integers = integers_for(sight, 1 + max(abs(net) for row in nets for net in row))
    rows, tallies = np.array(nets, integers), tallies.astype(integers, copy=False)
    worths = np.einsum("ar,crv->acv", rows, tallies)  # by action, class and view
    if reached and len(nets) > 1:
        return np.where(reached, 1 + worths[1:].argmax(0), 0).astype(np.uint8)
    best: Ints = worths.argmax(0).astype(np.uint8)
    return best


def deals_where(is_taken: Ints, tallies: Ints, ways: list[int]) -> list[int]:
    """For each result, the deals in the classes and views in which some action is taken."""
    by_result = np.einsum("crv,cv->rc", tallies, is_taken.astype(tallies.dtype)).tolist()
    return [sum(map(mul, ways, counts)) for counts in by_result]  # at times too large for numpy


# Only one hand of each class is counted. The others follow from it, by renaming the suits.


@lru_cache(maxsize=4)
def renamed_views(sight: Sight) -> Ints:
    """For each renaming and each view of a renamed hand, the view of the hand that was counted."""
    numbers = np.tile(np.arange(len(sight.views)), (len(RENAMINGS), 1))
    if sight.is_by_card:  # no renaming changes a group of ranks
        cards = np.array([view.cards for view in sight.views if view != NOTHING]).T
        view_of = numbered(cards)
        for nth, renaming in enumerate(RENAMINGS):
            undone = np.argsort([renamed([card], renaming)[0] for card in CARDS])
            numbers[nth, : cards.shape[1]] = view_of[*undone[cards]]
    return numbers


class Members(NamedTuple):
    """Every hand of some classes, in three columns."""

    places: Ints  # in the lookup
    classes: Ints
    renamings: Ints  # places in RENAMINGS

    @classmethod
    def of(cls, classes: Iterable[HandClass]) -> "Members":
        number = {renaming: nth for nth, renaming in enumerate(RENAMINGS)}
        rows = [(at, nth, number[how]) for nth, c in enumerate(classes) for at, how in c.members()]
        return cls(*np.array(rows).T)

    def by_place(self, size: int) -> tuple[Ints, Ints]:
        """The class and the renaming of each hand of a lookup. Other hands have the class -1."""
        classes, renamings = np.full(size, -1), np.zeros(size, int)
        classes[self.places], renamings[self.places] = self.classes, self.renamings
        return classes, renamings


class ActionTable:
    """What is done with every hand, in every view."""

    def __init__(
        self, lookup: Lookup, sight: Sight, classes: list[HandClass], actions: list[Any]
    ) -> None:
        self._classes, self._renamings = Members.of(classes).by_place(lookup.size)
        self._actions = np.array(actions, np.uint8).reshape(len(actions), -1)
        self._views = renamed_views(sight)

    def __call__(self, places: Any, views: Any) -> Ints:
        """For a hand that the shoe cannot deal, the answer means nothing."""
        as_counted = self._views[self._renamings[places], views]
        actions: Ints = self._actions[self._classes[places], as_counted]
        return actions

    def hands_taking(self, actions: Iterable[Action], view: int) -> dict[Action, HandSet]:
        taken = self(slice(None), view)
        return {action: as_set(taken == action) for action in actions}
