"""What a change is worth to a table, and where sources differ."""

import random
import re
from collections import defaultdict
from fractions import Fraction

import pytest

import analyzer
import inventions
import plain
from effort import seeds
from plain import exact
from shown import markdown_rows

A_YEAR = "--rounds-per-hour 40 --hours 8760"
CARD = "Pair Plus\nStraight flush 40 to 1\nTrips 30 to 1\nStraight 6 to 1\nFlush {} to 1\nPair 1 to 1\n"


def said(ran):
    return " ".join(ran.stdout.split())


@pytest.mark.parametrize(
    "games", ["40-30-6-4-1 40-30-6-3-1", "standard --change pair_plus.flush=3"]
)
def test_what_a_table_gains_in_a_year_if_the_flush_pays_3(cli, games):
    line = f"compare {games} --stake pair_plus=5 --set table.players=5 {A_YEAR}"
    first, second = ({k: exact(v) for k, v in win.items() if k != "name"} for win in cli.json(line)["house_win"])  # fmt: skip
    per_round = 5 * 5 * Fraction(128, 5525)
    assert first == {"per_round": per_round, "per_hour": 40 * per_round, "total": 40 * 8760 * per_round, "change": 0}  # fmt: skip
    assert second["change"] == Fraction(1096, 22_100) * 5 * 5 * 40 * 8760  # one unit on each flush
    sentence = said(cli(line)).partition(": ")[0]
    assert "5 players" in sentence
    assert sentence.endswith("to win 434,432.58 more in 8,760 hours at 40 rounds an hour")


def test_a_slip_is_priced_under_the_usual_play(cli):
    line = f"compare standard --change rules.unqualified_play=win --stake ante=10 {A_YEAR}"
    slip = exact(cli.json(f"{line} --share 1%")["house_win"][1]["change"])
    # The Play is paid in error in just those played deals in which the dealer does not qualify.
    outcomes = analyzer.analyze().bets["ante"].outcomes
    paid_in_error = sum(row.probability for row in outcomes if "DNQ" in row.name)
    assert slip == -10 * paid_in_error * 40 * 8760 / 100
    # A player who knew of it would fold less, and gain more.
    assert exact(cli.json(line)["house_win"][1]["change"]) < 100 * slip


@pytest.mark.parametrize("seed", seeds(14, 200))
def test_any_unnoticed_change_deal_by_deal(seed):
    rng = random.Random(seed)
    usual = inventions.any_game(seed, cards=8)
    usual.pop("strategy", None)
    usual.pop("raises", None)
    other = plain.random_game(rng)["rules"]
    slip = usual | {"rules": usual["rules"] | {key: other[key] for key in other if key != "fold_forfeits"}}  # fmt: skip
    slip["ante_bonus"] = {"darker": 3, "straight": 2}
    slip["lines"] = usual["lines"] | {"darker": "count(spades) > dealer.count(hearts)"}
    cards, choices = plain.shoe(usual), defaultdict(list)
    for places, theirs, view, chance, _ in plain.played(usual):
        choices[places, view].append(
            (chance, *(tuple(cards[i] for i in h) for h in (places, theirs)))
        )

    def worth(spec, deals, action):
        return sum(chance * plain.settle(spec, *deal, action) for chance, *deal in deals)

    lost = 0
    for deals in choices.values():
        action = max((0, 1), key=lambda n: worth(usual, deals, n))
        lost += worth(usual, deals, action) - worth(slip, deals, action)
    games = [inventions.load(spec) for spec in (usual, slip)]
    _, win = analyzer.compare(games, 1, hours=1, share="1/4").house_win
    assert win.change == Fraction(lost) / (4 * 56 * 10)  # 8 cards make 56 hands, and leave 10


def test_play_that_depends_on_suits_is_carried_over_to_a_game_that_classes_hands_otherwise():
    usual = analyzer.load("face-up", stakes={"ante": 1})
    idle = {"lines.hearts_seen": "count(hearts) == 2 and high < J", "ante_bonus.hearts_seen": 0}
    _, win = analyzer.compare([usual], 1, hours=1, change=idle, share="100%").house_win
    assert win.change == 0  # any other play than the best would lose more


def test_games_with_other_stakes_say_so(cli):
    text = said(cli(f"compare standard 40-30-6-3-1 --stake ante=10 --stake pair_plus=5 {A_YEAR}"))
    assert "for a table of one player who stakes Ante 10, Pair Plus 5" in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("standard --stake ante=1 --hours 5", "--rounds-per-hour 40"),
        ("standard france --stake ante=1 --share 1%", "--hours 8760"),
        (f"standard --stake ante=1 --share 1% {A_YEAR}", "second game"),
        (f"standard france --stake ante=1 --share 101% {A_YEAR}", "no share"),
        (f"standard france --stake ante=1 --share 1 {A_YEAR}", "no unit"),
        (f"standard 40-30-6-3-1 --stake ante=1 {A_YEAR}", "has no stakes"),
        (f"standard --change stakes.ante=2 --stake ante=1 --share 1% {A_YEAR}", "other stakes"),
        (f"standard --change raises.2=always --stake ante=1 --share 1% {A_YEAR}", "other raises"),
        (f"standard --change rules.decks=2 --stake ante=1 --share 1% {A_YEAR}", "has more cards"),
        ("standard --change rules.tie=player", "--change: rules.tie"),
    ],
)
def test_refusals(cli, options, words):
    assert words in cli.error(f"compare {options}")


