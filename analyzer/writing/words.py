"""A game and its rounds in words."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from analyzer.errors import capitalized, counted, listing
from analyzer.exact import Exact, plain, plain_rate, rounded
from analyzer.game.bets import ANTE_PLAY, OF_WAGERS, PROGRESSIVE, Bet
from analyzer.game.cards import DECK, RANKS, Hand, Shape, View, hand_of, shape_of, spell
from analyzer.game.conditions import ALWAYS
from analyzer.game.model import Game
from analyzer.game.paytable import LOSE, Pay, Paytable, label
from analyzer.game.rules import Rules
from analyzer.game.wagers import ANTE, FOLD, PLAY, Action
from analyzer.writing.conditions import condition_words

ViewName = Callable[[View], str]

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
EVENTS = {
    "win": "the higher hand",
    "tie": "a tie",
    "lose": "the lower hand",
    "unqualified": "an unqualified dealer",
    "always": "anything else",
}
_WORDED = (
    *("qualifier", "ties", "unqualified_ante", "unqualified_play", "ante_bonus_on"),
    *("ace_low", "ranking", "sees", "fold_forfeits", "decks", "removed"),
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


def view_words(view: View) -> str:
    """
    >>> view_words(View("23456789TA", 0))
    '2 through 10/A'
    """
    if view.cards.bit_count() == 1:
        return view.name
    runs = groupby(enumerate(view.name), lambda pair: RANKS.index(pair[1]) - pair[0])
    ranks = ([rank.replace("T", "10") for _, rank in run] for _, run in runs)
    return "/".join(f"{run[0]} through {run[-1]}" if run[3:] else "/".join(run) for run in ranks)


def line_words(line: str) -> str:
    return EVENTS.get(line, label(line).lower())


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


def ranking_words(rules: Rules) -> str:
    categories = ", ".join(label(category).lower() for category in rules.order.categories[::-1])
    threes = ", with 3-3-3 the best" if rules.ranking == "brag" else ""
    return f"hands rank {categories}{threes}; A-2-3 is {_ACE_LOW[rules.ace_low]}"


def shoe_words(rules: Rules) -> str:
    decks = "one 52-card deck" if rules.decks == 1 else f"a shoe of {rules.decks} decks"
    return f"{decks}, less {spell(rules.removed)}" if rules.removed else decks


def shoe_clauses(rules: Rules) -> Iterator[str]:
    yield f"cards come from {shoe_words(rules)}"
    if rules.decks > 1:
        yield "three of one rank are three of a kind even in one suit, and a suited pair is a flush"


def qualifier_words(rules: Rules) -> str:
    if rules.qualifier.ranks:
        return f"the dealer qualifies with {floor_words(rules.qualifier)}"
    return "the dealer always qualifies"


def rule_clauses(rules: Rules) -> dict[str, str]:
    """A clause that can stand alone, for each rule that is a plain choice."""
    short = "when the dealer does not qualify"
    threes = ", with 3-3-3 the best" * (rules.ranking == "brag")
    return {
        "ranking": f"three of a kind beats a straight flush{threes}",
        "ace_low": f"A-2-3 is {_ACE_LOW[rules.ace_low]}",
        "qualifier": qualifier_words(rules),
        "ties": _TIES[rules.ties],
        "unqualified_ante": f"{_UNQUALIFIED_ANTE[rules.unqualified_ante]} {short}",
        "unqualified_play": f"{_UNQUALIFIED_PLAY[rules.unqualified_play]} {short}",
        "ante_bonus_on": f"the Ante Bonus is paid {bonus_words(rules)}",
    }


def _house_clauses(rules: Rules, wagers: list[str]) -> Iterator[str]:
    """What the rules say of the Ante and the Play, or of the one that has no table."""
    titles = listing([f"the {name.title()}" for name in wagers], "and")
    unqualified = {
        ANTE: _UNQUALIFIED_ANTE[rules.unqualified_ante],
        PLAY: _UNQUALIFIED_PLAY[rules.unqualified_play],
    }
    if rules.qualifier.ranks:
        yield f"against a dealer who does not, {' and '.join(unqualified[n] for n in wagers)}"
        titles = "both" if len(wagers) > 1 else titles
    otherwise = "otherwise " * bool(rules.qualifier.ranks)
    yield f"{otherwise}the higher hand wins {titles} at 1 to 1, and {_TIES[rules.ties]}"


def _raise_clauses(game: Game) -> Iterator[str]:
    sizes = [
        counted(size, "Ante")
        + (
            " with any hand"
            if line.condition == ALWAYS
            else f" if {condition_words(line.condition)}"
        )
        for size, line in game.raises.items()
    ]
    yield f"the player folds, or raises {', or '.join(sizes)}"


def ante_clauses(game: Game, view_name: ViewName = view_words) -> Iterator[str]:
    rules = game.rules
    by_rules = [name for name in (ANTE, PLAY) if OF_WAGERS + name not in game.paytables]
    if by_rules or game.asks_who_qualifies:
        yield qualifier_words(rules)
    yield from _house_clauses(rules, by_rules) if by_rules else ()
    for section in game.wager_sections:
        name, pays = f"the {section.title}", game.paytables[section.name]
        if section.key not in (ANTE, PLAY):
            yield f"{name} is staked with the Ante, equal to it, and lost on a fold"
        rest = ", anything else loses" * (ALWAYS.name not in pays)
        yield f"{name} is paid by the first of these that fits: {pays_words(pays)}{rest}"
    yield from choice_clauses(game, view_name)


def choice_clauses(game: Game, view_name: ViewName = view_words) -> Iterator[str]:
    """What the player may do and may see, where that is not as usual."""
    rules = game.rules
    yield from _raise_clauses(game) if game.raises else ()
    if len(rules.sees) == len(DECK):
        yield "the player sees one of the dealer's cards"
    elif rules.sees:
        groups = listing([view_name(view) for view in rules.sees])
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
    if forfeits := [bet.title for bet in game.bets if bet.name in game.rules.fold_forfeits]:
        yield f"a fold forfeits {listing(forfeits, 'and')}"
    if game.max_payout is not None:
        aside = ", the progressive aside" if PROGRESSIVE in game.bets else ""
        yield f"one player's winnings in a round are capped at {money(game.max_payout)}{aside}"


def meter_clauses(game: Game) -> Iterator[str]:
    """The meter, and the players, who bring envy pays."""
    players, growth = f"{counted(game.players, 'player')} at the table", growth_words(game)
    beside = f", with {players}" if game.meter is not None and PROGRESSIVE in game.bets else ""
    if game.jackpot is not None:
        yield f"the meter is {money(game.jackpot)}{beside}"
        yield from [f"it {growth}"] if growth else []
    elif game.average_jackpot is not None:
        average = about(game.average_jackpot)
        yield f"the meter {growth}, and is taken at its average of {average}{beside}"
    if game.players > 1 and not beside:
        yield f"there are {players}"


def growth_words(game: Game) -> str:
    if game.seed is None or game.contribution is None or not game.jackpot_bets:
        return ""
    return f"starts at {money(game.seed)} and gains {plain_rate(game.contribution)} of each stake"


def about(amount: Fraction) -> str:
    """Money that was counted, and not given, may run past the cents."""
    is_in_cents = (100 * amount).denominator == 1
    return money(amount) if is_in_cents else f"about {rounded(amount, 2, grouped=True)}"


def line_clauses(game: Game) -> Iterator[str]:
    for name, line in game.lines_in_use.items():
        yield f'"{label(name)}" means that {condition_words(line.condition)}'


def bet_rule(game: Game, bet: Bet) -> str:
    """How a bet works. A built-in one says less where the game has changed that."""
    if bet == ANTE_PLAY and (game.raises or game.wager_sections):
        return "Having seen the hand, the player folds, or adds a Play bet. A fold loses the Ante."
    if bet.section.tried and (added := bet.section.added(game.pays(bet))):
        names = listing([f'"{label(line).lower()}"' for line in added], "and")
        return (
            f"{bet.rule} In this game, though, the {bet.section.title} table tries {names} first."
        )
    return bet.rule


def rules_words(game: Game, *, as_data: bool = False) -> str:
    """As data it has the lines too, and calls each view by the name that JSON gives it."""
    rules = game.rules
    clauses = [*shoe_clauses(rules)] if rules.decks > 1 or rules.removed else []
    clauses.append(ranking_words(rules))
    if ANTE_PLAY in game.bets:
        clauses += ante_clauses(game, attrgetter("name") if as_data else view_words)
        if game.pays(ANTE_PLAY):
            clauses.append(f"the Ante Bonus is paid {bonus_words(rules)}")
    elif game.asks_who_qualifies:
        clauses.append(qualifier_words(rules))
    clauses += (
        *table_clauses(game),
        *meter_clauses(game),
        *(line_clauses(game) if as_data else ()),
    )
    return " ".join(f"{capitalized(clause)}." for clause in clauses)
