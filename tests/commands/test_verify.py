import json
import random
from math import comb

import pytest

import analyzer
import plain
from analyzer.counting import enumerator, split
from analyzer.game import referee
from analyzer.game import settlement as wagers
from analyzer.game.rules import Rules
from analyzer.game.settlement import Payouts
from effort import EFFORT, LOW_CARDS


@pytest.fixture
def fresh_caches():
    def clear():
        for cached in (enumerator._enumerator, enumerator.result_counts, wagers._house):
            cached.cache_clear()

    clear()
    yield
    clear()


def test_the_standard_game(cli):
    data = cli.json("verify")
    assert (data["ok"], data["deals"]) == (True, 407_170_400)


@pytest.mark.parametrize(
    "changes",
    [
        {"pays": ["prime:4-3", "bad_beat:9-8-7-6-5-4-1", "six_card_bonus:9-8-7-6-5-4-3-2-1"], "settings": {"rules.ranking": "brag"}},
        {"settings": {"rules.sees": "JQK,A"}},
        {"pays": ["progressive:mini_royal=jackpot", "envy:mini_royal_spades=100"], "stakes": {"progressive": 2}, "settings": {"table.players": 4}, "threshold": "K"},
    ],
    ids=["every shared bet", "a group seen", "envy and a threshold"],
)  # fmt: skip
def test_whole_games(changes):
    spec = plain.random_game(random.Random(len(changes) + 3))
    spec["rules"]["removed"] = LOW_CARDS if EFFORT == 1 else ""
    verification = analyzer.verify(analyzer.load(json.dumps(spec, indent=1), **changes))
    assert verification.ok, verification.checks
    assert verification.deals == (comb(32, 3) * comb(29, 3) if EFFORT == 1 else 407_170_400)
    assert "round" in verification.checks[-1].name


def test_a_shoe_with_cards_removed_and_lines_that_tell_suits_apart():
    settings = {
        "rules.decks": 6, "rules.removed": f"As As Kd {f'{LOW_CARDS} ' * 6}", "rules.sees": "nothing",
        "lines.reds": "count(red) == 3 and dealer.count(hearts) > 0", "wagers.blind.reds": 2,
    }  # fmt: skip
    verification = analyzer.verify(analyzer.load("ultimate", settings=settings))
    assert (verification.ok, verification.deals) == (True, comb(189, 3) * comb(186, 3))


def test_it_catches_a_misread_condition(monkeypatch, fresh_caches):
    monkeypatch.setitem(referee.OF_SHAPE, "paired", lambda shape: shape.ranks[0] + 2)
    split._by_shape.cache_clear()
    settings = {
        "lines.jacks": "pair and paired >= J",
        "pair_plus.jacks": 2,
        "rules.removed": LOW_CARDS,
    }
    assert (
        "Ac 7d 7c"
        in analyzer.verify(analyzer.load("40-30-6-4-1", settings=settings)).differing_hands
    )
    split._by_shape.cache_clear()


def test_it_catches_a_ranking_fault_that_leaves_the_edge_unchanged(cli, monkeypatch, fresh_caches):
    wrong = Rules(ace_low="highest").dealing
    monkeypatch.setattr(Rules, "dealing", wrong)
    assert "3.3730%" in cli("analyze").stdout
    data = cli.json("verify", status=1)
    assert not data["ok"]
    assert "As 3h 2d" in data["differing_hands"]


def test_it_catches_a_settlement_fault(monkeypatch, fresh_caches):
    monkeypatch.setattr(Payouts, "paid_lines", lambda self, result, action: {name: wager.paid_line(result, action) for name, wager in self.wagers.items()})  # fmt: skip
    checks = analyzer.verify(
        analyzer.load(settings={"rules.ante_bonus_on": "win", "rules.removed": LOW_CARDS})
    ).checks
    assert [check.ok for check in checks] == [True, False, True]


def test_it_says_that_a_full_table_was_not_recounted(cli):
    line = f"verify 40-30-6-4-1 --stake pair_plus=1 --set 'rules.removed={LOW_CARDS}'"
    assert "full table" not in " ".join(cli(line).stdout.split())
    assert "full table were not" in " ".join(cli(f"{line} --set table.players=2").stdout.split())
