"""Money, pays and stakes in words."""

from fractions import Fraction

from analyzer.exact import Exact, plain, rounded
from analyzer.game.bets import ANTE_PLAY, Bet
from analyzer.game.model import Game
from analyzer.game.paytable import LOSE, Pay, Paytable
from analyzer.game.wagers import FOLD, Action
from analyzer.words.hands import EVENTS, line_words


def money(amount: Exact) -> str:
    text = plain(amount, grouped=True)
    return text + ("0" if text[-2:-1] == "." else "")  # 2.50, not 2.5


def about(amount: Fraction) -> str:
    """Money that was counted, and not given, may run past the cents."""
    is_in_cents = (100 * amount).denominator == 1
    return money(amount) if is_in_cents else f"about {rounded(amount, 2, grouped=True)}"


def pay_words(line: str, pay: Pay) -> str:
    """
    >>> pay_words("flush", Pay(4)), pay_words("tie", Pay(0))
    ('flush 4 to 1', 'a tie pushes')
    """
    name = line_words(line)
    if pay == LOSE:
        return f"{name} loses"
    if line in EVENTS and not pay.amount:
        return f"{name} pushes"
    return f"{name} at {pay}" if name[-1].isdigit() else f"{name} {pay}"  # not "21 4 to 1"


def pays_words(pays: Paytable) -> str:
    return ", ".join(pay_words(line, pay) for line, pay in pays.items()) or "none"


def action_words(game: Game, action: Action) -> str:
    return "fold" if action == FOLD else f"raise {action}" if game.raises else "play"


def stake_title(bet: Bet) -> str:
    return "Ante" if bet == ANTE_PLAY else bet.title


def stakes_words(game: Game) -> str:
    return ", ".join(f"{stake_title(bet)} {money(game.stakes[bet.stake])}" for bet in game.staked)


def unit_words(bets: list[Bet]) -> str:
    """What a figure of these bets is measured in."""
    return "Ante" if bets == [ANTE_PLAY] else "unit staked"
