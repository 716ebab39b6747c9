"""Prime: three cards of one colour, or all six."""

from analyzer.game.bets.bet import DEALS, OTHER, Bet, BothHands, best_lines
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, OF_SUIT, SPADES, Cards, Hand, card_set
from analyzer.game.lookup import EVERY_HAND, HandSet, Lookup
from analyzer.game.paytable import Section
from analyzer.game.ranking import Ranking

SIX, THREE = LINES = ("six_same_color", "three_same_color")
COLORS = (OF_SUIT[CLUBS] | OF_SUIT[SPADES], OF_SUIT[DIAMONDS] | OF_SUIT[HEARTS])


def _color(hand: Hand) -> Cards | None:
    """The cards of the hand's colour, if it has only one."""
    held = card_set(hand)
    return next((color for color in COLORS if held & color == held), None)


def line(ranking: Ranking, player: Hand, dealer: Hand) -> str:
    color = _color(player)
    if color is None:
        return OTHER
    return SIX if _color(dealer) == color else THREE


def split(lookup: Lookup, player: Hand) -> dict[str, HandSet]:
    color = _color(player)
    if color is None:
        return {OTHER: EVERY_HAND}
    return best_lines([(SIX, lookup.completing(card_set(player), color, 6)), (THREE, EVERY_HAND)])


PRIME = Bet(
    name="prime",
    title="Prime",
    section=Section("prime", "Prime", LINES, LINES, {SIX: THREE}),
    stake="prime",
    combinations=DEALS,
    rule=(
        "Prime pays when the player's three cards are of one colour, "
        "and on its top line when the dealer's three are of that colour too."
    ),
    both_hands=BothHands(line, split, lambda ranking, shape: "brrb"),
)
