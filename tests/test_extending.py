"""Each change that the architecture page calls local is made, in one file of a copy, and used."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from effort import LOW_CARDS
from plain import POKER, exact

ROOT = Path(__file__).parent.parent
# It runs each line as a command, and "page" as the page's first request, and "python ..." as an expression.
RUNNER = """
import json, shlex, sys
import analyzer
from typer.testing import CliRunner
from analyzer.cli.app import app_with

def run(line):
    if line.startswith("python "):
        return str(eval(line.removeprefix("python ")))
    if line == "page":
        from analyzer.web import jobs, state
        return jobs.page(state.State(written=state.WrittenGame.of_entry("standard")).address()).body.decode()
    line, _, file = line.partition(" > ")
    ran = CliRunner().invoke(app_with(line.split()[0]), shlex.split(line), catch_exceptions=False)
    assert ran.exit_code == line.endswith("--limit 0"), line + ran.output
    file and open(file, "w").write(ran.stdout)
    return ran.stdout

print(json.dumps([run(line) for line in sys.argv[1:]]))
"""
SMALL = f"--set 'rules.removed={LOW_CARDS}'"


@pytest.fixture
def after(tmp_path):
    """The output of some commands, once this text is added to one file."""
    for folder in ("analyzer", "tables"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def after(file, text, *lines):
        with (tmp_path / file).open("a") as changed:
            changed.write(text)
        ran = subprocess.run([sys.executable, "-c", RUNNER, *lines], cwd=tmp_path, capture_output=True, text=True)  # fmt: skip
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    return after


def edge_in(output, bet):
    return exact(json.loads(output)["bets"][bet]["house_edge"])


def test_a_paytable(after):
    listed, analysis, validation = after(
        "tables/pair-plus-45-30-6-3-1.toml",
        "[pair_plus]\nstraight_flush = 45\nthree_of_a_kind = 30\nstraight = 6\nflush = 3\npair = 1\n",
        "tables --bet pair_plus", "analyze pair-plus-45-30-6-3-1 --format json", "validate 45-30-6-3-1",
    )  # fmt: skip
    assert "pair-plus-45-30-6-3-1" in listed
    assert edge_in(analysis, "pair_plus") == Fraction(402, 5525) - Fraction(5 * 48, 22_100)
    assert "the published table pair-plus-45-30-6-3-1" in " ".join(validation.split())


SIDE_BET = """
[lines.aces]
three_aces = "count(A) == 3"
two_aces = "count(A) == 2"

[sections.aces_up]
title = "Aces Up"
ladder = "aces"
usual = ["three_aces", "two_aces"]

