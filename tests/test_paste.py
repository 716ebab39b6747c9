"""Paytables as they are found. " / " stands for a line break."""

import datetime
import io

import openpyxl
import pytest

import analyzer
from analyzer.game.bets import SECTIONS

PAIR_PLUS = "Straight flush 40 to 1 / Three of a kind 30 to 1 / Straight 6 to 1 / Flush 3 to 1 / Pair 1 to 1"
BONUS = "Straight flush 5 to 1 / Three of a kind 4 to 1 / Straight 1 to 1"
SIX = "Straight flush 200 / Quads 50 / Full house 25 / Flush 20 / Straight 10 / Trips 5"
PP, AB = "pair_plus:40-30-6-3-1", "ante_bonus:5-4-1"
SIX_PAYS = "six_card_bonus:1000-200-50-25-20-10-5"


def read(text):
    return analyzer.read(text.replace(" / ", "\n") + "\n")


def tables(reading):
    return " ".join(f"{t.section}:{SECTIONS[t.section].shorthand(t.pays)}" for t in reading.tables)


def pair_plus(old, new):
    return "Pair Plus / " + PAIR_PLUS.replace(old, new)


READS = {
    "no heading": (PAIR_PLUS, PP),
    "no headings, a gap": (f"{PAIR_PLUS} /  / {BONUS}", f"{PP} {AB}"),
    "even money and 3 to 2": ("Ante bonus / SF 5-1 / Trips 3 to 2 / Straight even money", "ante_bonus:5-1.5-1"),
    "for 1": ("Pair Plus / Straight flush 41 for 1 / Trips 31 for 1 / Straight 7 for 1 / Flush 4 for 1 / Pair 2 for 1", PP),
    "for 1 in a heading": ("Pair Plus / Hand,Pays (for 1) / Straight flush,41 / Trips,31 / Straight,7 / Flush,4 / Pair,2", PP),
    "losing hands": (f"Pair Plus / {PAIR_PLUS} / High card 0 / All other lose", PP),
    "push": (pair_plus("Pair 1 to 1", "Pair push"), "pair_plus:40-30-6-3-0"),
    "lost spaces": ("Pair PlusStraightFlush40 to 13 of a kind30 to 1Straight6 to 1Flush3 to 1Pair1 to 1", PP),
    "dots apart": (pair_plus("Flush 3", "Flush . . . .3"), PP),
    "a numbered list": ("Ante Bonus / 1. Straight flush 5 / 2. 3 of a kind 4 / 3. Straight 1", AB),
    "pays first": ("The Ante Bonus pays 5 to 1 for a straight flush, 4 to 1 for trips and 1 to 1 for a straight.", AB),
    "descriptions": (pair_plus("Pair 1", "Pair - 2 cards of the same rank - 1"), PP),
    "an example": (f"Pair Plus / Mini royal (e.g. A-K-Q of spades) 90 to 1 / {PAIR_PLUS}", "pair_plus:90-40-30-6-3-1"),
    "a spade royal": (f"Ante Bonus / A♠ K♠ Q♠ 50 to 1 / Royal flush 9 to 1 / {BONUS}", "ante_bonus:50-9-5-4-1"),
    "a bet mentioned below the title": (f"Pair Plus / Independent of the Ante Bonus. / {PAIR_PLUS}", PP),
    "a bet mentioned in passing": (f"Unlike the Ante Bonus, this one pays: / {PAIR_PLUS}", PP),
    "tabs": (f"Pair Plus / Ante Bonus / {PAIR_PLUS} /  / {BONUS}", f"{PP} {AB}"),
    "titles below": (f"{BONUS} / Ante Bonus / {PAIR_PLUS} / Pair Plus", f"{AB} {PP}"),
    "a page": (f"It wins on a pair or better and pays up to 40 to 1. / Pair Plus / {PAIR_PLUS} / Open 24/7. Call 1-800-555-0100.", PP),
    "two bets in columns": ("Hand Ante Bonus Pair Plus / Straight flush 5:1 40:1 / Trips 4:1 30:1 / Straight 1:1 6:1 / Flush 3:1 / Pair 1:1", f"{AB} {PP}"),
    "two bets, empty cells": ("Hand,Pair Plus,Ante Bonus / Pair,1, / Flush,3, / Straight,6,1 / Trips,30,4 / Straight flush,40,5", f"{PP} {AB}"),
    "two bets, a cell a line": ("Hand / Ante Bonus / Pair Plus / Straight flush / 5 / 40 / Trips / 4 / 30 / Straight / 1 / 6 / Flush / - / 3 / Pair / - / 1", f"{AB} {PP}"),
    "side by side": ("Ante Bonus Pair Plus / SF 5:1 SF 40:1 / Trips 4:1 Trips 30:1 / Straight 1:1 Straight 6:1 / Flush 3:1 / Pair 1:1", f"{AB} {PP}"),
    "side by side in cells": ("Pair Plus,,,Ante Bonus, / SF,40,,SF,5 / Trips,30,,Trips,4 / Straight,6,,Straight,1 / Flush,3,,, / Pair,1,,,", f"{PP} {AB}"),
    "aligned, with a gap": ("Ante Bonus / Mini royal           9 / Straight flush   5   5 / Trips            4   4 / Straight         1   1", f"{AB} ante_bonus:9-5-4-1"),
    "a bet on each row": ("ante_bonus,straight,1 / prime,six same color,4 / ante_bonus,trips,4 / prime,three same color,3 / ante_bonus,sf,5", f"{AB} prime:4-3"),
    "a table on each row": ("Ante Bonus / Table,Hand,Pays / A,SF,5 / A,Trips,4 / A,Straight,1 / B,SF,4 / B,Trips,3 / B,Straight,1", f"{AB} ante_bonus:4-3-1"),
    "across, single spaces": ("Pair Plus / Table Straight Flush Trips Straight Flush Pair / 1 40 30 6 3 1", PP),
    "shorthands": ("Pair Plus 40-30-6-3-1 / Ante bonus 5/4/1", f"{PP} {AB}"),
    "true odds": ("Hand,Odds,Payout / Straight flush,459:1,5:1 / Trips,424:1,4:1 / Straight,30:1,1:1", AB),
    "hands in the last column": ("Pair Plus,Ante Bonus,Hand / 4.0E+01,5,SF / 30,4,Trips / 6,1,Straight / 3,,Flush / 1,,Pair", f"{PP} {AB}"),
    "terminal colours": (pair_plus("Flush", "\x1b[32mFlush\x1b[0m"), PP),
    "a comma of thousands": (f"Royal flush 1,000 to 1 / {SIX}", SIX_PAYS),
    "a point of thousands in German": (f"Royal Flush 1.000 zu 1 / {SIX}", SIX_PAYS),
    "a space of thousands": (f"Quinte flush royale : 1\u202f000 contre 1 / {SIX}", SIX_PAYS),
    "a decimal comma": ("Ante Bonus / Straight Flush;12,5 / Drilling;10 / Straße;1", "ante_bonus:12.5-10-1"),
    "French": ("Paire Plus / Quinte flush 40 pour 1 / Brelan 30 pour 1 / Suite 6 pour 1 / Couleur 3 pour 1 / Paire 1 pour 1", PP),
    "Spanish": ("Par Plus / Escalera de color 40 a 1 / Trío 30 a 1 / Escalera 6 a 1 / Color 3 a 1 / Pareja 1 a 1", PP),
    "Italian": ("Poker a tre carte / Coppia Plus / Scala reale 40 a 1 / Tris 30 a 1 / Scala 6 a 1 / Colore 3 a 1 / Coppia 1 a 1", PP),
    "times": ("Hand,Pays / Straight flush,40:01:00 / Trips,30:01:00 / Straight,6:01 / Flush,3:01 / Pair,1:01", PP),
    "a million": (f"Super royal $1 million / Royal flush 1000 / {SIX}", "six_card_bonus:$1000000-1000-200-50-25-20-10-5"),
    "a meter and envy": (
        "Progressive / Hand|Pays|Envy / AKQ spades|100%|$100 / AKQ suited|Jackpot (10%)|$25 / Straight flush|$70| ",
        "progressive:mini_royal_spades=jackpot,mini_royal=10% jackpot,straight_flush=$70 envy:mini_royal_spades=$100,mini_royal=$25",
    ),
    "a merged cell": (
        "<h2>Ante Bonus</h2><table><tr><th>Hand<th>A<th>B<tr><td>SF<td>5<sup>1</sup><td>4<tr><td>Trips<td colspan=2>4<tr><td>Straight<td colspan=2>1</table>",
        f"{AB} ante_bonus:4-4-1",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", READS)
def test_reads(name):
    text, expected = READS[name]
    assert tables(read(text)) == expected


REFUSALS = {
    "given twice": (f"Pair Plus / {PAIR_PLUS} / Flush 4 to 1", '"3 to 1" on line 5 and "4 to 1" here'),
    "no pay": (pair_plus("Flush 3 to 1", "Flush"), 'line 5: "Flush"'),
    "no pay, and the next row's below": ("Progressive / AKQ spades /  / AKQ suited /  / 500 for 1", "has no pay"),
    "no pay in any column": ("Hand,Pair Plus,Ante Bonus / Flush,, / Straight,6,1", "has no pay"),
    "a strange hand": (f"Pair Plus / Mega hand 500 to 1 / {PAIR_PLUS}", "no hand that is known"),
    "a strange last hand": (pair_plus("Pair 1", "Pair+ 1"), "no hand that is known"),
    "a strange hand in a grid": ("Hand,Pays / Mega,500 / SF,5 / Trips,4 / Straight,1", "no hand that is known"),
    "1.000": (f"Royal flush 1.000 to 1 / {SIX}", "1000 or 1"),
    "pour": ("Paire Plus / Brelan 31 pour 1 / Paire 2 pour 1", '"for 1"'),
    "a date": ("Ante Bonus,Pays / SF,1-May / Trips,1-Apr / Straight,1-Jan", "into a date"),
    "a time that may have lost days": ("Ante Bonus,Pays / SF,16:01 / Trips,6:01 / Straight,1:01", "into a time"),
    "a time as a number": ("Ante Bonus,Pays / SF,1.667361111 / Trips,4 / Straight,1", "into a time"),
    "odds the other way round": (pair_plus("40 to 1", "1:40"), "other way round"),
    "a garbled pay": (pair_plus("40 to 1", "40 ot 1"), "runs into other text"),
    "negative": (pair_plus("3 to 1", "-3 to 1"), "negative"),
    "absurd": (pair_plus("3 to 1", "1e999999999"), "too large"),
    "some ranks only": (pair_plus("Pair 1", "Pair (jacks or better) 1"), "some ranks"),
    "or better, alone": ("Bad Beat / Straight or better 100 to 1", "a row of its own"),
    "a part of the meter": ("Progressive / Mini royal half the jackpot", "10% jackpot"),
    "another suit": (f"Pair Plus / Mini royal in hearts 99 to 1 / {PAIR_PLUS}", "One suit"),
    "unsuited": (f"Pair Plus / A-K-Q 9 to 1 / {PAIR_PLUS}", "suited"),
    "a paid high card": (f"Ante Bonus / {BONUS} / High card 1 to 1", "high card"),
    "another bet's line": (f"Pair Plus / Full house 50 to 1 / {PAIR_PLUS}", "has no line"),
    "a fragment": ("Three of a kind 4 to 1", "--read-as"),
    "ragged": ("Pair Plus / SF 40 35 / Trips 30 / Straight 6 5", "in doubt"),
    "counts or pays": ("Ante Bonus / SF 48 5:1 / Trips 52 4:1 / Straight 720 1:1", "some other number"),
    "a split number": ("Hand,Pays / Royal flush,1,000 / Quads,50 / Flush,20", "some other number"),
    "a word for a pay": ("Ante Bonus,A,B / SF,5,same / Trips,4,3 / Straight,1,1", "not a pay"),
    "a failed formula": ("Ante Bonus,Pays / SF,#DIV/0! / Trips,4 / Straight,1", "#DIV/0!"),
    "another language": ("Παιχνίδι / Ζεύγος 1:1", "no paytable"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals(name):
    text, words = REFUSALS[name]
    with pytest.raises(analyzer.InputError) as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Ante Bonus (only when you win) / {BONUS}", 'line 1: not used: "only when you win"'),
        (pair_plus("Straight 6", "Stragiht 6"), '"Stragiht" was read as "straight"'),
        (pair_plus("1 to 1", "1 for 1"), "push"),
        (pair_plus(" / Flush 3 to 1", ""), "no pay for flush"),
        (BONUS, "fit Ante Bonus"),
    ],
)
def test_every_command_prints_the_notes(cli, text, words):
    pasted = text.replace(" / ", "\n")
    assert any(words in note for note in cli.json("read -", stdin=pasted)["notes"])
    assert words in cli("analyze -", stdin=pasted).stderr


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (f"Pair Plus / {PAIR_PLUS}", [{}]),
        (f"Pair Plus (edge 7.28%) / {PAIR_PLUS} / RTP: 92,7 %", [{"house_edge": "7.28%", "rtp": "92,7 %"}]),
        (f"Pair Plus / {PAIR_PLUS} / Roulette house edge 5.26%", [{}]),
        (f"Ante Bonus / Table A (edge 3%) / {BONUS} / Table B (edge 4%) / {BONUS}", [{"house_edge": "3%"}, {"house_edge": "4%"}]),
        ("Ante Bonus / SF 5 4 / Trips 4 3 / Straight 1 1 / House edge 3.37% 3.83%", [{"house_edge": "3.37%"}, {"house_edge": "3.83%"}]),
        ("Prime / Hand Probability Pays / 6 same color 0.0226 4 / 3 same color 21.3% 3", [{"probability.six_same_color": "0.0226", "probability.three_same_color": "21.3%"}]),
        ("Bad Beat,Pays,Chance (%) / Flush,4,0.22", [{"probability.flush": "0.22%"}]),
        ("Table,SF,Trips,Straight,Element of risk / A,5,4,1,2.01%", [{"element_of_risk": "2.01%"}]),
    ],
)  # fmt: skip
def test_stated_figures_are_claims(text, claims):
    found = [
        {name.partition(".")[2]: c.text for name, c in t.claims.items()} for t in read(text).tables
    ]
    assert found == claims


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_encodings_and_delimiters(write, encoding, delimiter):
    text = "Ante Bonus,\r\n,\r\nStraight Flush,5–1\r\nDrilling,4–1\r\nStraße,1–1\r\n"
    reading = analyzer.read(write("t.csv", text.replace(",", delimiter).encode(encoding)))
    assert (tables(reading), reading.notes) == (AB, ())


