"""A cell cut into words, numbers and pays."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from analyzer.reading.numbers import CURRENCY, DASHES
from analyzer.reading.paste.tokens import Kind, Line, Token
from analyzer.reading.paste.vocabulary import (
    ODDS_WORDS,
    WORD,
    corrected,
    fold,
    unglued,
)


def _words(name: str) -> str:
    words = [word for word, meaning in ODDS_WORDS.items() if meaning.name in name.split()]
    return "|".join(sorted(words, key=len, reverse=True))


_NUMBER = (
    r"(?>(?:\d++|(?<![\w.])(?<!\. )(?=\.\d))(?:[.,'’]\d++| 0\d\d(?!\d|[.,]\d{3}))*+(?:e[+-]?\d++)?)"
)
_DASH = f"[{DASHES}]"
_MONTH = (
    r"(?:jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|abr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|gen)"
)
# "to 13 of a kind" is "to 1" and a hand, where a line break was lost.
_STAKE = rf"(?:1(?=[2346][ -]?(?:of|card))|{_NUMBER}|one\b)"
_JACKPOT = r"(?:(?:of )?(?:the )?(?:(?:progressive )?(?:jackpot(?: meter)?|meter)|progressive))"
_RANK = r"(?:10|[2-9akqjt])"
_PATTERNS = {
    "failed": r"#(?:div/0|value|ref|num|null|spill)!|#n/a|#name\?",  # a spreadsheet's formula
    "cards": rf"(?:{_RANK}[♠♥♦♣][ ,-]{{0,2}}){{2,}}|(?:{_RANK}[cdhs]\b ?){{3,}}",
    "royal": rf"\b(?:a{_DASH}k{_DASH}q|q{_DASH}k{_DASH}a)\b(?!{_DASH}{_RANK}\b)",
    "ranks": rf"\b(?=[\d-]{{0,12}}[akqjt]\b){_RANK}(?:{_DASH}{_RANK}\b){{2,}}",
    "plural": r"\b\d++'?s\b",
    "ordinal": r"\b\d++(?:st|nd|rd|th)\b",
    "date": (
        rf"\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:\d{{4}}|\d\d)(?![\d/])|\d\d?-\d\d?-\d{{4}}"
        rf"|\d\d?(?:-|\. ?){_MONTH}[a-zé]?\b|{_MONTH}[a-zé]?\.?-\d\d\b"
    ),
    "clock": r"\d++:(?:0\d|\d\d(?=:))(?::\d\d)?(?!\d)(?: ?[ap]m\b)?",
    "shorthand": rf"{_NUMBER}(?P<gap> ?{_DASH} ?|/){_NUMBER}(?:(?P=gap){_NUMBER})++",
    "share": rf"(?P<part>{_NUMBER}) ?% ?{_JACKPOT}",
    "rate": rf"{_DASH}?{_NUMBER} ?%|1 (?:in|sur|de|su|von) {_NUMBER}",
    "odds": (
        rf"(?P<minus>(?<![^\s(]){_DASH})?(?P<won>{_NUMBER}) {{0,3}}"
        rf"(?:{_DASH}?(?P<link>{_words('to for either')}){_DASH}? {{0,3}}|[:/] {{0,3}}"
        rf"|(?<! ){_DASH}|{_DASH} (?=[12](?![\d.,])))(?P<staked>{_STAKE})"
    ),
    "times": (
        rf"(?P<by>{_NUMBER})[ -]?(?:{_words('times')})(?![^\W\d])(?: (?:the |your )?(?:ante|bet)\b"
        rf"(?! bonus))?|(?<!\w)[x×] ?(?P<after>{_NUMBER})"
    ),
    "money": rf"(?<![a-z]){CURRENCY} ?{_NUMBER}|[$€£]{_NUMBER}|{_NUMBER} ?{CURRENCY}(?![\w])",
    "number": rf"(?:(?<![^\s(]){_DASH})?{_NUMBER}",
    "dash": rf"(?<!\S){_DASH}{{1,3}}(?!\S)",
    "word": WORD,
    "bracket": r"[()]",
}
_LEXER = re.compile("|".join(f"(?P<{name}>{p})" for name, p in _PATTERNS.items()), re.IGNORECASE)
_SIMPLE = {
    "failed": Kind.ODDS,
    "cards": Kind.WORD,
    "ranks": Kind.WORD,
    "ordinal": Kind.WORD,
    "plural": Kind.RANK,
    "date": Kind.DATE,
    "clock": Kind.CLOCK,
    "shorthand": Kind.SHORTHAND,
    "rate": Kind.RATE,
    "money": Kind.MONEY,
    "dash": Kind.OMIT,
}


class Atom(NamedTuple):
    """A token that may yet turn out to be one word of a phrase."""

    token: Token
    word: str = ""


_MAGNITUDES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}


def plain_numbers(cell: str) -> str:
    """A cell with the rarer ways to write a pay turned into the usual ones."""
    if "$" in cell or "€" in cell or "£" in cell:
        cell = re.sub(
            r"(?i)([$€£])(\d{1,3}(?:\.\d\d?)?) ?(k|thousand|million|m)\b", _multiplied, cell
        )
        cell = re.sub(r"[$€£]([\d,]{1,12} (?:to|for) )[$€£]1\b", r"\g<1>1", cell)
    cell = re.sub(r"(?<![\w+])\+(?=\d)", "", cell)
    cell = re.sub(r"(?i)(?<=\d) per ?cent\b", "%", cell)
    cell = re.sub(r"(?i)\bjackpot ?\(?([\d.,]{1,6} ?%)\)?", r"\1 jackpot", cell)
    # A space inside a number is a thousands mark for sure only if the cell holds no more.
    spaced = re.fullmatch(r"\s*+([$€£]? ?\d{1,3}(?: \d{3})+)((?: ?[^\d\s]+ ?\d?)?\s*)", cell)
    return spaced[1].replace(" ", "") + spaced[2] if spaced else cell


def _multiplied(money: re.Match[str]) -> str:
    return f"{money[1]}{Fraction(money[2]) * _MAGNITUDES[money[3].lower()]}"


def atoms_of(line: Line, cell: int, text: str) -> Iterator[Atom]:
    depth = 0
    for match in _LEXER.finditer(text):
        name, found = match.lastgroup or "", match[0]
        if name == "bracket":
            depth = int(found == "(" and ")" in text[match.end() : match.end() + 200])
            continue
        token = Token(_SIMPLE.get(name, Kind.WORD), found, line, cell, *match.span(), bool(depth))
        if name == "word":
            yield from _word_atoms(token)
        elif name == "royal":
            yield Atom(token, "akq")
        elif name == "plural":
            token.meaning = "lowest" if found.startswith("2") else "other"
            yield Atom(token)
        elif name == "number":
            chance = re.match(rf"{_DASH}?0?[.,]\d{{3}}", found)
            token.kind = Kind.RATE if chance else Kind.BARE
            yield Atom(token, found)
        else:
            _spell_plainly(token, match)
            yield Atom(token)


def _word_atoms(token: Token) -> Iterator[Atom]:
    start = token.start
    *words, last = unglued(fold(token.meaning))
    for word in words:
        end = start + len(word)
        yield Atom(Token(Kind.WORD, word, token.line, token.cell, start, end, token.aside), word)
        start = end
    token.start, token.meaning = start, last
    yield Atom(token, corrected(last))


def _spell_plainly(token: Token, match: re.Match[str]) -> None:
    if match["share"]:
        token.kind, token.meaning = Kind.MONEY, f"{match['part']}% jackpot"
    elif match["times"]:
        token.kind, token.meaning = Kind.ODDS, f"{match['by'] or match['after']} to 1"
        token.remark = 'a multiple such as "4x" was read as "4 to 1", with the stake returned too'
    elif match["odds"]:
        word = ODDS_WORDS.get(fold(match["link"] or "to"), ODDS_WORDS["to"])
        staked = match["staked"].lower().replace("one", "1")
        token.kind, token.decimal = Kind.ODDS, word.decimal
        token.meaning = f"{match['minus'] or ''}{match['won']} {word.name} {staked}"
