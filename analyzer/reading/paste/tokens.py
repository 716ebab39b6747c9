"""A row of cells as tokens: hands, bets, headings and values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from analyzer.reading.numbers import CURRENCY, DASHES
from analyzer.reading.paste.rows import Row, cleaned
from analyzer.reading.paste.vocabulary import (
    ODDS_WORDS,
    PHRASES,
    PREFIXES,
    WORD,
    Meaning,
    corrected,
    fold,
    unglued,
)


class Kind(Enum):
    HAND = auto()
    SUIT = auto()
    BET = auto()
    FIGURE = auto()  # the name of one, such as "house edge"
    HANDS = auto()  # the heading of the column of hands
    PAYS = auto()  # the heading of a column of pays
    LABEL = auto()  # "Table B"
    FOR_ONE = auto()  # says that bare numbers include the stake
    RANK = auto()  # "jacks"
    AND_UP = auto()  # "or better"
    EXAMPLE = auto()  # "e.g."
    FILLER = auto()
    WORD = auto()  # of no known meaning
    SHORTHAND = auto()
    ODDS = auto()
    BARE = auto()  # a number alone
    MONEY = auto()
    RATE = auto()
    OMIT = auto()
    LOSE = auto()
    DATE = auto()
    CLOCK = auto()  # 40:01:00


VALUES = {Kind.ODDS, Kind.BARE, Kind.MONEY, Kind.RATE, Kind.OMIT, Kind.LOSE, Kind.DATE, Kind.CLOCK}

EXPLICIT = {Kind.ODDS, Kind.MONEY, Kind.CLOCK}  # a pay, wherever it stands
ROYALS = ("ace_king_queen", "royal_flush", "mini_royal", "super_royal")  # the vaguest name first
PROSE = 4  # unknown words that make a row a sentence


@dataclass(eq=False, slots=True)
class Token:
    kind: Kind
    meaning: str  # a name from the vocabulary, or a value in plain spelling
    line: "Line"
    cell: int
    start: int
    end: int
    aside: bool = False  # it stands in parentheses
    decimal: str = ""  # the decimal mark that its language implies
    remark: str = ""  # what to tell the user if it is used
    used: bool = False

    @property
    def text(self) -> str:
        return self.line.cells[self.cell][self.start : self.end]

    @property
    def following(self) -> str:
        """A little of the text after it in its cell."""
        return self.line.cells[self.cell][self.end : self.end + 20]

    @property
    def is_value(self) -> bool:
        return self.kind in VALUES


@dataclass(eq=False)
class Line:
    row: Row
    number: int
    cells: list[str]
    tokens: list[Token] = field(default_factory=list)

    @property
    def gridded(self) -> bool:
        return len(self.cells) > 1

    @cached_property
    def prose(self) -> bool:
        return sum(token.kind is Kind.WORD and not token.aside for token in self.tokens) >= PROSE

    @cached_property
    def bets(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is Kind.BET]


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
_VALUE_WORDS = {"lose": Kind.LOSE, "none": Kind.OMIT, "jackpot": Kind.MONEY}


class _Atom(NamedTuple):
    """A token that may yet turn out to be one word of a phrase."""

    token: Token
    word: str = ""


def tokenize(row: Row, number: int) -> Line:
    line = Line(row, number, [_plain_numbers(cleaned(cell)) for cell in row.cells])
    line.cells[:1] = [
        re.sub(r"^ {0,9}A♠[ ,-]{0,2}K♠[ ,-]{0,2}Q♠", "AKQ ♠", c) for c in line.cells[:1]
    ]
    for cell, text in enumerate(line.cells):
        line.tokens += _phrases(list(_atoms(line, cell, text)))
    return line


_MAGNITUDES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}


def _plain_numbers(cell: str) -> str:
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


def _atoms(line: Line, cell: int, text: str) -> Iterator[_Atom]:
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
            yield _Atom(token, "akq")
        elif name == "plural":
            token.meaning = "lowest" if found.startswith("2") else "other"
            yield _Atom(token)
        elif name == "number":
            chance = re.match(rf"{_DASH}?0?[.,]\d{{3}}", found)
            token.kind = Kind.RATE if chance else Kind.BARE
            yield _Atom(token, found)
        else:
            _spell_plainly(token, match)
            yield _Atom(token)


def _word_atoms(token: Token) -> Iterator[_Atom]:
    start = token.start
    *words, last = unglued(fold(token.meaning))
    for word in words:
        end = start + len(word)
        yield _Atom(Token(Kind.WORD, word, token.line, token.cell, start, end, token.aside), word)
        start = end
    token.start, token.meaning = start, last
    yield _Atom(token, corrected(last))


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


def _phrases(atoms: list[_Atom]) -> Iterator[Token]:
    """Join atoms into the longest phrases that the vocabulary knows."""
    at = 0
    while at < len(atoms):
        token = atoms[at].token
        length, meaning = _longest(atoms, at)
        if meaning and not (meaning.kind == "hand" and _names_the_game(atoms, at)):
            phrase = atoms[at : at + length]
            misspelt = any(a.token.meaning != a.word != "akq" for a in phrase)
            token.end = phrase[-1].token.end
            token.kind, token.meaning, token.decimal = _kind(meaning), meaning.name, meaning.decimal
            if misspelt:
                token.remark = f'"{token.text}" was read as "{" ".join(a.word for a in phrase)}"'
        if token.kind is Kind.LABEL:
            if at + length < len(atoms) and _is_tag(atoms[at + length], token):
                token.end, length = atoms[at + length].token.end, length + 1
            else:
                token.kind = Kind.FILLER
        yield token
        at += length


def _longest(atoms: list[_Atom], at: int) -> tuple[int, Meaning | None]:
    best: tuple[int, Meaning | None] = (1, None)
    words: tuple[str, ...] = ()
    for i in range(at, len(atoms)):
        words += (atoms[i].word,)
        if words not in PREFIXES or (i > at and _apart(atoms[i - 1].token, atoms[i].token)):
            break
        if words in PHRASES:
            best = (len(words), PHRASES[words])
    return (1, None) if _is_a_pay(atoms, at) else best


def _is_a_pay(atoms: list[_Atom], at: int) -> bool:
    """In "Flush 2 Pair 1" the 2 is the flush's pay, and no part of "2 pair"."""
    before_pair = [atom.word for atom in atoms[at + 1 : at + 2]] == ["pair"]
    return atoms[at].word.isdigit() and before_pair and at > 0


def _names_the_game(atoms: list[_Atom], at: int) -> bool:
    """ "Poker" is four of a kind in Spanish and Italian, but not in "Poker de 3 cartas"."""
    following = [atom.token.kind for atom in atoms[at + 1 : at + 2]]
    after_word = at > 0 and atoms[at - 1].word.isalpha()
    return atoms[at].word in ("poker", "poquer") and (after_word or following == [Kind.WORD])


def _apart(left: Token, right: Token) -> bool:
    gap = left.line.cells[left.cell][left.end : right.start]
    return (
        len(gap) > 2
        or left.aside != right.aside
        or (any(mark in gap for mark in ",;:") and left.meaning not in ("ace", "king"))
    )


def _is_tag(atom: _Atom, label: Token) -> bool:
    """The "B" of "Table B"."""
    short = re.fullmatch(r"\d{1,5}|[a-z]|[ivx]{1,4}", atom.word)
    return bool(short) and atom.token.start - label.end <= 2


def _kind(meaning: Meaning) -> Kind:
    if meaning.kind == "value":
        return _VALUE_WORDS.get(meaning.name, Kind.ODDS)
    return Kind[(meaning.name if meaning.kind == "layout" else meaning.kind).upper()]
