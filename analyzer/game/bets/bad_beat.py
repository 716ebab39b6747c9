"""Bad Beat: the hand that lost, whoever held it."""

from analyzer.game.bets.bet import ALIKE, APART, DEALS, OTHER, Bet, BothHands, best_lines
from analyzer.game.cards import Hand, Shape, shape_of
from analyzer.game.lookup import EVERY_HAND, HandSet, Lookup
from analyzer.game.paytable import three_card_section
from analyzer.game.ranking import MINI_ROYAL, Ranking


def line(ranking: Ranking, player: Hand, dealer: Hand) -> str:
    ours, theirs = ranking.strength(shape_of(player)), ranking.strength(shape_of(dealer))
    if ours == theirs:
        return OTHER
    return ranking.line(player if ours < theirs else dealer)


def split(lookup: Lookup, player: Hand) -> dict[str, HandSet]:
    strength = lookup.ranking.strength(shape_of(player))
    weaker, stronger = lookup.below(strength), EVERY_HAND ^ lookup.up_to(strength)
    beaten = {made: hands & weaker for made, hands in lookup.by_line.items()}
    beaten[lookup.ranking.line(player)] |= stronger
    return best_lines(beaten.items())


def suit_marks(ranking: Ranking, shape: Shape) -> str:
    """Spades matter to a hand that beats a mini royal, which some rankings allow."""
    return APART if ranking.strength(shape) > ranking.strength(MINI_ROYAL) else ALIKE


BAD_BEAT = Bet(
    name="bad_beat",
    title="Bad Beat",
    section=three_card_section("bad_beat", "Bad Beat"),
    stake="bad_beat",
    combinations=DEALS,
    rule="Bad Beat pays on the beaten hand, the player's or the dealer's. A tie loses.",
    both_hands=BothHands(line, split, suit_marks),
)
