"""House rules that a source states in words. They are reported, and never applied."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from analyzer.game.stated import StatedRule
from analyzer.reading.paste.clusters import NEAR
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.terms import GLANCE, Kind, Term, is_sentence, of, split, text_of
from analyzer.reading.paste.vocabulary import book, expanded, fold

QUOTED = 300  # characters of a rule that a message shows
_WORDS = (Kind.UNKNOWN, Kind.HARMLESS, Kind.CONDITION, Kind.FIGURE, Kind.RANK)  # every rule has one
_BOOK = book(__package__, "rules.toml")


def _pattern(wordings: list[str]) -> re.Pattern[str]:
    return re.compile(expanded("|".join(wordings), _BOOK["parts"]))


_VALUES = {word: value for value, words in _BOOK["values"].items() for word in words.split()}
_RULES = [(r["about"], r.get("setting", ""), _pattern(r["worded"])) for r in _BOOK["rule"]]
_NO_RULE = _pattern(_BOOK["no_rule"])


def stated_rules(outline: Outline) -> Iterator[StatedRule]:
    """The first statement of each rule."""
    seen = set()
    for first, said in _statements(outline):
        for about, setting in _rules_in(said):
            if (about, setting) not in seen and not outline.other_game(first.at):
                seen.add((about, setting))
                yield StatedRule(first.quote._replace(text=said[:QUOTED]), about, setting)


@lru_cache(maxsize=4096)
def _rules_in(sentence: str) -> list[tuple[str, tuple[str, str] | None]]:
    """What each rule in a sentence is about, and the key and value that would apply it."""
    text, rules = " ".join(map(fold, sentence.split())), []
    for about, setting, pattern in () if _NO_RULE.search(text) else _RULES:
        if found := pattern.search(text):
            named = next(filter(None, found.groups()), "").replace(",", "")
            key, _, value = setting.format(_VALUES.get(named, named)).partition("=")
            rules.append((about, (key, value) if key else None))
    return rules


def _statements(outline: Outline) -> Iterator[tuple[Term, str]]:
    """Each sentence that names no other game, and the first items of a list with its lead."""
    worded = {outline.index(word.at) for word in of(outline.terms, *_WORDS)}
    for passage in (outline.passages[nth] for nth in sorted(worded)):
        for sentence in split(passage, Kind.STOP):
            for terms in (sentence[at : at + GLANCE] for at in range(0, len(sentence), GLANCE)):
                if all(game.meaning == "ours" for game in of(terms, Kind.GAME)):
                    yield terms[0], text_of(terms)
        if passage[-1].meaning == ":" and not is_sentence(passage):
            items = (outline.near(passage[0].at, step)[:GLANCE] for step in range(1, NEAR + 1))
            for item in takewhile(lambda item: item and item[-1].meaning != ":", items):
                yield item[0], f"{text_of(passage[:GLANCE])} {text_of(item).lstrip('•·▪● ')}"
