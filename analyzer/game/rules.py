"""House rules and table settings."""

import os
import tomllib
from collections import namedtuple
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

from analyzer.exact import Exact
from analyzer.game.cards import QUEEN, Card, Hand, Shape, Shoe, View, shape_of
from analyzer.game.conditions import QUALIFIER
from analyzer.game.ranking import Ranking, Strength, ranking_for

with open(os.path.join(os.path.dirname(__file__), "builtin.toml"), "rb") as _file:
    BUILTIN: dict[str, Any] = tomllib.load(_file, parse_float=Fraction)


class Choice(NamedTuple):
    """One value of a house rule. `builtin.toml` explains the fields."""

    option: str
    clause: str
    pays: Mapping[str, Mapping[str, Exact]] = {}  # by wager, and by line of the showdown
    only_with: Mapping[str, str] = {}  # a wager that is paid only if another wins


class HouseRule(NamedTuple):
    title: str
    choices: dict[str, Choice]  # the default first
    when: str

    @property
    def wagers(self) -> set[str]:
        """Those whose pays it sets."""
        return {wager for choice in self.choices.values() for wager in choice.pays}


def _house_rule(title: str, choices: dict[str, Any], when: str = "") -> HouseRule:
    return HouseRule(title, {name: Choice(**keys) for name, keys in choices.items()}, when)


HOUSE_RULES = {name: _house_rule(**keys) for name, keys in BUILTIN["rules"].items()}


class Dealing(NamedTuple):
    """All of the rules that a count of deals can depend on."""

    shoe: Shoe
    ranking: Ranking
    qualifier: Shape

    def strength_of(self, hands: str | Shape) -> Strength:
        """The start of the strength that all the hands of a category or a shape share."""
        if isinstance(hands, Shape):
            return self.ranking.strength(hands)
        if hands == QUALIFIER:
            return self.ranking.strength(self.qualifier)
        return (self.ranking.categories.index(hands),)


_USUAL = {
    "qualifier": Shape((QUEEN,)),
    **{name: next(iter(rule.choices)) for name, rule in HOUSE_RULES.items()},
    "sees": (),
    "fold_forfeits": (),
    "decks": 1,
    "removed": (),
}
_Keys = cast(Any, namedtuple("_Keys", _USUAL, defaults=_USUAL.values()))


class Rules(_Keys):  # type: ignore[misc, valid-type]
    """The keys of [rules]. Each of HOUSE_RULES is a field, so that a new one needs no code."""

    __slots__ = ()
    qualifier: Shape
    ties: str
    unqualified_ante: str
    unqualified_play: str
    ante_bonus_on: str
    ace_low: str
    ranking: str
    sees: tuple[View, ...]  # empty when the player sees nothing
    fold_forfeits: tuple[str, ...]
    decks: int
    removed: tuple[Card, ...]  # highest first, and once for each copy

    def chosen(self, rule: str) -> Choice:
        return HOUSE_RULES[rule].choices[getattr(self, rule)]

    @property
    def unusual(self) -> list[str]:
        """The keys that are not at their defaults."""
        return [key for key, usual in _USUAL.items() if getattr(self, key) != usual]

    @property
    def order(self) -> Ranking:
        return ranking_for(self.ranking, self.ace_low)

    @property
    def shoe(self) -> Shoe:
        return _shoe(self.decks, self.removed)

    @property
    def dealing(self) -> Dealing:
        return Dealing(self.shoe, self.order, self.qualifier)

    def reaches(self, hand: Hand, floor: Shape) -> bool:
        return self.order.strength(shape_of(hand)) >= self.order.strength(floor)

    def view_of(self, card: Card) -> View | None:
        """What the player knows, if this is the dealer's first card."""
        return next((view for view in self.sees if view.cards >> card & 1), None)


@lru_cache(maxsize=64)
def _shoe(decks: int, removed: tuple[Card, ...]) -> Shoe:
    return Shoe.of(decks).without(removed)
