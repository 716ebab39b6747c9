"""A term is a piece of a row with one meaning: a hand, a pay, a comma, a word that is not known."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.game.model import Doubt, Quote
from analyzer.paste.grids.grid import Row

SHORTEST_LIST = 3  # so many hands or pays in a row are no accident
FEW_TERMS = 3  # terms; those within this distance are read together
A_TITLE = 4  # strange words that a title may have, such as a casino's name
TERMS_LOOKED_AT = (
    100  # terms of a passage that show what it is; to look at all would be slow in a long one
)


class Kind(Enum):
    # The tables and roles of the vocabulary, which explains them.
    HAND = auto()
    SUIT = auto()
    TRAIT = auto()
    BET = auto()
    GAME = auto()
    FIGURE = auto()
    HAND_WORD = auto()  # such as "Hand" over a column
    PAYS_WORD = auto()  # such as "Pays"
    LABEL = auto()
    AND_UP = auto()
    EXAMPLE = auto()
    FOR_ONE = auto()
    OPENING = auto()
    REGARDLESS = auto()
    CONDITION = auto()
    RANK = auto()
    JOINT = auto()  # a comma or a bullet too
    HARMLESS = auto()
    # Known by their form.
    ODDS = auto()
    MONEY = auto()
    NUMBER = auto()
    RATE = auto()
    LOSE = auto()
    DASH = auto()  # in place of a pay
    CORRUPTED = auto()  # by a spreadsheet: a date, a time or a failed formula
    SHORTHAND = auto()
    CARDS = auto()
    MARK = auto()  # of a footnote
    PAUSE = auto()  # a colon or a bracket
    STOP = auto()  # the end of a sentence
    UNKNOWN = auto()

    __hash__ = object.__hash__  # an enum's own is slow, and every term is looked up in sets


PAY_KINDS = frozenset({Kind.ODDS, Kind.MONEY, Kind.NUMBER, Kind.CORRUPTED})
VALUES = PAY_KINDS | {Kind.RATE, Kind.LOSE, Kind.DASH}
PUNCTUATION = frozenset({Kind.JOINT, Kind.PAUSE, Kind.STOP, Kind.MARK})
# These never change a meaning.
QUIET = PUNCTUATION | {Kind.HARMLESS, Kind.HAND_WORD, Kind.PAYS_WORD}
NAMES = frozenset({Kind.BET, Kind.LABEL})  # of a table


class Term(NamedTuple):
    at: int  # its place among all the terms of the source
    row: Row
    cell: int
    kind: Kind
    meaning: str  # a name from the vocabulary, or a value in plain spelling
    start: int
    end: int
    aside: bool  # it stands in brackets
    decimal: str  # the decimal mark that its language implies
    assumed: str  # what was assumed in giving it that meaning

    @property
    def text(self) -> str:
        return " ".join(self.row.cells[self.cell][self.start : self.end].split())

    @property
    def quote(self) -> Quote:
        return self.row.quote(self.cell, self.start)

    def doubt(self, reason: str) -> Doubt:
        return Doubt(self.quote, reason)


Passage = list[Term]  # the terms of a row, and of any rows of values that complete it


class RefusalError(InputError):
    """Why a table cannot be read, and the term that is at fault."""

    def __init__(self, term: Term, problem: str) -> None:
        super().__init__(f"{term.quote}: {problem}")
        self.term, self.problem = term, problem


_ROOM = re.compile(r"(?i)\b(?:(?:high|mid|low)(?:er)?[ -]limits?|main floor)\b")


def is_of_a_room(term: Term) -> bool:
    """Whether it is a word of "High limit" or "Main floor", which only name a table."""
    return any(
        room.start() <= term.start < room.end()
        for room in _ROOM.finditer(term.row.cells[term.cell][:200])
    )


def names_a_table(bet: Term) -> bool:
    """The word "Ante" alone does not: it is said of the stake as often as of the Ante Bonus."""
    return bet.meaning != "ante"


def of(terms: Iterable[Term], *kinds: Kind) -> list[Term]:
    found = []
    for term in terms:  # on so few terms a loop is twice as fast as a comprehension
        if term.kind in kinds:
            found.append(term)
    return found


def split(terms: Iterable[Term], *kinds: Kind) -> Iterator[list[Term]]:
    """The stretches between terms of these kinds: sentences, say."""
    return (list(part) for cut, part in groupby(terms, lambda t: t.kind in kinds) if not cut)


def text_of(terms: Sequence[Term]) -> str:
    if len(terms) < 2:
        return terms[0].text if terms else ""
    cells = (list(cell) for _, cell in groupby(terms, lambda term: (term.row, term.cell)))
    text = " ".join(c[0].row.cells[c[0].cell][c[0].start : c[-1].end] for c in cells)
    return " ".join(text.split())


def is_sentence(passage: Sequence[Term]) -> bool:
    """Whether it is prose, as opposed to a title or a row of a table."""
    if len(passage) < FEW_TERMS or (passage[0].row.firm and passage[0].cell != passage[-1].cell):
        return False
    words = [term for term in passage[:TERMS_LOOKED_AT] if term.kind in _WORDS and not term.aside]
    unknown = sum(term.kind is not Kind.HARMLESS for term in words)
    last = next((term for term in reversed(passage) if term.kind is not Kind.MARK), passage[-1])
    return unknown > A_TITLE or (len(words) > 1 and last.kind is Kind.STOP)


_WORDS = frozenset({Kind.UNKNOWN, Kind.CONDITION, Kind.RANK, Kind.HARMLESS})


# Where things stand in a source: its passages, and the titles and names above any place.

OURS = (
    "ours",
    "pair_plus",
    "six_card_bonus",
    "prime",
    "21_plus_3",
)  # other games have an Ante Bonus too
_SHARED = re.compile(r"(?i)(?:3|three).card.bonus")  # and they call Pair Plus this
MOST_NAMES = 20  # a table's bet is among the last few that are named before it


class Outline:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.terms = [term for passage in passages for term in passage]
        self._indices = [nth for nth, passage in enumerate(passages) for _ in passage]
        self._names = of(self.terms, Kind.BET, Kind.GAME)
        self._titles = [term for passage in passages for term in _titled(passage)]
        # Games that are named in a run make a menu, and no title.
        games = of(self._titles, Kind.GAME)
        menu = {
            game for a, b in pairwise(games) if self.between(a.at, b.at) == 0 for game in (a, b)
        }
        ours = [name for name in self._names if name.meaning in OURS and not self._is_shared(name)]
        self._games = sorted({*games, *ours} - menu.difference(ours))

    def _is_shared(self, name: Term) -> bool:
        """A 3 Card Bonus is ours in a title of its own, but not in "Let It Ride 3 Card Bonus"."""
        if not _SHARED.fullmatch(name.text):
            return False
        passage = self.near(name.at, 0)
        return is_sentence(passage) or bool(of(passage, Kind.GAME))

    def has_prose_before(self, at: int) -> bool:
        return any(term.kind is Kind.UNKNOWN for term in islice(self.terms, at))

    def index(self, at: int) -> int:
        """The number of the passage that holds a term."""
        return self._indices[at] if at >= 0 else -1

    def between(self, first: int, last: int) -> int:
        """How many passages stand between two terms; -1 if they share one."""
        return self.index(last) - self.index(first) - 1

    def near(self, at: int, step: int) -> Passage:
        """The passage so many steps below a term's own, or above it."""
        nth = self.index(at) + step
        return self.passages[nth] if 0 <= nth < len(self.passages) else []

    def opens(self, term: Term) -> bool:
        """Whether a term is among the first few of its passage."""
        return term.at - self.near(term.at, 0)[0].at < FEW_TERMS

    def bets(self, at: int) -> list[Term]:
        """The last few bets that are named before a place, the nearest first."""
        return of(_before(self._names, at), Kind.BET)

    def title(self, at: int) -> list[Term]:
        """The bets in the last title before a place."""
        last = _before(self._titles, at)
        return [bet for bet in of(last, Kind.BET) if bet.row is last[0].row][::-1]

    def other_game(self, at: int) -> Term | None:
        """The other game that a place is about: by its own passage, or else by a title."""
        own = [name for name in _before(self._names, at)[:1] if self.between(name.at, at) < 0]
        return next((g for g in own + _before(self._games, at)[:1] if g.meaning == "other"), None)


def _before(terms: list[Term], at: int) -> list[Term]:
    end = bisect_left(terms, at, key=attrgetter("at"))
    return terms[max(end - MOST_NAMES, 0) : end][::-1]


def _titled(passage: Passage) -> list[Term]:
    """The names in a row that is a title, or the one that opens a sentence as "Pair Plus:" does."""
    plain = [term for term in passage if not term.aside]
    if not (names := of(plain, Kind.BET, Kind.GAME)):
        return []
    says_more = of(plain, Kind.ODDS, Kind.MONEY, Kind.RATE, Kind.LOSE, Kind.REGARDLESS)
    if says_more or is_sentence(passage) or any(term.meaning == "," for term in plain):
        opens = names[0] in plain[:2] and any(term.meaning == ":" for term in plain[:4])
        return names[:1] if opens else []
    if plain[-1].meaning == ":" and len(plain) > FEW_TERMS + 1:  # a lead-in may just mention a game
        return of(names, Kind.BET) or [name for name in names if name in plain[:2]]
    return names
