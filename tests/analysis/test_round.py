from fractions import Fraction

import pytest

import analyzer
import plain

PAIR_PLUS = {40: 48, 30: 52, 6: 720, 4: 1096, 1: 3744, -1: 16_440}


def whole_round(source="standard", **changes):
    return analyzer.analyze(analyzer.load(source, **changes)).round


def test_means_add_but_variances_do_not():
    analysis = analyzer.analyze(analyzer.load(stakes={"ante": 10, "pair_plus": 5}))
    ante, side = analysis.bets.values()
    assert analysis.round.mean == -10 * Fraction(686689, 20358520) - 5 * Fraction(512, 22_100)
    assert analysis.round.variance > 100 * ante.variance + 25 * side.variance
    assert (analysis.round.largest_win, analysis.round.largest_loss) == (70 + 200, 25)
    assert analysis.round.average_wager == 15 + 10 * Fraction(14_900, 22_100)
    assert (analysis.round.cap_cost, analysis.round.cap_bites_above) == (0, None)


def test_a_capped_side_bet_by_hand():
    capped = whole_round(
        "40-30-6-4-1", stakes={"pair_plus": 20}, settings={"table.max_payout": 500}
    )
    nets = [(min(20 * pay, 500), Fraction(n, 22_100)) for pay, n in PAIR_PLUS.items()]
    assert capped.mean == sum(net * chance for net, chance in nets)
    assert capped.variance == sum(net**2 * chance for net, chance in nets) - capped.mean**2
    assert capped.average_wager == 20
    assert capped.hit_rate == Fraction(22_100 - 16_440, 22_100)
    assert capped.cap_cost == Fraction(48 * 300 + 52 * 100, 22_100)
    assert capped.cap_bites_above == {"pair_plus": Fraction(500, 40)}


@pytest.mark.parametrize("pays", ["40-30-6-4-1", "pair_plus:$90-30-6-4-1"])
def test_the_cap_bites_exactly_above_the_stakes_named(pays):
    settings = {"table.max_payout": 1000}
    limits = whole_round(
        pays=[pays], stakes={"ante": 10, "pair_plus": 5}, settings=settings
    ).cap_bites_above
    above = {bet: stake * Fraction(1001, 1000) for bet, stake in limits.items()}
    assert limits["ante"] == 2 * limits["pair_plus"]
    assert whole_round(pays=[pays], stakes=limits, settings=settings).cap_cost == 0
    assert whole_round(pays=[pays], stakes=above, settings=settings).cap_cost > 0


def test_a_prize_over_the_cap_bites_at_any_stake_and_the_progressive_never():
    assert whole_round(
        "millionaire-maker", settings={"table.max_payout": 50_000}
    ).cap_bites_above == {"six_card_bonus": 0}
    progressive = whole_round("progressive", settings={"table.max_payout": 10})
    assert (progressive.cap_bites_above, progressive.largest_win) == (None, 9999)


def test_a_forfeit_changes_the_play_of_the_round_but_not_a_bets_own_figures(cli):
    options = "--pays prime:4-3 --stake ante=1 --stake prime=1 --set rules.fold_forfeits=prime"
    data = cli.json(f"analyze {options}")
    assert data["bets"]["ante_play"]["strategy"]["threshold"] == "Q-6-4"
    assert data["round"]["strategy"]["threshold"] == "5-3-2"
    assert plain.exact(data["bets"]["prime"]["house_edge"]) == plain.exact(
        cli.json("analyze prime:4-3")["bets"]["prime"]["house_edge"]
    )
    assert any("nothing forfeited" in note for note in data["notes"])
    assert "best played" in " ".join(cli(f"strategy {options} --hand '5s 3c 2c'").stdout.split())


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("--pays progressive:mini_royal=jackpot --stake progressive=1", "table.jackpot"),
        ("--set 'pair_plus.pair=$5'", "--stake pair_plus=1"),
        ("--stake prime=5", "--pays prime:"),
        ("--set rules.fold_forfeits=prime", "--pays prime:"),
        ("--pays envy:mini_royal=25", "Add [progressive]"),
        ("--set prime.six_same_color=4", "--pays prime:"),
    ],
)
def test_a_game_that_makes_no_sense_says_what_to_add(cli, options, fix):
    assert fix in cli.error(f"analyze {options}")


def test_a_loss_however_small_does_not_offset_the_cap():
    game = analyzer.load(stakes={"ante": 10, "pair_plus": "0.5"}, settings={"table.max_payout": 15})
    assert analyzer.settle(game, "Kc 9d 4h", "Qc 3d 2h").total == Fraction(29, 2)
