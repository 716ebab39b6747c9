"""The audit's tests of a fair deal: rigged logs fail, and honest ones pass."""

import csv

import numpy as np
import pytest

import analyzer
import plain
import simulation
from analyzer.commands.audit import fairness as shuffle
from effort import EFFORT

COLUMNS = ("round", "seat", "player", "dealer", "decision", "ante", "net")
CARDS = np.array(plain.DECK)


def log_of(cards, columns=COLUMNS, *, hidden=False, by_seat=False, case=""):
    """With `hidden`, a row that folds does not show the dealer's hand."""
    plays, nets, _ = (array.tolist() for array in simulation.settle(cards))
    rows = []
    for nth, (*hands, dealer) in enumerate(CARDS[cards].tolist()):
        for seat, (hand, played) in enumerate(zip(hands, plays[nth], strict=True)):
            shown = "".join(dealer) if played or not hidden else ""
            cells = (
                nth,
                seat,
                "".join(hand),
                shown,
                "play" if played else "fold",
                1,
                nets[nth][seat],
            )
            rows.append(dict(zip(COLUMNS, cells, strict=True), case=case))
    rows.sort(key=lambda row: row["seat"] * by_seat)
    return "\n".join([",".join(columns), *(",".join(str(row[c]) for c in columns) for row in rows)])


def dealer_takes_the_best(cards):
    order = simulation.strengths(cards).argsort(axis=1)
    return np.take_along_axis(cards, order[..., None], axis=1)


def rounds_where(is_kept):
    return lambda cards: cards[is_kept(cards)]


