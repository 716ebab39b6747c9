"""Other decks, rankings and folds, and cards that are seen in twos, at times or wrongly."""

import json
import logging
from contextvars import Context
from fractions import Fraction
from itertools import count

import pytest

import analyzer
import plain
from analyzer import progress
from analyzer.counting import all_deals, enumerator
from analyzer.exact import percent
from effort import LOW_CARDS


def game(source="standard", **rules):
    return analyzer.load(source, settings={f"rules.{key}": value for key, value in rules.items()})


def edges(source):
    return [bet.house_edge for bet in analyzer.analyze(source).bets.values()]


@pytest.mark.parametrize(
    ("source", "rules", "expected"),
    [
        ("edge-sorting", {}, ["-1.8378%"]),
        ("edge-sorting", {"sees_cards": 2}, ["-9.5580%"]),
        ("hole-card", {"sees_cards": 2}, ["-17.2032%"]),
        ("hole-card", {"sees_rate": "25%"}, ["1.6590%"]),
        ("standard", {"jokers": 1}, ["-2.2308%", "-38.8970%"]),
        ("standard", {"stripped": ["10"]}, ["-0.0634%", "-6.5449%"]),
        ("5-4-1", {"fold_loses": "50%"}, ["-16.2377%"]),
        ("ante_bonus:none", {"low_wins": True, "qualifier": "K"}, ["7.0113%"]),
    ],
)
def test_edges_that_a_separate_brute_force_found(source, rules, expected):
    assert [*map(percent, edges(game(source, **rules)))] == expected


def test_edge_sorting_as_jacobson_prints_it():
    """He cuts the figure short, at 1.837%."""
    assert int(-100_000 * edges("edge-sorting")[0]) == 1837


@pytest.mark.parametrize(
    "rules",
    [{"jokers": 1, "fold_loses": "50%"}, {"low_wins": True, "wild": "3", "stripped": "2,T"}, {"qualifier": "none", "ties": "player"}],
    ids=str,
)  # fmt: skip
def test_the_plain_page_agrees_with_the_enumerator(rules):
    assert all_deals.covers(loaded := game("5-4-1", **rules))
    assert [all_deals.house_edge(loaded)] == edges(loaded)


def test_verify_fails_if_the_plain_page_disagrees(monkeypatch):
    monkeypatch.setattr(all_deals, "house_edge", lambda game: 0)
    assert [check.ok for check in analyzer.verify(game(removed=LOW_CARDS)).checks] == [
        True,
        False,
        True,
    ]


def test_a_card_that_is_always_misread_or_never_seen():
    blind, told = edges("5-4-1"), edges("edge-sorting")
    assert edges(game("edge-sorting", misread="100%")) == told  # with two groups, it is the other
    assert edges(game("edge-sorting", misread="50%")) == blind
    assert (
        edges(game("hole-card", misread="51/52")) == blind
    )  # every card is as likely as the true one
    assert edges(game("hole-card", sees_rate="0%")) == blind


def test_weights_beyond_64_bits_stay_exact():
    rate, small = (
        Fraction(123_456_789_123, 10**12),
        {"removed": LOW_CARDS, "misread": "1.23456789%"},
    )
    (always,), (blind,) = edges(game("hole-card", **small)), edges(game("5-4-1", removed=LOW_CARDS))
    at_times = game("edge-sorting", sees="card", sees_rate="12.3456789123%", **small)
    assert edges(at_times) == [rate * always + (1 - rate) * blind]


def test_tallies_that_are_too_many_to_keep_are_counted_again(monkeypatch):
    loaded = game("hole-card", sees_cards=2, removed=f"{LOW_CARDS} As")
    kept = edges(loaded)
    enumerator._enumerator.cache_clear()
    monkeypatch.setattr(enumerator, "MOST_IN_A_BATCH", 20_000)
    monkeypatch.setattr(enumerator, "MOST_KEPT", 50_000)
    assert (edges(loaded), analyzer.verify(loaded).ok) == (kept, True)
    assert not enumerator.enumerator_for(loaded, loaded.bets)._kept


