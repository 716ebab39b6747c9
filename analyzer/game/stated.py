"""What a source says beside its pays. Its rules are applied, and its figures are checked."""

from fractions import Fraction
from typing import NamedTuple

WHOLE, TOTAL = "", "total"  # subjects of a figure: the bet itself, and the foot of a column
AND_UP = "_or_better"  # after the name of a hand, it makes a subject of all from that one up
UNREAD_TEXT, UNREAD_RULE = "unread_text", "unread_rule"
DOUBTFUL_READING, UNCHECKED_FIGURE, WRONG_CLAIM = (
    "doubtful_reading",
    "unchecked_figure",
    "wrong_claim",
)
OPEN_CODES = (UNREAD_TEXT, UNREAD_RULE, DOUBTFUL_READING, UNCHECKED_FIGURE, WRONG_CLAIM)


class Claim(NamedTuple):
    """A figure as someone printed it."""

    text: str
    value: Fraction
    places: int | None  # the decimals of `value` that were printed; None for an exact fraction


class Quote(NamedTuple):
    place: str
    line: int
    text: str

    def __str__(self) -> str:
        return f'{self.place}: "{self.text}"' if self.text else self.place


class Doubt(NamedTuple):
    """An assumption that a reading rests on."""

    quote: Quote
    reason: str

    def __str__(self) -> str:
        return f"{self.quote}: {self.reason}"


class StatedFigure(NamedTuple):
    """A figure in a source, and as much as the source says of which figure it is."""

    quote: Quote
    claim: Claim
    measure: str | None
    bet: str | None
    subject: str | None  # a line, an outcome, WHOLE or TOTAL
    sure: bool  # it can be only one figure, so it is either right or wrong
    bound: int = 0  # 1 if the true figure is said to be above the claim, and -1 if below it
    by_place: bool = False  # it names no bet, and was given that of the table before it
    of_several: bool = False  # its bet has several tables, and nothing says which it is of
    hangs_on_unread: bool = False  # text that was not understood may make it true

    @property
    def name(self) -> str:
        return figure_name(self.bet, self.measure, self.subject)


def figure_name(bet: str | None, measure: str | None, subject: str | None) -> str:
    """A measure such as `ante_bonus.rtp` already says what it is of."""
    return ".".join(filter(None, (None if "." in (measure or "") else bet, measure, subject)))


class StatedRule(NamedTuple):
    quote: Quote
    what: str  # in words
    setting: tuple[str, str] | None  # the key and value that apply it, if any can
    truth: str = ""  # never set, but released links have a place for it


class OpenItem(NamedTuple):
    """Something in a source that keeps it from being confirmed."""

    code: str  # of the finding that reports it
    quote: Quote
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.quote}: {self.reason}" if self.reason else str(self.quote)


class Remarks(NamedTuple):
    """All of these that go with one game or one table. Links hold the fields by their order."""

    doubts: tuple[Doubt, ...] = ()
    figures: tuple[StatedFigure, ...] = ()
    rules: tuple[StatedRule, ...] = ()
    notes: tuple[str, ...] = ()  # on what was passed over
    source: str = ""  # the name of the file
    unread: tuple[Quote, ...] = ()
    given: tuple[str, ...] = ()  # the keys that the user set afterwards


class Alert(str):
    """A note that an answer carries in its own text, where it cannot be left behind."""