def test_the_loss_per_hour_says_whose_it_is_and_money_is_no_fraction(cli):
    stakes = "--stake ante=10 --stake pair_plus=5 --set table.players=2 --set table.max_payout=100"
    assert "Loss per hour, one seat" in cli(f"compare standard {stakes} --rounds-per-hour 9 --format csv").stdout  # fmt: skip
    risk = cli(f"risk {stakes} --rounds 5 --rounds-per-hour 9").stdout
    assert "One player's theoretical loss per hour" in risk
    whole_round = cli(f"analyze {stakes}").stdout.partition("The whole round\n")[2]
    assert "Cap bites above" in whole_round
    assert (
        "about 3.33"
        in cli("settle --player AsKs2s --dealer Jc9d4h --set pair_plus.flush=10:3").stdout
    )
    assert not re.search(r"\d/\d", risk + whole_round)


def test_cells_that_differ_are_marked_rules_included(cli, write):
    write("approved.toml", analyzer.to_toml(analyzer.load("5-4-1", pays=["40-30-6-4-1"])).replace("name", "#"))  # fmt: skip
    write("felt.txt", CARD.format(3))
    write("rack.txt", CARD.format(4) + "Maximum payout $25,000.\n\nAnte Bonus 5-4-1\nTies go to the player.\n")  # fmt: skip
    line = "compare approved.toml felt.txt rack.txt"
    rows = [[cell.replace("\\", "") for cell in row] for row in markdown_rows(cli(f"{line} --table differences --format markdown").stdout)]  # fmt: skip
    assert rows[-4:] == [
        ["Ante and Play is offered", "yes", "no*", "yes"],
        ["Pair Plus: flush", "4", "3*", "4"],
        ["Ties", "Push", "-", "Player wins*"],
        ["Most paid in one round", "none", "none (assumed)", "25000*"],
    ]
    assert cli(line).stdout.startswith("Where they differ")
    assert cli.json(line)["differences"][1] == {"key": "pair_plus.flush", "values": ["4", "3", "4"], "differs": [False, True, False]}  # fmt: skip


@pytest.mark.parametrize(
    "change",
    ["rules.removed=As", "rules.decks=2", "rules.fold_forfeits=pair_plus", "rules.sees=A", "rules.qualifier=K", "raises.2=pair",
     "lines.aces=paired == K", "pair_plus.mini_royal=41", "wagers.blind.win=1", "table.max_payout=9", "strategy.threshold=K"],
)  # fmt: skip
def test_no_difference_is_missed(change):
    game = analyzer.load(settings={"lines.aces": "paired == A", "pair_plus.aces": 2})
    found = analyzer.compare([game], change=[change]).to_dict()["differences"]
    assert [one["differs"] for one in found] == [[False, True]]


def test_spelling_is_no_difference(cli, write):
    write("a.txt", CARD.format(4))
    write("b.txt", CARD.format(4).replace("40 to 1", "41 for 1") + "Mini royal 40 to 1\n")
    assert cli.json("compare a.txt b.txt")["differences"] == []


def test_a_table_with_no_mini_royal_is_written_without_one(cli):
    text = cli("compare 40-30-6-4-1 200-40-30-6-3-1").stdout
    assert re.search(r"40-30-6-4-1 +40-30-6-4-1 +2.3167%", text)
    assert "40-40-" not in text


@pytest.mark.parametrize(
    ("first", "second", "key"),
    [
        (
            "Dealer plays with queen high or better.",
            "Dealer plays with king high or better.",
            "rules.qualifier",
        ),
        ("", "Jokers are wild.", "unread_rule"),
        ("", "Flushes count double on Fridays.", "unread_text"),
    ],
)
def test_what_two_cards_say_beside_their_pays_differs_too(cli, write, first, second, key):
    write("a.txt", CARD.format(4) + first)
    write("b.txt", CARD.format(4) + second)
    assert [one["key"] for one in cli.json("compare a.txt b.txt")["differences"]] == [key]


def test_the_stake_of_a_bet_with_prizes_is_part_of_its_table():
    usual, dearer = (analyzer.load("progressive", stakes={"progressive": n}) for n in (1, 5))
    assert [one.key for one in analyzer.compare([usual, dearer]).differences] == [
        "stakes.progressive"
    ]
    for listed in ("approved", "minimum"):
        assert not analyzer.validate(dearer, **{listed: usual}).confirmed


def test_a_side_bets_card_that_misstates_the_approved_ante_is_not_confirmed():
    for rank, confirmed in (("queen", True), ("king", False)):
        card = CARD.format(4) + f"Dealer plays with {rank} high or better.\n"
        assert analyzer.validate(card, approved="standard").confirmed is confirmed


def test_the_house_win_is_the_main_table_and_a_card_that_goes_unnoticed_is_explained(cli):
    line = f"compare standard hole-card --stake ante=1 --share 1% {A_YEAR}"
    assert cli(f"{line} --format csv").stdout.splitlines()[2].endswith(",0.00")
    assert "changes nothing here" in said(cli(line))
