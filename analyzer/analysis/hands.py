"""The player's hands one by one: what each meets, what it is worth, and what to do with it."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import comb
from typing import Any, NamedTuple

from analyzer.counting.decisions import EVERY_HAND, Deals, Decider
from analyzer.counting.enumerator import Tallies, enumerator_for
from analyzer.counting.symmetry import RENAMINGS, HandClass, Renaming, renamed
from analyzer.errors import InputError, argument, quote
from analyzer.exact import Exact
from analyzer.game.cards import (
    JOKER,
    RANKS,
    Cards,
    Hand,
    Shape,
    Shoe,
    parse_cards,
    spell,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.referee import Result
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, Action, Payouts, Showdown, wagers_of
from analyzer.game.sight import NOTHING, Sight, View, group_named

DEALER_RESULTS = ("unqualified", "win", "tie", "lose")


class Alike(NamedTuple):
    """Hands that differ only in their suits, and meet the same deals."""

    hand: Hand  # one of them
    ways: int  # to deal any of them
    raises: tuple[int, ...]  # the sizes that they may make
    deals: Deals  # of one hand, under the game's strategy
    played: Deals  # the same, if it never folds by choice


class HandOdds(NamedTuple):
    """The odds of some of the player's hands, taken together."""

    hand: Hand  # one of them
    combinations: int
    dealer: dict[str, int]  # their deals, by DEALER_RESULTS, whether they are played or not
    play: Fraction | None  # the mean worth of playing, over those of them that may raise
    value: Fraction  # their mean worth under the game's strategy
    actions: tuple[Action, ...]  # all that the strategy does with them

    @property
    def deals(self) -> int:
        return sum(self.dealer.values())

    @property
    def decision(self) -> str:
        return "fold" if self.actions == (FOLD,) else "mixed" if FOLD in self.actions else "play"


