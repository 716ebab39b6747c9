"""Hands that are equal up to suits, and so may share one tally."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from analyzer.game.bets.bet import ALIKE, APART, Bet
from analyzer.game.cards import OF_SUIT, Cards, Hand, Shape
from analyzer.game.lookup import Kind, Lookup, Suits, dress, kind_of, suitings
from analyzer.game.ranking import MINI_ROYAL

Renaming = tuple[int, ...]  # the suit that each suit becomes
Orbit = dict[int, Renaming]  # each member's place among its shape's hands, and how to reach it


class HandClass(NamedTuple):
    hand: Hand  # the member that is counted
    start: int  # where the hands of its shape begin in the lookup
    orbit: Orbit

    def members(self) -> Iterator[tuple[int, Renaming]]:
        """Each member's place in the lookup, and the renaming that turns `hand` into it."""
        return ((self.start + place, renaming) for place, renaming in self.orbit.items())


def classes_of(lookup: Lookup, shape: Shape, start: int, bets: tuple[Bet, ...]) -> list[HandClass]:
    """The classes of one shape, keeping apart the suits that any of the bets tells apart."""
    marks = [bet.both_hands.suit_marks(lookup.ranking, shape) for bet in bets if bet.both_hands]
    orbits = _orbits(kind_of(shape), APART if shape == MINI_ROYAL else ALIKE, *marks)
    return [HandClass(dress(shape, suits), start, orbit) for suits, orbit in orbits]


def renamed(cards: Cards, renaming: Renaming) -> Cards:
    return sum((cards & OF_SUIT[old]) >> old << new for old, new in enumerate(renaming))


@cache
def _orbits(kind: Kind, *markings: str) -> list[tuple[Suits, Orbit]]:
    renamings = [
        renaming
        for renaming in permutations(range(4))
        if all(_keeps(renaming, marks) for marks in markings)
    ]
    # A hand is a set of cards, so the order of suits within one rank is no difference.
    ranks = (0, not kind[0], (not kind[0]) + (not kind[1]))
    unseen = {
        frozenset(zip(ranks, suits, strict=True)): i for i, suits in enumerate(suitings(kind))
    }
    orbits = []
    while unseen:
        suits = suitings(kind)[min(unseen.values())]
        orbit = {}
        for renaming in renamings:
            image = frozenset(zip(ranks, (renaming[suit] for suit in suits), strict=True))
            if image in unseen:
                orbit[unseen.pop(image)] = renaming
        orbits.append((suits, orbit))
    return orbits


def _keeps(renaming: Renaming, marks: str) -> bool:
    """Whether suits with one mark still share a mark after the renaming."""
    if marks == APART:  # here the suits themselves matter, and not only which are alike
        return renaming == (0, 1, 2, 3)
    return len({(marks[old], marks[new]) for old, new in enumerate(renaming)}) == len(set(marks))
