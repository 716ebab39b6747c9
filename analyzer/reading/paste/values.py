"""The pays and stated figures of a paste, read by the conventions of the whole document."""

import re

from analyzer.errors import InputError
from analyzer.exact import plain
from analyzer.game.bets import PROGRESSIVE
from analyzer.game.model import Claim
from analyzer.game.paytable import Pay, Section
from analyzer.reading.numbers import DASHES, decimal_mark, parse_number, parse_stated
from analyzer.reading.paste.tokens import Kind, Token
from analyzer.reading.pays import parse_pay

_DIGITS = r"\d[\d.,]{1,30}(?<=\d)"
_EITHER_WAY = r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])"


class Conventions:
    """What one value cannot show by itself, but the document's other values may.

    A bare number is evidence only if it is `placed` in a table: "1.4" may number a chapter.
    """

    def __init__(self, tokens: list[Token], placed: set[Token]) -> None:
        marks = {token.decimal for token in tokens if token.kind is not Kind.FILLER}
        for token in tokens:
            if token.kind is Kind.RATE and not token.meaning.startswith("1 "):
                marks.update(re.findall("[.,]", token.meaning)[-1:])  # a rate has no thousands
            elif token.kind in (Kind.ODDS, Kind.MONEY, Kind.SHORTHAND) or token in placed:
                marks.update(decimal_mark(n) or "" for n in re.findall(_DIGITS, token.meaning))
        marks.discard("")
        self.decimal = marks.pop() if len(marks) == 1 else None
        self.either_is_to = any(token.meaning == "1 either 1" for token in tokens)
        # A clock that shows 40:01 as 16:01 has lost a day; one that ever passes 23 has not.
        hours = [token.meaning.partition(":")[0] for token in tokens if token.kind is Kind.CLOCK]
        self.clocks_are_whole = any(len(hour) > 2 or int(hour) > 23 for hour in hours)

    def pay(self, token: Token, section: Section, unit: str) -> Pay:
        try:
            text = unit.format(self._spelling(token, section))
            pay = parse_pay(text, section, self.decimal)
            self._check(token, text, pay)
        except InputError as error:
            raise token.line.row.error(str(error)) from None
        self.remark_on_thousands(token)
        return pay

    def remark_on_thousands(self, token: Token) -> None:
        for number in re.findall(_EITHER_WAY, token.meaning) if self.decimal else ():
            value = parse_number(number, self.decimal)
            if "." in number or value < 1000:
                token.remark = (
                    f'"{number}" was read as {plain(value)}, to suit the rest of the document'
                )

    def _spelling(self, token: Token, section: Section) -> str:
        text = token.meaning
        if self.clocks_are_whole and (clock := re.fullmatch(r"0*(\d+):0([1-9])(?::00)?", text)):
            token.remark = "times such as 40:01:00 were read as odds such as 40 to 1"
            return f"{clock[1]} to {clock[2]}"
        if token.kind in (Kind.CLOCK, Kind.DATE):
            kind = "date" if token.kind is Kind.DATE else "time"
            raise InputError(
                f'"{token.text}" looks like odds that a spreadsheet turned into a {kind}. '
                'Retype the pays as "40 to 1".'
            )
        if text.endswith("%") and section is PROGRESSIVE.section:
            token.remark = "a percentage was read as a share of the jackpot"
            return f"{text} jackpot"
        if token.kind is Kind.RATE:
            raise InputError(f'"{token.text}" is not a pay. Write "40 to 1" or "10% jackpot".')
        if " either " in text:
            if not self.either_is_to:
                raise InputError(
                    f'"{token.text}" may mean "to 1" (with the stake returned too) or "for 1" '
                    '(with the stake included). Write "40:1" or "41 for 1".'
                )
            token.remark = 'the odds were read as "to 1", since the lowest pay is 1 and not a push'
        return text.replace(" either ", " to ")

    def _check(self, token: Token, text: str, pay: Pay) -> None:
        if re.search(r"^\W?0\d", text):
            raise InputError(f'"{token.text}" is part of a number. Write 1000 with no comma.')
        if token.kind is Kind.BARE and (pay.amount * 10**4).denominator != 1:
            raise InputError(
                f'"{token.text}" may be odds that a spreadsheet turned into a time and then a '
                'number. Retype the pay as "40 to 1".'
            )
        staked = text.rpartition(" to ")[2] if " to " in text else "1"
        if staked not in ("1", "2") and pay.amount < 1:
            raise InputError(
                f'"{token.text}" pays less than the stake. If the odds are the other way round, '
                'write the winnings first, as in "40 to 1"; if not, write a decimal such as 0.25.'
            )
        if staked.isdigit() and int(staked) > 10:
            token.remark = f'"{token.text}" was read as {pay}'

    def claim(self, text: str, *, rate: bool) -> Claim | None:
        """A stated figure, or None if it cannot be read as one."""
        try:
            if rate and re.match(rf"[{DASHES}]?0?[.,]\d+$", text):  # a probability as a share of 1
                return parse_stated(text, rate=False, decimal=decimal_mark(text))
            return parse_stated(text, rate=rate, decimal=self.decimal)
        except InputError:
            return None
