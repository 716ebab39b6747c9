"""The figures that a source states hold, are wrong, or are said to be unchecked.

The true figures are those published by Michael Shackleford (wizardofodds.com, Three Card Poker).
"""

import re
import textwrap
from itertools import product

import pytest

import analyzer
from analyzer.game.model import tables_meant
from analyzer.game.paytable import section_of
from pastes import BONUS, PAIR_PLUS, lines, pair_plus, read

ONE_BET = pair_plus()  # 7.28%
TWO_BETS = (
    f"Ante Bonus / {BONUS} / {ONE_BET}"  # 3.37% for the Ante, and 2.01% of all that is staked
)


def validated(sample, **changes):
    return analyzer.validate(analyzer.load_all(lines(sample), **changes))


def codes(validation):
    return {finding.code for finding in validation.findings}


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


# A source, what it goes on to say, the true figure, a false one, and the name of the figure.
CLAIMS = [
    (ONE_BET, "The house edge on this bet is {}.", "7.28%", "2.32%", "pair_plus.house_edge"),
    (ONE_BET, "That gives the casino an advantage of {}.", "7.3%", "7.2%", "pair_plus.house_edge"),
    (ONE_BET, "It has a {} house edge.", "7.28 percent", "2.32 percent", "pair_plus.house_edge"),
    (ONE_BET, "Theoretical RTP: {}", "92.72%", "97.68%", "pair_plus.rtp"),
    (ONE_BET, "This table returns {} in the long run.", "92.72%", "97.68%", "pair_plus.rtp"),
    (ONE_BET, "Its hit frequency is {}.", "25.61%", "31.2%", "pair_plus.hit_rate"),
    (ONE_BET, "The standard deviation is {}.", "2.85", "2.91", "pair_plus.std_dev squared"),
    (ONE_BET, "The chance of a flush is {}.", "4.96%", "5.96%", "pair_plus.probability.flush"),
    (ONE_BET, "Der Hausvorteil beträgt {}.", "7,28 %", "2,32 %", "pair_plus.house_edge"),
    (TWO_BETS, "Pair Plus carries a house edge of {}.", "7.28%", "3.37%", "pair_plus.house_edge"),
    (TWO_BETS, "With best play the house edge on the Ante is {}.", "3.37%", "7.28%", "ante_play.house_edge"),
    (TWO_BETS, "The element of risk of the Ante is {}.", "2.01%", "3.37%", "ante_play.element_of_risk"),
    (TWO_BETS, "The Ante returns {} of all money wagered.", "97.99%", "98.99%", "ante_play.rtp_on_turnover"),
    (TWO_BETS, "The edge is 3.37% on the Ante and {} on Pair Plus.", "7.28%", "2.32%", "pair_plus.house_edge"),
    (TWO_BETS, "The Ante and Pair Plus have edges of {} and 7.28% respectively.", "3.37%", "7.28%", "ante_play.house_edge"),
    (ONE_BET, "The chances of a flush and a straight are {} and 3.26% respectively.", "4.96%", "3.26%", "pair_plus.probability.flush"),
    (ONE_BET, "A straight flush comes up once in {} hands.", "460", "500", "pair_plus.one_in.straight_flush"),
    (ONE_BET, "The chance of a pair or better is {}.", "25.61%", "16.94%", "pair_plus.probability.pair_or_better"),
    (ONE_BET, "The expected loss is {} per $100 wagered.", "$7.28", "$2.32", "pair_plus.house_edge"),
    (TWO_BETS, " / Bet | House edge / Ante and Play | 3.37% / Pair Plus | {}", "7.28%", "2.32%", "pair_plus.house_edge"),
    (TWO_BETS, " / Bet RTP / Ante {} / Pair Plus 92.72%", "96.63%", "92.72%", "ante_play.rtp"),
]  # fmt: skip


