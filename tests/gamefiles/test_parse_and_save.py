import json
import random
from fractions import Fraction

import pytest

import analyzer
import plain
from analyzer.game.cards import parse_cards
from effort import seeds

TABLE = (
    "[pair_plus]\nstraight_flush = 40\nthree_of_a_kind = 30\nstraight = 6\nflush = 4\npair = 1\n"
)


def odds(game, section):
    return {line: pay.amount for line, pay in game.paytables[section].items()}


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("utf-16"),
        TABLE.upper(),
        TABLE.replace("_", "-"),
        TABLE.replace("_", " ").title(),
        TABLE.replace("40", '"41 for 1"')
        .replace("30", '"30:1"')
        .replace("6", "6.000")
        .replace("4\n", '"8 to 2"\n'),
        ("# Café\n" + TABLE).encode("cp1252"),
        json.dumps({"Pair Plus": plain.STANDARD["pair_plus"], "source": None}),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_a_file_reads_the_same_however_it_was_saved(write, content, named):
    ending = "txt" if not named else "json" if content[:1] == "{" else "toml"
    game = analyzer.load(write(f"game.{ending}", content))
    assert list(game.paytables) == ["pair_plus"]
    assert odds(game, "pair_plus") == plain.STANDARD["pair_plus"]


@pytest.mark.parametrize(
    ("shorthand", "section", "pays"),
    [
        (
            "12.5-10-1",
            "ante_bonus",
            {"straight_flush": Fraction(25, 2), "three_of_a_kind": 10, "straight": 1},
        ),
        (
            "200–40–30–6–3–1",
            "pair_plus",
            {"mini_royal": 200, **plain.STANDARD["pair_plus"], "flush": 3},
        ),
        (
            "ante:50-none-5-4-1",
            "ante_bonus",
            {"mini_royal_spades": 50, **plain.STANDARD["ante_bonus"]},
        ),
        ("prime:4-3", "prime", {"six_same_color": 4, "three_same_color": 3}),
        (
            "six_card_bonus:royal_flush=1,000,flush=7/3",
            "six_card_bonus",
            {"royal_flush": 1000, "flush": Fraction(7, 3)},
        ),
        ("ante_bonus:none", "ante_bonus", {}),
    ],
)
def test_shorthands(shorthand, section, pays):
    game = analyzer.load(shorthand)
    assert list(game.paytables) == [section]
    assert odds(game, section) == pays


def test_a_decimal_is_exact_and_a_prize_replaces_the_stake(write):
    text = '[ante_bonus]\nstraight = 0.1\nflush = "$30"\n[pair_plus]\npair = "10% jackpot"\nflush = 0\n'
    game = analyzer.load(
        write("g.toml", text), stakes=["ante=3", "pair_plus=5"], settings=["table.jackpot=700"]
    )
    assert analyzer.settle(game, "4c 5d 6h", "Jc 8d 3h").net["ante_bonus"] == Fraction(3, 10)
    assert analyzer.settle(game, "4c 9c Kc", "Jc 8d 3h").net == {
        "ante": 3,
        "play": 0,
        "ante_bonus": 30,
        "pair_plus": 0,
    }
    assert analyzer.settle(game, "4c 4d Kc", "Jc 8d 3h").net["pair_plus"] == 65


def test_only_a_real_change_makes_a_catalog_game_modified():
    changed = analyzer.load(settings={"pair_plus.flush": 3})
    assert (changed.name, changed.source, changed.claims) == ("standard (modified)", None, {})
    same = analyzer.load(pays=["40-30-6-4-1"], stakes={"ante": 5})
    assert (same.name, same.claims) == ("standard", analyzer.load().claims)
    assert list(analyzer.load(threshold="Q").claims) == ["pair_plus.house_edge"]
    assert analyzer.load("progressive", settings={"table.players": 2}).claims == {}


@pytest.mark.parametrize("seed", seeds(6))
@pytest.mark.parametrize("ending", ["toml", "json"])
def test_a_saved_game_reads_back_equal(tmp_path, seed, ending):
    spec = plain.random_game(random.Random(seed)) | {
        "name": 'a "b" \\ é',
        "claims": {"ante.rtp": "9.50%"},
    }
    settings = {
        "rules.sees": ["card", "JQK,A", "nothing"][seed % 3],
        "ante_bonus.straight": ["7/3", "1.125"][seed % 2],
    }
    game = analyzer.load(
        json.dumps(spec, indent=1), settings=settings, threshold=["all", "Ks 9s 2s", "Q"][seed % 3]
    )
    analyzer.save(game, tmp_path / f"game.{ending}")
    assert analyzer.load(tmp_path / f"game.{ending}") == game


def test_the_fingerprint_follows_substance_and_not_spelling():
    same = ["40-30-6-4-1", "40-40-30-6-4-1", "pair-plus-40-30-6-4-1", "pair_plus:41 for 1-30-6-4-1"]
    assert len({analyzer.fingerprint(analyzer.load(source)) for source in same}) == 1
    changes = [
        {},
        {"rules.ties": "dealer"},
        {"pair_plus.pair": 2},
        {"stakes.ante": 1},
        {"table.max_payout": 9},
    ]
    assert len({analyzer.fingerprint(analyzer.load(settings=change)) for change in changes}) == 5


