"""Hands, pays and conditions in English. `rule_words.py` makes sentences of the rules."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby

from analyzer.english import listing
from analyzer.exact import Exact, plain, rounded
from analyzer.game.cards import (
    JOKER,
    NAMES,
    OF_RANK,
    RANK_WORDS,
    RANKS,
    Cards,
    Hand,
    Shape,
    cards_in,
    hand_of,
)
from analyzer.game.conditions import (
    BOTH,
    MEASURES,
    PLAYER,
    SUIT_SETS,
    WILD,
    Condition,
    Fact,
    Junction,
    Line,
    Negation,
    Relation,
)
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    NO_TITLES,
    Bet,
    Pay,
    Paytable,
    Titles,
)
from analyzer.game.referee import SIGNS
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, Action
from analyzer.game.sight import View, group_name
from analyzer.output.document import Number, whole

# Lines, hands and what is seen, in words.

_RANK_NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "ten", "jack", "queen", "king", "ace"]
RANK_PLURALS = [f"{word}es" if word == "six" else f"{word}s" for word in RANK_WORDS]
VERDICTS = {
    "win": "the player's hand is higher",
    "tie": "the hands tie",
    "lose": "the dealer's hand is higher",
}
# What a table pays on, for each built-in line that is no kind of hand.
EVENTS = {
    "win": "the higher hand",
    "tie": "a tie",
    "lose": "the lower hand",
    "unqualified": "an unqualified dealer",
    "always": "anything else",
}


def turned(words: str, rules: Rules) -> str:
    """Our own words on who wins, for a game in which it may be the lower hand.

    >>> turned("the higher hand wins", Rules(low_wins=True))
    'the lower hand wins'
    """
    if not rules.low_wins:
        return words
    swap = {"higher": "lower", "lower": "higher", "Higher": "Lower", "Lower": "Higher"}
    return re.sub("[A-Za-z]+", lambda word: swap.get(word[0], word[0]), words)


def or_better(rules: Rules) -> str:
    return "or lower" if rules.low_wins else "or better"


def label(line: str, titles: Titles = NO_TITLES) -> str:
    """
    >>> label("three_of_a_kind"), label("mini_royal_spades"), label("d_sf", {"d_sf": "Dealer's"})
    ('Three of a kind', 'Spade mini royal', "Dealer's")
    """
    suited = {
        "mini_royal_spades": "spade_mini_royal",
        "super_royal_diamonds": "diamond_super_royal",
    }
    return titles.get(line) or suited.get(line, line).replace("_", " ").capitalize()


def lower_label(line: str, titles: Titles = NO_TITLES) -> str:
    """For the middle of a sentence. A title may hold a proper name, so it keeps its capitals."""
    return titles.get(line) or label(line).lower()


def titles_of(games: Iterable[Game]) -> Titles:
    """For a table of several games. Where two title the same thing, the later one has its way."""
    return {name: title for game in games for name, title in game.titles.items()}


def hand_name(line: str) -> str:
    """
    >>> hand_name("flush"), hand_name("three_of_a_kind")
    ('a flush', 'three of a kind')
    """
    return lower_label(line) if line.endswith("_kind") else f"a {lower_label(line)}"


def line_words(line: str, game: Game) -> str:
    return game.titles.get(line) or turned(EVENTS.get(line, ""), game.rules) or lower_label(line)


def floor_words(floor: Shape, rules: Rules) -> str:
    if len(floor.ranks) == 1:
        return f"{_RANK_NAMES[floor.ranks[0]]} high {or_better(rules)}"
    return f"{floor} {or_better(rules)}" if floor.ranks else "any hand"


def ranks_words(shape: Shape) -> str:
    """
    >>> ranks_words(Shape((7, 2, 2)))
    '4-4-9'
    """
    return "-".join(
        RANKS[rank] for rank in sorted(shape.ranks, key=shape.ranks.count, reverse=True)
    )


def shape_words(shape: Shape) -> str:
    """Three of a kind are no stronger in one suit, and so are never called suited."""
    return ranks_words(shape) + " suited" * (shape.suited and len(set(shape.ranks)) > 1)


def hand_words(rules: Rules, hand: Hand) -> str:
    """
    >>> hand_words(Rules(), (43, 18, 9))
    'high card, Q-6-4'
    """
    hand, ranking = hand_of(hand), rules.hand_ranking
    return f"{lower_label(ranking.line(hand))}, {ranks_words(ranking.shape(hand))}"


def view_words(view: View) -> str:
    return " and ".join(map(group_words, view.groups)) or "nothing"


def group_words(group: Cards) -> str:
    """
    >>> group_words(sum(OF_RANK[:9]) + OF_RANK[-1])
    '2 through 10/A'
    """
    if group.bit_count() == 1:
        return group_name(group)
    held = [rank for rank, four in enumerate(OF_RANK) if four & group]
    runs = groupby(enumerate(held), lambda pair: pair[1] - pair[0])
    ranks = ([RANKS[rank].replace("T", "10") for _, rank in run] for _, run in runs)
    words = [f"{run[0]} through {run[-1]}" if run[3:] else "/".join(run) for run in ranks]
    return "/".join(words + [NAMES[JOKER]] * (group >> JOKER))


# Money, pays and stakes in words.


def money(amount: Exact) -> str:
    text = plain(amount, grouped=True)
    return text + ("0" if text[-2:-1] == "." else "")  # 2.50, not 2.5


def about(amount: Fraction) -> str:
    """Money that was counted, and not given, may run past the cents."""
    is_in_cents = (100 * amount).denominator == 1
    return money(amount) if is_in_cents else f"about {rounded(amount, 2, grouped=True)}"


def money_cell(net: Fraction, *, signed: bool = False) -> Number:
    """Readers get 16.67 for 50/3, with a word to say that it is rounded. CSV stays exact."""
    return whole(net, signed=signed, words=about(net) if "/" in plain(net) else None)


def pay_words(line: str, pay: Pay, game: Game) -> str:
    """
    >>> [pay_words(line, Pay(n), Game()) for line, n in (("flush", 4), ("tie", 0), ("pair", -1))]
    ['flush 4 to 1', 'a tie pushes', 'pair loses']
    """
    name = line_words(line, game)
    if pay.amount < 0:
        return f"{name} {pay_verb(pay)}"
    if line in EVENTS and not pay.amount:
        return f"{name} pushes"
    return f"{name} at {pay}" if name[-1].isdigit() else f"{name} {pay}"  # not "21 4 to 1"


def pay_verb(pay: Pay) -> str:
    """Such as "pays 4 to 1", "loses" or "loses 50%"."""
    return str(pay).replace("lose", "loses") if pay.amount < 0 else f"pays {pay}"


def pays_words(pays: Paytable, game: Game) -> str:
    return ", ".join(pay_words(line, pay, game) for line, pay in pays.items()) or "none"


def action_words(game: Game, action: Action) -> str:
    return "fold" if action == FOLD else f"raise {action}" if game.raises else "play"


def actions_words(game: Game, actions: Iterable[Action]) -> str:
    """Such as "play or fold", for hands that are not all played alike."""
    return listing([action_words(game, action) for action in sorted(actions, reverse=True)])


def stake_title(bet: Bet) -> str:
    return "Ante" if bet == ANTE_PLAY else bet.title


def stakes_words(game: Game) -> str:
    return ", ".join(f"{stake_title(bet)} {money(game.stakes[bet.stake])}" for bet in game.staked)


def unit_words(bets: list[Bet]) -> str:
    """What a figure of these bets is measured in."""
    return "Ante" if bets == [ANTE_PLAY] else "unit staked"


# A condition in English.

_SIGNS = {"==": "", "!=": "not ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
_FACTS = {
    "hand": "hand",
    "high": "highest card",
    "middle": "middle card",
    "low": "lowest card",
    "paired": "paired rank",
    "points": "blackjack total",
}
# Each built-in name that is no kind of hand, when it holds and when it does not.
_EVENTS = {
    "win": (VERDICTS["win"], "the player's hand is not higher"),
    "tie": (VERDICTS["tie"], "the hands do not tie"),
    "lose": (VERDICTS["lose"], "the dealer's hand is not higher"),
    "unqualified": ("the dealer does not qualify", "the dealer qualifies"),
    "always": ("any cards are dealt", "no cards are dealt"),
    "suited": ("the {}'s cards are all of one suit", "the {}'s cards are not all of one suit"),
}


def condition_words(condition: Condition, game: Game) -> str:
    """
    >>> from analyzer.game.conditions import parse_condition
    >>> parsed = parse_condition("not pair and (points in (20, 21) or both.count(A) > 1)")
    >>> condition_words(parsed, Game())
    "the player does not have a pair and (the player's blackjack total is 20 or 21 or the number \
of aces among the six cards is above 1)"
    """
    if isinstance(condition, Line):
        return _line(condition, game, holds=True)
    if isinstance(condition, Relation):
        return _comparison(condition)
    if isinstance(condition, Negation):
        if isinstance(condition.part, Line):
            return _line(condition.part, game, holds=False)
        return f"it is not so that ({condition_words(condition.part, game)})"
    if choices := _choices(condition):
        return f"{_fact(choices[0].fact)} is {listing([*map(_other, choices)])}"
    return f" {condition.word} ".join(
        f"({words})" if isinstance(part, Junction) and not _choices(part) else words
        for part in condition.parts
        for words in [condition_words(part, game)]
    )


def _comparison(comparison: Relation) -> str:
    fact, sign, other, _ = comparison
    words = f"{_fact(fact)} is {_SIGNS[sign]}{_other(comparison)}"
    # With no pair the paired rank is 0, which is below every rank.
    if fact.name == "paired" and isinstance(other, int) and other and SIGNS[sign](0, other):
        return f"{words} (or there is none)"
    return words


def _choices(junction: Junction) -> list[Relation]:
    """The parts of what `in (...)` stands for."""
    tests = [part for part in junction.parts if isinstance(part, Relation) and part.sign == "=="]
    is_one_fact = len(tests) == len(junction.parts) and len({test.fact for test in tests}) == 1
    return tests if is_one_fact and junction.word == "or" else []


def _line(line: Line, game: Game, *, holds: bool) -> str:
    holder, _, name = line.name.rpartition(".")
    if line.text:
        return f'"{lower_label(name, game.titles)}" {"holds" if holds else "does not hold"}'
    if name in _EVENTS:
        return turned(_EVENTS[name][not holds].format(holder or PLAYER), game.rules)
    if holder == BOTH:
        return f"the best five of the six cards are {'' if holds else 'not '}{hand_name(name)}"
    return f"the {holder or PLAYER} {'has' if holds else 'does not have'} {hand_name(name)}"


def _fact(fact: Fact) -> str:
    if fact.name != "count":
        return f"the {fact.holder}'s {_FACTS[fact.name]}"
    where = "among the six cards" if fact.holder == BOTH else f"in the {fact.holder}'s hand"
    return f"the number of {_cards(fact.cards)} {where}"


def _other(comparison: Relation) -> str:
    fact, other = comparison.fact, comparison.other
    if isinstance(other, Fact):
        return _fact(other)
    if isinstance(other, Shape):
        return f"{other} high" if len(other.ranks) == 1 else str(other)
    if isinstance(other, str):
        return hand_name(other)
    if MEASURES[fact.name] == "number" or 0 < other <= 10:
        return str(other)
    return RANKS[other - 2] if other else "none"


def _cards(cards: Cards) -> str:
    groups = {f"{color} cards": SUIT_SETS[color] for color in ("red", "black")} | SUIT_SETS
    groups |= dict(zip(RANK_PLURALS, OF_RANK, strict=True)) | {
        "jokers": 1 << JOKER,
        "wild cards": WILD,
    }
    suits = ["clubs", "diamonds", "hearts", "spades"]
    names, left = [], cards
    for name, group in groups.items():
        if cards & group == group and left & group:
            names.append(name)
            left &= ~group
    return listing(
        [*names, *(f"{RANK_PLURALS[card >> 2]} of {suits[card & 3]}" for card in cards_in(left))],
        "and",
    )
