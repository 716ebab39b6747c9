"""Suit symmetry: hands that differ only in the names of their suits share one count.

Swap the spades and the hearts throughout, and Qs 6h 4d fares just as Qh 6s 4d did. That leaves
1,755 classes of the 22,100 hands. A swap is allowed only if it changes neither the shoe nor any set
of cards that a condition counts.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from analyzer.counting.lookup import HandSet, Pattern, with_suits
from analyzer.game.cards import (
    CARDS,
    JOKER,
    OF_SUIT,
    Card,
    Cards,
    Hand,
    Shoe,
    card_set,
    hand_of,
)
from analyzer.game.conditions import facts
from analyzer.game.model import Game
from analyzer.game.paytable import Bet
from analyzer.game.settlement import wagers_of

Renaming = tuple[int, ...]  # the suit that each suit becomes
RENAMINGS = tuple(permutations(range(4)))  # the first changes nothing
Symmetry = frozenset[Renaming]  # those that are allowed


class HandClass(NamedTuple):
    """Hands of one block that renamings of the suits turn into each other."""

    hand: Hand  # the member that is counted
    ways: int  # to deal any of its members
    start: int  # where the block begins in the lookup
    renamings: dict[int, Renaming]  # by each member's place in the block: what turns `hand` into it

    @property
    def hands(self) -> HandSet:
        return sum(1 << nth for nth in self.renamings) << self.start

    def members(self) -> Iterator[tuple[int, Renaming]]:
        """With their places in the lookup."""
        return ((self.start + nth, renaming) for nth, renaming in self.renamings.items())


def renamed(cards: Iterable[Card], renaming: Renaming) -> Hand:
    return hand_of([card if card >= JOKER else card & ~3 | renaming[card & 3] for card in cards])


@lru_cache(maxsize=4096)
def class_in_block(pattern: Pattern, nth: int, symmetry: Symmetry) -> dict[int, Renaming]:
    """The `renamings` of the class of a block's nth hand."""
    hands = [with_suits(pattern.ranks, suits) for suits in pattern.suitings]
    renamings: dict[int, Renaming] = {}
    for renaming in sorted(symmetry):
        renamings.setdefault(hands.index(renamed(hands[nth], renaming)), renaming)
    return renamings


def narrowed(symmetry: Symmetry, sets: Iterable[Cards]) -> Symmetry:
    """The renamings that also leave each of these sets of cards as it is."""
    for cards in sets:
        symmetry &= _keeping(cards)
    return symmetry


@lru_cache(maxsize=1024)
def _keeping(cards: Cards) -> Symmetry:
    ranks = [(cards & OF_SUIT[suit]) >> suit for suit in range(4)]  # those that it has in each suit
    return frozenset(how for how in RENAMINGS if [ranks[suit] for suit in how] == ranks)


def symmetry_of_shoe(shoe: Shoe) -> Symmetry:
    alike = (card_set(card for card in CARDS if shoe.copies[card] == n) for n in set(shoe.copies))
    return narrowed(frozenset(RENAMINGS), alike)


def symmetry_of_bets(game: Game, bets: Iterable[Bet]) -> Symmetry:
    """The renamings that change no pay and no choice, whatever is dealt.

    A special line that its table leaves out is paid like the line around it, whatever it names.
    """
    lines = [
        line
        for wager in wagers_of(game, bets)
        for line in wager.ladder.lines
        if line.name in wager.pays or line.name not in wager.section.falls_to
    ]
    counted = (fact.cards for line in (*lines, *game.raises.values()) for fact in facts(line))
    return narrowed(symmetry_of_shoe(game.rules.shoe), counted)
