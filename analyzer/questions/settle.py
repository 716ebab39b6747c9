"""One round, settled."""

from fractions import Fraction
from typing import NamedTuple

from analyzer.errors import InputError, at
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import Hand, hand_of
from analyzer.game.model import Game
from analyzer.game.settlement import Result, nets, referee
from analyzer.reading.cards import check_distinct, parse_cards


class Settlement(NamedTuple):
    game: Game  # with the stakes that were used
    player: Hand
    dealer: Hand  # in the order dealt: where a card is seen, it is the first
    played: bool
    result: Result
    net: dict[str, Fraction]  # of each bet before any cap, and under "cap" what that takes off

    @property
    def total(self) -> Fraction:
        return sum(self.net.values(), Fraction(0))


def settle(game: Game, player: str, dealer: str, *, fold: bool = False) -> Settlement:
    """Settle two hands such as "Ks Qs Jh". With no stakes in the game, each bet has one unit."""
    game = game.checked().with_unit_stakes()
    with at("--player"):
        ours = parse_cards(player)
    with at("--dealer"):
        theirs = parse_cards(dealer)
        check_distinct(ours + theirs)
    if fold and ANTE_PLAY not in game.staked:
        raise InputError("--fold: there is no Ante to fold. Leave it out, or stake the Ante.")
    return settle_deal(game, tuple(ours), tuple(theirs), played=not fold)


def settle_deal(game: Game, player: Hand, dealer: Hand, *, played: bool) -> Settlement:
    judge = referee(game.rules.order, game.rules.qualifier, game.staked)
    result = judge(hand_of(player), hand_of(dealer))
    net = {part: Fraction(money) for part, money in nets(game, result, played).items()}
    return Settlement(game, player, dealer, played, result, net)