[bets.aces_up]
rule = "Aces Up pays on the aces in the player's hand."
"""


def test_a_side_bet(after, tmp_path):
    game = "aces_up:1000-55"
    analysis, *_, audit, page = after(
        "analyzer/game/builtin.toml", SIDE_BET,
        f"analyze {game} --format json", f"report {game} {SMALL} -o report.md", f"read {game} --save aces.toml",
        "validate aces.toml --max-edge aces_up=9%", "design aces.toml --edge 0%..9%", "vectors aces.toml > log.csv",
        "audit log.csv aces_up:1000-50 --limit 0", "page",
    )  # fmt: skip
    assert edge_in(analysis, "aces_up") == 1 - Fraction(4 * 1001 + comb(4, 2) * 48 * 56, 22_100)
    report = (tmp_path / "report.md").read_text()
    assert "Aces Up pays on the aces" in report
    assert "Everything agrees" in report
    assert "two aces paying 55 on Aces Up" in " ".join(audit.split())
    assert "Aces Up" in page


HOUSE_RULE = """
[rules.commission]
title = "Commission on the Play"
choices.none = { option = "None", clause = "the Play is paid in full" }
choices.five = { option = "5%", clause = "a winning Play pays 0.95 to 1", pays.play.win = 0.95 }
"""


def test_a_house_rule(after, tmp_path):
    game = "5-4-1 --set rules.commission=five"
    analysis, cited, settled, *_, audit, page = after(
        "analyzer/game/builtin.toml", HOUSE_RULE,
        f"analyze {game} --threshold Q-6-4 --format json", f"cite {game} --figure ante.rtp",
        f"settle {game} --player 'Ks Kd 2h' --dealer 'Ac 9d 4h'", f"verify 5-4-1 {SMALL}",
        f"read {game} --save house.toml", "vectors house.toml > log.csv", "audit log.csv 5-4-1 --limit 0", "page",
    )  # fmt: skip
    # Under the same play, each deal that the Play wins costs a twentieth more than is published.
    rows = json.loads(analysis)["bets"]["ante_play"]["outcomes"]
    wins = sum(row["combinations"] for row in rows if row["name"].lower().endswith("win"))
    assert edge_in(analysis, "ante_play") == Fraction(686_689, 20_358_520) + Fraction(wins, 20 * 407_170_400)  # fmt: skip
    assert "But a winning Play pays 0.95 to 1." in json.loads(analysis)["rules"]
    assert "except that a winning Play pays 0.95 to 1" in cited
    assert "+0.95  wins 0.95 to 1" in settled
    assert 'commission = "five"' in (tmp_path / "house.toml").read_text()
    assert "(rules.commission=five)" in audit
    assert "Commission on the Play" in page


@pytest.mark.parametrize(
    ("added", "setting"),
    [(HOUSE_RULE, "commission=five"), (f'choices.muflis = {{ option = "M", clause = "m", order = {POKER} }}', "ranking=muflis")],
)  # fmt: skip
def test_verify_refuses_a_choice_that_it_has_no_reading_of(after, added, setting):
    with pytest.raises(AssertionError, match=f"no second reading of rules.{setting}"):
        after("analyzer/game/builtin.toml", added, f"verify --set rules.{setting}")


def test_a_ranking_that_is_only_named_ranks_no_hand(after):
    named = 'choices.muflis = { option = "M", clause = "m" }'
    with pytest.raises(AssertionError, match="unknown ranking"):
        after("analyzer/game/builtin.toml", named, "analyze --set rules.ranking=muflis")


def test_a_ranking(after):
    order = '["pair", "flush", "straight", "straight_flush", "three_of_a_kind", "high_card"]'
    named = f'choices.upside_down = {{ option = "U", clause = "u", order = {order} }}'
    (hands,) = after("analyzer/game/builtin.toml", named, "hands --set rules.ranking=upside_down")
    assert hands.index("Pair") < hands.index("Flush") < hands.index("High card")


@pytest.mark.parametrize(
    ("right", "wrong", "game"),
    [
        ("ante.tie = 0, play.tie = 0", "ante.tie = 0, play.tie = 1", "5-4-1"),
        ("unqualified_win = 1,", "unqualified_win = 0,", "5-4-1 --set rules.unqualified_ante=higher"),
        (', only_with.ante_bonus = "ante"', "", "5-4-1 --set rules.ante_bonus_on=win"),
        ('"unqualified and win"', '"unqualified and not lose"', "5-4-1 --set rules.unqualified_ante=higher"),
        ('royal_flush = "straight_flush" }', "}", "six_card_bonus:straight_flush=9"),
        ('three_same_color = "count(red) == 3 or count(black) == 3"', 'three_same_color = "count(red) == 3"', "prime:4-3"),
    ],
)  # fmt: skip
def test_verify_does_not_take_the_built_in_rules_on_trust(after, tmp_path, right, wrong, game):
    rules = tmp_path / "analyzer/game/builtin.toml"
    rules.write_text(rules.read_text().replace(right, wrong).replace(", }", " }"))
    with pytest.raises(AssertionError, match="DIFFERS"):
        after(rules, "", f"verify {game} {SMALL}")


KEY = """
KEYS["table.tip"] = Key(
    "Tip for the dealer", "none, or the tip on a win", parse_money, plain, saved_as="number"
)
"""


def test_a_key(after, tmp_path):
    (tmp_path / "mine.toml").write_text("[pair_plus]\npair = 1\n[table]\nTip = '$2.50'\n")
    tip, _, listed, analysis, page = after(
        "analyzer/game/keys.py", KEY,
        "python analyzer.load('mine.toml').settings.tip", "read 5-4-1 --set table.tip=3 --save saved.toml",
        "read saved.toml --table settings --format csv", "python analyzer.load('saved.toml', settings='table.tip=none').settings.tip", "page",
    )  # fmt: skip
    assert (tip, analysis) == ("5/2", "None")
    assert "[table]\ntip = 3\n" in (tmp_path / "saved.toml").read_text()
    assert listed == "Key,Value\ntable.tip,3\n"
    assert "Tip for the dealer" in page
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    (tmp_path / "tests").mkdir()
    shutil.copy(ROOT / "tests" / "test_reference_keys.py", tmp_path / "tests")
    subprocess.run([sys.executable, "-m", "tests.test_reference_keys"], cwd=tmp_path, check=True)
    assert (
        "| `table.tip` | none, or the tip on a win |"
        in (tmp_path / "docs/reference.md").read_text()
    )


FORMAT = """

def _org(block: Block, places: int | None) -> str | None:
    rows = (block.headers, *block.texts(places)) if isinstance(block, Table) else ()
    return "\\n".join(f"| {' | '.join(row)} |" for row in rows)


FORMATS["org"] = _by_block(_org)
"""


def test_an_output_format(after):
    hands, cited, usage = after("analyzer/output/formats.py", FORMAT, "hands --format org", "cite --figure ante.rtp --bare --format org", "risk --help")  # fmt: skip
    assert "| Flush | 1,096 | 4.9593% | 20.2 | 274/5525 |" in hands
    assert cited == "96.6270%\n"
    assert "org." in usage


def test_a_word_in_pastes(after, tmp_path):
    (tmp_path / "card.txt").write_text("Ante Bonus\nStraight flush 5\nDrie gelijke 4\nStraat 1\n")
    dutch = (
        '[dutch]\ndecimal = ","\nhand = { three_of_a_kind = "drie gelijke", straight = "straat" }\n'
    )
    (analysis,) = after("analyzer/paste/vocabulary.toml", dutch, "analyze card.txt --format json")  # fmt: skip
    assert edge_in(analysis, "ante_play") == Fraction(686_689, 20_358_520)
