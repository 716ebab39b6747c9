"""The library, as a notebook or a program uses it."""

import copy
import multiprocessing
import pickle
import re
import tomllib
from fractions import Fraction
from types import MappingProxyType

import pandas as pd
import pytest

import analyzer
import threecard as tc

LOG = "player,dealer,decision,ante,net\nKs Qs Jh,Ac 9d 4h,play,1,0\n"
STAKED = {"ante_bonus": {"straight": 1}, "stakes": {"ante": 2}}
DEAL = "Ks Qs Jh", "Ac 9d 4h"
RESULTS = {
    "analyze evolution --stake ante=1": lambda: tc.analyze(
        tc.load("evolution", stakes={"ante": 1})
    ),
    "analyze prime-4-3": lambda: tc.analyze("prime-4-3"),
    "analyze progressive": lambda: tc.analyze("progressive"),
    "analyze hole-card-glimpse": lambda: tc.analyze("hole-card-glimpse"),
    "hands --six": lambda: tc.hands("standard", six=True),
    "strategy": lambda: tc.strategy("standard"),
    "strategy --hand 'Qs 6h 4d'": lambda: tc.advise("standard", "Qs 6h 4d"),
    "tables --bet prime": lambda: tc.published("prime"),
    "verify 40-30-6-4-1": lambda: tc.verify("40-30-6-4-1"),
    "read evolution": lambda: tc.read("evolution"),
    "validate 30-40-6-3-1": lambda: tc.validate("30-40-6-3-1"),
    "compare standard 5-3-1": lambda: tc.compare(["standard", "5-3-1"]),
    "cite --figure ante.rtp": lambda: tc.cite("standard", "ante.rtp"),
    "formula 5-4-1": lambda: tc.formula("5-4-1"),
    "design 5-4-1 --edge 3%..4%": lambda: tc.design("5-4-1", edge="3%..4%"),
    "risk progressive --rounds 3": lambda: tc.risk("progressive", 3),
    "settle --player 'Ks Qs Jh' --dealer 'Ac 9d 4h'": lambda: tc.settle("standard", *DEAL),
    "vectors 5-4-1 --random 3": lambda: tc.vectors("5-4-1", random=3),
    "audit log.csv": lambda: tc.audit("log.csv", "standard"),
}


def test_threecard_is_analyzer():
    assert tc.__all__ == analyzer.__all__ == dir(tc)
    assert all(
        getattr(tc, name) is getattr(analyzer, name) for name in (*tc.__all__, "__version__")
    )


@pytest.mark.parametrize("line", RESULTS)
def test_a_result_shows_converts_and_copies(cli, write, line):
    write("log.csv", LOG)
    result, printed = RESULTS[line](), cli.json(line, status=int(line.startswith("audit")))
    assert result.to_dict() == printed
    assert re.fullmatch(r"<\w+ .{10,160}>", repr(result))
    assert ("<p>" if line.startswith("cite") else "<table>") in result._repr_html_()
    frame = pd.DataFrame(result.to_records())
    assert len(frame) > 0
    assert not any(isinstance(cell, dict | list | Fraction) for cell in frame.to_numpy().flat)
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert (repr(twin), twin.to_dict(), tc.render(twin)) == (
            repr(result),
            printed,
            tc.render(result),
        )


def test_the_parts_of_an_analysis_are_results_too():
    analysis = tc.analyze(STAKED)
    whole, ante = analysis.to_dict(), analysis.bets["ante_play"]
    assert (ante.to_dict(), analysis.round.to_dict()) == (
        whole["bets"]["ante_play"],
        whole["round"],
    )
    assert pd.DataFrame(ante.to_records())["combinations"].sum() == 407_170_400
    assert "Q-6-4" in repr(ante.strategy.threshold)


def test_results_cross_processes_whole():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        standard, prime = pool.map(tc.analyze, [tc.load(stakes={"ante": 1}), "prime-4-3"])
        with pytest.raises(tc.InputError, match="catalog name"):
            pool.apply(tc.analyze, ["standrd"])
    assert (
        str(standard.bets["ante_play"].strategy.threshold)
        == str(standard.round.strategy.threshold)
        == "Q-6-4"
    )
    assert prime.bets["prime"].hit_rate == Fraction(2 * 2600, 22_100)  # three of 26 cards, twice


def test_load_takes_a_dict():
    text = tc.catalog_text("ultimate")
    assert tc.load(tomllib.loads(text)) == tc.load(text)._replace(name="game")
    pays = MappingProxyType({"flush": 0.1, "straight": Fraction(7, 3), "pair": "3 to 2"})
    assert (
        tc.analyze({"pair_plus": pays}).to_dict()["bets"]["pair_plus"]["pays"].keys() == pays.keys()
    )
    assert [pay.amount for pay in tc.load({"pair_plus": pays}).paytables["pair_plus"].values()] == [
        Fraction(7, 3),
        Fraction(1, 10),
        Fraction(3, 2),
    ]