@pytest.mark.parametrize(
    ("rules", "cards", "words"),
    [
        ({"jokers": 1}, "Jo As Ks", "spade mini royal, A-K-Q"),
        ({"jokers": 1}, "Jo Ah Kh", "(mini royal, A-K-Q"),
        ({"jokers": 1}, "Jo Ah 9h", "flush, A-K-9"),
        ({"jokers": 1, "decks": 2}, "Jo Ah 9h", "flush, A-K-9"),
        ({"jokers": 1}, "Jo Ah 9d", "pair, A-A-9"),
        ({"wild": "2"}, "2c 2d 2h", "spade mini royal, A-K-Q"),
        ({"wild": "2"}, "Ah 3h 2h", "straight flush, A-3-2"),
        ({"wild": "2", "ranking": "brag"}, "2c 2d 2h", "three of a kind, 3-3-3"),
        ({"jokers": 1, "low_wins": True}, "Jo 3h 2h", "high card, 5-3-2"),
        ({"stripped": "T"}, "Jc 9d 8h", "straight, J-9-8"),
        ({"stripped": "2,3,4,5"}, "Ac 7d 6h", "straight, A-7-6"),
    ],
)
def test_what_a_hand_is(rules, cards, words):
    assert words in " ".join(
        str(analyzer.render(analyzer.settle(game(**rules), cards, "8c 8d Qd"))).split()
    )


def test_a_wild_hand_ties_with_the_natural_one_and_a_joker_has_no_colour():
    loaded = analyzer.load(game(jokers=2), pays=["prime:4-3"])
    settled = analyzer.settle(loaded, "Jo 9c 8s", "Th 9d 8d")
    assert (settled.showdown.verdict, settled.net["prime"]) == ("tie", -1)


def test_a_surrender_and_a_pay_that_loses_half():
    loaded = analyzer.load("ultimate", pays=["pair_plus:pair=1,high_card=-0.5"], settings={"rules.fold_loses": "50%"})  # fmt: skip
    nets = analyzer.settle(loaded, "9c 6d 3h", "Ks 7d 2c", fold=True).net
    assert (nets["ante"], nets["blind"], nets["pair_plus"]) == (-0.5, -0.5, -0.5)
    assert analyzer.advise(loaded, "9c 6d 3h", "Ks").fold == -1


EVERYTHING = {
    "jokers": 2, "wild": ["2", "J"], "stripped": ["10"], "order": plain.POKER, "low_wins": True, "fold_loses": "1/3",
    "sees": "QKAJo", "sees_rate": "12.5%", "misread": "5%", "removed": ["Jo"],
}  # fmt: skip


@pytest.mark.parametrize("ending", ["toml", "json"])
def test_the_keys_are_saved_and_each_changes_the_fingerprint(ending, tmp_path):
    loaded = analyzer.load(game(**EVERYTHING), settings={"pair_plus.high_card": "-1/3", "pair_plus.pair": -0.5})  # fmt: skip
    analyzer.save(loaded, path := tmp_path / f"game.{ending}")
    assert analyzer.load(path)._replace(notes=()) == loaded._replace(notes=())
    usual = analyzer.load().rules
    without = {analyzer.fingerprint(loaded.having(**{key: getattr(usual, key)})) for key in EVERYTHING if key not in ("jokers", "sees")}  # fmt: skip
    assert len(without | {analyzer.fingerprint(loaded)}) == len(EVERYTHING) - 1


def test_a_fingerprint_follows_the_meaning_of_a_line():
    def of(line, **rules):
        spec = {"lines": {"it": line}, "bets": {"own": {"it": 1}}, "rules": rules}
        return analyzer.fingerprint(spec)

    assert of("win") == of("hand > dealer.hand") == of("win", order=plain.POKER[::-1])
    assert of("win", low_wins=True) == of("hand < dealer.hand", low_wins=True)
    assert of("count(A, wild) > 1") == of("count(A) > 1")
    assert of("count(A, wild) > 1", jokers=1) != of("count(A) > 1", jokers=1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("analyze evolution --set rules.jokers=1", "best five of six"),
        ("hands --six --set rules.wild=2", "best five of six"),
        ("analyze hot-3 --set rules.wild=2", "blackjack total"),
        ("analyze hole-card --set rules.sees_cards=2 --set rules.misread=5%", "for one card"),
        ("analyze --set rules.sees_rate=25%", "nothing is seen"),
        ("analyze --set rules.stripped=A", "keeps its aces"),
        ("analyze --set rules.stripped=2 --set rules.wild=2", "which the deck lacks"),
        ("analyze --set rules.wild=jokers", "rules.jokers"),
        ("analyze --set rules.order=flush,straight", "each of the six"),
        ("analyze --set rules.low_wins=yes", "neither true nor false"),
        ("analyze --set rules.fold_loses=0.5", "percent sign"),
        ("analyze --set rules.removed=Jo", "holds 0"),
        ("analyze --set pair_plus.pair=-1.5", "no part of a stake"),
        ("analyze --set ante_bonus.straight=-0.5", "no stake of its own"),
        ("settle --player 'Jo 2c 3c' --dealer '4c 5c 7d'", "See rules.jokers"),
        ("settle --set rules.stripped=2 --player 'Ac 2c 3c' --dealer '4c 5c 7d'", "rules.stripped"),
        ("strategy hole-card --set rules.sees_cards=2 --hand Q-6-4 --seen Kc", "not 2 cards"),
        ("odds hole-card --seen 'A to 5/K'", "not one card"),
    ],
)
def test_refusals(cli, line, words):
    assert words in " ".join(cli.error(line).split())


