"""The bets whose paytable looks only at the player's three cards."""

from analyzer.game.bets.bet import DEALS, Bet
from analyzer.game.lookup import HANDS
from analyzer.game.paytable import three_card_section

ANTE_PLAY = Bet(
    name="ante_play",
    title="Ante and Play",
    section=three_card_section("ante_bonus", "Ante Bonus", weakest_usual="straight"),
    stake="ante",
    combinations=DEALS,
    rule="Having seen the hand, the player folds and loses the Ante, or adds an equal Play bet.",
)

PAIR_PLUS = Bet(
    name="pair_plus",
    title="Pair Plus",
    section=three_card_section("pair_plus", "Pair Plus"),
    stake="pair_plus",
    combinations=HANDS,
    rule="Pair Plus pays on the player's own three cards, whatever the dealer holds.",
)

PROGRESSIVE = Bet(
    name="progressive",
    title="Progressive",
    section=three_card_section("progressive", "Progressive"),
    stake="progressive",
    combinations=HANDS,
    rule="The progressive pays on the player's own three cards. The meter is taken as constant.",
    capped=False,
)

# Money paid to a progressive bettor when another player makes the hand.
ENVY = three_card_section("envy", "Envy")
