"""The cells of a log: cards, decisions and signed money."""

import re
from functools import lru_cache

from analyzer.errors import InputError, quote
from analyzer.game.cards import Card, Cards, Hand, card_set, hand_of
from analyzer.game.notation import read_cards
from analyzer.reading.numbers import DASHES, without_currency

DECISIONS = dict.fromkeys(("play", "played", "raise", "raised", "call", "called", "p"), True)
DECISIONS |= dict.fromkeys(("fold", "folded", "f"), False)
BLANK = {"", "n/a", "na", "none", "null", *DASHES}
MOST_SPELLINGS = 150_000  # enough for every hand in every order


class Hands(dict[str, tuple[Hand, Cards]]):
    """The cards of each text, and their set. Looking a text up is quicker than reading it."""

    def __missing__(self, text: str) -> tuple[Hand, Cards]:
        if len(self) >= MOST_SPELLINGS:
            self.clear()
        found = _with_set(hand_of(shown_cards(text)))
        if len(text) < 100:
            self[text] = found
        return found


@lru_cache(maxsize=25_000)
def _with_set(hand: Hand) -> tuple[Hand, Cards]:
    return hand, card_set(set(hand))


def shown_cards(text: str) -> list[Card]:
    try:
        return read_cards(text)
    except InputError:
        hidden = text.strip().lower() in BLANK
        return [] if hidden else read_cards(re.sub(r"(?i)\bxx\b", "", text))


def played_of(decision: str) -> bool:
    if (word := decision.strip().lower()) not in DECISIONS:
        raise InputError(f"the decision {quote(decision)} is neither play nor fold.")
    return DECISIONS[word]


def signed(text: str) -> tuple[bool, str]:
    """Whether an amount is negative, and its digits.

    >>> signed("-$5"), signed("€ -5"), signed("5-"), signed("($5)"), signed("+5")
    ((True, '5'), (True, '5'), (True, '5'), (True, '5'), (False, '5'))
    """
    body, negative = text.strip()[:100], False
    for _ in range(2):  # the sign may stand outside the currency or inside it
        if not negative and body:
            if (body[0], body[-1]) == ("(", ")"):
                body, negative = body[1:-1], True
            elif body[0] in DASHES or body[-1] in DASHES:
                body, negative = (body[1:] if body[0] in DASHES else body[:-1]), True
        body = without_currency(body.strip().removeprefix("+"))
    return negative, body
