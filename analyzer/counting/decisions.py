"""Fold or raise, derived for every hand from its tally and the money at stake."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import compress, repeat
from operator import add, mul
from typing import NamedTuple

from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.tallies import Tallies, Tally
from analyzer.exact import as_integers
from analyzer.game.cards import Shape, View, cards_in
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.referee import Result
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, Action, Payouts
from analyzer.progress import watched

Deals = Counter[tuple[Result, Action]]
Gains = tuple[tuple[int, ...], ...]  # for each raise and each result, how much better than a fold
EVERY_HAND = Shape(())


class Decided(NamedTuple):
    """How some tallies are played, and the deals that follow."""

    tallies: Tallies
    actions: bytes  # one for each situation
    deals: Deals

    def taking(self, action: Action) -> bytes:
        """For each situation, 1 if this is its action, and otherwise 0."""
        return self.actions.translate(bytes(action) + b"\1" + bytes(255 - action))


def decide(game: Game, batches: list[Tallies] | None = None) -> list[Decided]:
    """The play that is best for all the stakes together, or that the game's threshold sets."""
    total = Payouts(game).total
    threshold = game.settings.threshold if ANTE_PLAY.stake in game.stakes else EVERY_HAND
    rules = Rules(ace_low=game.rules.ace_low, ranking=game.rules.ranking, sees=game.rules.sees)
    decided = []
    for batch in watched("Deciding", batches or enumerator_for(game, game.staked).tallies):
        gains = [[total(r, size) - total(r, FOLD) for r in batch.counts] for size in batch.raises]
        _, scale = as_integers([gain for row in gains for gain in row])
        whole = tuple(tuple(int(gain * scale) for gain in row) for row in gains)
        decided.append(_decide(batch, whole, rules, threshold))
    return decided


def action_of(game: Game, tally: Tally, view: View | None) -> Action:
    """The decision for a hand that was tallied by itself."""
    (decided,) = decide(game, [tally.tallies])
    return decided.actions[cards_in(view.cards)[0] if view else 0]


def worths(payouts: Payouts, tally: Tally, view: View | None) -> Mapping[Action, Fraction]:
    """The expected result, in money, of each action that is open to a hand."""
    deals = tally.deals(view)
    return {
        action: Fraction(sum(n * payouts.total(r, action) for r, n in deals.items()), deals.total())
        for action in (FOLD, *tally.tallies.raises)
    }


def deals_of(decisions: list[Decided]) -> Deals:
    deals: Deals = Counter()
    for decided in decisions:
        deals.update(decided.deals)
    return deals


@lru_cache(maxsize=512)  # a new paytable changes the gains of few batches
def _decide(batch: Tallies, gains: Gains, rules: Rules, threshold: Shape | None) -> Decided:
    ways = batch.spread([hands.ways for hands in batch.classes])
    if threshold is None:
        nothing = (0,) * len(batch.counts)
        actions = _best(batch, (FOLD, *batch.raises), (nothing, *gains), rules.sees)
    else:  # it settles only whether to fold, and the size of the raise is still the best one
        reached = batch.spread([rules.reaches(hands.hand, threshold) for hands in batch.classes])
        actions = list(map(mul, _best(batch, batch.raises or (FOLD,), gains, rules.sees), reached))

    decided = Decided(batch, bytes(actions), Counter())
    for action in set(actions):
        taken = decided.taking(action)
        their_ways = list(compress(ways, taken))
        for result, counts in batch.counts.items():
            if dealt := sum(map(mul, compress(counts, taken), their_ways)):
                decided.deals[result, action] = dealt
    return decided


def _best(
    batch: Tallies, choices: tuple[Action, ...], gains: Gains, views: tuple[View, ...]
) -> list[Action]:
    """In each situation the choice worth most, and among equals the one that stakes least."""
    actions = batch.spread([choices[0]] * len(batch.classes))
    best = _worth(batch, gains[0], views) if choices[1:] else []
    for choice, row in zip(choices[1:], gains[1:], strict=True):
        worth = _worth(batch, row, views)
        actions = [
            choice if a > b else kept for a, b, kept in zip(worth, best, actions, strict=True)
        ]
        best = list(map(max, worth, best)) if choice != choices[-1] else best
    return actions


def _worth(batch: Tallies, gains: tuple[int, ...], views: tuple[View, ...]) -> list[int]:
    if not any(gains):
        return [0] * (len(batch.classes) * batch.width)
    rows = zip(gains, batch.counts.values(), strict=True)
    terms = (map(mul, counts, repeat(gain)) for gain, counts in rows if gain)
    worth = list(reduce(partial(map, add), terms))
    for view in views:  # cards that look alike must be played alike
        if view.cards.bit_count() > 1:
            columns = [slice(card, None, batch.width) for card in cards_in(view.cards)]
            pooled = list(map(sum, zip(*map(worth.__getitem__, columns), strict=True)))
            for column in columns:
                worth[column] = pooled
    return worth
