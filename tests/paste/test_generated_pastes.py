"""A table written in any supported layout reads back equal; any text reads or is refused."""

import contextlib
import csv
import io
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analyzer
from effort import examples

NAMES = {
    "mini_royal": ["Mini Royal", "AKQ suited", "Royal flush", "MINI_ROYAL"],
    "royal_flush": ["Royal Flush", "Quinte flush royale", "Scala reale"],
    "straight_flush": ["Straight Flush", "straight-flush", "Escalera de color"],
    "four_of_a_kind": ["Four of a Kind", "4 of a kind", "quads", "Vierling"],
    "full_house": ["Full House", "FULL_HOUSE"],
    "three_of_a_kind": ["Three-of-a-Kind", "3 of a kind", "trips", "THREE_OF_A_KIND", "Brelan"],
    "straight": ["Straight", "STRAIGHT", "Straße"],
    "flush": ["Flush", "flush", "Couleur"],
    "pair": ["Pair", "One pair", "Coppia"],
}
BETS = {
    "ante_bonus": ("Ante Bonus", ["straight_flush", "three_of_a_kind", "straight"]),
    "pair_plus": ("Pair Plus", ["mini_royal", "straight_flush", "three_of_a_kind", "straight", "flush", "pair"]),
    "six_card_bonus": ("6 Card Bonus", ["royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush", "straight", "three_of_a_kind"]),
}  # fmt: skip
PAID = (90, 45, 28, 6, 3, 2)
ROWS = [*zip(("mini royal", "straight flush", "trips", "straight", "flush", "pair"), PAID, strict=True)]  # fmt: skip
PAYS = ["{} to 1", "{}:1", "{}-1", "{}–1", "{}/1", "{}x", "{}", "{}-to-1", "{} zu 1"]


def plain_text(joint, end="\n"):
    return lambda rows: end.join(joint.join(row) for row in rows) + "\n"


def delimited(delimiter):
    def layout(rows):
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows(rows)
        return out.getvalue()

    return layout


def markdown(rows):
    return "".join(
        f"| {' | '.join(row)} |\n" + "|---" * len(row) * (i == 1) + "\n" * (i == 1)
        for i, row in enumerate(rows)
    )


def html(rows):
    return (
        "<table>\n"
        + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        + "</table>"
    )


GRIDS = [markdown, html, delimited(","), delimited(";"), delimited("\t")]
LISTS = [
    *GRIDS,
    *map(plain_text, [" ", ": ", " - ", " ........ ", "\n", "\n\n", " pays "]),
    plain_text(" ", " "),
    plain_text(": ", "\n• "),
]


@st.composite
def tables(draw, section):
    lines = BETS[section][1]
    halves = draw(
        st.lists(st.integers(2, 1998), min_size=len(lines), max_size=len(lines), unique=True)
    )
    return dict(
        zip(lines, (Fraction(half, 2) for half in sorted(halves, reverse=True)), strict=True)
    )


def spelt(style, pay):
    return style.format(f"{float(pay):g}")


def read(text):
    return [
        (t.section, {line: pay.amount for line, pay in t.pays.items()})
        for t in analyzer.read(text).tables
    ]


@examples(150)
@given(
    st.data(),
    st.lists(st.sampled_from(list(BETS)), min_size=1, unique=True),
    st.sampled_from(LISTS),
    st.sampled_from(PAYS),
    st.booleans(),
)
def test_tables_one_below_another(data, sections, layout, style, rising):
    written = [(section, data.draw(tables(section))) for section in sections]
    rows = []
    for section, pays in written:
        body = [
            [data.draw(st.sampled_from(NAMES[line])), spelt(style, pay)]
            for line, pay in pays.items()
        ]
        rows += [[BETS[section][0]], ["Hand", "Pays"], *(body[::-1] if rising else body)]
    assert read(layout(rows)) == written


