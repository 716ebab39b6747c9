"""The pieces of a row: hands, bets, headings and values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from analyzer.reading.numbers import DASHES
from analyzer.reading.paste.rows import Row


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
    def numbers(self) -> list[str]:
        """Those of a shorthand."""
        return [number.strip() for number in re.split(f"[/{DASHES}]", self.meaning)]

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


def with_next(tokens: list[Token]) -> Iterator[tuple[Token, Token | None]]:
    return zip(tokens, [*tokens[1:], None], strict=False)
