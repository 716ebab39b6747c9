"""The figures and rules that a source states are checked, or said to be unchecked.

The true figures are those published by Michael Shackleford (wizardofodds.com, Three Card Poker).
"""

import re
from itertools import product

import pytest

import analyzer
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
        "The chances of a straight and a flush are 4.96% and 3.26% respectively.",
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
    assert codes(validation) == {"unchecked_figure"}


HARMLESS = [
    "The dealer needs queen high or better to qualify.",
    "If the dealer does not qualify, the Ante pays 1 to 1 and the Play is returned.",
    "Ties push.",
    "The game is played with a single deck of 52 cards.",
    "Two decks are used in turn, with a shuffling machine.",
    "The Ante Bonus is paid even if the dealer wins.",
    "To stay in, make a Play bet equal to your Ante.",
    "There is no commission.",
    "Raise with Q-6-4 or better, and fold anything less.",
    "The best strategy is to play queen-6-4 or better.",
    "Minimum bet $5, maximum bet $500.",
    "Members get 10% off at the buffet, and a 100% welcome bonus.",
    "The dealer qualifies about 69.6% of the time.",
    "The chances of a flush and a straight are 4.96% and 3.26% respectively.",
    "The dealer needs Q-3-2 or better to qualify.",
    "The house edge on Pair Plus is just over 7.2%.",
    "With optimal strategy the house edge is 3.37%.",
    "The element of risk is 2.01%.",
    "On Pair Plus you win about one hand in four.",
    "Play with a 92.72% RTP and get a 100% bonus.",
    "In five-card poker a flush beats a straight.",
    "The dealer fails to qualify 30.4% of the time.",
    "The Pair Plus bonus only wins with a pair or better.",
    "You will fold 32.6% of hands.",
    "An ace is high, or low in A-2-3.",
    "Ace is high except in 3-2-Ace, and you play queen-6-4.",
    "The chance at wins of 40 to 1 keeps people playing.",
    "If the dealer does not qualify: / • The Ante wins / • The Play pushes / Tie / • The Ante pushes",
    "In blackjack the dealer uses six decks.",
]


@pytest.mark.parametrize("said", HARMLESS)
def test_rules_that_agree_and_ordinary_prose_raise_nothing(cli, said):
    validation = validated(f"{TWO_BETS} / {said}")
    assert (validation.confirmed, validation.findings) == (True, [])
    assert cli("analyze -", stdin=lines(f"{TWO_BETS} / {said}")).stderr == ""


RULES = {
    "The dealer needs king high or better to qualify.": "rules.qualifier=K",
    "Dealer qualifies with Jack-high.": "rules.qualifier=J",
    "The dealer always qualifies.": "rules.qualifier=none",
    "Der Geber braucht mindestens einen König.": "rules.qualifier=K",
    "Qualifying hand: King high": "rules.qualifier=K",
    "The dealer needs Q-6-4 or better to qualify.": "rules.qualifier=q-6-4",
    "If the hands are equal, the dealer wins.": "rules.ties=dealer",
    "No hand will be paid more than $10,000.": "table.max_payout=10000",
    "The house takes 5% of all winnings.": None,
    "To continue, bet twice your Ante.": None,
    "If the dealer does not qualify, both bets are returned.": "rules.unqualified_ante=push",
    "Der Dealer qualifiziert sich mit König hoch.": "rules.qualifier=K",
    "A flush beats a straight.": None,
    "A flush beats a straight in this game.": None,
    "Aces are high only.": "rules.ace_low=none",
    "Play any hand of K-6-4 or better.": "strategy.threshold=k-6-4",
    "A pair of aces pays double.": None,
    "Pair Plus pays only if you beat the dealer.": None,
    "Ties go to the player.": "rules.ties=player",
    "The dealer wins all ties.": "rules.ties=dealer",
    "The Ante Bonus is paid only if you beat the dealer.": "rules.ante_bonus_on=win",
    "Ante Bonus (when you beat the dealer)": "rules.ante_bonus_on=win",
    "If the dealer does not qualify, the Ante and the Play both win.": "rules.unqualified_play=win",
    "Three of a kind beats a straight flush.": "rules.ranking=brag",
    "Maximum aggregate payout: $25,000 per round.": "table.max_payout=25000",
    "The game is dealt from six decks.": "rules.decks=6",
    "A 5% commission is taken from winning bets.": None,
    "The Play bet must be twice the Ante.": None,
}


