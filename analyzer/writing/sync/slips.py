"""Comments that were meant as markers, and would never be checked as they are spelt."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from analyzer.game.bets import BETS
from analyzer.game.figures import OF_BET, OF_LINE, OF_PLAY, OF_ROUND

NAME = "threecard"
ALIKE = 0.8  # this lets in a letter that is wrong, missing or out of place, but not "the card"
# Anything like a comment, since editors and formatters bend the brackets.
_COMMENT = re.compile(
    r"""(?: (?<!\\)<!?\s?[-–—]{1,4}+ | <! | \{\s?/[\\*_]{1,4}+ | /\* | \{\# | \]:\ ?\#\ ?[("'] )
    \s*+ (?P<closes>/?) (?P<words>[^<>{}]{0,200}+)""",
    re.VERBOSE,
)
_FIGURE = re.compile(rf"\w\.(?:{'|'.join(OF_BET | OF_LINE | OF_PLAY | OF_ROUND)})\b")
_TABLE = re.compile(rf"""\btable=["']?(?:{"|".join(BETS)})\b""")


def misspelt(text: str, marks: re.Pattern[str]) -> list[re.Match[str]]:
    """Those that ask for a figure or a bet, or that have keys, a closer and nearly our name."""
    comments = [found for found in _COMMENT.finditer(text) if not marks.match(text, found.start())]
    closers = (one.start() for one in comments if one["closes"] and _is_alike(one["words"][:30]))
    last_closer = max(closers, default=-1)

    def is_meant(comment: re.Match[str]) -> bool:
        words = comment["words"]
        if _TABLE.search(words):
            return True
        if _FIGURE.search(words):
            return "figure=" in words.lower() or _is_alike(words[:30])
        return "=" in words and comment.start() < last_closer and _is_alike(words[:30])

    return [comment for comment in comments if is_meant(comment)]


@lru_cache
def _is_alike(words: str) -> bool:
    letters = re.sub(r"[\W_]", "", words.lower()).replace("3", "three")
    return SequenceMatcher(None, letters[: len(NAME)], NAME).ratio() > ALIKE
