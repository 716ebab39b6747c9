"""Figures that others have published. The catalog's files name their sources."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import comb

import pytest

import analyzer
from analyzer.exact import percent, rounded
from analyzer.gamefiles.catalog import known_as

CLAIMS = [(name, figure) for name, game in analyzer.catalog().items() for figure in game.claims]


def bet(name, source="standard", **changes):
    return analyzer.analyze(analyzer.load(source, **changes)).bets[name]


@pytest.mark.parametrize(("entry", "figure"), CLAIMS)
def test_every_claim_holds_at_its_printed_precision(entry, figure):
    text = analyzer.catalog()[entry].claims[figure].text
    stated, value = (
        Decimal(text.strip("$%").replace(",", "")),
        analyzer.figure(analyzer.analyze(analyzer.load(entry)), figure).at(20),
    )
    computed = Decimal(value.numerator) / value.denominator * (100 if "%" in text else 1)
    assert computed.quantize(stated, ROUND_HALF_UP) == stated


def test_the_catalog_is_sourced():
    assert len(CLAIMS) >= 45
    for name, game in analyzer.catalog().items():
        assert game.source.startswith(("seen: ", "reported: ")), name
        assert game.claims or "no edge" in " ".join(
            analyzer.catalog_text(name).lower().replace("#", "").split()
        )


def test_each_table_of_the_catalog_is_known_by_a_name():
    for name, game in analyzer.catalog().items():
        assert game.name == name
        assert all(known_as(game, offered) for offered in game.bets), name


def test_ante_return_table():
    """Wizard of Odds, as reported; the straight flushes at stats.stackexchange.com/q/175976."""
    ante = bet("ante_play")
    assert ante.distribution.weights == {
        7: 617_044, 6: 931_972, 5: 289_104, 3: 8_976_452, 2: 91_100_696, 1: 80_955_780,
        0: 249_216, -1: 132_923_304, -2: 91_126_832,
    }  # fmt: skip
    rows = {o.name: o.combinations for o in ante.outcomes if o.line == "straight_flush"}
    assert [rows[f"Straight flush, {end}"] for end in ("win", "tie", "lose", "DNQ")] == [
        617_044,
        144,
        968,
        266_196,
    ]
    assert ante.total_combinations == 407_170_400


def test_the_edge_of_the_c_walk():
    ante = bet("ante_play")
    assert ante.house_edge == Fraction(686689, 20358520)
    assert ante.strategy.chart[1:4] == (14_900, 22_100, ())
    assert str(ante.strategy.threshold) == "Q-6-4"


def test_simpler_play():
    """Grochowski, casinocitytimes.com."""
    edges = {
        name: percent(edge, 2) for name, edge, _ in analyzer.strategy(analyzer.load()).shortcuts
    }
    assert (edges["Play any queen or better"], edges["Play every hand"]) == ("3.45%", "7.65%")
    assert percent(bet("ante_play", threshold="Q").house_edge, 2) == "3.45%"


def test_values_beside_the_threshold():
    """Wizard of Odds, as reported."""
    game = analyzer.load()
    assert rounded(analyzer.advise(game, "Qs 6h 4d").play, 6) == "-0.993378"
    assert rounded(analyzer.advise(game, "Qs 6h 3d").play, 5) == "-1.00255"
    decisions = [
        analyzer.advise(game, hand).decision for hand in ("Qs 6h 4d", "Qs 6h 3d", "Qs 7h 2d")
    ]
    assert decisions == ["play", "fold", "play"]


def test_hole_card_strategy():
    """Jacobson, 888casino.com."""
    ante = bet("ante_play", "hole-card")
    charts = ante.strategy.by_seen
    assert [str(charts[card].threshold) for card in ("Qc", "Kh", "As")] == [
        "Q-9-2",
        "K-9-2",
        "A-9-2",
    ]
    assert charts["Jd"].hands_played == charts["Jd"].hands == 20_825
    assert ante.total_combinations == 3 * 407_170_400


@pytest.mark.parametrize("others", [0, 1, 6])
def test_progressive_breaks_even(others):
    """3cardpokerstrategy.org: at $11,520, less $175 for each other player."""
    meter = 11_520 - 175 * others
    assert (
        bet("progressive", "progressive", settings={"table.players": others + 1}).break_even
        == meter
    )
    settings = {"table.players": others + 1, "table.jackpot": meter}
    analysis = analyzer.analyze(analyzer.load("progressive", settings=settings))
    assert analysis.bets["progressive"].house_edge == analysis.round.mean == 0
    assert analysis.bets["progressive"].per_thousand == Fraction(1000, 22_100)


def test_mistakes_made_in_public():
    assert percent(bet("ante_play").element_of_risk, 2) == "2.01%"
    assert percent(bet("six_card_bonus", "1000-200-50-25-20-10-5").house_edge) == "10.2248%"
    assert percent(bet("pair_plus", "50-40-30-6-3-1").house_edge, 2) == "7.10%"
    for_one = "pair_plus:" + "-".join(f"{pay} for 1" for pay in (40, 30, 6, 4, 1))
    assert percent(bet("pair_plus", pays=[for_one]).house_edge, 2) == "27.93%"


@pytest.mark.parametrize(
    ("player", "dealer", "net"),
    [("Kc 9d 4h", "Qc 3d 2h", 2), ("Kc 9d 4h", "Jc 8d 3h", 1), ("4c 5d 6h", "Jc 8d 3h", 2)],
)
def test_settlements_got_wrong_in_public(player, dealer, net):
    assert analyzer.settle(analyzer.load("5-4-1"), player, dealer).total == net


def test_millionaire_maker_by_its_published_counts():
    counts = Counter({200_000 - 1: 1, 20_000 - 1: 3, 1000: 184, 200: 1656, 50: 14_664, 20: 165_984})
    counts.update({15: 205_792, 10: 361_620, 5: 732_160, -1: 18_876_456})
    assert bet("six_card_bonus", "millionaire-maker").distribution.weights == counts


def test_ultimate_by_its_published_count():
    """Jacobson, 888casino.com."""
    assert bet("ante_play", "ultimate").house_edge == Fraction(15_801_048, 407_170_400)


def test_three_cards_from_six_decks():
    """Wizard of Odds, as reported."""
    lines = {"suited_trips": "three_of_a_kind and suited", "suited_pair": "flush and paired > 0"}
    order = "suited_trips straight_flush three_of_a_kind straight suited_pair flush pair"
    settings = {f"lines.{name}": text for name, text in lines.items()} | {"rules.decks": 6}
    settings |= {f"bets.all.{line}": 1 for line in order.split()}
    counts = [outcome.combinations for outcome in bet("all", settings=settings).outcomes]
    assert counts == [1040, 10_368, 25_272, 155_520, 56_160, 236_736, 977_184, 3_551_040]


@pytest.mark.parametrize(("decks", "edge"), [(8, "3.7039%"), (6, "4.6210%")])
def test_21_plus_3_by_an_independent_count(decks, edge):
    one = bet("21_plus_3", "21-plus-3-eight-decks", settings={"rules.decks": decks})
    assert (percent(one.house_edge), one.total_combinations) == (edge, comb(52 * decks, 3))