@pytest.mark.parametrize(("source", "said", "true", "false", "name"), CLAIMS)
def test_a_claim_is_confirmed_or_wrong(source, said, true, false, name):
    right, wrong = (validated(f"{source} / {said.format(figure)}") for figure in (true, false))
    assert (right.confirmed, right.findings) == (True, [])
    assert name in [check.what for check in right.checked]
    assert (wrong.ok, wrong.confirmed, codes(wrong)) == (False, False, {"wrong_claim"})
    assert [check.what for check in wrong.checked if not check.holds] == [name]


RETURN_TABLE = """Pair Plus
Hand|Pays|Combinations|Probability|Return
Straight flush|40|48|0.002172|0.086878
Three of a kind|30|52|0.002353|0.070588
Straight|6|720|0.032579|0.195475
Flush|3|1,096|0.049593|0.148778
Pair|1|3,744|0.169412|0.169412
Nothing|-1|16,440|0.743891|-0.743891
Total||22,100|1.000000|-0.072760"""


@pytest.mark.parametrize("separator", ["|", "\t", "  "])
def test_every_figure_of_a_return_table_is_checked(separator):
    table = RETURN_TABLE.replace("||", "| |").replace("|", separator)
    validation = validated(table)
    assert (validation.confirmed, len(validation.checked)) == (True, 7 * 3)
    for figure in [cell for row in RETURN_TABLE.splitlines()[2:] for cell in row.split("|")[2:]]:
        slip = figure[:-1] + str((int(figure[-1]) + 3) % 10)
        assert "wrong_claim" in codes(validated(table.replace(figure, slip))), figure


@pytest.mark.parametrize(
    "said",
    [
        "Depending on the casino, the edge ranges from 1.11% to 9.99%.",
        "Some casinos have an edge as low as 2.32%.",
        "Overall the game has an RTP of 98.5%.",
        "You have a 12.34% chance of going home happy.",
        "A flush, with a chance of 4.96% is more common than a straight.",
        "The dealer qualifies 30.4% of the time.",
        "The house edge on Pair Plus is under 7%.",
        "On Pair Plus the player advantage is 7.28%.",
        "On Pair Plus the chance of losing is 25.61%.",
        "On Pair Plus you win one hand in three.",
        "Starburst RTP 96.09%",
        "You will fold 67.4% of the time.",
        "Pair Plus has a house edge of two percent.",
        "The 6 Card Bonus has a house edge of 10.22%.",
    ],
)
def test_a_figure_that_is_no_claim_and_none_of_this_game_is_unchecked(said):
    validation = validated(f"{TWO_BETS} / {said}")
    assert (validation.ok, validation.confirmed) == (True, False)
    assert codes(validation) - {"unread_text"} == {"unchecked_figure"}
    assert codes(validated(f"{TWO_BETS} / {said}", accept_rules=True)) == {"unchecked_figure"}


@pytest.mark.parametrize(
    "said",
    [
        "The dealer qualifies about 69.6% of the time.",
        "The chances of a flush and a straight are 4.96% and 3.26% respectively.",
        "The house edge on Pair Plus is just over 7.2%.",
        "With optimal strategy the house edge is 3.37%.",
        "The element of risk is 2.01%.",
        "On Pair Plus you win about one hand in four.",
        "The dealer fails to qualify 30.4% of the time.",
        "You will fold 32.6% of hands.",
        "The house edge is 3.45% if you play any queen.",
        "If you never fold, the house edge is 7.65%.",
    ],
)
def test_a_figure_in_looser_words_holds(said):
    validation = validated(f"{TWO_BETS} / {said}")
    assert (validation.confirmed, validation.findings) == (True, [])
    assert validation.checked


