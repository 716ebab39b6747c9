"""Logs of a full table: the seats of a round, how games write them, and false alarms."""

import json

import pytest

import analyzer
import plain
import simulation
from analyzer.commands.audit import returns

HEADER = "round,seat,player,dealer,decision,ante,net"


def rows_of(seed, rounds, seats=6):
    cards = simulation.deal(seed, rounds, seats)
    plays, nets, _ = (array.tolist() for array in simulation.settle(cards))
    for nth, round_ in enumerate(cards.tolist()):
        *hands, dealer = (" ".join(plain.DECK[card] for card in hand) for hand in round_)
        for seat, hand in enumerate(hands):
            decision = "play" if plays[nth][seat] else "fold"
            yield [f"R{nth}", str(seat + 1), hand, dealer, decision, "1", str(nets[nth][seat])]


def text_of(rows, skip=0):
    return "\n".join(",".join(row[skip:]) for row in [HEADER.split(","), *rows])


def test_alarms_come_at_the_stated_rates(write, monkeypatch):
    """Of 200 honest logs, 5% leave the band and at most 1% have an unusual row, but for chance.

    Every other log has no round ids.
    """
    game = analyzer.load("5-4-1")
    shared = returns.shared_variance(game.with_unit_stakes(), analyzer.strategy(game).strategy)
    monkeypatch.setattr(returns, "shared_variance", lambda *_: shared)  # to count it only once
    outside = unusual = 0
    for seed in range(200):
        found = analyzer.audit(write("log.csv", text_of(rows_of(seed, 60), seed % 2 * 2)), game)
        (ante,) = found.returns
        assert (found.ok, found.rounds) == (True, 360)
        outside += abs(ante.observed - ante.expected) > ante.margin
        unusual += any(row.unusual for row in found.frequencies)
    assert 3 <= outside <= 19  # the middle 99.5% of the binomial
    assert unusual <= 6


def test_the_band_is_that_of_the_full_table_wherever_a_rounds_rows_stand(write, monkeypatch):
    monkeypatch.setattr("analyzer.commands.audit.log.BATCH", 70)
    game = analyzer.load("5-4-1", stakes={"ante": 1}, settings={"table.players": 6})
    by_seat = sorted(rows_of(1, 50), key=lambda row: row[1])
    found = analyzer.audit(write("log.csv", text_of(by_seat)), game)
    exact = 50 * analyzer.analyze(game).round.table.variance
    assert exact <= found.returns[0].variance <= 1.03 * exact
    assert found.deals == sum(f.observed for f in found.frequencies if f.holder == "dealer") == 50


SEATS = [
    ["7", "1", "9c 6d 3h", "", "fold", "1", "-1"],
    ["7", "2", "Ks Qs Jh", "Ac 9d 4h", "play", "1", "3"],
    ["8", "1", "Ks Qs Jh", "Ac 9d 4h", "play", "1", "3"],
]


@pytest.mark.parametrize(
    ("player", "dealer", "reason"),
    [
        ("Ks 5d 2h", "Ac 9d 4h", "Ks is dealt twice in this round, which starts on line 2."),
        ("9d 5d 2h", "", "9d is dealt twice"),
        ("8d 5d 2h", "Ac 9d 5h", "the dealer has Ac 9d 5h here, but Ac 9d 4h earlier"),
    ],
)
def test_what_one_round_cannot_hold(cli, write, player, dealer, reason):
    write("log.csv", text_of([*SEATS, ["7", "3", player, dealer, "fold", "1", "-1"]]))
    (found,) = cli.json("audit log.csv", status=1)["impossible"]
    assert (found["line"], found["round"], found["seat"]) == (5, "7", "3")
    assert reason in found["reason"]
    assert cli.json("audit log.csv --column round=none --column seat=none")["ok"]


def test_a_shoe_holds_as_many_copies_as_decks(cli, write):
    write("log.csv", text_of(["7", seat, *SEATS[1][2:]] for seat in "123"))
    assert cli.json("audit log.csv --set rules.decks=3")["deals"] == 1
    assert cli.json("audit log.csv --set rules.decks=2", status=1)["impossible_count"] == 1


def test_tables_number_their_own_rounds(cli, write):
    row = ",".join(SEATS[1])
    write("log.csv", f"table,{HEADER}\nA,{row}\nB,{row}\n")
    assert cli.json("audit log.csv")["deals"] == 2


