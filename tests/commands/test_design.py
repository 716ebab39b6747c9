import random
from fractions import Fraction
from itertools import pairwise, product

import pytest
import sympy

import analyzer
import plain
from effort import seeds

COUNTS = {"straight_flush": 48, "three_of_a_kind": 52, "straight": 720, "flush": 1096, "pair": 3744}
NOW = plain.STANDARD["pair_plus"]


def figures(pays):
    mean, square = (
        Fraction(
            sum(n * pay**k for n, pay in zip(COUNTS.values(), pays, strict=True))
            + 16_440 * (-1) ** k,
            22_100,
        )
        for k in (1, 2)
    )
    return -mean, square - mean**2


@pytest.mark.parametrize("seed", seeds(12))
@pytest.mark.parametrize("order", ["changes", "middle", "lowest-volatility", "highest-volatility"])
def test_against_a_plain_product(seed, order):
    rng = random.Random(seed)
    spans = [range(20, 70), range(3, 45), range(2, 12), range(1, 9), range(3)]
    ranges = {
        line: sorted(rng.sample(span, min(len(span), 5)))
        for line, span in zip(COUNTS, spans, strict=True)
        if rng.random() < 0.8
    }
    low, high = rng.randint(-20, 10), rng.randint(11, 30)
    ordered = [
        t
        for t in product(*(ranges.get(line, [NOW[line]]) for line in COUNTS))
        if all(a >= b for a, b in pairwise(t))
    ]
    matches = [pays for pays in ordered if low <= 100 * figures(pays)[0] <= high]

    def key(pays):
        edge, variance = figures(pays)
        changes = sum(a != b for a, b in zip(pays, NOW.values(), strict=True))
        first = {
            "changes": changes,
            "middle": 0,
            "lowest-volatility": variance,
            "highest-volatility": -variance,
        }
        return first[order], abs(200 * edge - low - high), pays

    vary = {line: ",".join(map(str, values)) for line, values in ranges.items()}
    found = analyzer.design(
        analyzer.load(), "pair_plus", edge=f"{low}%..{high}%", vary=vary, order=order, limit=7
    )
    assert (found.searched, found.matches) == (len(ordered), len(matches))
    assert [tuple(pay.amount for pay in table.pays.values()) for table in found.tables] == sorted(
        matches, key=key
    )[:7]


@pytest.mark.parametrize(
    ("source", "bet", "vary"),
    [
        (
            "standard",
            "ante_play",
            {"straight_flush": [3, 9], "straight": [1, 2], "pair": [0, 1], "mini_royal": [5, 50]},
        ),
        (
            "millionaire-maker",
            "six_card_bonus",
            {"flush": [10, 15, 25], "three_of_a_kind": [5, 7, 9]},
        ),
        ("progressive", "progressive", {"three_of_a_kind": [50, 90, 120], "straight": [0, 1, 2]}),
        ("prime:4-3", "prime", {"six_same_color": [2, 4, 6], "three_same_color": [2, 3]}),
    ],
)
def test_every_kind_of_bet(source, bet, vary):
    game, edges = analyzer.load(source, settings={"table.players": 3}), []
    section = analyzer.analyze(game).bets[bet].bet.section.name
    for pays in product(*vary.values()):
        settings = {f"{section}.{line}": pay for line, pay in zip(vary, pays, strict=True)}
        table = analyzer.analyze(
            analyzer.load(source, settings=settings | {"table.players": 3})
        ).bets[bet]
        nets = [game.odds(table.bet, pay) for pay in table.pays.values()]
        edges += [table.house_edge] if nets == sorted(nets, reverse=True) else []
    low, high = sorted(edges)[1], sorted(edges)[-2]  # so that both bounds are hit exactly
    ranges = {line: ",".join(map(str, pays)) for line, pays in vary.items()}
    found = analyzer.design(game, bet, edge=f"{low}..{high}", vary=ranges, limit=100)
    assert sorted(table.house_edge for table in found.tables) == sorted(edges)[1:-1]


def test_with_no_match_the_nearest_on_each_side(cli):
    data = cli.json("design --bet pair_plus --edge 4%..5% --vary flush=1..6")
    assert (data["count"], data["tables"]) == (0, [])
    assert [table["pays"]["flush"]["value"] for table in data["nearest"]] == [4, 3]


def test_a_match_is_saved_as_a_game(cli):
    data = cli.json("design --bet pair_plus --edge 4%..5% --save new.toml --choose 2")
    saved = cli.json("analyze new.toml")
    assert saved["bets"]["pair_plus"]["house_edge"] == data["tables"][1]["house_edge"]
    assert saved["source"] is None


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--edge 4..5", "percent sign"),
        ("--edge 5%..4%", "lower end first"),
        ("--edge 4%..5% --vary flush=1..1e12", "too many values"),
        ("--edge 4%..5% --vary flush=1..5:0", "step of 0"),
        (
            "--edge 4%..5% " + " ".join(f"--vary {line}=1..1000" for line in COUNTS),
            "too many to search",
        ),
    ],
)
def test_refusals(cli, options, words):
    assert words in cli.error(f"design 40-30-6-4-1 {options}")


@pytest.mark.parametrize(
    ("game", "bet", "line"),
    [
        ("standard", "ante_play", "straight"),
        ("evolution", "pair_plus", "mini_royal"),
        ("millionaire-maker", "six_card_bonus", "flush"),
        ("progressive", "progressive", "mini_royal"),
    ],
)
def test_a_formula_by_substitution(cli, game, bet, line):
    expression = sympy.sympify(cli.json(f"formula {game} --bet {bet}")["house_edge"])
    for options in ("", f"--set {bet}.{line}=17/3"):
        analyzed = cli.json(f"analyze {game} {options}")["bets"][bet]
        pays = {name: sympy.Rational(pay["exact"]) for name, pay in analyzed["pays"].items()}
        assert expression.subs(pays) == sympy.Rational(analyzed["house_edge"]["exact"])


@pytest.mark.parametrize(
    ("bet", "line", "edge"),
    [("pair_plus", "flush", "5%"), ("pair_plus", "mini_royal", "0%"), ("ante_play", "pair", "1%")],
)
def test_a_solved_pay_gives_the_edge(bet, line, edge):
    (solution,) = analyzer.formula(analyzer.load(), bet, solve=line, edge=edge).solutions
    solved = analyzer.analyze(analyzer.load(settings={f"{bet}.{line}": solution.pay}))
    assert solved.bets[bet].house_edge == Fraction(edge[:-1]) / 100


def test_an_edge_that_no_pay_gives(cli):
    assert "no pay" in cli.error("formula --bet pair_plus --solve straight_flush --edge 50%")
    assert r"\frac" in cli("formula --bet pair_plus --format latex").stdout
