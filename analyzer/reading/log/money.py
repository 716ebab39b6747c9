"""A column of money, read exactly and all at once.

Nearly every amount may be new, but few are written in a new way: "$1,204.50" is like "$3,907.10".
So each way is read once, for its sign and its decimals, and the digits of all cells together.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from analyzer.errors import InputError, quote
from analyzer.reading.log.arrays import Bools, Ints, widened
from analyzer.reading.log.cells import BLANK
from analyzer.reading.numbers import DASHES, parse_number, without_currency

MOST_DIGITS = 18  # that 64 bits hold
MOST_WAYS = 20_000
FINEST = 10**40  # the least unit that the fractions of one batch may share
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))


class Money(NamedTuple):
    units: Ints  # 0 for a cell that is blank or bad
    scale: int  # units to 1
    blank: Bools
    bad: Bools  # it is no number, though it may be blank


class _Way(NamedTuple):
    unit: Fraction | None  # what 1 in the last digit is worth; None if each cell must be read
    is_blank: bool


class MoneyReader:
    def __init__(self, decimal: str | None) -> None:
        self._decimal = decimal
        self._ways: dict[bytes, _Way] = {}

    def column(self, cells: Sequence[str]) -> Money:
        text = "\n".join(cells)
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.replace("\n", " ") for cell in cells)
        data = text.encode(errors="replace")
        spaced = b"0" + data.translate(None, _NOT_DIGITS).replace(b"\n", b" 0")
        digits = np.fromstring(spaced, np.int64, sep=" ")
        ways, which = self._ways_of(data.translate(_ONES).split(b"\n"), digits)
        blank = np.array([way.is_blank for way in ways])[which]
        bad = np.array([way.unit is None for way in ways])[which]

        scale, singly = lcm(*(way.unit.denominator for way in ways if way.unit)), {}
        for place in np.flatnonzero(bad & ~blank).tolist():
            value = self._or_none(cells[place])
            if value is not None and (finer := lcm(scale, value.denominator)) <= FINEST:
                scale, singly[place], bad[place] = finer, value, False
        factors = np.array([int((way.unit or 0) * scale) for way in ways], object)
        largest = max([*abs(factors), *(int(abs(value) * scale) for value in singly.values())])
        digits = widened(digits * (factors != 0)[which], largest)
        units = digits * factors.astype(digits.dtype)[which]
        units[list(singly)] = [int(value * scale) for value in singly.values()]
        return Money(units, scale, blank, bad)

    def cell(self, text: str) -> Fraction:
        if not text.strip():
            raise InputError("the amount is missing.")
        negative, digits = signed(text)
        if negative and not digits:  # how accountants write nothing
            return Fraction(0)
        if not digits:
            raise InputError(f"{quote(text)} is not a sum of money.")
        number = parse_number(digits, self._decimal)
        return -number if negative else number

    def fault(self, text: str) -> str:
        """Why a cell is bad."""
        try:
            self.cell(text)
        except InputError as error:
            return str(error)
        return f"{quote(text)} is too fine beside the amounts around it. Write decimals."

    def _ways_of(self, patterns: list[bytes], digits: Ints) -> tuple[list[_Way], Ints]:
        """The ways in which some cells are written, and which each is. 0,125 is not like 1,125."""
        numbers = {pattern: nth for nth, pattern in enumerate(set(patterns))}
        which = np.fromiter(map(numbers.__getitem__, patterns), np.intp, len(patterns))
        least = [10 ** min(pattern.count(b"1"), MOST_DIGITS) // 10 for pattern in numbers]
        both = (one for pattern in numbers for one in (pattern, pattern.replace(b"1", b"0", 1)))
        return [*map(self._way, both)], 2 * which + (digits < np.array(least)[which])

    def _way(self, pattern: bytes) -> _Way:
        if pattern not in self._ways:
            if len(self._ways) > MOST_WAYS:
                self._ways.clear()
            text, digits = pattern.decode(), pattern.translate(None, _NOT_DIGITS)
            ones, nines = self._or_none(text), self._or_none(text.replace("1", "9"))
            # In a fraction or a power of ten, the value is not in proportion to the digits.
            is_plain = ones is not None and nines == 9 * ones and "/" not in text
            is_plain &= len(digits) <= MOST_DIGITS
            unit = Fraction(ones or 0, int(b"0" + digits) or 1) if is_plain else None
            way = _Way(unit, text.strip().lower() in BLANK)
            if len(pattern) > 100:
                return way
            self._ways[pattern] = way
        return self._ways[pattern]

    def _or_none(self, text: str) -> Fraction | None:
        try:
            return self.cell(text)
        except InputError:
            return None


def signed(text: str) -> tuple[bool, str]:
    """Whether an amount is negative, and its digits.

    >>> signed("-$5"), signed("€ -5"), signed("5-"), signed("($5)"), signed("+5")
    ((True, '5'), (True, '5'), (True, '5'), (True, '5'), (False, '5'))
    """
    body, negative = text.strip()[:100], False
    for _ in range(2):  # the sign may stand outside the currency or inside it
        if not negative and body:
            if (body[0], body[-1]) == ("(", ")"):
                body, negative = body[1:-1], True
            elif body[0] in DASHES or body[-1] in DASHES:
                body, negative = (body[1:] if body[0] in DASHES else body[:-1]), True
        body = without_currency(body.strip().removeprefix("+"))
    return negative, body