def test_a_low_game_is_worded_as_one(cli, tmp_path):
    line = "ante_bonus:none --set rules.low_wins=true --set rules.qualifier=K --set rules.unqualified_ante=higher --threshold Q"  # fmt: skip
    cli(f"report {line} --pays bad_beat:9-8-7-6-1 --no-verify --output low.md")
    said = (tmp_path / "low.md").read_text() + cli(f"cite {line} --figure ante.rtp --full").stdout
    assert "the lower hand wins both" in said
    assert "playing queen high or lower" in said
    assert not any(words in said for words in ("or better", "higher hand", "qualify, higher"))


def test_a_low_game_that_is_written_with_wagers_has_true_examples_and_a_short_chart(
    cli, write, tmp_path
):
    write(
        "low.json",
        json.dumps({"wagers": {name: {"lose": 1, "tie": 0} for name in ("ante", "play")}}),
    )
    cli("report low.json --no-verify --output low.md")
    report = (tmp_path / "low.md").read_text()
    for title, net in (("A win", "+2"), ("A loss", "-2")):
        assert net in report.partition(f"### {title}")[2].partition("###")[0].splitlines()[-2]
    assert "Best play: play 5-3-2 to " in report
    assert len(cli("strategy low.json").stdout.splitlines()) < 20


def test_an_audit_names_a_program_that_forgot_the_wild_cards(write):
    log = write(
        "log.csv", "".join(analyzer.vector_lines(analyzer.vectors("standard", random=2000)))
    )
    assert "no rank is wild" in analyzer.render(analyzer.audit(log, game(wild="2")))


def test_an_audit_names_a_surrender_that_the_game_does_not_have(write):
    vectors = analyzer.vectors(game(fold_loses="50%"), random=200)
    audit = analyzer.audit(write("log.csv", "".join(analyzer.vector_lines(vectors))), "standard")
    assert "rules.fold_loses=50%" in analyzer.render(audit)


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_row_that_loses_part_of_the_stake_leaves_the_figures_open_and_not_wrong(format):
    loaded = analyzer.load("40-30-6-4-1", settings={"pair_plus.high_card": -0.5})
    table = analyzer.render(analyzer.analyze(loaded), format, table="pair_plus")
    assert {one.code for one in analyzer.validate(table).findings} == {
        "unread_text",
        "unchecked_figure",
    }


def test_a_partial_loss_can_be_solved_for_and_varied():
    """The table pays 40-30-6-4-1 at an edge of 128/5525, and 16,440 hands are high cards."""
    loaded = analyzer.load("40-30-6-4-1", settings={"pair_plus.high_card": -0.5})
    (solution,) = analyzer.formula(loaded, solve="high_card").solutions
    assert solution.pay == Fraction(512, 16_440) - 1
    assert analyzer.design(loaded, edge="1%..2%", vary={"high_card": "-0.99..0:0.01"}).matches == 1


def test_an_audit_does_not_judge_decisions_on_what_may_not_have_been_seen(write):
    loaded = game("hole-card", sees_rate="50%")
    audit = analyzer.audit(write("log.csv", "".join(analyzer.vector_lines(analyzer.vectors(loaded)))), loaded)  # fmt: skip
    assert (audit.ok, audit.decisions) == (True, 0)
    assert any("not judged" in note for note in audit.notes)


@pytest.mark.parametrize(("seconds", "warnings"), [(0.01, 0), (1, 1)])
def test_slow_work_says_so_once_and_early(monkeypatch, caplog, seconds, warnings):
    monkeypatch.setattr(progress, "monotonic", count(0, seconds).__next__)
    with caplog.at_level(logging.WARNING, "threecard"):
        steps = progress.watched("Counting", range(100))
        said = Context().run(
            lambda: [len(caplog.records) for _ in steps]
        )  # with no command's watcher
    assert said[5] == said[-1] == warnings
