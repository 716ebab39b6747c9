from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

import analyzer

GAMES = [
    ("standard", {"ante": 10, "pair_plus": 5}, 25),
    ("standard", {"ante": "2.5"}, 5),
    ("40-30-6-4-1", {"pair_plus": 3}, 3),
    ("prime:4-1.5", {"prime": 1}, 1),
]


def by_fractions(game, rounds, floor=None, sign=1):
    """The exact chance of each total, and of having stopped below `floor`."""
    results = analyzer.analyze(game).round.distribution
    playing, stopped = Counter({0: Fraction(1)}), Counter()
    for _ in range(rounds):
        after = Counter()
        for total, chance in playing.items():
            for net, n in results.weights.items():
                ruined = floor is not None and total + sign * net < floor
                (stopped if ruined else after)[total + sign * net] += chance * Fraction(
                    n, results.total
                )
        playing = after
    return playing + stopped, sum(stopped.values())


def check(found, totals):
    mean = sum(total * chance for total, chance in totals.items())
    assert found.mean == pytest.approx(mean, abs=1e-9)
    assert found.variance == pytest.approx(
        sum((t - mean) ** 2 * p for t, p in totals.items()), rel=1e-7
    )
    assert found.p_ahead == pytest.approx(
        sum(p for total, p in totals.items() if total > 0), abs=1e-10
    )
    for share, result in found.percentiles.items():
        below = sum(p for total, p in totals.items() if total < result)
        assert below < Fraction(share, 100) <= below + totals[result]
    for low, high, chance in found.histogram:
        inside = (
            p for t, p in totals.items() if (low is None or low <= t) and (high is None or t < high)
        )
        assert chance == pytest.approx(sum(inside), abs=1e-10)


@pytest.mark.parametrize(("source", "stakes", "needed"), GAMES)
@pytest.mark.parametrize("rounds", [1, 6])
def test_against_exact_fractions(source, stakes, needed, rounds):
    game = analyzer.load(source, stakes=stakes)
    found = analyzer.risk(game, rounds)
    check(found, by_fractions(game, rounds)[0])
    assert isinstance(found.mean, Fraction)
    for bankroll in (needed, Fraction(needed * 23, 10), 10_000):
        for banker in (False, True):
            totals, ruin = by_fractions(
                game, rounds, needed * (not banker) - bankroll, -1 if banker else 1
            )
            found = analyzer.risk(game, rounds, bankroll=bankroll, banker=banker)
            check(found, totals)
            assert found.risk_of_ruin == pytest.approx(ruin, abs=1e-10)


@pytest.mark.parametrize(("source", "stakes", "needed"), GAMES)
def test_reserves_are_the_least_that_suffice(source, stakes, needed):
    game = analyzer.load(source, stakes=stakes)
    reserves = analyzer.risk(game, 40, ruin="5%").reserves
    for bankroll, banker in ((reserves.player, False), (reserves.banker, True)):
        enough, short = (
            analyzer.risk(game, 40, bankroll=money, banker=banker).risk_of_ruin
            for money in (bankroll, bankroll - Fraction(1, 100))
        )
        assert enough <= 0.05 < short


def test_a_million_rounds_come_close_to_the_normal_curve():
    found = analyzer.risk(analyzer.load(stakes={"ante": 1}), 1_000_000)
    assert found.percentiles[95] == pytest.approx(
        -33_729.8 + 1.644854 * 1.6393 * sqrt(10**6), abs=4
    )


def test_a_million_size_prize_works():
    found = analyzer.risk(analyzer.load("millionaire-maker"), 1)
    assert found.p_ahead == pytest.approx(1 - 18_876_456 / 20_358_520, abs=1e-10)


def by_floats(results, rounds, floor):
    """Round by round, for only the totals that can be reached."""
    playing, stopped, played = {0: 1.0}, Counter(), 0
    for _ in range(rounds):
        after, played = Counter(), played + sum(playing.values())
        for total, chance in playing.items():
            for net, share in results.items():
                (stopped if total + net < floor else after)[total + net] += chance * share
        playing = {total: chance for total, chance in after.items() if chance > 1e-18}
    return Counter(playing) + stopped, sum(stopped.values()), played


@pytest.mark.parametrize(("banker", "bankroll"), [(False, 40), (True, 300), (True, 150_000)])
def test_a_bankroll_against_a_prize_of_a_million(banker, bankroll):
    one = analyzer.analyze("millionaire-maker").round.distribution
    results = {int(-net if banker else net): n / one.total for net, n in one.weights.items()}
    totals, ruin, played = by_floats(results, 40, 5 * (not banker) - bankroll)
    found = analyzer.risk("millionaire-maker", 40, bankroll=bankroll, banker=banker)
    assert (found.risk_of_ruin, found.rounds_played) == pytest.approx((ruin, played), abs=1e-9)
    for low, high, chance in found.histogram:
        inside = (p for t, p in totals.items() if (low is None or low <= t) and (high is None or t < high))  # fmt: skip
        assert chance == pytest.approx(sum(inside), abs=1e-9)
    mean = sum(total * chance for total, chance in totals.items())
    assert found.variance == pytest.approx(sum((t - mean) ** 2 * p for t, p in totals.items()), rel=1e-4)  # fmt: skip


@pytest.mark.parametrize("ruin", ["5%", "0.01%", "0.001%", "0.0002%"])
def test_a_reserve_however_deep_the_prize_makes_it(ruin):
    bank = analyzer.risk("millionaire-maker", 20, ruin=ruin).reserves.banker
    one = analyzer.analyze("millionaire-maker").round.distribution
    results = {int(-net): n / one.total for net, n in one.weights.items()}
    enough, short = (by_floats(results, 20, -money)[1] for money in (bank, bank - 1))
    assert enough <= float(ruin[:-1]) / 100 < short


def test_loss_per_hour(cli):
    data = cli.json("risk --stake pair_plus=10 --rounds 5 --rounds-per-hour 60")
    assert Fraction(data["loss_per_hour"]["exact"]) == 600 * Fraction(512, 22_100)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rounds 10", "--stake ante=10"),
        ("--rounds 0 --stake ante=1", "--rounds"),
        ("--rounds 10 --stake ante=10 --stake pair_plus=5 --bankroll 24", "come to 25"),
        ("--rounds 10 --stake ante=1 --ruin 5", "percent sign"),
        ("--rounds 1000 --stake ante=1000 --stake pair_plus=0.001", "larger common divisor"),
        ("--rounds 1000000 --stake ante=25 --stake pair_plus=24 --bankroll 1e6", "fewer rounds"),
    ],
)
def test_refusals(cli, options, words):
    assert words in cli.error(f"risk {options}")
