"""Paytables in rows and columns of text."""

from fractions import Fraction
from math import comb

import pytest

import analyzer
from pastes import AB, BONUS, PAIR_PLUS, PP, SIX, SIX_PAYS, lines, pair_plus, read, refusal, tables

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
    "counts beside the pays": ("Ante Bonus / SF 48 5:1 / Trips 52 4:1 / Straight 720 1:1", AB),
    "the stake included": ("Pair Plus / SF 41x including stake / Trips 31x including stake / Straight 7x including stake / Flush 4x including stake / Pair 2x including stake", PP),
    "commas that might mark thousands": ("Ante Bonus / Hand,SF,Trips,Straight / Table 1,300,200,100 / Table 2,301,201,101", "ante_bonus:300-200-100 ante_bonus:301-201-101"),
    "bullets before numbers": ("Pair Plus / • Straight flush 40:1 / • 3 of a kind 30:1 / • Straight 6:1 / • Flush 3:1 / • 1 pair even", PP),
    "counts after the odds": ("Ante Bonus / Hand Pays Combinations / SF 5:1 48 / Trips 4:1 52 / Straight 1:1 720", AB),
    "a cell to a line, with examples": ("Ante Bonus / SF / e.g. 5♥ 6♥ 7♥ / 5:1 / Trips / e.g. 7-7-7 / 4:1 / Straight / e.g. 4-5-6 / 1:1", AB),
    "Prime, a cell to a line": ("Prime / • 6 cards of the same colour / 4:1 / • 3 cards of the same colour / 3:1", "prime:4-3"),
    "a Spanish poker": (f"Royal flush 1000 / {SIX.replace('Quads', '• Póker')}", SIX_PAYS),
    "cards before Spanish odds": ("Bono Ante / Escalera de color 5 a 1 / Trío 4 a 1 / Escalera e.g. 4-5-6 2 a 1", "ante_bonus:5-4-2"),
    "a line that does not apply": ("Ante Bonus / Hand|A|B / Mini royal|N/A|9 / SF|5|5 / Trips|4|4 / Straight|1|1", f"{AB} ante_bonus:9-5-4-1"),
    "cards like a shorthand": (f"Ante Bonus / {BONUS} /  / 3-3-3 is the best prial", AB),
    "the pay above its hand": ("Ante Bonus / 5:1 / Straight flush / 4:1 / Trips / 1:1 / Straight / © 2024 Casino", AB),
    "a line that says pays": ("Ante Bonus / Straight flush / Pays / 5:1 / Trips / Pays / 4:1 / Straight / Pays / 1:1", AB),
    "a footnote that defines a hand": (f"Pair Plus / Mini royal* 90:1 / {PAIR_PLUS} / *A-K-Q of the same suit", "pair_plus:90-40-30-6-3-1"),
    "true odds": ("Hand,Odds,Payout / Straight flush,459:1,5:1 / Trips,424:1,4:1 / Straight,30:1,1:1", AB),
    "hands in the last column": ("Pair Plus,Ante Bonus,Hand / 4.0E+01,5,SF / 30,4,Trips / 6,1,Straight / 3,,Flush / 1,,Pair", f"{PP} {AB}"),
    "terminal colours": (pair_plus("Flush", "\x1b[32mFlush\x1b[0m"), PP),
    "numbers in words": (f"Royal flush two thousand five hundred to one / {SIX.replace('200', 'two hundred fifty (250) to one')}", "six_card_bonus:2500-250-50-25-20-10-5"),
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
    "one decimal comma settles the thousands": ("Pair Plus / Royal 1.000 / SF 40 / Trips 30 / Straight 6 / Flush 3,5 / Pair 1", "pair_plus:1000-40-30-6-3.5-1"),
    "odds under Return": ("Ante Bonus / Hand;Return / SF;5 to 1 / Trips;4 to 1 / Straight;1 to 1", AB),
    "returns for pays": (pair_plus("Flush 3", "Flush returns 3"), PP),
    "a chance in brackets": (pair_plus("3 to 1", "3 to 1 (probability 4.96%)"), PP),
    "a longer losing row": (f"{pair_plus(' to 1', '')} / Nothing -1 0.7439", PP),
    "a hand and what it is": ("Pair Plus / Mini royal, a straight flush, 50 to 1 / " + PAIR_PLUS, "pair_plus:50-40-30-6-3-1"),
    "marks of citations": (pair_plus("3 to 1", "3 to 1 [web:12]").replace("6 to 1", "6 to 1[104][7]").replace("30 to 1", "30 to 1【3†source】"), PP),
    "a chance with a label": ("Ante Bonus / SF: P = 0.0022 | 5:1 / Trips: P = 0.0024 | 4:1 / Straight: P = 0.0326 | 1:1", AB),
    "an edge in one row": ("Ante Bonus / Hand|Pays|Edge / SF|5:1|3.37% / Trips|4:1| / Straight|1:1|", AB),
    "the bet's name as a pay": ("Hand|Pays / Mini royal|Progressive / Straight flush|$70", "progressive:mini_royal=jackpot,straight_flush=$70"),
    "three aces": (f"Pair Plus / Trip aces 90 to 1 / {PAIR_PLUS}", "pair_plus:three_aces=90,straight_flush=40,three_of_a_kind=30,straight=6,flush=3,pair=1"),
    "a 3 Card Bonus after another game": (f"Let It Ride / Two pair 2 to 1 / Trips 3 to 1 / Flush 8 to 1 /  / 3 Card Bonus / {PAIR_PLUS}", PP),
    "a shorthand on a line": ("prime:4-3", "prime:4-3"),
}  # fmt: skip


