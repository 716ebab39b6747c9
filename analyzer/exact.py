"""Exact numbers, and their text. Every figure that is shown is rounded here, once."""

from collections.abc import Collection
from fractions import Fraction
from math import isqrt, lcm

Exact = Fraction | int
MAX_DECIMALS = 18


def as_integers(values: Collection[Exact]) -> tuple[list[int], int]:
    """The numerators over the least common denominator, and that. Integers add much faster.

    >>> as_integers([Fraction(1, 2), Fraction(2, 3), 5])
    ([3, 4, 30], 6)
    """
    scale = lcm(*(value.denominator for value in values))
    return [value.numerator * scale // value.denominator for value in values], scale


def rounded(value: Exact, places: int, *, grouped: bool = False) -> str:
    """Round to `places` decimals, halves away from zero.

    >>> rounded(Fraction(-5, 8), 2), rounded(Fraction(-1, 1000), 2)
    ('-0.63', '0.00')
    """
    top, bottom = value.numerator, value.denominator
    steps = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return ("-" if top < 0 and steps else "") + _decimal(steps, places, grouped)


def rounded_root(square: Exact, places: int, *, grouped: bool = False) -> str:
    """Round a square root without passing through a float.

    >>> rounded_root(2, 20)
    '1.41421356237309504880'
    """
    half_steps = isqrt(int(4 * square * 100**places))
    return _decimal((half_steps + 1) // 2, places, grouped)


def percent(rate: Exact, places: int = 4) -> str:
    return rounded(rate * 100, places) + "%"


def places_to_see(rate: Exact, places: int) -> int:
    """The decimals of a percentage, with more where it would pass for 0% or 100% and is not.

    >>> places_to_see(Fraction(1, 649_740), 2), places_to_see(0, 2)
    (4, 2)
    """
    top, bottom = rate.numerator, rate.denominator
    gap = min(abs(top), abs(bottom - top))
    while 0 < 2 * 100 * gap * 10**places <= bottom:  # the gap is within half of the last place
        places += 1
    return places


def unmistakable(digits: str) -> str:
    """A further 0 keeps three decimals from being taken for thousands.

    >>> unmistakable("1.125"), unmistakable("1.25")
    ('1.1250', '1.25')
    """
    return digits + ("0" if digits[-4:-3] == "." else "")


def plain(value: Exact, *, grouped: bool = False) -> str:
    """The value in full: as a decimal if one ends, otherwise as a fraction.

    >>> plain(Fraction(25, 2)), plain(Fraction(7, 3)), plain(1000, grouped=True)
    ('12.5', '7/3', '1,000')
    """
    if value.denominator == 1:
        return _decimal(value.numerator, 0, grouped)
    places = next((n for n in range(MAX_DECIMALS + 1) if 10**n % value.denominator == 0), None)
    return str(value) if places is None else rounded(value, places, grouped=grouped)


def plain_rate(rate: Exact) -> str:
    """A rate in full: as a percentage if one ends, otherwise as a fraction.

    >>> plain_rate(Fraction(7, 40)), plain_rate(Fraction(1, 6))
    ('17.5%', '1/6')
    """
    return str(rate) if "/" in plain(rate * 100) else f"{plain(rate * 100)}%"


def _decimal(steps: int, places: int, grouped: bool) -> str:
    whole, part = divmod(steps, 10**places)
    return f"{whole:{',' if grouped else ''}}" + (f".{part:0{places}}" if places else "")
