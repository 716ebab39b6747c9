from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyzer.exact import percent, plain, rounded, rounded_root

WIDE = Context(prec=200, rounding=ROUND_HALF_UP)
FRACTIONS = st.builds(
    Fraction, st.integers(-(10**9), 10**9), st.sampled_from([1, 2, 3, 8, 40, 221, 2000])
)


def by_decimal(number, places):
    return f"{WIDE.add(WIDE.quantize(number, Decimal(10) ** -places), 0):f}"


@given(FRACTIONS, st.integers(0, 12))
def test_rounding_agrees_with_the_decimal_module(value, places):
    number = WIDE.divide(value.numerator, value.denominator)
    assert rounded(value, places) == by_decimal(number, places)
    assert rounded_root(abs(value), places) == by_decimal(WIDE.sqrt(number.copy_abs()), places)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (rounded(Fraction(5, 2), 0), "3"),
        (rounded(Fraction(-1, 8), 2), "-0.13"),
        (rounded(Fraction(-1, 300), 2), "0.00"),
        (rounded(Fraction(9999999, 1000), 2, grouped=True), "10,000.00"),
        (rounded(1234, 0), "1234"),
        (rounded_root(Fraction(25, 16), 1), "1.3"),
        (rounded_root(4_000_000, 0, grouped=True), "2,000"),
        (rounded_root(4_000_000, 0), "2000"),
        (percent(Fraction(1, 3)), "33.3333%"),
        (percent(Fraction(102248, 10**6), 2), "10.22%"),  # not 10.23%, by way of 10.225%
        (plain(Fraction(-12345, 8)), "-1543.125"),
        (plain(Fraction(1, 10**18)), "0.000000000000000001"),
        (plain(Fraction(1, 10**19)), f"1/{10**19}"),
    ],
)
def test_edges(text, expected):
    assert text == expected
