"""A row as tokens, with its words joined into the phrases of the vocabulary."""

import re
from collections.abc import Iterator

from analyzer.reading.paste.lexer import Atom, atoms_of, plain_numbers
from analyzer.reading.paste.rows import Row, cleaned
from analyzer.reading.paste.tokens import Kind, Line, Token
from analyzer.reading.paste.vocabulary import (
    PHRASES,
    PREFIXES,
    Meaning,
)

_VALUE_WORDS = {"lose": Kind.LOSE, "none": Kind.OMIT, "jackpot": Kind.MONEY}


def tokenize(row: Row, number: int) -> Line:
    line = Line(row, number, [plain_numbers(cleaned(cell)) for cell in row.cells])
    line.cells[:1] = [
        re.sub(r"^ {0,9}A♠[ ,-]{0,2}K♠[ ,-]{0,2}Q♠", "AKQ ♠", c) for c in line.cells[:1]
    ]
    for cell, text in enumerate(line.cells):
        line.tokens += _phrases(list(atoms_of(line, cell, text)))
    return line


def _phrases(atoms: list[Atom]) -> Iterator[Token]:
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


def _longest(atoms: list[Atom], at: int) -> tuple[int, Meaning | None]:
    best: tuple[int, Meaning | None] = (1, None)
    words: tuple[str, ...] = ()
    for i in range(at, len(atoms)):
        words += (atoms[i].word,)
        if words not in PREFIXES or (i > at and _apart(atoms[i - 1].token, atoms[i].token)):
            break
        if words in PHRASES:
            best = (len(words), PHRASES[words])
    return (1, None) if _is_a_pay(atoms, at) else best


def _is_a_pay(atoms: list[Atom], at: int) -> bool:
    """In "Flush 2 Pair 1" the 2 is the flush's pay, and no part of "2 pair"."""
    before_pair = [atom.word for atom in atoms[at + 1 : at + 2]] == ["pair"]
    return atoms[at].word.isdigit() and before_pair and at > 0


def _names_the_game(atoms: list[Atom], at: int) -> bool:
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


def _is_tag(atom: Atom, label: Token) -> bool:
    """The "B" of "Table B"."""
    short = re.fullmatch(r"\d{1,5}|[a-z]|[ivx]{1,4}", atom.word)
    return bool(short) and atom.token.start - label.end <= 2


def _kind(meaning: Meaning) -> Kind:
    if meaning.kind == "value":
        return _VALUE_WORDS.get(meaning.name, Kind.ODDS)
    return Kind[(meaning.name if meaning.kind == "layout" else meaning.kind).upper()]
