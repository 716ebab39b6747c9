"""The money of a log: each wager's own column, the Play, the meter, and stakes of any size."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analyzer
import inventions
import plain
from analyzer.commands.audit.log import MoneyReader
from analyzer.errors import InputError
from effort import seeds

WIN = "Ks Qs Jh,Ac 9d 4h,play,10,5"  # the Ante, the Play and the bonus win 10 each, Pair Plus 30


def audited(cli, write, columns, *rows, options="", status=1):
    write("log.csv", "\n".join([f"player,dealer,decision,ante,pair_plus,{columns}", *rows]))
    return cli.json(f"audit log.csv {options}", status=status)


def mispays(data):
    return [(m.get("bet"), m["expected"]["value"], m["logged"]["value"]) for m in data["mispaid"]]


@pytest.mark.parametrize(
    ("columns", "amounts"),
    [
        ("net_ante,net_play,net_ante_bonus,net_pair_plus,net", "10,10,10,30,60"),
        ("net_ante,net_pair_plus,net", "30,30,60"),
        ("net_ante,net_pair_plus,net", "10,30,60"),
        ("net_ante,net_play,net_pair_plus,net", "20,10,30,60"),
        ("Ante Net,Pair Plus Net", "30,30"),
        ("net_ante_play,net_pair_plus,returned", "30,30,85"),
        ("net,returned", "60,85"),
        ("play,play,net", "1,2,60"),
        ("play,net", "10,60"),
        ("play,net", "yes,60"),
    ],
)
def test_ways_to_log_a_round_that_was_paid_rightly(cli, write, columns, amounts):
    assert audited(cli, write, columns, f"{WIN},{amounts}", status=0)["rounds"] == 1


@pytest.mark.parametrize(
    ("columns", "amounts", "found"),
    [
        ("net_ante,net_pair_plus,net", "35,25,60", [("ante", 30, 35), ("pair_plus", 30, 25)]),
        ("net_ante,net_play,net_ante_bonus,net", "20,0,10,60", [("ante", 10, 20), ("play", 10, 0)]),
        ("net_ante,net_pair_plus,net", "30,25,55", [("pair_plus", 60, 55)]),
        ("net_ante,net_pair_plus,net", "30,25,60", [("pair_plus", 30, 25)]),
        ("net_ante,net_pair_plus,net", "30,30,55", [(None, 60, 55)]),
        ("net_ante,net_pair_plus", "10,30", [(None, 60, 40)]),
        ("net_ante,net_pair_plus,net", "30,-,60", [("pair_plus", 30, 0)]),
        ("net,returned", "60,80", [(None, 85, 80)]),
        ("net,returned", "55,80", [(None, 60, 55)]),
        ("net_cap,net", "-5,60", [("cap", 0, -5)]),
    ],
)
def test_each_column_is_checked(cli, write, columns, amounts, found):
    data = audited(cli, write, columns, f"{WIN},{amounts}")
    assert (data["mispaid_count"], mispays(data)) == (1, found)


def test_nets_cannot_stand_for_the_total_if_a_bet_has_none(cli, write):
    write("log.csv", f"player,dealer,decision,ante,pair_plus,net_ante\n{WIN},30")
    assert "no column for net" in cli.error("audit log.csv")


def test_the_cap_may_come_off_any_winning_wager(cli, write):
    rows = (
        f"{WIN},{amounts},50"
        for amounts in ("30,30", "30,20", "25,25", "15,35", "31,19", "25,28", "25,23", "10,20")
    )
    data = audited(cli, write, "net_ante,net_pair_plus,net", *rows, options="--set table.max_payout=50")  # fmt: skip
    assert {mispay["line"] for mispay in data["mispaid"]} == {5, 6, 7, 8}


@pytest.mark.parametrize("amounts", [("60.004", "59.999"), ("60.004", "60.004")])
def test_an_error_under_a_cent_is_said_to_be_that_and_has_no_cause(cli, write, amounts):
    data = audited(cli, write, "net", *(f"{WIN},{net}" for net in amounts), options="--decimal .")
    assert (data["mispaid_count"], data["causes"]) == (2, [])
    assert "from rounding" in data["in_common"][0]["trait"]


def test_a_sign_is_seen_to_be_reversed_in_every_column(cli, write):
    rows = f"{WIN},-30,-30,-60", "9c 6d 3h,Ac 9d 4h,fold,10,5,10,5,15"
    (cause,) = audited(cli, write, "net_ante,net_pair_plus,net", *rows)["causes"]
    assert "sign reversed" in cause["cause"]


def test_one_odd_amount_suggests_no_pay(cli, write):
    assert audited(cli, write, "net", f"{WIN},61.37")["causes"] == []


def test_a_wrong_play_is_impossible(cli, write):
    fold = "9c 6d 3h,Ac 9d 4h,fold,10,0"
    rows = f"{WIN},20,60", f"{WIN},0,60", f"{fold},10,-10", f"{fold},0,-10", f"{fold},,-10"
    data = audited(cli, write, "play,net", *rows, "Ks Qs Jh,,,,5,10,30")
    assert [row["line"] for row in data["impossible"]] == [2, 3, 4, 7]
    assert data["impossible"][0]["reason"] == "the Play is 20, but it must be 10."


def test_a_decision_with_no_ante_is_never_money_owed(cli, write):
    rows = ("play,,5,50", "play,,5,30", "play,0,5,50", "fold,,5,20", "play,0,5,30", ",,5,30")
    data = audited(cli, write, "net", *(f"Ks Qs Jh,Jc 9d 4h,{row}" for row in rows))
    assert [row["line"] for row in data["unreadable"]] == [2, 3, 4, 5]
    assert (data["rounds"], data["mispaid"], data["owed_to_house"]["value"]) == (2, [], 0)


def test_a_jackpot_is_checked_against_the_meter_of_its_time(cli, write):
    rows = ["As Ks Qs,1,5200.5,5199.5", "As Ks Qs,1,5200.5,999", "As Ks Qs,1,,5199.5", "2c 3d 9h,1,,-1"]  # fmt: skip
    write("log.csv", "\n".join(["player,progressive,meter,net", *rows]))
    growing = "--set table.jackpot=none --set table.seed=1000 --set table.contribution=17%"
    data = cli.json(f"audit log.csv progressive {growing}", status=1)
    assert (data["rounds"], mispays(data)) == (3, [(None, 5199.5, 999)])
    assert [row["line"] for row in data["unreadable"]] == [4]


def test_a_meter_is_below_its_seed_only_after_a_share_of_it_was_won(cli, write):
    game = "progressive --set table.seed=1000 --set table.contribution=17% --set 'progressive.mini_royal=10% jackpot'"
    rows = ["As Ks Qs,1,999,998", "Ah Kh Qh,1,1000,99", "Ah Kh Qh,1,899,88.9", "As Ks Qs,1,900,899", "As Ks Qs,1,950,949"]  # fmt: skip
    write("log.csv", "\n".join(["player,progressive,meter,net", *rows]))
    data = cli.json(f"audit log.csv {game} --selected", status=1)
    assert [row["line"] for row in data["impossible"]] == [2, 4, 6]
    write("log.csv", "player,progressive,meter,net\nAs Ks Qs,1,0,-1")
    assert cli.json("audit log.csv progressive", status=1)["impossible_count"] == 1


def test_a_wagers_net_in_two_columns_is_refused(cli, write):
    write("log.csv", f"player,dealer,decision,ante,pair_plus,net_play,net_play,net\n{WIN},0,10,60")
    assert "two columns are named net_play" in cli.error("audit log.csv")


@pytest.mark.parametrize("seed", seeds(6, 200))
def test_invented_games_at_stakes_that_change_on_every_row(seed, write):
    """The settlement and the cost of each choice, against the plain ones."""
    rng = random.Random(seed)
    spec = inventions.game(rng, cards=8)
    spec["rules"]["sees"] = "card" if "sees" in spec["rules"] else "nothing"
    unit = rng.choice([Fraction(1, 100), Fraction(1, 3), Fraction(10**8), Fraction(1, 10**6)])
    cards, rows, cost = plain.shoe(spec), [], 0
    for _ in range(40):
        rng.shuffle(cards)
        player, dealer, rest = tuple(cards[:3]), tuple(cards[3:6]), cards[3:]
        stakes = {bet: rng.randint(bet == "ante", 9) * unit for bet in spec["stakes"]}
        game = spec | {"stakes": {bet: stake for bet, stake in stakes.items() if stake}}
        seen = tuple(rest[:1]) if spec["rules"]["sees"] == "card" else ()
        hands = [seen + hand for hand in plain.combinations(rest[len(seen) :], 3 - len(seen))]
        sizes = [0, *plain.raises(spec, player)]
        worths = {n: sum(plain.settle(game, player, hand, n) for hand in hands) for n in sizes}
        size = rng.choice(sizes)
        cost += Fraction(max(worths.values()) - worths[size], len(hands))
        money = *stakes.values(), size * stakes["ante"], plain.settle(game, player, dealer, size)
        cells = " ".join(player), " ".join(dealer), "play" if size else "fold"
        rows.append(",".join((*cells, *(f"{float(n):.0f}" if unit > 1 else str(n) for n in money))))
    header = ",".join(("player,dealer,decision", *spec["stakes"], "play,net"))
    found = analyzer.audit(write("log.csv", "\n".join([header, *rows])), inventions.load(spec))
    assert (found.ok, found.rounds, found.decision_cost) == (True, 40, cost)


NUMBERS = st.from_regex(r"[$(-]?[0-9]{1,4}([., ][0-9]{1,3}){0,2}[)€-]?", fullmatch=True)
ANYTHING = st.text("0123456789.,/e-$ \n٣", max_size=24)


@given(st.lists(NUMBERS | ANYTHING, min_size=1, max_size=8), st.sampled_from([None, ".", ","]))
def test_a_column_reads_as_its_cells_do_one_by_one(cells, decimal):
    reader = MoneyReader(decimal)
    units, scale, _, bad = reader.column(cells)
    for cell, amount, is_bad in zip(cells, units.tolist(), bad, strict=True):
        try:
            expected = reader.cell(cell)
        except InputError:
            expected = None
        assert expected == (None if is_bad else Fraction(amount, scale)), cell