class HandCounter:
    """Counts hands for a game with stakes, in a view of the dealer's hand or in all of them.

    Worth is in `unit`s of money.
    """

    def __init__(self, game: Game, view: View | None, unit: Fraction = Fraction(1)) -> None:
        self._game, self._view, self._unit = game, view, unit
        self._enumerator, payouts = enumerator_for(game, game.staked), Payouts(game)
        self._sight = self._enumerator.sight
        # `total` is always a fraction. These sums are mostly ints, which add much faster.
        self._net = cache(lambda result, action: sum(payouts.nets(result, action).values()))

    @classmethod
    def of_the_ante(cls, game: Game, view: View | None) -> "HandCounter":
        return cls(game.alone(ANTE_PLAY), view, game.stake_or_unit(ANTE_PLAY))

    def every_hand(self) -> list[Alike]:
        return list(self._counted(self._enumerator.tallies()))

    def of_shapes(self, shapes: Iterable[Shape]) -> list[Alike]:
        return list(self._counted(self._enumerator.tallies_of_shapes(set(shapes))))

    def of_hand(self, hand: Hand) -> list[Alike]:
        return list(self._counted(self._enumerator.tallies_of_hand(hand)))

    def odds(self, hands: Sequence[Alike]) -> HandOdds:
        dealer, actions = dict.fromkeys(DEALER_RESULTS, 0), set()
        for alike in hands:
            for (result, action), n in alike.deals.items():
                dealer[_dealer_result(result)] += alike.ways * n
                actions.add(action)
        dealer = {result: n // self._weight_of_a_deal for result, n in dealer.items()}
        playable = [(alike.ways, alike.played) for alike in hands if alike.raises]
        return HandOdds(
            hand=hands[0].hand,
            combinations=sum(alike.ways for alike in hands),
            dealer=dealer,
            play=self._mean(playable) if playable else None,
            value=self._mean([(alike.ways, alike.deals) for alike in hands]),
            actions=tuple(sorted(actions)),
        )

    def grouped(self, hands: Iterable[Alike], key: Callable[[Alike], Hashable]) -> list[HandOdds]:
        groups: dict[Hashable, list[Alike]] = {}
        for alike in hands:
            groups.setdefault(key(alike), []).append(alike)
        return [*map(self.odds, groups.values())]

    def by_suits(self, hands: Iterable[Alike]) -> list[HandOdds]:
        """Hands with the same ranks and the same pattern of suits, as far as they fare the same."""

        def key(alike: Alike) -> Hashable:
            ends = Counter[object]()
            for (result, action), n in alike.deals.items():
                ends[_dealer_result(result), action, self._net(result, action)] += n
            ranks = tuple(card >> 2 for card in alike.hand)
            played = self._money(alike.played) if alike.raises else None
            return ranks, suit_pattern(alike.hand), frozenset(ends.items()), played

        return self.grouped(hands, key)

    def worth_of(self, action: Action, hands: Sequence[Alike]) -> Fraction:
        """The mean worth of one action, over those of the hands that may take it."""
        taken = []
        for alike in (alike for alike in hands if action in (FOLD, *alike.raises)):
            taken += [(alike.ways, {(result, action): n}) for (result, _), n in alike.deals.items()]
        return self._mean(taken)

    def _money(self, deals: Mapping[tuple[Result, Action], int]) -> Exact:
        money: Exact = sum([n * self._net(*deal) for deal, n in deals.items()])
        return money

    def _mean(
        self, weighted: Sequence[tuple[int, Mapping[tuple[Result, Action], int]]]
    ) -> Fraction:
        money = sum([ways * self._money(deals) for ways, deals in weighted])
        count = sum([ways * sum(deals.values()) for ways, deals in weighted])
        return Fraction(money * self._unit.denominator, count * self._unit.numerator)

    @property
    def _weight_of_a_deal(self) -> int:
        """Under a misread the deals of one view have different weights, so these stay weights."""
        sight = self._sight
        if self._view is None:
            return sight.weight
        if self._view == NOTHING:
            return sight.unseen * comb(3, sight.cards)
        return 1 if sight.wrong else sight.right

    def _counted(self, batches: Iterable[Tallies]) -> Iterator[Alike]:
        as_it_is, never_folding = Decider(self._game), Decider(self._game, [EVERY_HAND])
        for batch in batches:
            plays = as_it_is(batch), never_folding(batch)
            for nth, hands in enumerate(batch.classes):
                for hand, ways, views in self._seeing_alike(hands):
                    deals, played = (_deals(batch, nth, one.actions[nth], views) for one in plays)
                    if deals:
                        yield Alike(hand, ways, batch.actions[1:], deals, played)

    def _seeing_alike(self, hands: HandClass) -> Iterator[tuple[Hand, int, list[int] | slice]]:
        """A class in the parts that the view leaves alike: a hand, the ways, and their views."""
        if self._view is None:
            yield hands.hand, hands.ways, slice(None)
            return
        parts: dict[frozenset[int], list[Renaming]] = {}
        for renaming in hands.renamings.values():
            parts.setdefault(self._renamed_views[renaming], []).append(renaming)
        each = hands.ways // len(hands.renamings)
        for views, renamings in parts.items():
            yield renamed(hands.hand, renamings[0]), each * len(renamings), [*views]

    @cached_property
    def _renamed_views(self) -> dict[Renaming, frozenset[int]]:
        """Only one hand of a class was counted. Another sees as that one sees renamed cards."""
        from analyzer.counting.seen import renamed_views  # numpy is slow to import

        assert self._view is not None
        numbers = [n for view, n in self._sight.views.items() if view.is_within(self._view)]
        rows = renamed_views(self._sight)[:, numbers].tolist()
        return dict(zip(RENAMINGS, map(frozenset, rows), strict=True))


def _deals(batch: Tallies, nth: int, taken: Any, views: list[int] | slice) -> Deals:
    """Those of the counted hand of a class, in some views."""
    by_action = {taken: batch.rows[nth]} if not batch.sight.cards else {}
    for action in batch.actions if batch.sight.cards else ():
        by_action[action] = batch.rows[nth][:, views][:, taken[views] == action].sum(1).tolist()
    deals = Deals()
    for action, counts in by_action.items():
        deals.update({(r, action): n for r, n in zip(batch.results, counts, strict=True) if n})
    return deals


@cache
def _dealer_result(result: Result) -> str:
    qualifies, verdict = Showdown.of(result)
    return verdict if qualifies else "unqualified"


def suit_pattern(hand: Hand) -> str:
    """
    >>> suit_pattern((43, 19, 9))
    'Q and 6 suited'
    """
    cards = [card for card in hand if card != JOKER]
    suits = [card & 3 for card in cards]
    shared = [RANKS[card >> 2] for card in cards if suits.count(card & 3) > 1]
    if len(shared) == 2:
        return f"{' and '.join(shared)} suited"
    return ("no suit", "one suit", "two suits", "three suits")[len(set(suits))]


def view_named(rules: Rules, seen: str | None, hand: Sequence[int] = ()) -> View | None:
    """What the player sees: for each card, such as Kc, the card or any rank of its group.

    Where the whole card is seen, ranks alone stand for any card of theirs.
    """
    if seen is None:
        return None
    if not (sight := rules.sight).cards:
        setting = argument("settings", {"rules.sees": "card"})
        raise InputError(f"in this game no dealer card is seen. Add {setting}.")
    if seen.strip().lower() == NOTHING.name and sight.unseen:
        return NOTHING
    parts = [seen] if sight.cards == 1 else re.split(r"\s*,\s*|\s+and\s+", seen.strip())
    parts = seen.split() if len(parts) != sight.cards else parts
    if len(parts) != sight.cards:
        raise InputError(f"{quote(seen)} is not {sight.cards} cards. Write {seen_example(sight)}.")
    # A card that is misread may be taken for any card of the deck, even one that is dealt.
    shoe, cards = rules.shoe if not sight.wrong else rules.full_shoe, [] if sight.wrong else [*hand]
    view = View.of([_group_named(sight, part, shoe, cards) for part in parts])
    left = rules.shoe.without(hand)
    is_used_up = any(left.count(group) < view.groups.count(group) for group in view.groups)
    if (is_used_up and not sight.wrong) or not any(one.is_within(view) for one in sight.views):
        dealt = f"with {spell(hand)} dealt, " if hand else ""
        raise InputError(f"{dealt}no card of that group is left. Name another.")
    return view


def _group_named(sight: Sight, text: str, shoe: Shoe, dealt: list[int]) -> Cards:
    """If the text is a card, that is added to those `dealt`."""
    named = group_named(text)
    if ranks := named & shoe.deck:
        groups = (group for group in sight.groups if ranks & group == ranks)
        if group := ranks if sight.is_by_card else next(groups, 0):
            return group
    elif named:
        raise InputError(f"the deck has no {text.strip()}. Name a card that it has.")
    try:
        dealt += parse_cards(text, 1)
    except InputError:
        raise InputError(f"{quote(text)} is not one card. Write one such as Kc.") from None
    shoe.check(dealt)
    return sight.view_of(dealt[-1:]).groups[0]


def seen_example(sight: Sight) -> str:
    return " ".join(["Kc", "7d", "2h"][: sight.cards])


def value_of_folding(game: Game) -> Fraction:
    """In Antes."""
    return Fraction(sum(w.net(None, FOLD, 1, None) for w in wagers_of(game, [ANTE_PLAY])))
