"""House rules."""

from functools import lru_cache
from typing import NamedTuple

from analyzer.game.builtin import BUILTIN
from analyzer.game.cards import QUEEN, Card, Hand, Shape, View, shape_of
from analyzer.game.conditions import QUALIFIER
from analyzer.game.ranking import Ranking, Strength, ranking_for
from analyzer.game.shoe import Shoe

# The rules that are a choice of words. The default comes first.
CHOICES = {rule: tuple(choices) for rule, choices in BUILTIN["rules"].items()} | {
    "ace_low": ("lowest", "second", "highest", "none"),
    "ranking": ("poker", "brag", "teen_patti"),
}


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


class Rules(NamedTuple):
    qualifier: Shape = Shape((QUEEN,))
    ties: str = "push"
    unqualified_ante: str = "win"
    unqualified_play: str = "push"
    ante_bonus_on: str = "any"
    ace_low: str = "lowest"
    ranking: str = "poker"
    sees: tuple[View, ...] = ()  # empty when the player sees nothing
    fold_forfeits: tuple[str, ...] = ()
    decks: int = 1
    removed: tuple[Card, ...] = ()  # highest first, and once for each copy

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
