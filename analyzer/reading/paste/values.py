"""The pays of a source, read by the conventions of the whole of it."""

import re
from collections.abc import Iterable

from analyzer.errors import InputError
from analyzer.exact import plain
from analyzer.game.bets import PROGRESSIVE
from analyzer.game.paytable import Pay, Section
from analyzer.reading.numbers import decimal_mark, parse_number
from analyzer.reading.paste.terms import Kind, RefusalError, Term
from analyzer.reading.pays import parse_pay

_DIGITS = re.compile(r"\d[\d.,]{1,30}(?<=\d)")


def is_year(value: Term) -> bool:
    return bool(re.fullmatch(r"19\d\d|20(?!00)\d\d", value.meaning))


class Conventions:
    """What one value cannot show by itself, but the source's other values may."""

    def __init__(self, evidence: Iterable[Term]) -> None:
        terms = list(evidence)
        marks = {term.decimal for term in terms}
        for text in {term.meaning for term in terms if term.kind is not Kind.SPOILT}:
            is_rate = text.endswith("%") or text.lstrip("-").startswith(("0.", "0,"))
            for number in _DIGITS.findall(text):  # a rate has no thousands
                marks.add(re.sub(r"\d", "", number)[-1:] if is_rate else decimal_mark(number) or "")
        marks.discard("")
        self.decimal = marks.pop() if len(marks) == 1 else None
        self._read: dict[tuple[Kind, str, str, str], tuple[Pay, str]] = {}
        self._either_is_to = any(term.meaning == "1 either 1" for term in terms)
        # A clock that shows 40:01 as 16:01 has lost a day; one that ever passes 23 has not.
        self._clocks_are_whole = any(
            term.kind is Kind.SPOILT and re.match(r"0*(?:2[4-9]|[3-9]\d|[1-9]\d\d+):", term.meaning)
            for term in terms
        )

    def pay(self, value: Term, section: Section, unit: str) -> tuple[Pay, str]:
        """A pay, and any doubt about it. `unit` is "for 1" or a currency, if headings say so."""
        key = value.kind, value.meaning, section.name, unit
        if key not in self._read:
            try:
                text, doubt = self._spelling(value, section, unit)
                pay = parse_pay(text, section, self.decimal)
                self._read[key] = pay, self._check(value, text, pay) or doubt
            except InputError as error:
                raise RefusalError(value, str(error)) from None
        return self._read[key]

    def _spelling(self, value: Term, section: Section, unit: str) -> tuple[str, str]:
        text = value.meaning.replace("_", " ")
        if value.kind is Kind.SPOILT:
            clock = re.fullmatch(r"0*(\d+):0([1-9])(?::00)?", text)
            if clock and self._clocks_are_whole:
                return f"{clock[1]} to {clock[2]}", "times such as 40:01:00 were read as odds."
            what = "a time" if ":" in text else "an error" if "#" in text else "a date"
            raise InputError(
                f'"{value.text}" looks like odds that a spreadsheet turned into {what}. '
                'Retype the pays as "40 to 1".'
            )
        if value.kind is Kind.RATE:
            if section != PROGRESSIVE.section or not text.endswith("%"):
                raise InputError(f'"{value.text}" is not a pay. Write "40 to 1" or "10% jackpot".')
            return f"{text} jackpot", "a percentage was read as a share of the jackpot."
        if value.kind is Kind.NUMBER or text.endswith("x"):
            if unit:
                return f"{text.rstrip('x')} for 1" if unit == "for 1" else unit + text, ""
            return text, 'a multiple such as "4x" was read as 4 to 1.' if "x" in text else ""
        if " either " in text:
            if unit != "for 1" and not self._either_is_to:
                raise InputError(
                    f'"{value.text}" may mean "to 1" (with the stake returned too) or "for 1" '
                    '(with the stake included). Write "40:1" or "41 for 1".'
                )
            link = " for " if unit == "for 1" else " to "
            return text.replace(" either ", link), f'the odds were read as "{link[1:]}1".'
        if unit == "for 1" and value.kind is Kind.ODDS and " for " not in text:
            raise InputError(
                f'"{value.text}" is won on top of the stake, yet the stake is said to be included. '
                'Write "40 to 1" or "41 for 1", and no more.'
            )
        return text, ""

    def _check(self, value: Term, text: str, pay: Pay) -> str:
        """Refuse a number that is probably a piece of something else; doubt one that is odd."""
        if re.search(r"^\W?0\d", text):
            raise InputError(f'"{value.text}" is part of a number. Write 1000 with no comma.')
        if is_year(value):
            raise InputError(f'"{value.text}" looks like a year. If it is a pay, add "to 1".')
        if value.kind is Kind.NUMBER and (pay.amount * 10**4).denominator != 1:
            raise InputError(
                f'"{value.text}" may be odds that a spreadsheet turned into a time and then a '
                'number. Retype the pay as "40 to 1".'
            )
        staked = text.rpartition(" to ")[2] if " to " in text else "1"
        if staked not in ("1", "2") and pay.amount < 1:
            raise InputError(
                f'"{value.text}" pays less than the stake. If the odds are the other way round, '
                'write the winnings first, as in "40 to 1"; if not, write a decimal such as 0.25.'
            )
        if staked.isdigit() and int(staked) > 10:
            return f'"{value.text}" was read as {pay}.'
        for number in re.findall(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,e])", text):
            if (amount := parse_number(number, self.decimal)) < 1000:
                return f'"{number}" was read as {plain(amount)}, to suit the other numbers.'
        return ""