@pytest.mark.parametrize("document", [{}, {"pair_plus": {"flsh": 4}}, {"pair_plus": {"pair": True}}, {"pair_plus": {"pair": float("nan")}}, {(1, 2): 3}])  # fmt: skip
def test_a_bad_dict_is_refused(document):
    with pytest.raises(tc.InputError):
        tc.load(document)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tc.analyze([40, 30, 6, 4, 1]), "list is no game"), (lambda: tc.compare(tc.analyze()), "Analysis is no game"),
        (lambda: tc.validate("standard", max_edge=0.05), "no unit"), (lambda: tc.design("5-4-1", edge=0.03), "no unit"),
        (lambda: tc.load(pays={"pair_plus": {"flush": 3}}), "shorthands"),
    ],
)  # fmt: skip
def test_a_natural_mistake_gets_its_fix(call, words):
    with pytest.raises(tc.InputError, match=words):
        call()


@pytest.mark.parametrize("load", [tc.load, tc.load_all])
def test_an_unknown_keyword_is_refused(load):
    with pytest.raises(TypeError, match="Did you mean stakes"):
        load("standard", stake={"ante": 1})


def test_a_game_can_be_changed_again_and_then_loses_its_source():
    changed = tc.load(tc.load("standard"), pays="40-30-6-3-1")
    assert changed == tc.load("standard", pays="40-30-6-3-1")
    assert (changed.source, changed.claims) == (None, {})


def test_a_caller_cannot_change_the_catalog():
    before = {name: tc.to_toml(name) for name in ("standard", "5-4-1", "ultimate")}
    games = [
        tc.catalog()["standard"],
        tc.catalog()["ultimate"],
        tc.load("standard"),
        tc.load("5-4-1"),
        tc.published("ante", "standard")[0].game,
    ]
    for game in games:
        for table in (*game.paytables.values(), game.claims, game.lines, game.raises):
            table.clear()
        game.stakes["ante"] = 7
    tc.read("standard").tables[0].pays.clear()
    tc.catalog().clear()
    assert {name: tc.to_toml(name) for name in before} == before


@pytest.mark.parametrize(
    ("call", "named", "line", "option"),
    [
        (lambda: tc.risk("standard", 5), 'stakes={"ante": 10}', "risk --rounds 5", "--stake ante=10"),
        (lambda: tc.risk(STAKED, 5, rounds_per_hour="x"), "rounds_per_hour:", "risk --rounds 5 --rounds-per-hour x", "--rounds-per-hour:"),
        (lambda: tc.validate("standard", max_edge="5"), "max_edge:", "validate standard --max-edge 5", "--max-edge:"),
        (lambda: tc.settle("standard", *DEAL, raise_=3), "raise_:", "settle --player KsQsJh --dealer Ac9d4h --raise 3", "--raise:"),
        (lambda: tc.advise("hole-card", DEAL[0]), 'seen="Kc"', "strategy hole-card --hand KsQsJh", "--seen Kc"),
        (lambda: tc.formula("standard"), "Add bet with", "formula", "Add --bet with"),
        (lambda: tc.load(settings=["x"]), 'settings={"rules.ties"', "analyze --set x", "--set rules.ties"),
        (lambda: tc.strategy("4-3-2-1-1"), 'pays="ante_bonus:', "strategy 4-3-2-1-1", "--pays ante_bonus:"),
        (lambda: tc.audit("log.csv", "standard", columns={"net": "x"}), "columns names", "audit log.csv --column net=x", "--column names"),
        (lambda: tc.render(tc.hands(), columns="x"), "columns:", "hands --columns x", "--columns:"),
    ],
)  # fmt: skip
def test_an_error_names_an_argument_to_a_program_and_an_option_to_a_terminal(
    cli, write, call, named, line, option
):
    write("log.csv", LOG)
    assert option in cli.error(line)
    with pytest.raises(tc.InputError, match=re.escape(named)) as caught:
        call()
    assert "--" not in str(caught.value)


def test_a_count_may_be_given_as_text():
    assert len(tc.design("5-4-1", edge="0%..9%", limit="3").tables) == 3
    assert [case for case, *_ in tc.vectors("5-4-1", random="3")].count("random") == 3


@pytest.mark.parametrize(("seen", "group"), [("J/Q/K", "JQK"), ("kq", "JQK"), ("Qc", "JQK"), ("10", "23456789TA"), ("2 through 10/A", "23456789TA")])  # fmt: skip
def test_a_seen_group_goes_by_the_name_that_the_chart_gives_it(seen, group):
    game = tc.load(settings={"rules.sees": "JQK"})
    assert tc.advise(game, "Qs 6h 4d", seen).view.name == group
    with pytest.raises(tc.InputError, match="not one card"):
        tc.advise(game, "Qs 6h 4d", "K/A")


def test_none_is_no_change_and_a_list_of_numbers_is_no_shorthand():
    nothing = dict.fromkeys(
        ("pays", "settings", "stakes", "claims", "threshold", "pick", "read_as")
    )
    assert tc.load("standard", **nothing) == tc.load("standard")
    for keyword in ("pays", "settings", "stakes"):
        for value in ([40, 30, 6, 4, 1], 10):
            with pytest.raises(tc.InputError, match=f"{keyword} takes text"):
                tc.load(**{keyword: value})


def test_a_note_is_given_once_however_often_a_game_is_changed():
    game = tc.load(settings={"wagers.ante.win": 1, "rules.unqualified_ante": "push"})
    assert tc.load(game, stakes={"ante": 5}).notes == game.notes != ()
