"""The values that a game gives to its keys, and what follows from its rules."""

from collections import namedtuple
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from analyzer.errors import InputError, quote
from analyzer.game.cards import JOKER, RANKS, Card, Cards, Ranks, Shape, Shoe, of_ranks
from analyzer.game.conditions import MIRRORED, QUALIFIER, WILD, Fact, Relation
from analyzer.game.keys import HOUSE_RULES, KEYS, Choice
from analyzer.game.ranking import Ranking, Strength, ranking_of
from analyzer.game.sight import Sight


class Dealing(NamedTuple):
    """All of the rules that the result of a deal, or its chance, can depend on."""

    shoe: Shoe
    ranking: Ranking
    qualifier: Shape

    def strength_of(self, hands: str | Shape) -> Strength:
        """The start of the strength that all the hands of a category or a shape share."""
        hands = self.qualifier if hands == QUALIFIER else hands
        ranking = self.ranking
        return ranking.strength(hands) if isinstance(hands, Shape) else ranking.strength_in(hands)

    def resolved(self, test: Relation) -> Relation:
        """The test in terms of strengths and of real cards, which is how it is read.

        A user's `hand > 'pair'` means the higher hand. Where low wins, that is the weaker one.
        """
        ranking = self.ranking
        if ranking.low_wins and test.fact.name == "hand" and not test.by_winner:
            return test._replace(sign=MIRRORED[test.sign], by_winner=True)
        if test.fact.name == "hand" or not any(fact.cards & WILD for fact in test.facts):
            return test
        return test.with_facts(self._with_wild_cards)

    def _with_wild_cards(self, fact: Fact) -> Fact:
        cards = fact.cards ^ WILD | self.ranking.wild if fact.cards & WILD else fact.cards
        return fact._replace(cards=cards)


def _fields(*sections: str) -> Any:
    """A named tuple with a field for each key of these sections."""
    paths = (path for path in KEYS if path.partition(".")[0] in sections)
    defaults = {path.partition(".")[2]: KEYS[path].default for path in paths}
    return namedtuple("Fields", defaults, defaults=defaults.values())


class Settings(_fields("table", "strategy")):  # type: ignore[misc]
    """The keys of [table] and [strategy]. The annotations serve only the type checker."""

    __slots__ = ()
    max_payout: Fraction | None
    jackpot: Fraction | None
    seed: Fraction | None
    contribution: Fraction | None
    players: int
    threshold: Shape | None


class Rules(_fields("rules")):  # type: ignore[misc]
    """The keys of [rules]. The annotations serve only the type checker."""

    __slots__ = ()
    qualifier: Shape
    order: tuple[str, ...]  # best first; empty for that of the ranking
    low_wins: bool
    decks: int
    jokers: int
    wild: Ranks
    stripped: Ranks
    removed: tuple[Card, ...]  # highest first, and once for each copy
    sees: tuple[Cards, ...]  # the groups of cards that look alike; none if nothing is seen
    sees_cards: int
    sees_rate: Fraction
    misread: Fraction
    fold_loses: Fraction
    fold_forfeits: tuple[str, ...]

    def chosen(self, rule: str) -> Choice:
        return HOUSE_RULES[rule].choices[getattr(self, rule)]

    @property
    def unusual(self) -> list[str]:
        """The keys that are not at their defaults."""
        return [key for key, usual in self._field_defaults.items() if getattr(self, key) != usual]

    @property
    def full_shoe(self) -> Shoe:
        """Before any card is removed."""
        return Shoe.of(self.decks, self.jokers, self.stripped)

    @property
    def shoe(self) -> Shoe:
        return self.dealing.shoe

    @property
    def hand_ranking(self) -> Ranking:
        return self.dealing.ranking

    @property
    @lru_cache(maxsize=64)  # noqa: B019 - rules are small, and never change
    def dealing(self) -> Dealing:
        named, shoe = self.chosen("ranking"), self.full_shoe.without(self.removed)
        if not (order := self.order or named.order):
            raise InputError(f"unknown ranking {quote(self.ranking)}: it has no order of hands.")
        best_trips = RANKS.index(named.best_trips)
        ranking = ranking_of(tuple(order[::-1]), best_trips, self.ace_low, self.stripped)
        wild = (of_ranks(self.wild) | 1 << JOKER) & shoe.deck
        return Dealing(shoe, ranking._replace(wild=wild, low_wins=self.low_wins), self.qualifier)

    @property
    @lru_cache(maxsize=64)  # noqa: B019
    def sight(self) -> Sight:
        return Sight.of(self.shoe, self.sees, self.sees_cards, self.sees_rate, self.misread)