@pytest.mark.parametrize(
    "text",
    [
        "qS 10H 4d",
        "Q♠ T♥ 4♦",
        "QsTh4d",
        "[Qs, 10h, 4d]",
        "SQ H10 D4",
        "Q♠️,10♥️,4♦️",
        "queen of spades; ten of hearts; 4 of diamonds",
    ],
)
def test_card_spellings(text):
    assert parse_cards(text) == [plain.DECK.index(card) for card in ("Qs", "Th", "4d")]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("g.toml", "[pair_plus]\nflsh = 4", "Did you mean flush?"),
        ("g.toml", "[pair_pluss]\nflush = 4", "Did you mean pair_plus?"),
        ("g.toml", TABLE + "[rules]\ntie = 'push'", "Did you mean ties?"),
        ("g.toml", TABLE + "[rule]\n", "Did you mean rules?"),
        ("g.toml", "[pair_plus]\nflush = -4", 'pair_plus.flush: "-4" is negative'),
        ("g.toml", "[pair_plus]\nflush = inf", "not a number"),
        ("g.toml", "[pair_plus]\nflush = 1e999999999", "too large"),
        ("g.toml", "[pair_plus]\nflush = 1e-999999999", "too fine"),
        ("g.toml", "[pair_plus]\nflush = " + "9" * 5000, "too long"),
        ("g.toml", "[pair_plus]\nflush = 0x" + "f" * 5000, "too large"),
        ("g.toml", "[pair_plus]\nflush = true", "expected a number"),
        ("g.toml", "[pair_plus]\nflush = [4]", "expected a number"),
        ("g.toml", "[pair_plus]\nflush = 2026-04-01", "pair_plus.flush"),
        ("g.toml", "[pair_plus]\nflush = '4 to 0'", "is no pay"),
        ("g.toml", "[pair_plus]\nflush = '1.000 to 1'", "ambiguous"),
        ("g.toml", "[pair_plus]\nflush = 4 to 1", "line 2"),
        ("g.toml", "[pair_plus]\nflush = 4\nFlush = 3", "given twice"),
        ("g.toml", "[ante_bonus]\nstraight = '2 for 1'", "no stake to return"),
        ("g.toml", TABLE + "[claims]\npair_plus.house_edge = 2.30", "percent sign"),
        ("g.toml", "pair_plus = 4", "must be a section"),
        ("g.toml", "name = 'g'", "no paytable"),
        ("g.toml", "a = " + "[" * 5000, "nested too deeply"),
        ("g.toml", "a" + ".a" * 50_000 + " = 1", "nested too deeply"),
        ("g.toml", "#" * 300_000, "200,000"),
        ("g.json", "[" * 100_000, "nested too deeply"),
        ("g.json", '{"pair_plus": {"pair": 1, "pair": 2}}', "given twice"),
        ("g.json", '{"pair_plus": {"pair": NaN}}', "not a number"),
        ("g.json", '{"pair_plus": {"pair": null}}', "not null"),
        ("g.json", "[1]", "a game is an object"),
        ("g.txt", "x" * 1_000_001, "1,000,000"),
        ("g.txt", " \n", "empty"),
        ("g.txt", bytes(range(256)), "binary"),
        ("g.xlsx", b"PK\x03\x04 and no more", "xlsx"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_the_place_and_the_fix(cli, write, name, content, words):
    error = cli.error(f"analyze {write(name, content)}")
    assert words in error
    assert error.startswith("error: g")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("analyze missing.toml", "not a file"),
        ("analyze standrad", "Did you mean standard?"),
        ("analyze .", "cannot be read"),
        ("analyze 4-3", "prime:4-3"),
        ("analyze 40--30-6-4-1", "missing or negative"),
        ("analyze ante_bonus:9-8-7-6-5-4", "3, 4 or 5 pays"),
        ("analyze --places 999999999", "--places"),
        ("analyze --places -1", "--places"),
        ("analyze --format pdf", "unknown format"),
        ("analyze --set rules.ties", "rules.ties=player"),
        ("analyze --set rules.sees=JQ,QK", "twice"),
        ("analyze --set table.players=0", "whole number"),
        ("analyze --threshold Q-6", "Q-6-4"),
        ("strategy --hand 'Qs Qs 4d'", "Qs appears twice"),
        ("strategy --hand 'Qs 6h'", "has 2 cards"),
        ("strategy --hand 'Qs 6h 1d'", "cannot be read"),
        ("strategy hole-card --hand 'Qs 6h 4d'", "--seen"),
        ("strategy hole-card --hand 'Qs 6h 4d' --seen Qs", "appears twice"),
        ("strategy --hand 'Qs 6h 4d' --seen Kc", "rules.sees"),
        ("strategy 40-30-6-4-1", "does not offer Ante and Play"),
        ("settle --player 'Qs 6h 4d' --dealer 'Qs 2c 3c'", "Qs appears twice"),
        ("validate standard --max-edge 8", "percent sign"),
    ],
)
def test_bad_options(cli, line, words):
    assert words in cli.error(line)
