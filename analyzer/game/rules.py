"""House rules, and how they settle the Ante and the Play."""

from typing import NamedTuple

from analyzer.game.cards import QUEEN, Card, Cards, Hand, Shape, shape_of
from analyzer.game.ranking import Ranking, ranking_for

# The rules that are a choice of words. The default comes first.
CHOICES = {
    "ties": ("push", "player", "dealer"),
    "unqualified_ante": ("win", "push", "higher"),
    "unqualified_play": ("push", "win"),
    "ante_bonus_on": ("any", "win"),
    "ace_low": ("lowest", "second", "highest", "none"),
    "ranking": ("poker", "brag"),
}
WIN, TIE, LOSE = 1, 0, -1
VERDICTS = {WIN: "win", TIE: "tie", LOSE: "lose"}


class View(NamedTuple):
    """Dealer cards that look alike to a player who sees one of them."""

    name: str
    cards: Cards


class Showdown(NamedTuple):
    qualifies: bool
    versus: int  # WIN, TIE or LOSE, for the player's hand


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

    @property
    def order(self) -> Ranking:
        return ranking_for(self.ranking, self.ace_low)

    def reaches(self, hand: Hand, floor: Shape) -> bool:
        return self.order.strength(shape_of(hand)) >= self.order.strength(floor)

    def view_of(self, card: Card) -> View | None:
        """What the player knows, if this is the dealer's first card."""
        return next((view for view in self.sees if view.cards >> card & 1), None)

    def ante_and_play(self, showdown: Showdown) -> tuple[int, int]:
        """What a played hand nets on the Ante and on the Play, in Antes."""
        if showdown.qualifies:
            net = showdown.versus or {"push": 0, "player": 1, "dealer": -1}[self.ties]
            return net, net
        ante = {"win": 1, "push": 0, "higher": int(showdown.versus == WIN)}[self.unqualified_ante]
        return ante, int(self.unqualified_play == "win")

    def earns_bonus(self, showdown: Showdown) -> bool:
        """Whether a played hand collects the Ante Bonus of its line."""
        return self.ante_bonus_on == "any" or self.ante_and_play(showdown)[0] > 0
