"""What the player is shown of the dealer's hand before deciding."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from typing import NamedTuple

from analyzer.errors import InputError, quote
from analyzer.exact import as_integers
from analyzer.game.cards import (
    JOKER,
    NAMES,
    OF_RANK,
    RANKS,
    Card,
    Cards,
    Hand,
    Shoe,
    cards_in,
    rank_named,
)

EACH_CARD = tuple(1 << card for card in range(JOKER))  # the groups of one who sees the very card


class View(NamedTuple):
    """One thing that may be shown: for each card that is seen, the group that it is in."""

    groups: tuple[Cards, ...]  # highest first

    @classmethod
    def of(cls, groups: Iterable[Cards]) -> "View":
        return cls(tuple(sorted(groups, reverse=True)))

    @property
    def cards(self) -> Hand:
        """The very cards, if it shows them."""
        cards = tuple(group.bit_length() - 1 for group in self.groups if group.bit_count() == 1)
        return cards if len(cards) == len(self.groups) else ()

    @property
    def name(self) -> str:
        """Such as "Kc", "Kc 7d", "JQK" or "A,JQK"."""
        return (" " if self.cards else ",").join(map(group_name, self.groups)) or "nothing"

    def is_within(self, other: "View") -> bool:
        """Whether the other says the same, or says it less precisely."""
        return len(self.groups) == len(other.groups) and any(
            all(ours & theirs == ours for ours, theirs in zip(self.groups, order, strict=True))
            for order in permutations(other.groups)
        )


NOTHING = View(())


@cache
def group_name(group: Cards) -> str:
    if group.bit_count() == 1:
        return NAMES[group.bit_length() - 1]
    ranks = (name for name, four in zip(RANKS, OF_RANK, strict=True) if four & group)
    return "".join(ranks) + (NAMES[JOKER] if group >> JOKER else "")


class Sight(NamedTuple):
    """Whole-number weights from the dealer's cards to the views that the player may get.

    Any `cards` of the dealer's three may be the ones seen. The weights are for each such choice.
    """

    shoe: Shoe
    groups: tuple[Cards, ...] = ()  # of cards that look alike
    cards: int = 0  # how many are seen
    right: int = 0  # the weight of the true view
    wrong: int = 0  # that of each other view
    unseen: int = 1  # that of seeing nothing

    @classmethod
    def of(
        cls, shoe: Shoe, sees: tuple[Cards, ...], cards: int, rate: Fraction, misread: Fraction
    ) -> "Sight":
        if not (sees and rate):
            return cls(shoe)
        # A joker that no group names is a card like any other, or else is in the last group.
        joker = 1 << JOKER & ~sum(sees)
        sees = (*sees, joker) if sees == EACH_CARD else (*sees[:-1], sees[-1] | joker)
        groups = tuple(group & shoe.deck for group in sees if group & shoe.deck)
        if cards > 1 or len(groups) == 1:  # a misread needs one card, and another group for it
            misread = Fraction(0)
        wrong = rate * misread / max(len(groups) - 1, 1)
        weights, _ = as_integers([rate * (1 - misread), wrong, 1 - rate])
        return cls(shoe, groups, cards, *weights)

    @property
    def is_by_card(self) -> bool:
        return self.groups == tuple(1 << card for card in cards_in(self.shoe.deck))

    @property
    def is_certain(self) -> bool:
        """Whether the dealer's cards alone say what the player was shown."""
        return not (self.cards and (self.wrong or self.unseen))

    @property
    def weight(self) -> int:
        """What the weights of one deal add up to."""
        wrong = self.wrong * (len(self.groups) - 1)
        return comb(3, self.cards) * (self.right + wrong + self.unseen)

    @property
    def views(self) -> dict[View, int]:
        """Every view that can occur, numbered."""
        return _views(self)

    def view_of(self, dealer: Iterable[Card]) -> View:
        """The true view of a hand in the order dealt, whose first cards are the ones seen."""
        return View.of(map(_group_of(self.groups).__getitem__, [*dealer][: self.cards]))

    def shown(self, dealer: Hand) -> Counter[View]:
        """The weight of each view that this hand may give."""
        weights: Counter[View] = Counter()
        for seen in combinations(dealer, self.cards):
            weights.update({View((group,)): self.wrong for group in self.groups if self.wrong})
            weights[self.view_of(seen)] += self.right - self.wrong
            weights[NOTHING] += self.unseen
        return +weights


@cache
def _group_of(groups: tuple[Cards, ...]) -> dict[Card, Cards]:
    return {card: group for group in groups for card in cards_in(group)}


@lru_cache(maxsize=8)
def _views(sight: Sight) -> dict[View, int]:
    copies = {group: sight.shoe.count(group) for group in sight.groups}
    views = [
        View.of(groups)
        for groups in combinations_with_replacement(sight.groups, sight.cards)
        if groups and (sight.wrong or all(groups.count(one) <= copies[one] for one in groups))
    ]
    if sight.unseen:
        views.append(NOTHING)
    return {view: number for number, view in enumerate(views)}


def group_named(text: str) -> Cards:
    """All the cards of some ranks, such as "JQK" or "2 through 10/A". Other text has none."""
    cards, run = 0, r"(10|\w) (?:through|to) (10|\w)|(jo(?:ker)?)|(10|[^\s/])"
    for first, last, joker, single in re.findall(run, text.lower()[:200]):
        low, high = rank_named(first or single), rank_named(last or single)
        if joker:
            cards |= 1 << JOKER
        elif low is None or high is None or low > high:
            return 0
        else:
            cards |= sum(OF_RANK[low : high + 1])
    return cards


def parse_groups(text: str) -> tuple[Cards, ...]:
    """What `rules.sees` says.

    >>> [*map(group_name, parse_groups("JQK,A"))]
    ['JQK', 'A', '23456789T']
    """
    words = text.lower().strip()[:200]
    if words in ("nothing", "none", "card"):
        return EACH_CARD if words == "card" else ()
    listed = [[*map(group_named, re.findall(r"10|jo|\S", part))] for part in words.split(",")]
    if not all(ranks and all(ranks) for ranks in listed):
        raise InputError(
            f'{quote(text)} is not a view. Use "nothing", "card", or groups of ranks with each '
            'rank written out, such as "JQK" or "JQK,A".'
        )
    if len({rank for ranks in listed for rank in ranks}) < sum(map(len, listed)):
        raise InputError(f"{quote(text)} names a rank twice. Put each rank in one group.")
    groups = [*map(sum, listed)]
    return tuple(filter(None, (*groups, sum(OF_RANK) & ~sum(groups))))
