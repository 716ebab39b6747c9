"""Lines, hands and what is seen, in words."""

from itertools import groupby

from analyzer.game.cards import RANKS, Hand, Shape, View, hand_of, shape_of
from analyzer.game.rules import Rules

_RANK_NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "ten", "jack", "queen", "king", "ace"]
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


def label(line: str) -> str:
    """
    >>> label("three_of_a_kind"), label("mini_royal_spades")
    ('Three of a kind', 'Spade mini royal')
    """
    suited = {
        "mini_royal_spades": "spade_mini_royal",
        "super_royal_diamonds": "diamond_super_royal",
    }
    return suited.get(line, line).replace("_", " ").capitalize()


def lower_label(line: str) -> str:
    """For the middle of a sentence."""
    return label(line).lower()


def hand_name(line: str) -> str:
    """
    >>> hand_name("flush"), hand_name("three_of_a_kind")
    ('a flush', 'three of a kind')
    """
    return lower_label(line) if line.endswith("_kind") else f"a {lower_label(line)}"


def line_words(line: str) -> str:
    return EVENTS.get(line, lower_label(line))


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
    return f"{lower_label(rules.order.line(hand))}, {names}"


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
