"""What the words of a paytable mean, even when misspelt or run together."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

WORD = r"[^\W\d_]+|[♠♤♦♢♥♡♣♧+×]"
ALSO_ENGLISH = {
    "color",
    "par",
    "full",
    "suite",
    "poker",
    "trio",
    "a",
    "per",
    "main",
    "gain",
    "gains",
}
# One slip from a word of the vocabulary, and yet words in their own right.
NOT_TYPOS = {
    "trip",
    "loyal",
    "there",
    "price",
    "prize",
    "pride",
    "crime",
    "flash",
    "plush",
    "blush",
}
OTHER_COLUMNS = {"hits", "cards", "number", "change", "difference", "to", "year", "id"}
LONGEST_WORD = 60


class Meaning(NamedTuple):
    kind: str  # a table of the vocabulary: hand, suit, bet, figure, value, odds or layout
    name: str
    decimal: str  # the decimal mark that its language implies, or ""


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """
    >>> fold("Straße"), fold("TRÍO")
    ('strasse', 'trio')
    """
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def _load() -> tuple[dict[tuple[str, ...], Meaning], dict[str, Meaning]]:
    phrases: dict[tuple[str, ...], Meaning] = {}
    odds_words: dict[str, Meaning] = {}
    languages = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    for language in languages.values():
        decimal = language.pop("decimal")
        for kind, names in language.items():
            for name, spellings in names.items():
                for phrase in spellings.split(" | "):
                    meaning = Meaning(kind, name, "" if fold(phrase) in ALSO_ENGLISH else decimal)
                    if kind == "odds":
                        odds_words[phrase] = meaning
                        odds_words.setdefault(fold(phrase), meaning)
                    else:
                        words = tuple(map(fold, re.findall(rf"\d+|{WORD}", phrase)))
                        phrases.setdefault(words, meaning)
    return phrases, odds_words


PHRASES, ODDS_WORDS = _load()
PREFIXES = {phrase[:end] for phrase in PHRASES for end in range(1, len(phrase) + 1)}
KNOWN = {word for phrase in PHRASES for word in phrase}
_NAMES = [phrase for phrase, meaning in PHRASES.items() if meaning.kind in ("hand", "bet")]
_NAME_WORDS = {word for phrase in _NAMES for word in phrase if len(word) >= 4}
_PIECES = {word for word in KNOWN if len(word) > 2} | {"of", "a", "is", "in"}


def _deletions(word: str) -> set[str]:
    return {word[:i] + word[i + 1 :] for i in range(len(word))}


def _by_deletion() -> dict[str, set[str]]:
    near: dict[str, set[str]] = {}
    for word in _NAME_WORDS:
        for key in _deletions(word) | {word}:
            near.setdefault(key, set()).add(word)
    return near


_NEAR = _by_deletion()


@lru_cache(maxsize=4096)
def unglued(word: str) -> tuple[str, ...]:
    """A word cut into known words, at least one of them part of a name; or the word as it is.

    >>> unglued("threeofakind"), unglued("pairis"), unglued("repair")
    (('three', 'of', 'a', 'kind'), ('pair', 'is'), ('repair',))
    """
    if word in KNOWN or len(word) > LONGEST_WORD or not any(name in word for name in _NAME_WORDS):
        return (word,)
    best: dict[int, tuple[str, ...]] = {0: ()}
    for end in range(1, len(word) + 1):
        cuts = [(*best[at], word[at:end]) for at in best if word[at:end] in _PIECES]
        if cuts:
            best[end] = min(cuts, key=len)
    return best.get(len(word), (word,))


@lru_cache(maxsize=4096)
def corrected(word: str) -> str:
    """The one name that is a single slip away, or the word as it is.

    >>> corrected("stragiht"), corrected("fluhs"), corrected("paid"), corrected("fair")
    ('straight', 'flush', 'paid', 'fair')
    """
    if word in KNOWN or word in NOT_TYPOS or not 4 <= len(word) <= LONGEST_WORD:
        return word
    near = {name for key in _deletions(word) | {word} for name in _NEAR.get(key, ())}
    # A short name is too close to other words to trust any slip but two swapped letters.
    near = {name for name in near if len(name) > 4 or sorted(name) == sorted(word)}
    near = {name for name in near if name[0] == word[0]}
    return min(near, key=len) if len({name.rstrip("s") for name in near}) == 1 else word