@pytest.mark.parametrize(("said", "setting"), RULES.items())
def test_a_rule_that_is_not_in_force_is_reported_and_not_applied(cli, write, said, setting):
    write("t.txt", lines(f"{TWO_BETS} / {said}"))
    verdict = cli.json("validate t.txt")
    (finding,) = (finding for finding in verdict["findings"] if finding["code"] == "unread_rule")
    assert not verdict["confirmed"]
    assert said.rstrip(".") in finding["message"]
    assert cli("analyze t.txt").stderr.count(said.rstrip(".")) == 1
    assert cli.json("analyze t.txt")["rules"] == cli.json("analyze standard")["rules"]
    if setting:
        assert f"--set {setting}" in finding["message"]
        applied = validated(f"{TWO_BETS} / {said}", settings=dict([setting.split("=")]))
        assert codes(applied) <= {"player_advantage", "inverted_pays"}


def test_a_figure_that_is_true_under_the_sources_own_rule_is_not_corrected(cli, write):
    """With ties to the player, the published edge is 3.24%."""
    write("t.txt", lines(f"{TWO_BETS} / Ties go to the player. / The house edge on the Ante is 3.24%."))  # fmt: skip
    wrong, _ = cli.json("validate t.txt", 1)["findings"]
    assert wrong["diagnoses"] == ["stated_rule"]
    assert "State" not in wrong["message"]
    assert "source states, it would be 3.24" in " ".join(cli("validate t.txt", 1).stdout.split())
    assert "only as comments" in cli("read t.txt --save t.toml").stderr
    assert "warning" not in cli("read t.txt --set rules.ties=player --save kept.toml").stderr
    assert cli.json("validate kept.toml")["confirmed"]


@pytest.mark.parametrize("said", ["The best strategy is to play", "Optimal strategy: raise with"])
@pytest.mark.parametrize("settings", [{}, {"strategy.threshold": "Q-7-3"}])
def test_no_setting_makes_a_false_account_of_best_play_true(said, settings):
    validation = validated(f"{TWO_BETS} / {said} Q-7-3 or better.", settings=settings)
    (finding,) = validation.findings
    assert not validation.confirmed
    assert "it is best to play Q-6-4 or better" in finding.message
    assert "strategy.threshold" not in finding.message


def test_advice_on_play_bears_on_nothing_without_an_ante():
    assert validated(f"{ONE_BET} / Raise with K-6-4 or better.").confirmed


def test_a_rule_may_be_an_item_of_a_list():
    (finding,) = validated(f"{TWO_BETS} / Dealer does not qualify: / • Ante pushes").findings
    assert "--set rules.unqualified_ante=push" in finding.message


def test_a_usual_rule_is_reported_once_another_is_set():
    sample = f"{TWO_BETS} / Ties push."
    assert codes(validated(sample, settings={"rules.ties": "player"})) == {"unread_rule"}


# CSV has only what each line nets, and so cannot say that one pays the jackpot.
@pytest.mark.parametrize(
    ("name", "style"),
    [*product(["standard", "evolution", "prime-4-3"], ["markdown", "html", "csv"]), ("progressive", "markdown"), ("progressive", "html")],
)  # fmt: skip
def test_our_own_return_tables_read_back_and_are_confirmed(cli, write, name, style):
    game = analyzer.load(name)
    stakes = " ".join(f"--stake {bet}={stake}" for bet, stake in game.stakes.items())
    meter = f"--set table.jackpot={game.jackpot}" if game.jackpot else ""
    page = cli(f"analyze {name} --format {style}").stdout
    path = write(f"page.{style.replace('markdown', 'md')}", page)
    assert analyzer.read(path).game().paytables == game.paytables
    verdict = cli.json(f"validate {path} {stakes} {meter}")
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
    assert "is no figure of this game" in finding.message


@pytest.mark.parametrize(("chance", "confirmed"), [("3.3%", True), ("3%", False)])
def test_a_chance_too_rough_to_be_one_hands_is_not_matched_by_luck(chance, confirmed):
    """A straight comes 720 times in 22,100."""
    assert validated(f"{ONE_BET} / The chance is about {chance}.").confirmed == confirmed
