"""A document that no format has claimed yet."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from analyzer.exact import Exact, percent, plain, rounded, rounded_root


class Number(NamedTuple):
    """A value that is still unrounded. `places` applies unless the user sets --places."""

    value: Exact | float
    style: Literal["rate", "decimal", "root", "plain", "fraction"]
    places: int = 4
    signed: bool = False

    def text(self, places: int | None = None, *, grouped: bool = True) -> str:
        value, places = Fraction(self.value), self.places if places is None else places
        if self.style == "fraction":
            return str(value)
        if self.style == "rate":
            text = percent(value, places)
        elif self.style == "root":
            text = rounded_root(value, places, grouped=grouped)
        elif self.style == "decimal":
            text = rounded(value, places, grouped=grouped)
        else:
            text = plain(value, grouped=grouped)
        return "+" + text if self.signed and value > 0 else text


def rate(value: Exact | float, *, signed: bool = False) -> Number:
    return Number(value, "rate", signed=signed)


def decimal(value: Exact | float, places: int = 4, *, signed: bool = False) -> Number:
    return Number(value, "decimal", places, signed)


def one_in(chance: Fraction) -> Number | str:
    return decimal(1 / chance, 1 if chance > Fraction(1, 10_000) else 0) if chance else "-"


def root(square: Exact | float, places: int = 4) -> Number:
    return Number(square, "root", places)


def whole(value: Exact, *, signed: bool = False) -> Number:
    """A count, a pay or a sum of money, in full."""
    return Number(value, "plain", signed=signed)


def fraction(value: Exact) -> Number:
    return Number(value, "fraction")


Cell = str | Number


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Code(NamedTuple):
    text: str
    latex: str | None = None  # the same as mathematics


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold numbers, and so align right."""
        columns = range(len(self.headers))
        return [any(isinstance(row[i], Number) for row in self.rows) for i in columns]

    def texts(self, places: int | None) -> list[list[str]]:
        return [[c if isinstance(c, str) else c.text(places) for c in row] for row in self.rows]


class Bars(NamedTuple):
    """A bar chart. Only formats that can draw show it, so a table holds its numbers too."""

    title: str
    bars: Sequence[tuple[str, Number]]
    baseline: Exact = 0
    losses: int | None = (
        None  # how many bars, from the first, are losses; else those below the line
    )


Block = Heading | Paragraph | Code | Table | Bars


class Document(NamedTuple):
    blocks: Sequence[Block]
    data: Mapping[str, object]  # the JSON, with exact numbers as fractions
    notes: Sequence[str] = ()  # for standard error


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