@examples(150)
@given(
    st.data(),
    st.sampled_from(list(BETS)),
    st.integers(2, 4),
    st.sampled_from([*GRIDS, plain_text("   ")]),
    st.sampled_from(PAYS),
    st.booleans(),
)
def test_alternatives_in_columns_or_rows(data, section, count, layout, style, across):
    written = [data.draw(tables(section)) for _ in range(count)]
    if section == "pair_plus":
        del written[data.draw(st.integers(0, count - 1))]["mini_royal"]
    grid = [["Hand", *(f"Table {n}" for n in range(1, count + 1))]]
    for line in BETS[section][1]:
        grid.append(
            [
                data.draw(st.sampled_from(NAMES[line])),
                *(spelt(style, t[line]) if line in t else "—" for t in written),
            ]
        )
    rows = [[BETS[section][0]], *(zip(*grid, strict=True) if across else grid)]
    assert read(layout(rows)) == [(section, pays) for pays in written]


SOURCES = [
    *(layout([["Pair Plus"], ["Hand", "Pays"], *([hand, style.format(pay)] for hand, pay in ROWS)])
      for layout in LISTS for style in ("{} to 1", "{}")),
    *(layout([["Pair Plus"], ["Table", *(hand for hand, _ in ROWS)], ["A", *(str(pay) for _, pay in ROWS)]])
      for layout in GRIDS),
    "Pair Plus pays " + ", ".join(f"{pay} to 1 for a {hand}" for hand, pay in ROWS) + ".\n",
    "On Pair Plus, " + ", ".join(f"a {hand} pays {pay} to 1" for hand, pay in ROWS) + ".\n",
    "Pair Plus pays 90, 45, 28, 6, 3 and 2 to 1.\n",
    "Pair Plus\n" + "".join(f"({n}) A {hand} is paid {pay} to 1;\n" for n, (hand, pay) in enumerate(ROWS, 1)),
]  # fmt: skip
OTHER_TABLE = "\nAnte Bonus 5-4-1\n"


def places_among_the_pays(text):
    """Each gap between words or cells, from the first hand or pay to the last."""
    marks = [mark.span() for mark in re.finditer(r"mini royal|90|pair|\b2\b(?: to 1)?", text)]
    gaps = re.finditer(r"(?<=\w)(?=[ ,;:\t<.\n])(?![^<>]*>)", text)
    return [gap.start() for gap in gaps if marks[0][0] < gap.start() <= marks[-1][1]]


def is_sure(text):
    try:
        reading = analyzer.read(text)
    except analyzer.InputError:
        return False
    return not reading.doubts and "zorp" not in reading.tables[0].name  # a row may name its table


@pytest.mark.parametrize("text", SOURCES, ids=range(len(SOURCES)))
@pytest.mark.parametrize("word", ["zorp", "only", "(JJ+)"])
def test_no_word_among_the_pays_is_dropped(text, word):
    """The other table is there so that losing this one whole would go unnoticed otherwise."""
    assert read(text)[0] == ("pair_plus", dict(zip(BETS["pair_plus"][1], PAID, strict=True)))
    spoilt = (f"{text[:at]} {word}{text[at:]}{OTHER_TABLE}" for at in places_among_the_pays(text))
    assert [source for source in spoilt if is_sure(source)] == []


@pytest.mark.parametrize("text", SOURCES, ids=range(len(SOURCES)))
def test_no_line_is_dropped_when_its_hand_is_not_known(text):
    spoilt = {text.replace(hand, "blorp", 1) + OTHER_TABLE for hand, _ in ROWS if hand in text}
    assert [source for source in spoilt if is_sure(source)] == []


PIECES = [
    *(name for names in NAMES.values() for name in names),
    *["Pair Plus", "Ante Bonus", "Ante", "Envy", "Progressive", "Table 1", "Hand", "Pays", "House edge", "Probability", "high card", "spades"],
    *["40 to 1", "4", "1,000", "1.000", "2.32%", "0.002", "-", "-1", "$5", "jackpot", "lose", "40:01", "1-Apr", "5-4-1", "1 in 4", "for 1", "3 to 0", "1e99", "0"],
    *["\n"] * 12, *"\t,;|()\"", " | ", "<td>", "<tr>", "<table>", "[", "=", "٣", "½",
]  # fmt: skip


@examples(800)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join) | st.text(max_size=60))
def test_any_text_gives_a_reading_or_a_clear_error(text):
    with contextlib.suppress(analyzer.InputError):
        for table in analyzer.read(text + "\n").tables:
            assert all(pay.amount >= 0 for pay in table.pays.values())
