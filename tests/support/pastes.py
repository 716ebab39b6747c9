"""What the tests of reading share. In a sample, " / " stands for a line break."""

import pytest

import analyzer
from analyzer.game.paytable import SECTIONS

PAIR_PLUS = "Straight flush 40 to 1 / Three of a kind 30 to 1 / Straight 6 to 1 / Flush 3 to 1 / Pair 1 to 1"
BONUS = "Straight flush 5 to 1 / Three of a kind 4 to 1 / Straight 1 to 1"
SIX = "Straight flush 200 / Quads 50 / Full house 25 / Flush 20 / Straight 10 / Trips 5"
PP, AB = "pair_plus:40-30-6-3-1", "ante_bonus:5-4-1"
SIX_PAYS = "six_card_bonus:1000-200-50-25-20-10-5"


def lines(sample):
    return sample.replace(" / ", "\n") + "\n"


def read(sample):
    return analyzer.read(lines(sample))


def tables(reading):
    return " ".join(f"{t.section}:{SECTIONS[t.section].shorthand(t.pays)}" for t in reading.tables)


def pair_plus(old="", new=""):
    return "Pair Plus / " + PAIR_PLUS.replace(old, new)


def refusal(sample):
    """The first line of the message, which names the fault."""
    with pytest.raises(analyzer.InputError) as raised:
        read(sample)
    return str(raised.value).partition("\n")[0]
