"""A meter that grows, and envy pays in the return table."""

import csv
from fractions import Fraction

import openpyxl
import pytest

import analyzer
import plain

METER = """
[progressive]
mini_royal_spades = "jackpot"
mini_royal = "500 for 1"
straight_flush = "70 for 1"
three_of_a_kind = "60 for 1"
straight = "6 for 1"

[stakes]
progressive = 1

[table]
seed = 1000
contribution = "17%"
"""


@pytest.fixture(autouse=True)
def _meter(write):
    write("meter.toml", METER)


def progressive(**changes):
    return analyzer.analyze(analyzer.load("meter.toml", **changes)).bets["progressive"]


def test_the_average_jackpot_and_the_edge(cli):
    data = cli.json("analyze meter.toml")["bets"]["progressive"]
    paid = 4757 + 3 * 500 + 44 * 70 + 52 * 60 + 720 * 6
    assert plain.exact(data["average_jackpot"]) == 1000 + Fraction(17, 100) * 22_100 == 4757
    assert plain.exact(data["house_edge"]) == 1 - Fraction(paid, 22_100)
    claims = "--claim progressive.house_edge=24.09% --claim progressive.average_jackpot=$4,757"
    assert cli.json(f"validate meter.toml {claims}")["confirmed"]
    assert "the average jackpot" in cli("verify meter.toml").stdout


def test_all_that_goes_into_a_meter_comes_out_whatever_its_shares():
    one = progressive(settings={"progressive.mini_royal": "10% jackpot"}, stakes={"progressive": 5})
    assert one.average_jackpot == (Fraction(85, 100) * 22_100 + 1000) / Fraction(13, 10)
    fixed = Fraction(44 * 70 + 52 * 60 + 720 * 6, 22_100)
    assert one.rtp == fixed + Fraction(17, 100) + Fraction(1000, 5 * 22_100)


def test_the_average_follows_a_game_that_is_changed_by_hand():
    game = analyzer.load("meter.toml")._replace(stakes={"progressive": Fraction(2)})
    assert analyzer.settle(game, "As Ks Qs", "2c 3c 5d").total == 1000 + 2 * 3757 - 2
    assert analyzer.compare([game]).tables[0].average_jackpot == 1000 + 2 * 3757


def test_todays_meter_comes_first(cli):
    one = progressive(settings={"table.jackpot": 10_080})
    assert (one.house_edge, one.average_jackpot) == (0, 4757)
    assert "24.0860%" in cli("analyze meter.toml --set table.jackpot=10080").stdout


@pytest.mark.parametrize(
    "command",
    [
        "risk {} --rounds 20",
        "settle {} --player 'As Ks Qs' --dealer '2c 3c 5d'",
        "formula {} --solve straight --edge 10%",
        "design {} --edge 10%..20% --vary straight=5..9",
        "compare {}",
        "vectors {}",
    ],
)
def test_every_command_prices_it_as_a_meter_of_that_size(cli, command):
    fixed = "--set table.jackpot=4757 --set table.seed=none --set table.contribution=none"
    assert cli.json(command.format("meter.toml")) == cli.json(command.format(f"meter.toml {fixed}"))


@pytest.mark.parametrize("name", ["saved.toml", "saved.json"])
@pytest.mark.parametrize("share", ["17.5%", "1/6"])
def test_it_is_saved_as_it_was_given(name, share):
    game = analyzer.load("meter.toml", settings={"table.contribution": share})
    analyzer.save(game, name)
    assert analyzer.load(name) == game
    assert analyzer.fingerprint(game) != analyzer.fingerprint("meter.toml")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--set table.contribution=0.17", "has no unit"),
        ("--set table.contribution=117%", "0% to 100%"),
        ("--set table.contribution=-1%", "0% to 100%"),
        ("--set table.seed=none", "Add table.seed"),
        ("--set table.contribution=none", "Add table.contribution"),
        ("--set rules.removed=As", "no deal wins the jackpot"),
        ("--pays pair_plus:mini_royal=jackpot --stake pair_plus=1", "one side bet"),
    ],
)
def test_refusals(cli, options, words):
    assert words in cli.error(f"analyze meter.toml {options}")


def test_envy_has_a_row_and_the_figures_agree(cli):
    envy = Fraction(4 * (100 + 3 * 25), 22_100)
    edge = 1 - Fraction(10_000 + 3 * 500 + 44 * 100 + 52 * 90, 22_100) - envy
    game = "progressive --set table.players=5"
    data = cli.json(f"analyze {game}")["bets"]["progressive"]
    assert plain.exact(data["house_edge"]) == plain.exact(data["element_of_risk"]) == edge
    rows = csv.reader(cli(f"analyze {game} --format csv --places 9").stdout.splitlines())
    shares = {row[1]: float(row[-1][:-1]) / 100 for row in rows if "%" in row[-1]}
    assert shares.pop("Total") == pytest.approx(-edge) == sum(shares.values())
    assert shares["Envy"] == pytest.approx(envy)
    cli(f"report {game} --no-verify -o report.xlsx")
    sheet = openpyxl.load_workbook("report.xlsx", data_only=True)["Progressive"]
    cells = {row[0]: row[4] for row in sheet.values}
    assert (cells["Envy"], cells["Total"]) == pytest.approx((envy, -edge))


def test_risk_takes_an_average_that_is_not_round_to_the_nearest_stake(cli, write):
    """48 straight flushes win it all and 52 trips a tenth: (3,757 + 48,000) / 53.2 is 972.88."""
    pays = '[progressive]\nstraight_flush = "jackpot"\nthree_of_a_kind = "10% jackpot"\n'
    write("a.toml", f'{pays}[stakes]\nprogressive = 1\n[table]\nseed = 1000\ncontribution = "17%"')
    average, fixed = (cli.json(f"risk a.toml --rounds 100 {more}") for more in ("", "--set table.jackpot=973"))  # fmt: skip
    assert (average["approximate"], average["percentiles"]) == (True, fixed["percentiles"])
    assert Fraction(average["mean"]["exact"]) == 100 * (Fraction(3757 + 48_000, 22_100) - 1)


@pytest.mark.parametrize("stake", [1, 4, 10])
def test_where_a_cap_bites_on_a_meter_that_grows_with_the_stake(stake):
    """48 hands win the meter, so it averages 100 + stake * 22,100 / (5 * 48). Less the stake, that is 500."""
    game = {
        "bets": {"hot": {"straight_flush": "jackpot", "pair": 1}},
        "stakes": {"hot": stake},
        "table": {"seed": 100, "contribution": "20%", "max_payout": 500},
    }
    expected = 400 / (Fraction(22_100, 5 * 48) - 1)
    assert analyzer.analyze(game).round.cap_bites_above == {"hot": expected}
