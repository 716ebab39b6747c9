"""The table as the dealer sees it: for each dealer hand, what one seat nets, and two together."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from operator import mul
from typing import NamedTuple

from analyzer.counting.classes import Symmetry, narrowed, orbit_of, symmetry_of
from analyzer.counting.distribution import Distribution
from analyzer.counting.enumerator import Enumerator
from analyzer.counting.lookup import HandSet, Lookup, dress, suitings
from analyzer.counting.strategy import Strategy
from analyzer.counting.supply import Stock, count
from analyzer.game.cards import Hand, Shoe
from analyzer.game.conditions import facts, mirrored, reads_dealer
from analyzer.game.model import Game
from analyzer.game.settlement import NO_DECISION, Payouts, ladders_of, wagers_of
from analyzer.progress import watched


class Facing(NamedTuple):
    """The hands that a seat can hold against one class of dealer hands, by what they net."""

    dealer: Hand  # the member that is counted, or no cards if they make no difference
    ways: int  # to deal any member
    hands: dict[Fraction, HandSet]
    stock: Stock


def facings(game: Game, strategy: Strategy | None) -> Iterator[Facing]:
    """The enumerator tallies the dealer's hands for a player's, so here the two change places."""
    ladders = ladders_of(game, game.staked)
    enumerator = Enumerator(game.rules.dealing, tuple(map(mirrored, ladders)), (), seen=False)
    lookup, total = enumerator.lookup, cache(Payouts(game).total)
    classes: dict[Hand, int] = {(): 1}
    if any(reads_dealer(ladder.anything) for ladder in ladders):
        classes = _classes(lookup, game.rules.shoe, _symmetry(game))
    for dealer in watched("Seating", classes):
        cells, stock = (
            enumerator.cells(dealer or lookup.hands[0]),
            enumerator.supply.remainder(dealer),
        )
        for seen in dealer if game.rules.sees and strategy else [0]:
            hands: dict[Fraction, HandSet] = {}
            for action, taking in (
                strategy.actions(seen) if strategy else {NO_DECISION: -1}
            ).items():
                for result, cell in cells.items():
                    if both := cell & taking:
                        net = total(result, action)
                        hands[net] = hands.get(net, 0) | both
            yield Facing(dealer, classes[dealer], hands, stock)


def shared_variance(game: Game, strategy: Strategy | None) -> Fraction:
    """The part of one seat's variance that is due to the dealer's hand, and so is shared by all."""
    means: Counter[Fraction] = Counter()
    for _, ways, hands, stock in facings(game, strategy):
        counts = [count(alike, stock) for alike in hands.values()]
        means[Fraction(sum(map(mul, hands, counts)), sum(counts))] += ways
    return Distribution(means.items()).variance


def _symmetry(game: Game) -> Symmetry:
    """The renamings of suits that change no pay and no choice.

    A special line that its table leaves out is paid like the line around it, whatever it names.
    """
    lines = [
        line
        for wager in wagers_of(game, game.staked)
        for line in wager.ladder.lines
        if line.name in wager.pays or line.name not in wager.section.falls_to
    ]
    named = (fact.cards for line in (*lines, *game.raises.values()) for fact in facts(line))
    return narrowed(symmetry_of(game.rules.shoe), named)


def _classes(lookup: Lookup, shoe: Shoe, symmetry: Symmetry) -> dict[Hand, int]:
    """One hand of each class, and the ways to deal any of its members."""
    classes = {}
    for shape, pattern in zip(lookup.shapes, lookup.patterns, strict=True):
        for nth, suits in enumerate(suitings(pattern)):
            members = orbit_of(pattern, nth, symmetry).renamings
            if nth == min(members) and (ways := shoe.ways(hand := dress(shape, suits))):
                classes[hand] = ways * len(members)
    return classes
