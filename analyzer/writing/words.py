"""A game, its strategy and its rounds in words."""

from collections.abc import Iterator

from analyzer.counting.strategy import Chart, Strategy
from analyzer.errors import listing
from analyzer.exact import Exact, plain
from analyzer.game.bets import ANTE_PLAY, BETS, PROGRESSIVE
from analyzer.game.bets.bet import Bet
from analyzer.game.cards import DECK, RANKS, Hand, Shape, hand_of, shape_of
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, label
from analyzer.game.rules import Rules
from analyzer.writing.document import capitalized, counted

_RANK_NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "ten", "jack", "queen", "king", "ace"]
_TIES = {
    "push": "a tie pushes",
    "player": "the player wins a tie",
    "dealer": "the dealer wins a tie",
}
_UNQUALIFIED_ANTE = {
    "win": "the Ante wins 1 to 1",
    "push": "the Ante pushes",
    "higher": "the Ante wins 1 to 1 with the higher hand (otherwise it pushes)",
}
_UNQUALIFIED_PLAY = {"push": "the Play pushes", "win": "the Play wins 1 to 1"}
_ACE_LOW = {
    "lowest": "the lowest straight",
    "second": "the second highest straight",
    "highest": "the highest straight",
    "none": "no straight",
}
_WORDED = (
    *("qualifier", "ties", "unqualified_ante", "unqualified_play", "ante_bonus_on"),
    *("ace_low", "ranking", "sees", "fold_forfeits"),
)


def money(amount: Exact) -> str:
    text = plain(amount, grouped=True)
    return text + "0" * (text[-2:-1] == ".")  # 2.50, not 2.5


def floor_words(floor: Shape) -> str:
    if len(floor.ranks) == 1:
        return f"{_RANK_NAMES[floor.ranks[0]]} high or better"
    return f"{floor} or better" if floor.ranks else "any hand"


def hand_words(rules: Rules, hand: Hand) -> str:
    """
    >>> hand_words(Rules(), (43, 18, 9))
    'high card, Q-6-4'
    """
    hand = hand_of(hand)
    ranks = shape_of(hand).ranks
    names = "-".join(RANKS[rank] for rank in sorted(ranks, key=ranks.count, reverse=True))
    return f"{label(rules.order.line(hand)).lower()}, {names}"


def pays_words(pays: Paytable) -> str:
    return ", ".join(f"{label(line).lower()} {pay}" for line, pay in pays.items()) or "none"


def stake_title(bet: Bet) -> str:
    return "Ante" if bet is ANTE_PLAY else bet.title


def stakes_words(game: Game) -> str:
    return ", ".join(f"{stake_title(bet)} {money(game.stakes[bet.stake])}" for bet in game.staked)


def ranking_words(rules: Rules) -> str:
    categories = ", ".join(label(category).lower() for category in rules.order.categories[::-1])
    threes = ", with 3-3-3 the best" if rules.ranking == "brag" else ""
    return f"hands rank {categories}{threes}; A-2-3 is {_ACE_LOW[rules.ace_low]}"


def ante_clauses(rules: Rules) -> Iterator[str]:
    if rules.qualifier.ranks:
        unqualified = (
            _UNQUALIFIED_ANTE[rules.unqualified_ante],
            _UNQUALIFIED_PLAY[rules.unqualified_play],
        )
        yield f"the dealer qualifies with {floor_words(rules.qualifier)}"
        yield f"against a dealer who does not, {' and '.join(unqualified)}"
        yield f"otherwise the higher hand wins both at 1 to 1, and {_TIES[rules.ties]}"
    else:
        yield "the dealer always qualifies"
        yield f"the higher hand wins the Ante and the Play at 1 to 1, and {_TIES[rules.ties]}"
    if len(rules.sees) == len(DECK):
        yield "the player sees one of the dealer's cards"
    elif rules.sees:
        groups = listing([view.name for view in rules.sees])
        yield f"the player sees only whether one dealer card is among {groups}"


def _other_clauses(rules: Rules) -> Iterator[str]:
    """A rule that has no sentence of its own is still never left unsaid."""
    for key in Rules._fields:
        if key not in _WORDED and getattr(rules, key) != getattr(Rules(), key):
            yield f"rules.{key} is {getattr(rules, key)}"


def bonus_words(rules: Rules) -> str:
    return (
        "on any played hand, win or lose"
        if rules.ante_bonus_on == "any"
        else "only when the Ante wins"
    )


def table_clauses(game: Game) -> Iterator[str]:
    yield from _other_clauses(game.rules)
    if forfeits := [BETS[name].title for name in game.rules.fold_forfeits]:
        yield f"a fold forfeits {listing(forfeits, 'and')}"
    if game.max_payout is not None:
        aside = ", the progressive aside" if PROGRESSIVE in game.bets else ""
        yield f"one player's winnings in a round are capped at {money(game.max_payout)}{aside}"
    if game.jackpot is not None and PROGRESSIVE in game.bets:
        players = counted(game.players, "player")
        yield f"the meter is {money(game.jackpot)}, with {players} at the table"
    elif game.jackpot is not None:
        yield f"the meter is {money(game.jackpot)}"


def rules_words(game: Game) -> str:
    clauses = [ranking_words(game.rules)]
    if ANTE_PLAY in game.bets:
        clauses += ante_clauses(game.rules)
        if game.pays(ANTE_PLAY):
            clauses.append(f"the Ante Bonus is paid {bonus_words(game.rules)}")
    return " ".join(f"{capitalized(clause)}." for clause in (*clauses, *table_clauses(game)))


def chart_words(chart: Chart) -> str:
    if chart.threshold is None:
        return "fold every hand"
    if chart.hands_played == chart.hands:
        return "play every hand"
    words = f"play {chart.threshold} or better"
    return (
        f"{words}, except for {counted(len(chart.exceptions), 'hand')}"
        if chart.exceptions
        else words
    )


def strategy_words(game: Game, strategy: Strategy) -> str:
    """Such as "best play (play Q-6-4 or better)"."""
    if game.threshold is not None:
        return f"the fixed rule of playing {floor_words(game.threshold)}"
    how = chart_words(strategy.chart) if strategy.chart else "by the card seen"
    return f"best play ({how})"
