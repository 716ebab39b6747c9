"""Several seats against one dealer hand: counted plainly in small shoes, and simulated."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

import analyzer
import inventions
import plain
import simulation
from effort import seeds

SIX_SEATS = "--stake ante=10 --stake pair_plus=5 --set table.players=6"


def by_total(spec, seats):
    """Every way to deal the seats, by what they net together."""
    against, totals = defaultdict(list), Counter()
    for places, dealer, view, chance, net in plain.played(spec):
        against[dealer, view, chance].append((set(places), net))

    def deal(hands, left, total):
        if not left:
            totals[total] += chance
        for i, (cards, net) in enumerate(hands if left else ()):
            rest = (
                [hand for hand in hands[i + 1 :] if cards.isdisjoint(hand[0])] if left > 1 else []
            )
            deal(rest, left - 1, total + net)

    for (_, _, chance), hands in against.items():  # noqa: B007 - `deal` reads the chance
        deal(hands, seats, 0)
    return plain.chances(totals)


def moments(chances):
    mean = sum(total * chance for total, chance in chances.items())
    return mean, sum((total - mean) ** 2 * chance for total, chance in chances.items())


def seated(spec, seats):
    return analyzer.load(inventions.load(spec), settings={"table.players": seats})


@pytest.mark.parametrize("seed", seeds(10, 100))
def test_two_seats_of_an_invented_game(seed):
    spec = inventions.any_game(seed, cards=9)
    table = analyzer.analyze(seated(spec, 2)).round.table
    assert (table.mean, table.variance) == moments(by_total(spec, 2))


def only(*cards, decks=1):
    left = Counter(plain.DECK * decks) - Counter(cards)
    return {"decks": decks, "removed": list(left.elements())}


def test_three_seats_where_suits_can_be_renamed_and_a_special_line_is_not_paid():
    cards = [rank + suit for rank in "AKQ" for suit in "cdhs"]
    spec = plain.STANDARD | {"rules": only(*cards) | {"qualifier": "Q-Q-A"}}
    table = analyzer.analyze(seated(spec, 3)).round.table
    assert (table.mean, table.variance) == moments(by_total(spec, 3))


def test_the_bank_against_two_seats_is_exact_with_triplets_of_a_card():
    cards = ["As"] * 4 + ["Ks"] * 3 + ["Qs", "Qh", "7d"]
    spec = plain.STANDARD | {"rules": only(*cards, decks=4)}
    chances = by_total(spec, 2)
    found = analyzer.risk(seated(spec, 2), 1, banker=True)
    assert (-found.mean, found.variance) == moments(chances)
    assert found.p_ahead == pytest.approx(sum(p for net, p in chances.items() if net < 0), abs=1e-9)


def test_holding_an_ace_follows_the_hypergeometric_variance():
    """With a line for each count, seven seats net the number of aces among 21 cards."""
    lines = {f"aces_{n}": f"count(A) == {n}" for n in (1, 2, 3)}
    pays = {f"aces_{n}": n - 1 for n in (1, 2, 3)}
    game = {"lines": lines, "bets": {"aces": pays}, "stakes": {"aces": 1}, "table": {"players": 7}}
    share = Fraction(4, 52)
    assert analyzer.analyze(game).round.table.variance == 21 * share * (1 - share) * 31 / 51
    game["table"]["players"] = 16
    with pytest.raises(analyzer.InputError, match="too closely"):
        analyzer.risk(game, 10, banker=True)


@pytest.fixture(scope="module")
def simulated():
    """What the bank takes in each of 600,000 rounds."""
    _, ante, pair_plus = simulation.settle(simulation.deal(1, 600_000, 6))
    return -(10 * ante + 5 * pair_plus).sum(1)


def is_within_chance(figure, samples):
    return abs(figure - samples.mean()) < 4 * samples.std() / sqrt(len(samples))


def test_the_moments_of_six_seats_against_a_simulation(cli, simulated):
    data = cli.json(f"analyze {SIX_SEATS}")["round"]
    mean, variance = (data["table"][key]["value"] for key in ("mean", "variance"))
    assert data["table"]["players"] == 6
    assert is_within_chance(-mean, simulated)
    assert is_within_chance(variance, (simulated + mean) ** 2)
    assert not is_within_chance(6 * data["variance"]["value"], (simulated + mean) ** 2)


def test_the_bank_against_a_simulation(cli, simulated):
    data = cli.json(f"risk {SIX_SEATS} --banker --rounds 10 --bankroll 300 --ruin 2%")
    money = simulated.reshape(-1, 10).cumsum(1)
    ruined = (money < -300).any(1)
    ends = money[np.arange(len(money)), np.where(ruined, (money < -300).argmax(1), -1)]
    assert is_within_chance(data["risk_of_ruin"], ruined)
    assert is_within_chance(data["p_ahead"], ends > 0)
    assert data["std_dev"] == pytest.approx(ends.std(), rel=0.01)
    assert is_within_chance(0.02, money.min(1) < -data["reserves"]["banker"]["value"])
    assert (data["players"], data["approximate"]) == (6, True)


def test_the_shape_keeps_the_variance_where_seats_compete_for_cards():
    """Taken as independent, seven seats on this bet have a spread that is 3.6% too wide."""
    game = analyzer.load("1000-200-100-20-15-10-7", stakes=["six_card_bonus=1"], settings=["table.players=7"])  # fmt: skip
    found = analyzer.risk(game, 4000, banker=True, bankroll=4000)
    assert 0 < found.risk_of_ruin < 1e-3
    assert found.std_dev == pytest.approx(sqrt(4000) * analyzer.analyze(game).round.table.std_dev, rel=0.01)  # fmt: skip


def test_what_each_command_says_of_the_seats(cli):
    seats = "--stake pair_plus=5 --set table.players=7"
    table = cli.json(f"analyze {seats}")["round"]["table"]
    assert plain.exact(table["mean"]) == -35 * Fraction(512, 22_100)
    assert cli.json(f"compare standard {seats}")["rounds"][0]["table"] == table
    assert "All the players together" in cli(f"compare standard {seats}").stdout
    assert "are approximate" in cli(f"risk {seats} --rounds 9 --banker").stdout
    assert "one of the 7 players" in cli(f"risk {seats} --rounds 9").stdout


def test_more_players_than_cards(cli):
    seats = "progressive --set table.players=17"
    assert cli.json(f"analyze {seats}")["round"]["table"] is None
    assert "52 cards deal to 16 players" in " ".join(cli(f"analyze {seats}").stdout.split())
    assert "Lower table.players" in cli.error(f"risk {seats} --rounds 9 --banker")


COMMANDS = [
    "analyze", "strategy", "strategy --hand 'Qs 6h 4d'", "hands", "validate standard",
    "compare standard france", "cite --figure pair_plus.house_edge", "formula --bet pair_plus",
    "design --bet pair_plus --edge 2%..3% --vary flush=2..5", "risk --rounds 5 --stake pair_plus=1",
    "settle --player 'Ks Qs Jh' --dealer 'Jc 9d 4h'", "vectors", "audit log.csv",
]  # fmt: skip


@pytest.mark.parametrize("command", COMMANDS)
def test_no_setting_is_ignored_in_silence(cli, write, command):
    write("log.csv", "player,pair_plus,net\nKs Qs Jh,0.1,0.6\nKs Qs Js,1,-1\n")
    status = int(command.startswith("audit"))
    before = cli(command, status).stdout
    for key, value in {
        "table.players": 2, "table.max_payout": 5, "table.jackpot": 9, "table.seed": 9,
        "table.contribution": "9%", "strategy.threshold": "A",
    }.items():  # fmt: skip
        ran = cli(f"{command} --set {key}={value}", status)
        assert ran.stdout != before or key in ran.stderr, key


def test_a_setting_that_counts_gets_no_note(cli):
    assert not cli("analyze progressive --set table.players=3 --set table.max_payout=9").stderr
    assert "With stakes it would" in cli("compare standard --set table.players=3").stderr


def test_a_players_reserve_is_given_where_the_banks_cannot_be(cli, monkeypatch):
    asked = "risk --stake pair_plus=1 --rounds 1 --ruin 5% --set table.players=7"
    monkeypatch.setattr("analyzer.commands.risk.convolution.MAX_POINTS", 100)
    data = cli.json(asked)
    assert (data["reserves"]["player"]["value"], data["reserves"]["banker"]) == (2, None)
    assert "The bank's reserve is left out" in data["notes"][0]
    assert "over the limit" in cli.error(f"{asked} --banker")
