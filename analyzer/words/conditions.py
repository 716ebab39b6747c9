"""A condition in English."""

from analyzer.english import listing
from analyzer.game.cards import OF_RANK, RANKS, Cards, Shape, cards_in
from analyzer.game.conditions import (
    BOTH,
    PLAYER,
    Condition,
    Fact,
    Junction,
    Line,
    Negation,
    Relation,
)
from analyzer.game.referee import SIGNS
from analyzer.game.vocabulary import MEASURES, SUIT_SETS
from analyzer.words.hands import VERDICTS, hand_name, lower_label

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


def condition_words(condition: Condition) -> str:
    """
    >>> from analyzer.game.grammar import parse_condition
    >>> condition_words(parse_condition("not pair and (points in (20, 21) or both.count(A) > 1)"))
    "the player does not have a pair and (the player's blackjack total is 20 or 21 or the number \
of aces among the six cards is above 1)"
    """
    if isinstance(condition, Line):
        return _line(condition, holds=True)
    if isinstance(condition, Relation):
        return _comparison(condition)
    if isinstance(condition, Negation):
        if isinstance(condition.part, Line):
            return _line(condition.part, holds=False)
        return f"it is not so that ({condition_words(condition.part)})"
    if choices := _choices(condition):
        return f"{_fact(choices[0].fact)} is {listing([*map(_other, choices)])}"
    return f" {condition.word} ".join(
        f"({words})" if isinstance(part, Junction) and not _choices(part) else words
        for part in condition.parts
        for words in [condition_words(part)]
    )


def _comparison(comparison: Relation) -> str:
    fact, sign, other = comparison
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


def _line(line: Line, *, holds: bool) -> str:
    holder, _, name = line.name.rpartition(".")
    if line.text:
        return f'"{lower_label(name)}" {"holds" if holds else "does not hold"}'
    if name in _EVENTS:
        return _EVENTS[name][not holds].format(holder or PLAYER)
    if holder == BOTH:
        return f"the best five of the six cards are {'' if holds else 'not '}{hand_name(name)}"
    return f"the {holder or PLAYER} {'has' if holds else 'does not have'} {hand_name(name)}"


def _fact(fact: Fact) -> str:
    if fact.name != "count":
        return f"the {fact.holder}'s {_FACTS[fact.name]}"
    where = "among the six cards" if fact.holder == BOTH else f"in the {fact.holder}'s hand"
    return f"the number of {_cards(fact.cards)} {where}"


def _other(comparison: Relation) -> str:
    fact, _, other = comparison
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
    plurals = ["twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"]
    groups = {f"{color} cards": SUIT_SETS[color] for color in ("red", "black")} | SUIT_SETS
    plurals += ["jacks", "queens", "kings", "aces"]
    groups |= dict(zip(plurals, OF_RANK, strict=True))
    suits = ["clubs", "diamonds", "hearts", "spades"]
    names, left = [], cards
    for name, group in groups.items():
        if cards & group == group and left & group:
            names.append(name)
            left &= ~group
    return listing(
        [*names, *(f"{plurals[card >> 2]} of {suits[card & 3]}" for card in cards_in(left))], "and"
    )
