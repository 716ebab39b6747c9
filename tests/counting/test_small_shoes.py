"""Invented games with most cards removed, against a plain count of every physical deal."""

import json
from collections import Counter
from math import comb

import pytest

import analyzer
import inventions
import plain
from analyzer.game.cards import spell
from effort import seeds


@pytest.mark.parametrize("seed", seeds(40))
def test_each_bet_and_the_round(seed):
    spec = inventions.any_game(seed, cards=8)
    analysis = analyzer.analyze(inventions.load(spec))
    assert plain.chances(analysis.round.distribution.weights) == plain.by_net(spec)
    for one in analysis.bets.values():
        alone = spec | {"stakes": {one.bet.stake: one.stake}, "table": {"jackpot": 900}}
        nets = {net / one.stake: chance for net, chance in plain.by_net(alone).items()}
        assert plain.chances(one.distribution.weights) == nets, one.bet.name


@pytest.mark.parametrize("seed", seeds(16, 30))
def test_the_recount_the_vectors_and_the_audit(seed, write):
    spec = inventions.any_game(seed, cards=11)
    game = inventions.load(spec)
    verification = analyzer.verify(game)
    assert (verification.ok, verification.deals) == (True, comb(11, 3) * comb(8, 3))
    vectors = list(analyzer.vectors(game, random=100))
    for _, settled, _ in vectors:
        player, dealer = (tuple(spell(hand).split()) for hand in (settled.player, settled.dealer))
        assert not Counter(player + dealer) - Counter(plain.shoe(spec))
        assert settled.action in (0, *plain.raises(spec, player))
        assert settled.total == plain.settle(spec, player, dealer, settled.action)
    audit = analyzer.audit(write("log.csv", "".join(analyzer.vector_lines(vectors))), game)
    assert (audit.ok, audit.rounds) == (True, len(vectors))


@pytest.mark.parametrize("seed", seeds(4, 43))
def test_every_command_takes_the_game(seed, cli, write):
    spec = inventions.any_game(seed, cards=7 + seed % 3)
    write("game.json", json.dumps(spec))
    edge = plain.exact(cli.json("analyze game.json")["bets"]["own"]["house_edge"])
    cited = cli.json("cite game.json --figure own.house_edge")
    assert plain.exact(cli.json(cited["command"].removeprefix("threecard "))["value"]) == edge
    cited = cli.json("cite game.json --figure round.mean")
    assert cli.json(cited["command"].removeprefix("threecard "))["value"] == cited["value"]
    for ending in ("toml", "json"):
        cli(f"read game.json --save again.{ending}")
        assert analyzer.load(f"again.{ending}") == analyzer.load("game.json")
    for line in (
        "hands", "odds", "odds --by suits", "strategy", "compare standard", "formula --bet own", "formula --bet ante",
        "design --bet own --edge 0%..90%", "risk --rounds 3 --stake ante=100 --stake own=100",
    ):  # fmt: skip
        assert cli(f"{line} game.json").stdout
    for ending in ("html", "xlsx"):
        cli(f"report game.json --output report.{ending}")
