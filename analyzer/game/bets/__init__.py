"""The registry of bets."""

from analyzer.game.bets.bad_beat import BAD_BEAT
from analyzer.game.bets.own_hand import ANTE_PLAY, ENVY, PAIR_PLUS, PROGRESSIVE
from analyzer.game.bets.prime import PRIME
from analyzer.game.bets.six_card_bonus import SIX_CARD_BONUS

__all__ = ["ANTE_PLAY", "BETS", "ENVY", "PAIR_PLUS", "PROGRESSIVE", "SECTIONS", "SIX_CARD_BONUS"]

BETS = {
    bet.name: bet for bet in (ANTE_PLAY, PAIR_PLUS, SIX_CARD_BONUS, PRIME, BAD_BEAT, PROGRESSIVE)
}
SECTIONS = {bet.section.name: bet.section for bet in BETS.values()} | {ENVY.name: ENVY}
BET_OF_SECTION = {bet.section.name: bet for bet in BETS.values()} | {ENVY.name: PROGRESSIVE}
