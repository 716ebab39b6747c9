"""Decisions are made for classes of hands. Here they become the sets of hands that raise."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress

from analyzer.counting.classes import HandClass, renamed
from analyzer.counting.decisions import Decided
from analyzer.counting.lookup import HandSet
from analyzer.game.cards import ALL_CARDS, DECK, OF_SUIT, Cards, Shoe, card_set

_BITS = [1 << card for card in DECK]


def raisers(decisions: list[Decided], size: int, shoe: Shoe) -> dict[Cards, HandSet]:
    """The hands that make a raise, by the dealer cards on seeing which they make it."""
    found: dict[Cards, HandSet] = defaultdict(int)
    missing = shoe.missing
    for decided in (decided for decided in decisions if size in decided.actions):
        for hands, seen in _raising_classes(decided, size):
            if (ranks := _as_whole_ranks(seen, hands, shoe, missing)) is not None:
                found[ranks] |= hands.hands
            else:  # suits matter, so each member raises on its own renaming of those cards
                for place, renaming in hands.members():
                    found[renamed(seen, renaming)] |= 1 << place
    return found


def _raising_classes(decided: Decided, size: int) -> Iterator[tuple[HandClass, Cards]]:
    taken, width = decided.taking(size), decided.tallies.width
    for nth, hands in enumerate(decided.tallies.classes):
        if seen := _cards_of(taken[nth * width : (nth + 1) * width]):
            yield hands, seen


@cache
def _cards_of(taken: bytes) -> Cards:
    """Where no card is seen there is one situation, which stands for every card."""
    return sum(compress(_BITS, taken)) if len(taken) > 1 else ALL_CARDS * taken[0]


def _as_whole_ranks(seen: Cards, hands: HandClass, shoe: Shoe, missing: Cards) -> Cards | None:
    """All the cards of their ranks, if those differ from them only in cards that cannot be seen."""
    if seen == ALL_CARDS:
        return seen
    used_up = (card for card in hands.hand if hands.hand.count(card) == shoe.copies[card])
    left = ~(missing | card_set(used_up))
    seen &= left
    ranks = ((seen | seen >> 1 | seen >> 2 | seen >> 3) & OF_SUIT[0]) * 0b1111
    return ranks if ranks & left == seen else None
