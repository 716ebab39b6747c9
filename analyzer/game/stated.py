"""What a source says beside its pays. It is checked against a game, and never changes one."""

from fractions import Fraction
from typing import NamedTuple

from analyzer.arguments import in_advice

WHOLE, TOTAL = "", "total"  # subjects of a figure: the bet itself, and the foot of a column
AND_UP = "_or_better"  # after the name of a hand, it makes a subject of all from that one up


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
        return f'{self.place}: "{self.text}"'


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

    @property
    def name(self) -> str:
        return ".".join(filter(None, (self.bet, self.measure, self.subject)))


class StatedRule(NamedTuple):
    quote: Quote
    what: str  # in words
    setting: tuple[str, str] | None  # the key and value that apply it, if any can
    truth: str = ""  # in place of a statement that is false, and so is not to be applied

    def __str__(self) -> str:
        if self.truth:
            return f"{self.quote}: {self.truth} Correct it, or the rules."
        if self.setting:
            key, value = self.setting
            fix = f"To apply it, add {in_advice(f'--set {key}={value}', 'settings', {key: value})}"
            return f"{self.quote}: the figures do not follow this rule on {self.what}. {fix}."
        return (
            f"{self.quote}: this rule on {self.what} was not read into the figures. No setting "
            "applies it alone, but a game file with its own lines, wagers or raises may."
        )


class Remarks(NamedTuple):
    """All of these that go with one game or one table."""

    doubts: tuple[Doubt, ...] = ()
    figures: tuple[StatedFigure, ...] = ()
    rules: tuple[StatedRule, ...] = ()
    notes: tuple[str, ...] = ()  # on what was passed over
    source: str = ""  # the name of the file

    def placed(self, remark: object) -> str:
        return f"{self.source}: {remark}"
