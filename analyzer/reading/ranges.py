"""Ranges of rates and of pays."""

from fractions import Fraction

from analyzer.errors import InputError, quote
from analyzer.reading.numbers import parse_number, parse_rate

MAX_VALUES = 1000


def parse_rate_range(text: str) -> tuple[Fraction, Fraction]:
    low, dots, high = text.partition("..")
    if not dots and text.count("%") > 1:
        raise InputError(f"{quote(text)} is not a range. Write one such as 4%..5%.")
    return _in_order(text, parse_rate(low), parse_rate(high if dots else low))


def parse_pay_range(text: str) -> list[Fraction]:
    """
    >>> [str(pay) for pay in parse_pay_range("30..40:5,12.5")]
    ['25/2', '30', '35', '40']
    """
    values: set[Fraction] = set()
    for part in str(text).split(","):
        if part.strip().startswith("00"):
            raise InputError(
                f"{quote(text)}: a comma parts the values here. Write 1000, not 1,000."
            )
        span, colon, by = part.partition(":")
        first, dots, last = span.partition("..")
        low, high = _in_order(part, parse_number(first), parse_number(last if dots else first))
        step = parse_number(by) if colon else Fraction(1)
        if not step:
            raise InputError(f"{quote(text)} has a step of 0. Write a range such as 30..60:5.")
        count = (high - low) // step + 1
        if len(values) + count > MAX_VALUES:
            raise InputError(
                f"{quote(text)} has too many values. The limit is {MAX_VALUES:,} for a line; "
                "use a larger step, as in 100..2000:50."
            )
        values.update(low + n * step for n in range(count))
    return sorted(values)


def _in_order(text: str, low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    if low > high:
        raise InputError(f"{quote(text)} runs downward. Put the lower end first.")
    return low, high
