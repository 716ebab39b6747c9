"""One round, settled."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.arguments import argument, at_argument
from analyzer.english import listing
from analyzer.errors import InputError
from analyzer.exact import plain
from analyzer.game.alike import referee
from analyzer.game.bets import ANTE_PLAY, builtin_ladder
from analyzer.game.cards import Hand, hand_of, spell
from analyzer.game.model import Game
from analyzer.game.notation import parse_cards
from analyzer.game.referee import Result
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import FOLD, SHOWDOWN, STAY, Action, Showdown, ladders_of
from analyzer.reading.definitions import raise_key
from analyzer.reading.load import load
from analyzer.reading.source import Source


class _Settlement(NamedTuple):
    game: Game  # with the stakes that were used
    player: Hand
    dealer: Hand  # in the order dealt: where a card is seen, it is the first
    action: Action
    result: Result
    net: dict[str, Fraction]  # of each wager before any cap, and under "cap" what that takes off


class Settlement(Answer, _Settlement):
    def _gist(self) -> str:
        return f"of {spell(self.player)} against {spell(self.dealer)}: net {plain(self.total)}"

    @property
    def played(self) -> bool:
        return self.action != FOLD

    @property
    def showdown(self) -> Showdown:
        return Showdown.of(self.result)

    @property
    def total(self) -> Fraction:
        return sum(self.net.values(), Fraction(0))


def settle(
    game: Source, player: str, dealer: str, *, fold: bool = False, raise_: int | str | None = None
) -> Settlement:
    """Settle two hands such as "Ks Qs Jh". With no stakes in the game, each bet has one unit.

    `raise_` is the size of the Play in Antes: by default, the least that the hand may make.
    """
    game = load(game).with_unit_stakes()
    with at_argument("player"):
        game.rules.shoe.check(ours := parse_cards(player))
    with at_argument("dealer"):
        game.rules.shoe.check(ours + (theirs := parse_cards(dealer)))
    with at_argument("fold" if fold else "raise_"):
        action = _action(game, hand_of(ours), fold, raise_)
    return settling(game)(tuple(ours), tuple(theirs), action)


def _action(game: Game, hand: Hand, fold: bool, size: int | str | None) -> Action:
    if ANTE_PLAY not in game.staked:
        if fold or size is not None:
            verb = "fold" if fold else "raise"
            raise InputError(f"there is no Ante to {verb}. Leave it out, or stake the Ante.")
        return STAY
    if fold:
        if size is not None:
            raise InputError("a hand cannot both fold and raise. Leave one out.")
        return FOLD
    if not (allowed := game.raises_for(hand)):
        raise InputError(
            f"{spell(hand)} may make no raise in this game. "
            f"Settle it with {argument('fold', True)}."
        )
    if size is not None and raise_key(str(size)) not in allowed:
        sizes = listing([str(size) for size in allowed])
        raise InputError(f"{spell(hand)} may not raise {size}. It may raise {sizes}.")
    return allowed[0] if size is None else raise_key(str(size))


def settling(game: Game) -> Callable[[Hand, Hand, Action], Settlement]:
    ladders = dict.fromkeys((builtin_ladder(SHOWDOWN), *ladders_of(game, game.staked)))
    judge, cashier = referee(game.rules.dealing, tuple(ladders)), Cashier(game)

    def settle_deal(player: Hand, dealer: Hand, action: Action) -> Settlement:
        result = judge(hand_of(player), hand_of(dealer))
        net = {name: Fraction(money) for name, money in cashier.nets(result, action).items()}
        return Settlement(game, player, dealer, action, result, net)

    return settle_deal