GENEROUS = pair_plus("Flush 3", "Flush 4")  # 2.32%
# Each figure is right for what its words mean.
RIGHT = [
    f"{ONE_BET} / The house edge on a slot machine is 8%.",
    f"{ONE_BET} / The house edge on Megabucks is 11%.",
    f"{ONE_BET} / Try the wheel by the door. The house edge is 11.1%.",
    f"{ONE_BET} / Keno / House edge: 25%",
    f"{ONE_BET} / Other casinos / The house edge on Pair Plus is 2.32%.",
    f"{ONE_BET} / The house edge on Pair Plus is usually 2.32%.",
    f"{GENEROUS} / Since May a flush brings only 3 to 1 here. / The house edge on Pair Plus is 7.28%.",
    f"{TWO_BETS} / The house edge is 3.37%.",
    f"{TWO_BETS} / Bij gelijkspel wint de speler. / The house edge on the Ante is 3.24%.",
    f"{TWO_BETS} / A dead heat is yours. / The house edge on the Ante is 3.24%.",
    f"{TWO_BETS} / The house takes 5% of winnings. / The house edge on Pair Plus is 10.63%.",
    f"{ONE_BET} / 6 Card Bonus 1000-200-50-25-20-10-5 / The chance of a flush is 4.96%.",
    f"House edge: 2.32% / {GENEROUS} / House edge: 7.28% / {ONE_BET}",
    "Pair Plus / Straight flush 40 / Trips 30 / Straight 6 / Pair 1 / The house edge is 2.32%.",
]


@pytest.mark.parametrize("sample", RIGHT)
def test_no_right_figure_is_called_wrong(cli, write, sample):
    assert "wrong_claim" not in codes(validated(sample))
    write("t.txt", lines(sample))
    cli("read t.txt --pick 1 --save t.toml")
    assert cli.json("validate t.toml")["ok"]
    assert "Not all the figures" not in cli("analyze t.txt --pick 1").output


def test_once_the_rules_are_accepted_they_explain_no_figure():
    sample = f"{TWO_BETS} / A dead heat is yours. / The house edge on the Ante is 3.24%."
    assert codes(validated(sample, accept_rules=True)) == {"wrong_claim"}


@pytest.mark.parametrize("layout", ["Pair Plus (edge {}) / {}", "Pair Plus / Edge: {} / {}", "Pair Plus / {1} / The house edge is {0}."])  # fmt: skip
def test_a_figure_goes_with_the_table_that_it_heads_or_follows(layout):
    def with_edges(first, second):
        generous = PAIR_PLUS.replace("Flush 3", "Flush 4")
        return validated(
            f"{layout.format(first, generous)} /  / {layout.format(second, PAIR_PLUS)}"
        )

    assert with_edges("2.32%", "7.28%").confirmed
    assert [check.holds for check in with_edges("2.32%", "2.32%").checked] == [True, False]


def test_figures_that_cannot_be_placed_share_a_finding_that_says_what_they_match():
    said = "Some casinos have an edge of 3.49% on Pair Plus. The Ante has a house edge of 3.37%."
    (finding,) = validated(f"{ONE_BET} / {said}").findings
    assert "3.49% is the house edge of pair-plus-40-25-6-4-1." in finding.message
    assert "3.37% is the house edge of the standard Ante." in finding.message


def test_a_figure_of_one_of_several_tables_does_not_hold_until_it_says_which():
    sample = f"The house edge on Pair Plus is 2.32%. /  / {ONE_BET} /  / {GENEROUS}"
    assert codes(validated(sample)) == {"unchecked_figure"}


def test_a_shortcuts_edge_holds_only_for_that_shortcut():
    assert codes(validated(f"{TWO_BETS} / If you never fold, the house edge is 3.45%.")) == {"unchecked_figure"}  # fmt: skip
    assert codes(validated(f"{TWO_BETS} / The house edge on the Ante is 3.45%.")) == {"wrong_claim"}


@pytest.mark.parametrize("width", range(12, 70, 4))
def test_a_hard_wrap_hides_no_claim(width):
    said = textwrap.fill(
        "With these pays the house edge on Pair Plus comes to just 2.32 percent.", width
    )
    assert codes(validated(f"{ONE_BET} /  / {said}")) == {"wrong_claim"}