def test_with_no_round_id_a_shared_card_is_a_note_and_no_accusation(cli, write):
    data = cli.json(f"audit {write('log.csv', text_of(SEATS[1:], skip=2))}")
    assert (data["deals"], "it is impossible" in data["notes"][-1]) == (2, True)


@pytest.mark.parametrize("skip", [1, 2])
def test_with_no_round_id_more_shared_cards_than_chance_gives_fail(write, skip):
    """The last seat of every tenth round has the cards of the first."""
    rows = list(rows_of(3, 100))
    for first in range(0, 600, 60):
        rows[first + 5][2:] = rows[first][2:]
    (found,) = analyzer.audit(write("log.csv", text_of(rows, skip)), "5-4-1").impossible
    assert (found.line, "in 10 rows" in found.reason) == (7, True)


def test_one_repeated_dealer_hand_in_a_long_log_is_chance(write):
    rows = list(rows_of(3, 300))
    assert analyzer.audit(write("log.csv", text_of([*rows[:6], *rows], skip=1)), "5-4-1").ok


def test_a_missing_id_joins_no_rounds_and_ids_that_start_again_get_a_hint(cli, write):
    rows = list(rows_of(3, 4, seats=2))
    assert (
        cli.json(f"audit {write('log.csv', text_of(['N/A', *r[1:]] for r in rows))}")["deals"] == 4
    )
    again = cli.json(f"audit {write('log.csv', text_of(['1', *r[1:]] for r in rows))}", status=1)
    assert "--column table=NAME" in again["notes"][-1]


@pytest.mark.parametrize("column", [1, 2, 3], ids=["seat", "player", "dealer"])
def test_the_rows_of_a_round_are_compared_however_far_apart(write, monkeypatch, column):
    rows = list(rows_of(1, 100, seats=3))
    by_round = analyzer.audit(write("log.csv", text_of(rows)), "5-4-1")
    monkeypatch.setattr("analyzer.commands.audit.log.BATCH", 10)
    monkeypatch.setattr("analyzer.commands.audit.seating.REMEMBERED", 10)
    rows.sort(key=lambda row: row[1])
    by_seat = analyzer.audit(write("log.csv", text_of(rows)), "5-4-1")
    assert (by_seat.ok, by_seat.deals) == (True, 100)
    assert by_seat.returns[0].variance == pytest.approx(by_round.returns[0].variance)
    for first, last, other in zip(rows[:100], rows[200:], rows[1:], strict=False):
        last[column] = (other if column == 3 else first)[column]
    assert analyzer.audit(write("log.csv", text_of(rows)), "5-4-1").impossible_count == 100


@pytest.mark.parametrize("seat", ["2", " 02", "2.0"])
def test_a_seat_comes_once_in_a_round(cli, write, seat):
    write("log.csv", text_of([*SEATS, ["7", seat, "8d 5d 2h", "", "fold", "1", "-1"]]))
    (found,) = cli.json("audit log.csv", status=1)["impossible"]
    assert found["reason"] == "seat 2 comes twice in this round, which starts on line 2."


ROUND = '"player": "Ks Qs Jh", "dealer": "Ac 9d 4h", "decision": "play", "ante": 1, "net": 3'