@pytest.mark.parametrize("name", READS)
def test_reads(name):
    text, expected = READS[name]
    assert tables(read(text)) == expected


REFUSALS = {
    "a pay between two columns": ("Pair Plus / SF        40  35 / Trips     30  25 / Straight   6   6 / Royal       99", "fills 1 of the 2 columns"),
    "two pays in one cell": ("Pair Plus / Hand|A|B|C / SF|40|40|35 / Trips|30|30|25 / Flush|3 4||", "fills 2 of the 3 columns"),
    "a condition among the heads": ("Ante Bonus / Straight flush Trips red Straight / 5 4 1", '"red" may change what "Trips" pays'),
    "a condition glued to its hand": (pair_plus("Pair 1", "Highpair 1"), '"High" may change what "pair" pays'),
    "cards beside only half the hands": ("Pair Plus / SF (5-6-7) 40 to 1 / Trips (7-7-7) 30 to 1 / Straight 6 to 1 / Flush 3 to 1", '"7-7-7" may change'),
    "three numbers in a sentence": ("It pays 5-4-1 here.", "no paytable was found"),
    "given twice": (f"Pair Plus / {PAIR_PLUS} / Flush 4 to 1", '"3 to 1" on line 5 and "4 to 1" here'),
    "no pay": (pair_plus("Flush 3 to 1", "Flush"), 'line 5: "Flush"'),
    "no pay, and the next row's below": ("Progressive / AKQ spades /  / AKQ suited /  / 500 for 1", "has no pay"),
    "no pay in any column": ("Hand,Pair Plus,Ante Bonus / Flush,, / Straight,6,1", "has no pay"),
    "a strange hand": (f"Pair Plus / Mega hand 500 to 1 / {PAIR_PLUS}", "no hand that is known"),
    "a strange last hand": (pair_plus("Pair 1", "Pair+ 1"), "no hand that is known"),
    "a strange hand in a grid": ("Hand,Pays / Mega,500 / SF,5 / Trips,4 / Straight,1", "no hand that is known"),
    "a strange hand beside its chance": ("Ante Bonus / Hand Pays Probability / Mega 50 0.02% / SF 5 0.22% / Trips 4 0.24% / Straight 1 3.26%", 'line 3: "Mega 50'),
    "a year": (pair_plus("Pair 1 to 1", "Pair / © 2024 Lucky Casino"), "looks like a year"),
    "1.000": (f"Royal flush 1.000 to 1 / {SIX}", "1000 or 1"),
    "pour": ("Paire Plus / Brelan 31 pour 1 / Paire 2 pour 1", '"for 1"'),
    "a date": ("Ante Bonus,Pays / SF,1-May / Trips,1-Apr / Straight,1-Jan", "into a date"),
    "a time that may have lost days": ("Ante Bonus,Pays / SF,16:01 / Trips,6:01 / Straight,1:01", "into a time"),
    "a time as a number": ("Ante Bonus,Pays / SF,1.667361111 / Trips,4 / Straight,1", "into a time"),
    "odds the other way round": (pair_plus("40 to 1", "1:40"), "other way round"),
    "a garbled pay": (pair_plus("40 to 1", "40 ot 1"), 'line 2: "Straight flush 40 ot 1"'),
    "negative": (pair_plus("3 to 1", "-3 to 1"), "negative"),
    "absurd": (pair_plus("3 to 1", "1e999999999"), "too large"),
    "some ranks only": (pair_plus("Pair 1", "Pair (jacks or better) 1"), "some ranks"),
    "some ranks, in short": (pair_plus("Pair 1", "Pair (JJ+) 1"), 'line 6: "Pair (JJ+) 1 to 1"'),
    "one rank": (pair_plus("kind 30", "kind (7-7-7) 30"), "some ranks"),
    "a word that is not known": (pair_plus("3 to 1", "3 to 1 Tuesdays"), '"Tuesdays" may change'),
    "a condition on the row below": (pair_plus("1 to 1", "1 to 1 / (tens or better)"), '"tens" may change'),
    "a condition over a column": ("Ante Bonus / Hand,Pays only if suited / SF,5 / Trips,4 / Straight,1", '"only" may change'),
    "the best of a kind": (pair_plus("Pair 1", "Top pair 1"), '"Top" may change'),
    "to 1 and the stake included": (pair_plus("40 to 1", "40 to 1 including stake"), "on top of the stake"),
    "or better, alone": ("Bad Beat / Straight or better 100 to 1", "a row of its own"),
    "a part of the meter": ("Progressive / Mini royal half the jackpot", 'line 2: "Mini royal half the jackpot"'),
    "another suit": (f"Pair Plus / Mini royal in hearts 99 to 1 / {PAIR_PLUS}", "One suit"),
    "unsuited": (f"Pair Plus / A-K-Q 9 to 1 / {PAIR_PLUS}", "suited"),
    "a paid high card": (f"Ante Bonus / {BONUS} / High card 1 to 1", "high card"),
    "another bet's line": (f"Pair Plus / Full house 50 to 1 / {PAIR_PLUS}", "has no line"),
    "a fragment": ("Three of a kind 4 to 1", "read_as"),
    "ragged": ("Pair Plus / SF 40 35 / Trips 30 / Straight 6 5", "in doubt"),
    "counts or pays": ("Ante Bonus / SF 8 5:1 / Trips 5 4:1 / Straight 2 1:1", "some other number"),
    "a split number": ("Hand,Pays / Royal flush,1,000 / Quads,50 / Flush,20", "more values than"),
    "a word for a pay": ("Ante Bonus,A,B / SF,5,same / Trips,4,3 / Straight,1,1", '"same" may change'),
    "a failed formula": ("Ante Bonus,Pays / SF,#DIV/0! / Trips,4 / Straight,1", "#DIV/0!"),
    "a line of one's own in a return table": ("Outcome,Pays,Combinations,Probability,1 in,Contribution / Three kings,50,4,0.0181%,5525.0,0.9050% / Pair,1,3744,16.9412%,5.9,16.9412%", "no known hand"),
    "another language": ("Παιχνίδι / Ζεύγος 1:1", "no paytable"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals(name):
    text, words = REFUSALS[name]
    assert words in refusal(text)


def test_a_refusal_blames_the_line_and_prints_the_rest_as_a_game_file(cli, write):
    message = cli.error("read -", stdin=lines(PAIR_PLUS.replace("Flush 3", "Flush (red) 3")))
    assert 'line 4: "Flush (red) 3 to 1"' in message.splitlines()[0]
    understood = message[message.index("[pair_plus]") :]
    write("t.toml", understood)
    assert not cli.json("validate t.toml")["confirmed"]
    completed = understood.replace("# not understood", "flush = 3  #")
    write("t.toml", completed.partition("[[open]]")[0])
    assert tables(analyzer.read("t.toml")) == PP
    assert cli.json("validate t.toml")["confirmed"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (pair_plus("Straight 6", "Stragiht 6"), 4, '"Stragiht" was read as "straight"'),
        (pair_plus("Straight flush", "Straight flash"), 2, 'read as "straight flush"'),
        (f"Dragon Bonus / Royal flush 1000 / {SIX}", 2, "no title settles"),
        (pair_plus("1 to 1", "1 for 1"), 6, "push"),
        (pair_plus(" / Flush 3 to 1", ""), 2, "no pay for flush"),
        ("Pair Plus / SF 41.00 / Trips 31.00 / Straight 7.00 / Flush 4.00 / Pair 2.00", 6, "If it includes the stake"),
        (f"All that we quote is shown including your stake. / News / Events / Dining / {pair_plus()}", 1, "on top of the stake"),
        (pair_plus(" to 1", "x"), 2, '"4x" was read as 4 to 1'),
        (f"{pair_plus()} /  / Visit us / Ask at the desk / About Fridays / Mini royal 200 to 1", 11, "in no table"),
        ("Pair Plus pays 3 to 1 for a straight, 6 to 1 for a flush, 1 to 1 for a pair, 30 to 1 for trips and 40 to 1 for a straight flush.", 1, "a better hand pays less"),
    ],
)  # fmt: skip
def test_doubts(cli, write, text, line, words):
    write("t.txt", lines(text))
    (doubt,) = cli.json("read t.txt")["doubts"]
    assert doubt["line"] == line
    assert doubt["text"] in lines(text).splitlines()[line - 1]
    assert words in doubt["reason"]
    for command in ("read", "analyze", "compare"):
        ran = cli(f"{command} t.txt")
        assert ran.output.count(doubt["reason"]) == ran.stderr.count(f"t.txt: line {line}:") == 1
    validation = analyzer.validate(analyzer.load("t.txt"))
    assert not validation.confirmed
    assert "doubtful_reading" in [finding.code for finding in validation.findings]


@pytest.mark.parametrize(
    "text", [PAIR_PLUS, BONUS, "Pair Plus 40-30-6-3-1", pair_plus("Pair 1 to 1", "Pair push")]
)
def test_usual_lines_and_shorthands_are_sure(cli, text):
    assert cli.json("read -", stdin=lines(text))["doubts"] == []
    assert cli("analyze -", stdin=lines(text)).stderr == ""


@pytest.mark.parametrize(
    ("typed", "meant", "section"),
    [("1-4-6-30-40", "40-30-6-4-1", "pair_plus"), ("1-4-5", "5-4-1", "ante_bonus")],
)
def test_a_shorthand_that_rises_stands_only_with_its_section(cli, typed, meant, section):
    assert meant in cli.error(f"analyze {typed}")
    assert tables(analyzer.read(f"{section}:{typed}")) == f"{section}:{typed}"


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


@pytest.mark.parametrize("pay", ["three thirty", "five five", "thirty forty", "hundred hundred", "forty (30)"])  # fmt: skip
def test_words_that_make_no_one_number_are_refused(pay):
    assert "line 2" in refusal(pair_plus("40 to 1", f"{pay} to one"))


def test_a_title_settles_the_bet_of_a_table_that_suits_another():
    (doubt,) = read("Pair Plus / SF $41 / Trips $31 / Straight $7").doubts
    assert "no pay for flush or pair" in doubt.reason


def test_tables_keep_their_labels():
    found = read(f"Ante Bonus / Table  A / {BONUS} / Table B / {BONUS.replace('4', '3')}")
    assert [table.name for table in found.tables] == ["Ante Bonus Table A", "Ante Bonus Table B"]


def test_none_takes_out_one_line():
    game = analyzer.load(PP, settings={"pair_plus.flush": "none"})
    assert list(game.paytables["pair_plus"]) == [
        "straight_flush",
        "three_of_a_kind",
        "straight",
        "pair",
    ]


@pytest.mark.parametrize("stake", ["5", "$5", "5 €", "5€"])
def test_a_currency_may_stand_on_either_side(stake):
    assert analyzer.load(stakes={"ante": stake}).stakes == analyzer.load(stakes={"ante": 5}).stakes


def test_our_own_return_table_with_no_bonus_is_read_as_none(cli):
    shown = cli("analyze ante_bonus:none --format markdown").stdout
    assert tables(analyzer.read(shown)) == "ante_bonus:none"


def test_21_plus_3_is_read_with_its_decks_and_is_the_catalogs_bet(cli):
    """Jacobson gives 13.39% for these pays with six decks."""
    table = "Straight flush 30 to 1 / Trips 20 to 1 / Straight 10 to 1 / Flush 5 to 1 / House edge 13.39%"
    verdict = cli.json("validate -", stdin=lines(f"Blackjack / 21+3 (6 decks) / {table}"))
    assert (verdict["confirmed"], len(verdict["checked"])) == (True, 1)
    with_no_decks = cli.json("validate -", stdin=lines(f"21+3 / {table}"))
    assert (with_no_decks["ok"], with_no_decks["confirmed"]) == (True, False)
    assert tables(read(f"{pair_plus()} / 21+3 (6 decks) / {table}")) == PP


def test_suited_trips_are_a_line_of_their_own():
    """Six decks deal 52 times C(6, 3) of them, among C(312, 3) hands."""
    table = "Suited trips 100 to 1 / SF 40 to 1 / Trips 30 to 1 / Straight 10 to 1 / Flush 5 to 1"
    game = analyzer.load(lines(f"21+3 / Six decks are used. / {table}"))
    chance = analyzer.figure(game, "21_plus_3.probability.suited_three_of_a_kind").value
    assert chance == Fraction(52 * comb(6, 3), comb(312, 3))


RICHER = PAIR_PLUS.replace("Flush 3", "Flush 4")


@pytest.mark.parametrize(
    ("sample", "names"),
    [
        (f"Pair Plus / High limit / {RICHER} /  / Main floor / {PAIR_PLUS}", ["High limit", "Main floor"]),
        (f"Pair Plus - High limit / {RICHER} /  / $5 tables / Pair Plus / {PAIR_PLUS}", ["High limit", "$5 tables"]),
        (f"Pair Plus / Aria / Hand Pays / {RICHER} /  / Rio / {PAIR_PLUS} /  / Wynn / {RICHER}", ["Aria / Wynn", "Rio"]),
        (f"Acme Casino / Pair Plus / {RICHER} /  / Pair Plus / {PAIR_PLUS}", ["40-30-6-4-1", "40-30-6-3-1"]),
        ("Pair Plus,High limit,Aria / Straight flush,40,40 / Trips,30,30 / Straight,6,6 / Flush,4,3 / Pair,1,1", ["High limit", "Aria"]),
        ("Pair Plus,High limit,Aria / Straight flush,40.0,40.0 / Trips,3e1,30 / Straight,6.0,6 / Flush,4.0,3 / Pair,1.0,1", ["High limit", "Aria"]),
        ("Hand,High limit,Low limit / Straight flush,40:1,40:1 / Trips,30:1,30:1 / Straight,6:1,6:1 / Flush,4:1,3:1 / Pair,1:1,1:1", ["High limit", "Low limit"]),
    ],
)  # fmt: skip
def test_alternatives_go_by_their_headings_and_none_is_lost_for_its_heading(sample, names):
    reading = read(sample)
    assert tables(reading) == f"pair_plus:40-30-6-4-1 {PP}"
    assert [table.name.removeprefix("Pair Plus ") for table in reading.tables] == names
    assert [quote.text for quote in reading.unread if "limit" in quote.text or "floor" in quote.text] == []  # fmt: skip


@pytest.mark.parametrize("heading", ["High limit - if you win", "High limit: ties lose", "High limit / Ties go to the player."])  # fmt: skip
def test_a_room_names_a_table_and_excuses_no_other_word(heading):
    richer = BONUS.replace("flush 5", "flush 6")
    reading = read(f"Ante Bonus / Main floor / {BONUS} /  / Ante Bonus / {heading} / {richer}")
    assert reading.unread
    assert [game.rules.ties for game in reading.games()] == ["push", "push"]


def test_a_column_that_falls_like_pays_is_not_passed_over_for_its_heading():
    sample = (
        "Hand,Pays,Max / Straight flush,40,50 / Trips,30,40 / Straight,6,6 / Flush,3,4 / Pair,1,1"
    )
    assert "may be a pay of another table" in refusal(sample)


@pytest.mark.parametrize("names", [("Main floor", "High limit"), ("Aria", "Rio")])
@pytest.mark.parametrize("second", [BONUS, BONUS.replace("flush 5", "flush 6")])
@pytest.mark.parametrize("layout", ["Ante Bonus / {} / {} /  / {} / {}", "{} / Ante Bonus / {} /  / {} / Ante Bonus / {}"])  # fmt: skip
def test_a_rule_under_one_name_is_not_applied_to_the_table_of_another(names, second, layout):
    reading = read(layout.format(names[0], BONUS, names[1], second) + " / Ties go to the player.")
    assert {game.rules.ties for game in reading.games()} == {"push"}
    assert "Ties go to the player." in [quote.text for quote in reading.unread]
