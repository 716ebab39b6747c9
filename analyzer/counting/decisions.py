"""Fold or raise. An action is a row of what each result nets, and a hand takes the best row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import mul
from typing import Any, NamedTuple

from analyzer.counting.enumerator import Tallies, enumerator_for
from analyzer.counting.symmetry import HandClass
from analyzer.game.cards import Shape
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.referee import Result
from analyzer.game.settlement import Action, NetRows, Payouts

Deals = Counter[tuple[Result, Action]]
Reached = list[list[bool]] | None  # for each class and each threshold; None if there is none
EVERY_HAND = Shape(())
RECENT = 64  # decisions that a batch keeps; a new paytable changes the rows of few batches


class Decided(NamedTuple):
    """How a batch of hands is played, and the deals that follow."""

    classes: list[HandClass]
    actions: list[Any]  # one for each class, or where cards are seen an array by view
    deals: Deals


class Decider:
    """Plays as is best for all the stakes together, or as the game's threshold says.

    `thresholds` take the place of the game's: one for all hands, or one for each view.
    """

    def __init__(self, game: Game, thresholds: Sequence[Shape] = ()) -> None:
        own = game.settings.threshold if ANTE_PLAY.stake in game.stakes else EVERY_HAND
        self._payouts, self._ranking = Payouts(game), game.rules.hand_ranking
        if not thresholds and own is not None:
            thresholds = [own]
        self._floors = tuple(map(self._ranking.strength, thresholds))

    def __call__(self, batch: Tallies) -> Decided:
        nets = self._payouts.rows(batch.actions, batch.results)
        if (key := (nets, self._floors)) not in batch.decided:
            if len(batch.decided) >= RECENT:
                batch.decided.clear()
            batch.decided[key] = self._decide(batch, nets)
        decided: Decided = batch.decided[key]
        return decided

    def _decide(self, batch: Tallies, nets: NetRows) -> Decided:
        reached = None
        if self._floors:
            ranking = self._ranking
            strengths = (ranking.strength(ranking.shape(one.hand)) for one in batch.classes)
            reached = [[strength >= floor for floor in self._floors] for strength in strengths]
        play = _play_by_view if batch.sight.cards else _play
        return play(batch, nets, reached)


def best_rows(tallies: list[list[int]], nets: NetRows, reached: Reached) -> list[int]:
    """For each tally the row that is worth most, and among equals the first, which stakes least.

    A threshold settles only whether to fold. A hand that has reached it makes its best raise.
    """
    rows = []
    for nth, tally in enumerate(tallies):
        worths = [sum(map(mul, tally, row)) for row in nets]
        if reached and worths[1:]:
            rows.append(worths.index(max(worths[1:]), 1) if reached[nth][0] else 0)
        else:
            rows.append(worths.index(max(worths)))
    return rows


def _play(batch: Tallies, nets: NetRows, reached: Reached) -> Decided:
    actions = [batch.actions[row] for row in best_rows(batch.rows, nets, reached)]
    deals, by_result = Deals(), [*zip(*batch.rows, strict=True)]
    for action in set(actions):
        ways = [c.ways * (taken == action) for c, taken in zip(batch.classes, actions, strict=True)]
        for result, counts in zip(batch.results, by_result, strict=True):
            deals[result, action] = sum(map(mul, ways, counts))
    return Decided(batch.classes, actions, +deals)


def _play_by_view(batch: Tallies, nets: NetRows, reached: Reached) -> Decided:
    from analyzer.counting import seen  # numpy is slow to import

    tallies, ways = seen.as_array(batch.rows), [hands.ways for hands in batch.classes]
    rows, deals = seen.best_in_each_view(batch.sight, tallies, nets, reached), Deals()
    actions = rows.copy()
    for row, action in enumerate(batch.actions):
        actions[rows == row] = action
        counts = seen.deals_where(rows == row, tallies, ways)
        for result, n in zip(batch.results, counts, strict=True):
            deals[result, action] = n
    return Decided(batch.classes, [*actions], +deals)


def decide(game: Game, thresholds: Sequence[Shape] = ()) -> list[Decided]:
    """How every hand is played."""
    return [*map(Decider(game, thresholds), enumerator_for(game, game.staked).tallies())]


def deals_of(decisions: Iterable[Decided]) -> Deals:
    deals: Deals = Counter()
    for decided in decisions:
        deals.update(decided.deals)
    return deals