@pytest.mark.parametrize("join", ["\n".join, lambda rounds: f'{{"rounds": [{",".join(rounds)}]}}'])
@pytest.mark.parametrize(
    "twice",
    [
        f'"net": -2, {ROUND}', f'"round": 1, "round": 2, {ROUND}', f'"dealer": "As Ad Ah", "seats": [{{"net": 0, {ROUND}}}]',
        f'"dealer": "As Ad Ah", "dealer": "Ac 9d 4h", "seats": [{{{ROUND}}}]',
        ROUND.replace('"Ks Qs Jh"', '["Ks", "Qs", {"rank": "2", "rank": "J", "suit": "h"}]'),
    ],
)  # fmt: skip
def test_a_key_that_is_given_twice_is_not_settled_by_its_last_value(cli, write, join, twice):
    write("log.json", join([f"{{{ROUND}}}", f"{{{twice}}}"]))
    data = cli.json("audit log.json", status=1)
    assert (data["rounds"], data["unreadable_count"]) == (1, 1)
    assert "twice" in data["unreadable"][0]["reason"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("shift", [-2, -1, 0, 1, 2500])
def test_the_first_euro_sign_may_come_anywhere(write, monkeypatch, encoding, shift):
    rows = [[*row[:-1], row[-1] + "€" * (nth > 90)] for nth, row in enumerate(rows_of(1, 20))]
    data = text_of(rows).replace("\n", "\r\n").encode(encoding)
    first = data.index("€".encode(encoding))
    monkeypatch.setattr("analyzer.commands.audit.records.HEAD", first - shift)
    found = analyzer.audit(write("log.csv", data), "5-4-1")
    assert (found.ok, found.rounds) == (True, 120)


def nested(seat):
    round_, place, player, dealer, decision, ante, net = seat
    cards = [{"rank": card[0], "suit": card[1]} for card in player.split()]
    own = {"seat": int(place), "hand": {"cards": cards}, "decision": decision}
    return {"round": round_, "dealer": {"cards": dealer.split()}}, own | {"ante": int(ante), "net": float(net)}  # fmt: skip


ROWS = list(rows_of(5, 2, seats=3))
ROWS[4][-1] = "99"
FLAT = [dict(zip(HEADER.split(","), row, strict=True)) for row in ROWS]
DEEP = [shared | own for shared, own in map(nested, ROWS)]
BY_ROUND = [nested(ROWS[n])[0] | {"seats": [nested(row)[1] for row in ROWS[n : n + 3]]} for n in (0, 3)]  # fmt: skip
OWN_DEALER = [{"round": FLAT[n]["round"], "seats": [{k: row[k] for k in HEADER.split(",")[1:]} for row in FLAT[n : n + 3]]} for n in (0, 3)]  # fmt: skip
APART = text_of(ROWS).replace("player,dealer", "player_1,player_2,player_3,Dealer Card 1,Dealer Card 2,Dealer Card 3")  # fmt: skip
LOGS = {
    "a card in each column": (APART.replace(" ", ",").replace("Dealer,Card,", "Dealer Card "), ""),
    "an array on one line": (json.dumps(FLAT), ""),
    "an indented array": (json.dumps(FLAT, indent=2), ""),
    "an array among others": (json.dumps({"shifts": [{"by": "A"}], "log": {"rounds": FLAT}, "n": 6}), ""),
    "indented objects": ("\n".join(json.dumps(row, indent=1) for row in FLAT), ""),
    "nested lines": ("\n".join(map(json.dumps, DEEP)), "--column player=hand.cards"),
    "a nested array": (json.dumps({"rounds": DEEP}, indent=1), "--column player=hand.cards"),
    "seats in a round": ("\n".join(map(json.dumps, BY_ROUND)), "--column player=hand.cards"),
    "rounds under their tables": (json.dumps({"dealer": "Ann", "tables": [{"rounds": FLAT[:3]}, {"rounds": []}, {"rounds": FLAT[3:]}]}), ""),
    "rounds under their keys": (json.dumps({f"r{n}": row for n, row in enumerate(FLAT)}), ""),
    "two arrays": (json.dumps({"early": FLAT[:3], "late": [FLAT[3:]], "meta": {"dealer": "Ann"}}, indent=1), ""),
    "the dealer at each seat": (json.dumps({"rounds": OWN_DEALER}), ""),
    "the same by lines": ("\n".join(map(json.dumps, OWN_DEALER)), ""),
    "empty seats": (json.dumps([*(r | {"seats": [None, *r["seats"]]} for r in BY_ROUND), BY_ROUND[0] | {"seats": []}]), "--column player=hand.cards"),
    "two lists of seats": (json.dumps([r | {"seats": r["seats"][:1], "guests": r["seats"][1:]} for r in BY_ROUND]), "--column player=hand.cards"),
    "a round's own history": (json.dumps([row | {"events": [{"player": "sat"}, {"player": "bet"}]} for row in FLAT]), ""),
    "seats by their path": (json.dumps(BY_ROUND), "--column player=seats.hand.cards"),
}  # fmt: skip


@pytest.mark.parametrize("shape", LOGS)
def test_logs_as_games_write_them(cli, write, monkeypatch, shape):
    monkeypatch.setattr(returns, "shared_variance", lambda *_: 0)  # it is slow, and not read here
    text, options = LOGS[shape]
    data = cli.json(f"audit {write('log', text)} {options}", status=1)
    (mispay,) = data["mispaid"]
    assert (data["rounds"], data["deals"], data["unreadable"]) == (6, 2, [])
    assert (mispay["round"], mispay["seat"], mispay["logged"]["value"]) == ("R1", "2", 99)


@pytest.mark.parametrize("rounds", [2, 300])
def test_a_tables_name_goes_with_its_rounds_however_many(cli, write, rounds):
    tables = [
        {"table": name, "rounds": [dict(zip(HEADER.split(","), r, strict=True)) for r in rows_of(seed, rounds)]}
        for seed, name in enumerate("AB")
    ]  # fmt: skip
    data = cli.json(f"audit {write('log.json', json.dumps({'tables': tables}))}")
    assert (data["rounds"], data["deals"]) == (12 * rounds, 2 * rounds)


def test_what_a_document_has_beside_its_rounds_is_named(cli, write):
    write("log.json", json.dumps({"rounds": FLAT[:3], "night": {"games": [{"cards": "As Ks Qs"}]}}))
    assert cli.json("audit log.json")["notes"][0] == 'Columns not used: "night".'


@pytest.mark.parametrize("join", ["\n".join, lambda rounds: f"[{','.join(rounds)}]"])
def test_the_seats_of_one_object_are_a_round_with_no_id(cli, write, join):
    seat = {"player": "9c 6d 3h", "decision": "fold", "ante": 1, "net": -1}
    one, two = (json.dumps({"dealer": "Ac 9d 4h", "seats": [seat] * n}) for n in (1, 2))
    assert cli.json(f"audit {write('log', join([one, one]))}")["deals"] == 2
    assert cli.json(f"audit {write('log', join([two]))}", status=1)["impossible_count"] == 1


@pytest.mark.parametrize("batch", [1, 4000])
def test_each_json_record_has_its_own_keys(cli, write, monkeypatch, batch):
    monkeypatch.setattr("analyzer.commands.audit.log.BATCH", batch)
    deal = {"player": "Ks Qs Jh", "dealer": "Ac 9d 4h", "decision": "play"}
    own = [{"ante": 5, "net": 15}, {"net": 6}, {"ante": 5, "net_ante": 15}, {"ante": 5, "returned": 25}, {"pair_plus": 5, "net": 45}]  # fmt: skip
    write("log", "\n".join(json.dumps(deal | keys) for keys in own))
    data = cli.json("audit log --stake ante=2", status=1)
    assert (data["rounds"], data["mispaid"]) == (4, [])
    assert [row["line"] for row in data["unreadable"]] == [5]


def test_a_first_line_that_was_cut_short_is_one_bad_row(cli, write):
    write("log", "\n".join([json.dumps(FLAT[0])[:14], *map(json.dumps, FLAT[1:3])]))
    data = cli.json("audit log", status=1)
    assert (data["rounds"], data["unreadable_count"]) == (2, 1)


@pytest.mark.parametrize("indent", [None, 1])
def test_a_document_is_read_across_many_blocks(cli, write, indent):
    rows = [dict(zip(HEADER.split(","), row, strict=True)) for row in rows_of(2, 600)]
    rows[0], rows[-1]["net"] = {"event": "start"}, "99"
    text = json.dumps({"rounds": rows}, indent=indent)
    data = cli.json(f"audit {write('log.json', text)}", status=1)
    assert (data["rounds"], data["unreadable_count"]) == (3599, 1)
    line = text[: text.rindex("{")].count("\n") + 1
    assert [(m["line"], m["record"]) for m in data["mispaid"]] == [(line, "3600")]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (json.dumps(FLAT, indent=1)[:-2], "", "cut short"),
        (json.dumps(FLAT) + "x", "", "damaged"),
        ("[" * 50_000, "", "damaged"),
        ("[]", "", "no rounds"),
        (json.dumps({"rounds": DEEP}), "", "hand.cards"),
        (json.dumps(FLAT), "--column pair_plus=bets.side", '"bets.side", which the log lacks'),
        (json.dumps({"shifts": [{"by": "A"}], "log": [{"cards": "As Ks Qs", "ante": 1}]}), "", '"cards, ante'),
        (json.dumps([FLAT[0], FLAT[1] | {"trace": [1] * 200_000}]), "", "one round has over"),
        ("\ufeff\ufeff", "", "no column for player"),
        ("player,Side,net\nAs Ks Qs,1,40", "", 'no stakes. Its columns are "player, Side, net"'),
        ("player_1,player_2,pair_plus,net\nAs,Ks,1,1", "", "no column for player_3"),
        ("Report, page 1\n" * 50 + text_of(ROWS), "", "within the first 50 lines"),
        ("a;b\n" * 4000 + text_of(ROWS), "", "within the first 50 lines"),
    ],
    ids=range(13),
)  # fmt: skip
def test_refusals(cli, write, text, options, words):
    assert words in cli.error(f"audit {write('log', text)} {options}")