RIGS = {
    "the player's hand is higher": dealer_takes_the_best,
    "the player is dealt 7h": rounds_where(lambda cards: (CARDS[cards] != "7h").all(axis=(1, 2))),
    "the dealer is dealt 2c": rounds_where(lambda cards: (cards[:, -1] != 0).all(axis=1)),
    "the dealer does not qualify": rounds_where(lambda cards: simulation.strengths(cards)[:, -1] >= 10_00_00),
    "the player holds a flush": rounds_where(lambda cards: (simulation.strengths(cards)[:, :-1] // 10**6 != 2).all(axis=1)),
}  # fmt: skip


@pytest.mark.parametrize("test", RIGS)
@pytest.mark.parametrize(("seats", "hidden"), [(1, False), (1, True), (6, False)])
def test_a_rigged_log_fails_unless_it_is_a_selection(cli, write, test, seats, hidden):
    write("log.csv", log_of(RIGS[test](simulation.deal(1, 1000, seats)), hidden=hidden))
    data = cli.json("audit log.csv 5-4-1", status=1)
    assert (data["mispaid_count"], data["impossible_count"], data["ok"]) == (0, 0, False)
    assert {one["test"]: one["chance"] for one in data["unfair"]}[test] < 1e-6
    if seats == 1 and not hidden:
        assert cli.json("audit log.csv 5-4-1 --selected")["unfair"] == []


@pytest.mark.parametrize(
    ("seats", "shape"),
    [(1, {}), (1, {"hidden": True}), (6, {}), (6, {"hidden": True}), (6, {"by_seat": True, "columns": COLUMNS[2:]})],
    ids=str,
)  # fmt: skip
def test_honest_logs_fail_no_more_often_than_is_stated(write, monkeypatch, seats, shape):
    """No simulation reaches one in a million, so the same tests are set to one in ten."""
    monkeypatch.setattr(shuffle, "ONE_IN", 10)
    monkeypatch.setattr(
        "analyzer.commands.audit.returns.shared_variance", lambda *_: 0
    )  # it is slow
    game, logs = analyzer.load("5-4-1"), 20 * EFFORT
    dealt = (log_of(simulation.deal(seed, 300, seats), **shape) for seed in range(logs))
    chances = [min((u.chance for u in analyzer.audit(write("log.csv", log), game).unfair), default=1) for log in dealt]  # fmt: skip
    assert sum(chance < 1 for chance in chances) <= logs / 10 + 1
    assert min(chances) > 1e-6


def test_the_chance_is_the_binomial_times_the_number_of_tests(write):
    cards = RIGS["the player is dealt 7h"](simulation.deal(2, 500, 1))
    found = analyzer.audit(write("log.csv", log_of(cards)), "5-4-1")
    (never,) = (one for one in found.unfair if one.test == "the player is dealt 7h")
    tests = 2 * (52 + 13 + 4 + 6) + 4
    assert never.chance == pytest.approx(tests * 2 * (51 / 52) ** (3 * len(cards)))


def test_what_is_expected_of_the_dealer_is_exact_for_the_hand_that_was_held(write):
    log = "player,dealer,decision,ante,net\n" + "Qs 6h 4d,Qc 6d 4h,play,1,0\nQs 6h 4d,Qd 6c 4s,play,1,0\n" * 1000  # fmt: skip
    rest = [card for card in plain.DECK if card not in ("Qs", "6h", "4d")]
    ties = 3 * 3 * 3 - 1  # only the clubs make a flush of what is left
    found = {one.test: one for one in analyzer.audit(write("log.csv", log), "5-4-1").unfair}
    assert found["the hands tie"][2:] == (2000, pytest.approx(2000 * ties / 18_424))
    assert found["the dealer is dealt Qc"][2:] == (1000, pytest.approx(2000 * 3 / len(rest)))


@pytest.mark.parametrize("case", ["17", "random", "jack high"])
def test_a_logs_own_column_of_cases_turns_no_check_off(write, case):
    columns = (*COLUMNS[1:], "case")
    rigged = dealer_takes_the_best(simulation.deal(1, 200, 1))
    assert analyzer.audit(write("log.csv", log_of(rigged, columns, case=case)), "5-4-1").unfair
    twins = simulation.deal(1, 50, 2)
    twins[:, 1] = twins[:, 0]
    assert analyzer.audit(write("log.csv", log_of(twins, columns, case=case)), "5-4-1").impossible


def test_rows_that_are_repeated_in_a_log_with_no_ids(write):
    header, *rows = log_of(simulation.deal(1, 300, 1), COLUMNS[2:]).split("\n")
    again = [row for nth, row in enumerate(rows) for _ in range(1 + (nth % 30 == 0))]
    (found,) = analyzer.audit(write("log.csv", "\n".join([header, *again])), "5-4-1").unfair
    assert (found.observed, "the row above" in found.test) == (10, True)


@pytest.mark.parametrize("game", ["standard", "hole-card", "ultimate", "21-plus-3"])
def test_every_fixed_vector_is_known_for_one_and_the_random_ones_are_tested(cli, write, game):
    lines = cli(f"vectors {game} --random 400").stdout.splitlines()
    found = analyzer.audit(write("log.csv", "\n".join(lines)), game)
    assert (found.ok, found.cases) == (True, len(lines) - 401)
    with_no_ace = [line for line, row in zip(lines[1:], csv.DictReader(lines), strict=True) if "A" not in row["player"]]  # fmt: skip
    assert analyzer.audit(write("log.csv", "\n".join([lines[0], *with_no_ace])), game).unfair


def test_a_dealer_whose_cards_cannot_be_tested_is_said_to_be(cli, write):
    write("log.csv", log_of(simulation.deal(1, 20, 1), hidden=True))
    assert "not tested for fairness" in " ".join(cli("audit log.csv hole-card").stdout.split())
    assert "not tested for fairness" not in cli("audit log.csv 5-4-1").output


def test_cards_that_are_unusual_but_not_unfair_are_pointed_to(cli, write):
    cards = simulation.deal(1, 300, 1)
    is_flush = simulation.strengths(cards)[:, 0] // 10**6 == 2
    assert "unusual, though" not in cli(f"audit {write('log.csv', log_of(cards))} 5-4-1").stdout
    assert (
        "unusual, though" in cli(f"audit {write('log.csv', log_of(cards[~is_flush]))} 5-4-1").stdout
    )


def test_one_seat_that_is_dealt_the_worst_hand_is_named(write):
    cards = simulation.deal(1, 500, 6)
    cards[:, :-1] = np.roll(dealer_takes_the_best(cards[:, :-1]), 3, axis=1)
    found = analyzer.audit(write("log.csv", log_of(cards)), "5-4-1").unfair
    assert any(one.test.endswith("at seat 3") for one in found)


@pytest.mark.parametrize("is_rigged", [False, True])
def test_large_stakes_are_dealt_like_small_ones(write, is_rigged):
    """The honest player stakes more after a loss, and the rigged one before it."""
    header, *rows = log_of(simulation.deal(1, 2000, 1)).split("\n")
    cells = [row.split(",") for row in rows]
    stakes = [50 if int(cells[n - (not is_rigged)][-1]) < 0 else 5 for n in range(len(cells))]
    stakes = [stake if nth % 2 else 5 for nth, stake in enumerate(stakes)]
    rows = [",".join([*c[:-2], str(s), str(s * int(c[-1]))]) for c, s in zip(cells, stakes, strict=True)]  # fmt: skip
    found = analyzer.audit(write("log.csv", "\n".join([header, *rows])), "5-4-1").unfair
    assert {one.test.endswith("with large stakes") for one in found} == {True} & {is_rigged}


@pytest.mark.parametrize("is_rigged", [False, True])
def test_the_hidden_cards_are_tested_where_a_seen_one_decides_which_are_shown(write, is_rigged):
    cards = simulation.deal(1, 4000, 1)
    cards = cards[(CARDS[cards[:, 1, 1:]] != "2c").all(axis=1) | (not is_rigged)]
    header, *rows = (row.split(",") for row in log_of(cards).split("\n"))
    rows = [[*r[:3], "", "fold", "1", "-1"] if r[3][0] in "AK" or r[4] == "fold" else r for r in rows]  # fmt: skip
    found = analyzer.audit(write("log.csv", "\n".join(map(",".join, [header, *rows]))), "hole-card")
    assert [one.test for one in found.unfair] == ["the dealer is dealt 2c"] * is_rigged


def test_the_name_of_a_fixed_vector_does_not_hide_a_whole_log(cli, write):
    header, *rows = cli("vectors 5-4-1").stdout.splitlines()
    replayed = analyzer.audit(write("log.csv", "\n".join([header, *rows * 80])), "5-4-1")
    assert (replayed.ok, replayed.cases) == (True, 80 * len(rows))
    name = next(case for *_, case in csv.reader(rows) if "," not in case)
    rigged = log_of(dealer_takes_the_best(simulation.deal(1, 600, 1)), (*COLUMNS, "case"), case=name)  # fmt: skip
    found = analyzer.audit(write("log.csv", rigged), "5-4-1")
    assert (bool(found.unfair), found.cases) == (True, 200)