def workbook(*pays, style="General"):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Ante Bonus"
    for row in [
        (),
        *zip(["Straight flush", "Trips", "Straight"], pays, strict=True),
        ("Edge", 0.0337),
    ]:
        book.active.append(row)
    book.active["B2"].number_format, book.active["B5"].number_format = style, "0.00%"
    book.save(out)
    return out.getvalue()


def test_workbooks(cli, write):
    times = datetime.timedelta(hours=40, minutes=1), datetime.time(4, 1)
    reading = analyzer.read(write("t.xlsx", workbook(*times, 1.125, style="[h]:mm:ss")))
    assert tables(reading) == "ante_bonus:40-4-1.125"
    assert reading.tables[0].claims["ante_play.house_edge"].text == "3.37%"
    assert "cell B2" in reading.notes[0]
    assert (
        tables(analyzer.read(write("t.xlsx", workbook(50, 4, 1, style='"$"#,##0'))))
        == "ante_bonus:$50-4-1"
    )
    assert "row 2" in cli.error(
        f"read {write('t.xlsx', workbook(datetime.date(2026, 5, 1), 4, 1, style='d-mmm'))}"
    )
    assert "no saved value" in cli.error(f"read {write('t.xlsx', workbook('=2+3', 4, 1))}")


def test_alternatives_must_be_picked(cli, write):
    write("t.txt", "Pair Plus 40-30-6-4-1\nPair Plus 40-30-6-3-1\nAnte Bonus 5-4-1\n")
    assert "2. 40-30-6-3-1" in cli.error("analyze t.txt")
    assert "--pick" in cli.error("analyze t.txt --pick 3")
    assert len(cli.json("compare t.txt")["tables"]) == 3
    cli("read t.txt --pick pair_plus=2 --save t.toml")
    assert tables(analyzer.read("t.toml")) == f"{AB} {PP}"


def test_prizes_ask_for_the_stake_and_the_meter(cli):
    pasted = "Mini royal jackpot\nStraight flush $100\n"
    assert "table.jackpot" in " ".join(cli.json("read -", stdin=pasted)["notes"])
    assert "--stake progressive" in cli.error("analyze -", stdin=pasted)
    assert (
        cli.json("read - --read-as bad_beat", stdin="Flush 4 to 1\n")["tables"][0]["bet"]
        == "bad_beat"
    )