@pytest.mark.parametrize("said", ["You win 3 out of 10.", "It comes up three times in ten.", "The house edge is 2.32.", "House edge 2.32", "40 30 6 4 1"])  # fmt: skip
def test_a_figure_in_any_spelling_is_seen(said):
    assert not validated(f"{ONE_BET} /  / Good luck! / {said}").confirmed


@pytest.mark.parametrize(("odds", "holds"), [("29.69", True), ("19.16", False)])
def test_a_column_of_odds_against_is_checked(odds, holds):
    table = f"Hand | Odds / Straight flush | 459.42:1 / Trips | 424:1 / Straight | {odds}:1"
    assert [c.holds for c in validated(f"{ONE_BET} /  / {table}").checked] == [True, True, holds]


@pytest.mark.parametrize("said", ["The house edge is {}.", "Pair Plus / House edge: {}"])
def test_a_page_with_no_pays_takes_them_as_options(cli, said):
    command = "validate - --pair-plus 40-30-6-4-1"
    assert cli.json(command, stdin=lines(said.format("2.32%")))["confirmed"]
    assert cli.json(command, 1, stdin=lines(said.format("7.28%")))["findings"][0]["code"] == "wrong_claim"  # fmt: skip
    assert "--pays" in cli.error("validate -", stdin=lines(said.format("2.32%")))


@pytest.mark.parametrize(
    ("name", "style"),
    [*product(["standard", "evolution", "prime-4-3"], ["markdown", "html", "csv"]), ("progressive", "markdown"), ("progressive", "html"), ("progressive", "csv")],
)  # fmt: skip
def test_our_own_return_tables_read_back_and_are_confirmed(cli, write, name, style):
    game = analyzer.load(name)
    stakes = " ".join(f"--stake {bet}={stake}" for bet, stake in game.stakes.items())
    meter = f"--set table.jackpot={game.settings.jackpot}" if game.settings.jackpot else ""
    page = cli(f"analyze {name} --format {style}").stdout
    path = write(f"page.{style.replace('markdown', 'md')}", page)
    paid = {name: pays for name, pays in game.paytables.items() if (name, style) != ("envy", "csv")}
    read = analyzer.read(path).game()
    assert tables_meant(read, read.sections) == tables_meant(game, [*map(section_of, paid)])
    accept = "" if name == "standard" else "--accept-rules"  # for a source, a stake or a meter
    verdict = cli.json(f"validate {path} {stakes} {meter} {accept}")
    assert verdict["confirmed"]
    assert len(verdict["checked"]) > 10


@pytest.mark.parametrize("bet", ["ante_play", "pair_plus", "six_card_bonus"])
def test_a_return_table_by_itself_is_confirmed_until_a_figure_is_changed(cli, write, bet):
    page = write("t.md", f"<!-- threecard table={bet} game=evolution -->\n<!-- /threecard -->\n")
    cli("sync t.md")
    assert cli.json("validate t.md")["confirmed"]
    write("t.md", re.sub(r"\| +\d+\.\d+%", "| 1.2345%", page.read_text(), count=1))
    assert cli.json("validate t.md", 1)["findings"][0]["code"] == "wrong_claim"


def test_a_figure_about_a_bet_that_was_read_asks_for_no_table():
    (finding,) = validated(f"{ONE_BET} / The house edge on Pair Plus is under 2%.").findings
    assert "matches no known figure" in finding.message
    assert "No table" not in finding.message


@pytest.mark.parametrize(("chance", "confirmed"), [("3.3%", True), ("3%", False)])
def test_a_chance_too_rough_to_be_one_hands_is_not_matched_by_luck(chance, confirmed):
    """A straight comes 720 times in 22,100."""
    assert validated(f"{ONE_BET} / The chance is about {chance}.").confirmed == confirmed
