"""Rows cut into terms. Every word and number of a row ends up in one."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from analyzer.exact import CURRENCY
from analyzer.paste.grids.grid import Row, check_size
from analyzer.paste.terms import (
    FEW_TERMS,
    PAY_KINDS,
    PUNCTUATION,
    QUIET,
    TERMS_LOOKED_AT,
    VALUES,
    Kind,
    Passage,
    Term,
    is_sentence,
    of,
)

# What the words of a paytable mean, even when misspelt or run together.

WORD = r"[^\W\d_]+|[♠♤♦♢♥♡♣♧+×&]"
ALSO_ENGLISH = ("color", "par", "full", "suite", "poker", "a", "per")
# One slip from the name of a hand or a bet, and yet words in their own right.
NOT_TYPOS = ("trip", "there", "threw", "price", "pride", "flash", "trial", "train", "primer")
LONGEST_WORD = 60

ROYALS = ("ace_king_queen", "royal_flush", "mini_royal", "super_royal")  # the vaguest name first
LOSERS = ("high_card", "two_pair", "other")
EVEN_MONEY = ("1 to 1", "even_money", "push")  # what the Ante and the Play are said to pay
# The hands that no built-in table has a line for, each with its condition.
CONDITIONS = {"three_aces": "count(A) == 3", "suited_three_of_a_kind": "three_of_a_kind and suited"}
# What may truly be said of each hand: its traits, and the names of the hands that it is made of.
_SUITED_RUN = ("three", "five", "sequence", "suited", "any_suit", "straight", "flush")
TRAITS = {
    "straight_flush": (*_SUITED_RUN, "not_royal", "mini_royal"),
    "four_of_a_kind": ("five", "same_rank", "any_suit", "no_sequence", "kicker"),
    "full_house": ("two", "three", "five", "same_rank", "three_of_a_kind", "pair"),
    "three_of_a_kind": ("three", "same_rank", "any_suit", "no_sequence"),
    "three_aces": ("three", "three_of_a_kind"),
    "suited_three_of_a_kind": ("three", "same_rank", "suited"),
    "straight": ("three", "five", "sequence", "unsuited", "any_suit"),
    "flush": ("three", "five", "suited", "any_suit", "no_sequence"),
    "pair": ("two", "same_rank", "any_suit", "no_sequence", "kicker", "any_pair"),
    "six_same_color": ("six", "three", "one_color", "both_hands"),
    "three_same_color": ("three", "one_color"),
} | dict.fromkeys(ROYALS, (*_SUITED_RUN, "six", "other_suit", "straight_flush", *ROYALS))


class Meaning(NamedTuple):
    table: str  # of the vocabulary, such as "hand"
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


def read_toml(package: str | None, name: str) -> dict[str, Any]:
    return tomllib.loads((files(str(package)) / name).read_text("utf-8"))


def expanded(pattern: str, parts: dict[str, str]) -> str:
    """A regular expression with each <name> replaced by that part, which may use others."""
    named = r"(?<!\?P)<(\w+)>"
    return re.sub(named, lambda name: f"(?:{expanded(parts[name[1]], parts)})", pattern)


def phrases_in(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split("|")]


def _load() -> list[tuple[str, Meaning]]:
    return [
        (phrase, Meaning(table, name, "" if phrase in ALSO_ENGLISH else language["decimal"]))
        for language in read_toml(__package__, "vocabulary.toml").values()
        for table, names in language.items()
        if table != "decimal"
        for name, phrases in names.items()
        for phrase in phrases_in(phrases)
    ]


_ALL = _load()
ODDS_WORDS = {fold(word): meaning for word, meaning in _ALL if meaning.table == "odds"}
PHRASES = {
    tuple(re.findall(rf"\d(?:[\d,]*\d)?|{WORD}|[,/]", fold(phrase))): meaning
    for phrase, meaning in reversed(_ALL)
    if meaning.table not in ("odds", "cue")
}
PREFIXES = {phrase[:end] for phrase in PHRASES for end in range(1, len(phrase) + 1)}
_KNOWN = {word for phrase in PHRASES for word in phrase}
_NAMES = {
    word
    for phrase, meaning in PHRASES.items()
    if meaning.table in ("hand", "bet") and len(phrase) < 5
    for word in phrase
    if len(word) >= 4
}
_PIECES = {word for word in _KNOWN if len(word) > 3} | {"of", "a", "is", "pay", "bet", "one", "six"}
_KNOWN_PIECE = re.compile("|".join(sorted(filter(str.isalpha, _PIECES), key=len, reverse=True)))


def pattern_of(table: str, *names: str) -> str:
    """A regular expression for the phrases with these meanings."""
    phrases = (p for p, meaning in _ALL if meaning.table == table and meaning.name in names)
    either = "|".join(sorted(phrases, key=len, reverse=True))
    return either.replace(" ", r"\W{1,2}")


@lru_cache(maxsize=4096)
def split_words(word: str) -> tuple[str, ...]:
    """A word cut into known words, at least one of them part of a name; or the word as it is.

    >>> split_words("threeofakind"), split_words("pairis"), split_words("repair")
    (('three', 'of', 'a', 'kind'), ('pair', 'is'), ('repair',))
    """
    if word in _KNOWN or len(word) > LONGEST_WORD or not any(name in word for name in _NAMES):
        return (word,)
    glued = _KNOWN_PIECE.findall(word)
    return tuple(glued) if "".join(glued) == word else (word,)


@lru_cache(maxsize=4096)
def corrected(word: str) -> str:
    """The word of a name that is a single slip away, or the word as it is.

    >>> corrected("stragiht"), corrected("fluhs"), corrected("paid"), corrected("fair")
    ('straight', 'flush', 'paid', 'fair')
    """
    if word in _KNOWN or word in NOT_TYPOS or not 4 <= len(word) <= LONGEST_WORD:
        return word
    found = process.extract(word, _NAMES, scorer=OSA.distance, score_cutoff=1)
    near = sorted(name for name, _, _ in found)
    # A short name is too close to other words to trust any slip but two swapped letters.
    likely = (n for n in near if n[0] == word[0] and (len(n) > 4 or sorted(n) == sorted(word)))
    return min(likely, key=len, default=word)


@lru_cache(maxsize=4096)
def completed(start: tuple[str, ...], word: str) -> str:
    """The word that ends the name of a hand, if this one is a single slip from it.

    >>> completed(("three", "of", "a"), "king"), completed(("three", "of", "a"), "suit")
    ('kind', 'suit')
    """
    if len(word) < 4 or (*start, word) in PREFIXES or start not in PREFIXES:
        return word
    ends = (p[-1] for p, meaning in PHRASES.items() if p[:-1] == start and meaning.table == "hand")
    return next((end for end in ends if len(end) > 3 and OSA.distance(end, word) == 1), word)


# Numbers that are written out in English words.

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALE_WORDS = {"thousand": 1000, "hundred": 100}
NUMBERS = {
    **{word: n for n, word in enumerate(_UNITS.split(), 1)},
    "fifteen": 15,
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    **_SCALE_WORDS,
}


def spelt_number(words: list[str]) -> int | None:
    """The number that these words make, or None if they are not one number.

    >>> spelt_number(["two", "thousand", "five", "hundred"]), spelt_number(["three", "thirty"])
    (2500, None)
    """
    for word, scale in _SCALE_WORDS.items():
        if word in words:
            before, after = words[: words.index(word)], words[words.index(word) + 1 :]
            times, rest = spelt_number(before or ["one"]), spelt_number(after) if after else 0
            if times is None or rest is None or max(times, rest) >= scale:
                return None
            return times * scale + rest
    match [NUMBERS[word] for word in words]:
        case [number]:
            return number
        case [tens, units] if tens >= 20 and units < 10:
            return tens + units
    return None


# Rows cut into terms. Every word and number of a row ends up in one.

_FORMS_FILE = read_toml(__package__, "forms.toml")
_PARTS = _FORMS_FILE["parts"] | {"currency": CURRENCY, "word": WORD, "spelt": "|".join(NUMBERS)}
_PARTS |= {"link": pattern_of("odds", "to", "for", "either"), "times": pattern_of("odds", "times")}
_FORMS = (f"(?P<{name}>{expanded(form, _PARTS)})" for name, form in _FORMS_FILE["forms"].items())
_LEXER = re.compile("|".join(_FORMS), re.IGNORECASE | re.VERBOSE)
_SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
_VALUE_WORDS = {"lose": Kind.LOSE, "none": Kind.DASH, "jackpot": Kind.MONEY}
_SHADES = {"code": Kind.HARMLESS, "praise": Kind.HARMLESS, "caution": Kind.CONDITION}
_TAG = r"\d{1,5}|[A-Zb-z]|[IVX]{2,4}"  # as in "Table B"
_COUNTS = {"2": "two", "3": "three", "5": "five", "6": "six"}
_COUNTED = ("card", "cards", "of", "karten", "cartes", "cartas", "carte")


class Piece(NamedTuple):
    """A term, before it has a place in the source."""

    kind: Kind
    meaning: str
    start: int
    end: int
    aside: bool = False
    decimal: str = ""
    assumed: str = ""


def passages_of(rows: list[Row]) -> Iterator[Passage]:
    """The terms of each row that has any."""
    cells = [cell for row in rows for cell in row.cells]
    check_size(len(cells), sum(map(len, cells)))
    at = 0
    for row in rows:
        placed = [(cell, piece) for cell, text in enumerate(row.cells) for piece in _pieces(text)]
        terms = [Term(at + n, row, cell, *piece) for n, (cell, piece) in enumerate(placed)]
        at += len(terms)
        if terms:
            yield _with_the_jackpot(terms)


def _with_the_jackpot(row: Passage) -> Passage:
    """In "Mini royal | Progressive jackpot" the name of the bet is the pay."""
    if len(row) > TERMS_LOOKED_AT or not of(row, Kind.BET) or is_sentence(row):
        return row
    said = [term for term in row if term.kind not in (*QUIET, Kind.SUIT, Kind.TRAIT, Kind.DASH)]
    said = [term for term in said if not term.aside]
    if [t.kind for t in said[:2]] != [Kind.HAND, Kind.BET] or said[1].meaning != "progressive":
        return row
    if said[2:] and said[2].cell == said[1].cell:  # "Mini royal: progressive $500"
        return row
    return [t._replace(kind=Kind.MONEY, meaning="jackpot") if t is said[1] else t for t in row]


@lru_cache(maxsize=4096)
def _pieces(cell: str) -> tuple[Piece, ...]:
    text = cell.replace("\n", " ").replace("_", " ")
    atoms = [atom for match in _LEXER.finditer(text) for atom in _atoms(match)]
    return tuple(_bracketed(_in_context(list(_phrases(atoms, text)), text)))


def _atoms(match: re.Match[str]) -> Iterator[Piece]:
    if match.lastgroup == "word":
        start = match.start()
        *words, last = split_words(fold(match[0].rstrip(".")))
        for word in words:
            yield Piece(Kind.UNKNOWN, word, start, start := start + len(word))
        yield Piece(Kind.UNKNOWN, last, start, match.end())
    elif match.lastgroup != "skip":
        yield _typed(match)


def _typed(match: re.Match[str]) -> Piece:
    """A match as a piece, with its value in the spelling of a game file."""
    text, (start, end) = match[0].lower(), match.span()
    text = re.sub(r"(?<=\d) (?=\d{3})", "", text.removeprefix("+"))
    number = re.findall(r"\.?\d[\d.,']*(?<=\d)|$", text)[0]
    match match.lastgroup or "":
        case "royal":
            return Piece(Kind.UNKNOWN, "akq", start, end)
        case "share":
            return Piece(Kind.MONEY, f"{number}% jackpot", start, end)
        case "evens":
            return Piece(Kind.ODDS, "1 to 1", start, end)
        case "multiple":
            return Piece(Kind.ODDS, f"{number}x", start, end)
        case "spelt":
            total = spelt_number(re.findall("[a-z]+", re.split("to|times", text)[0]))
            in_digits = re.search(r"\((\d+)\) ", text)
            if total is None or (in_digits and in_digits[1] != str(total)):
                return Piece(Kind.UNKNOWN, text, start, end)
            return Piece(Kind.ODDS, f"{total}x" if "times" in text else f"{total} to 1", start, end)
        case "rarity":
            among = match["among"].lower().replace(" ", "")
            return Piece(Kind.RATE, f"1 in {NUMBERS.get(among, among)}", start, end)
        case "per_hundred":
            return Piece(Kind.RATE, f"{number}%", start, end)
        case "odds":
            link = ODDS_WORDS.get(fold(match["by"] or "to"), ODDS_WORDS["to"])
            won, staked = match["won"].replace(" ", ""), match["staked"].lower().replace("one", "1")
            odds = f"{match['minus'] or ''}{won} {link.name} {staked}"
            return Piece(Kind.ODDS, odds, start, end, decimal=link.decimal)
        case "money" if match["scale"] and re.fullmatch(r"\d{1,3}(\.\d\d?)?", number):
            amount = Fraction(number) * _SCALES[match["scale"].lower()]
            return Piece(Kind.MONEY, f"{text.partition(number)[0]}{amount}", start, end)
        case name:
            return Piece(Kind[name.upper()], text, start, end)


def _phrases(atoms: list[Piece], text: str) -> Iterator[Piece]:
    """Atoms joined into the longest phrases that the vocabulary knows."""
    spelt = [corrected(a.meaning) if a.kind is Kind.UNKNOWN else a.meaning for a in atoms]
    at = 0
    while at < len(atoms):
        first, end, found = atoms[at], at + 1, None
        # In "Flush 2 Pair 1" the 2 is the flush's pay, and no part of "2 pair".
        is_a_pay = first.kind is Kind.NUMBER and spelt[at + 1 : at + 2] == ["pair"]
        is_a_pay = is_a_pay and _kind_before(atoms, at) not in (None, Kind.ODDS)
        for last in range(at, at if is_a_pay else len(atoms)):
            if last > at:
                spelt[last] = completed(tuple(spelt[at:last]), spelt[last])
            words = tuple(spelt[at : last + 1])
            if words not in PREFIXES or (last > at and atoms[last].start > atoms[last - 1].end + 2):
                break
            end, found = (last + 1, PHRASES[words]) if words in PHRASES else (end, found)
        if found:
            kind = _kind(found.table, found.name)
            piece = Piece(kind, found.name, first.start, atoms[end - 1].end, decimal=found.decimal)
            if spelt[at:end] == [atom.meaning for atom in atoms[at:end]]:
                first = piece
            elif kind in (Kind.HAND, Kind.BET):
                typed, meant = text[piece.start : piece.end], " ".join(spelt[at:end])
                first = piece._replace(assumed=f'"{typed}" was read as "{meant}".')
            else:
                end = at + 1
        yield first
        at = end


def _kind_before(pieces: list[Piece], at: int) -> Kind | None:
    """What stands before a piece, bullets and punctuation aside."""
    before = (piece.kind for piece in reversed(pieces[max(at - FEW_TERMS, 0) : at]))
    return next((kind for kind in before if kind not in (*PUNCTUATION, Kind.DASH)), None)


def _kind(table: str, name: str) -> Kind:
    if table == "value":
        return _VALUE_WORDS.get(name, Kind.ODDS)
    return _SHADES.get(name) or Kind[(name if table == "role" else table).upper()]


def _in_context(pieces: list[Piece], text: str) -> Iterator[Piece]:
    """The few pieces whose meaning depends on the next one."""
    done = 0
    end = Piece(Kind.STOP, "", len(text), len(text))
    for at, (piece, after) in enumerate(pairwise([*pieces, end])):
        word, ends = text[piece.start : piece.end].lower(), after.kind in (*VALUES, *PUNCTUATION)
        near = text[after.start : after.end] if after.start <= piece.end + 2 else ""
        if piece.start < done:
            continue
        is_last = piece.kind is Kind.BET and after is pieces[-1] and near.isalpha()
        if (piece.kind is Kind.LABEL or is_last) and re.fullmatch(_TAG, near):
            piece = piece._replace(end=(done := after.end))
        elif piece.kind is Kind.LABEL:  # with no tag, "table" is just a word
            piece = piece._replace(kind=Kind.HARMLESS)
        elif word in _COUNTS and near and _is_counted(after, near):
            piece = piece._replace(kind=Kind.TRAIT, meaning=_COUNTS[word])
        elif piece.kind is Kind.DASH and piece.meaning != "none" and after.meaning:
            is_count = after.meaning in _COUNTS and re.match(
                r"(?i) [a-z]", text[after.end : after.end + 2]
            )
            if after.kind not in VALUES or is_count:  # it joins words, and stands for no pay
                piece = piece._replace(kind=Kind.PAUSE)
        elif fold(word) == "poker" and ends and _kind_before(pieces, at) in (None, *VALUES):
            # By itself it is the Spanish and Italian name of this hand.
            piece = piece._replace(kind=Kind.HAND, meaning="four_of_a_kind")
        elif after.kind is Kind.FOR_ONE and word in ("not", "t", "never", "nicht"):
            piece = piece._replace(kind=Kind.HARMLESS, end=(done := after.end))
        elif word.endswith("other") and after.kind is Kind.HAND:  # "any other straight flush"
            piece = piece._replace(kind=Kind.HARMLESS)
        elif word == "p" and after.meaning == "=":
            piece = piece._replace(kind=Kind.FIGURE, meaning="probability")
        elif word == "even" and not ends and not (after.kind is Kind.HAND and near[:1].isupper()):
            piece = piece._replace(kind=Kind.HARMLESS, meaning="praise")  # "even a pair wins"
        yield piece


def _is_counted(piece: Piece, text: str) -> bool:
    """Whether a number before it counts cards, as in "3 suited", and so is no pay."""
    return piece.kind is Kind.TRAIT or piece.meaning == "same_color" or text.lower() in _COUNTED


def _bracketed(pieces: Iterator[Piece]) -> list[Piece]:
    """What stands in brackets is an aside, unless it is a line of a table or a key in one."""
    found, opened = list(pieces), None
    for at, piece in enumerate(found):
        if piece.meaning in ("(", "["):
            opened = at
        elif piece.meaning in (")", "]") and opened is not None:
            kinds = {inner.kind for inner in found[opened:at]}
            is_key = piece.meaning == "]" and any(
                p.meaning in (":", "=") for p in found[at + 1 : at + 2]
            )
            if not (Kind.HAND in kinds and (kinds & PAY_KINDS or is_key)):
                found[opened : at + 1] = [p._replace(aside=True) for p in found[opened : at + 1]]
            opened = None
    return found
