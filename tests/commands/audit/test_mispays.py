import csv
import gzip
import io
import json
import random
from fractions import Fraction
from math import comb

import pytest

import analyzer
import plain
from analyzer.commands.audit.fairness import binomial_test
from effort import seeds

GAME = plain.STANDARD | {"stakes": {"ante": 10, "pair_plus": Fraction(5, 2)}}
HEADER = "player,dealer,decision,ante,pair_plus,net\n"


def misranked(change):
    """Our plain game, with one category or tiebreak changed."""

    def rank(hand, *order):
        (category, values), lines = plain.rank(hand, *order)
        return change("".join(sorted(card[0] for card in hand)), category, values, lines)

    return lambda player, dealer, played: plain.settle(GAME, player, dealer, played, rank)


def swapped(a, b):
    return misranked(lambda _, c, values, lines: (({a: b, b: a}.get(c, c), values), lines))


def changed(**sections):
    return lambda player, dealer, played: plain.settle(GAME | sections, player, dealer, played)


def bonus_only_against_a_qualifier(player, dealer, played):
    qualifies = plain.rank(dealer)[0] >= (0, [10])
    return (changed() if qualifies else changed(ante_bonus={}))(player, dealer, played)


FAULTS = {
    "a game in which A-2-3 is the highest straight (rules.ace_low=highest)": changed(rules={"ace_low": "highest"}),
    "a straight ranking above three of a kind": swapped(3, 4),
    "a flush ranking above a straight": swapped(2, 3),
    "a game in which the dealer qualifies with Q-6-4 or better (rules.qualifier=Q-6-4)": changed(rules={"qualifier": "Q-6-4"}),
    "a game in which the Ante pushes when the dealer does not qualify (rules.unqualified_ante=push)": changed(rules={"unqualified_ante": "push"}),
    "Ante Bonus paying one unit too many on every line": changed(ante_bonus={"straight_flush": 6, "three_of_a_kind": 5, "straight": 2}),
    "K-Q-J not counting as a straight": misranked(lambda n, c, v, lines: (((c - 3, [11, 10, 9]), [plain.POKER[c - 3]]) if n == "JKQ" else ((c, v), lines))),
    "Pair Plus never being paid": changed(pair_plus={}),
    "a flush paying 3 on Pair Plus": changed(pair_plus=GAME["pair_plus"] | {"flush": 3}),
    "a game in which the dealer wins a tie (rules.ties=dealer)": changed(rules={"ties": "dealer"}),
    "a straight flush counting as a flush": misranked(lambda n, c, v, lines: (((2, sorted(map(plain.RANKS.index, n))[::-1]), ["flush"]) if c == 5 else ((c, v), lines))),
    "three of a kind counting as a pair": misranked(lambda n, c, v, lines: (((1, v[:2]), ["pair"]) if c == 4 else ((c, v), lines))),
    "the Ante Bonus being withheld when the dealer does not qualify": bonus_only_against_a_qualifier,
    "a cap of 60": changed(table={"max_payout": 60}),
}  # fmt: skip


def standard():
    return analyzer.load(stakes=GAME["stakes"])


def cases(game, **options):
    rows = csv.DictReader(analyzer.vector_lines(analyzer.vectors(game, **options)))
    return [
        (tuple(r["player"].split()), tuple(r["dealer"].split()), r["decision"] == "play", r)
        for r in rows
    ]


def log_of(rounds, settle):
    rows = (
        f"{' '.join(player)},{' '.join(dealer)},{'play' if played else 'fold'},10,2.5,{float(settle(player, dealer, played))}\n"
        for player, dealer, played, *_ in rounds
    )
    return HEADER + "".join(rows)


@pytest.mark.parametrize("fault", FAULTS)
def test_vectors_expose_a_fault_and_the_audit_names_it(write, fault):
    rounds = cases(standard(), random=300)
    wrong = [
        i + 2
        for i, (*deal, row) in enumerate(rounds)
        if FAULTS[fault](*deal) != Fraction(row["net"])
    ]
    assert wrong[0] < len(rounds) - 300
    found = analyzer.audit(write("log.csv", log_of(rounds, FAULTS[fault])), analyzer.load())
    assert [mispay.line for mispay in found.mispaid] == wrong
    assert [(cause.words, cause.rounds) for cause in found.causes] == [(fault, len(wrong))]


def test_two_wrong_lines_of_one_table_are_two_causes(write):
    rounds = list(dealt(1500))
    settle = changed(pair_plus=GAME["pair_plus"] | {"flush": 3, "straight": 5})
    found = analyzer.audit(write("log.csv", log_of(rounds, settle)), analyzer.load())
    held = [plain.rank(player)[0][0] for player, *_ in rounds]
    assert {cause.words: cause.rounds for cause in found.causes} == {
        "a flush paying 3 on Pair Plus": held.count(2),
        "a straight paying 5 on Pair Plus": held.count(3),
    }


def dealt(rounds, seed=0):
    rng = random.Random(seed)
    for cards in (tuple(rng.sample(plain.DECK, 6)) for _ in range(rounds)):
        yield cards[:3], cards[3:], plain.rank(cards[:3])[0] >= (0, [10, 4, 2])


@pytest.mark.parametrize("words", ["being lost", "being pushed", "pushing instead of winning"])
@pytest.mark.parametrize("folds_too", [False, True])
def test_a_side_bet_that_is_tied_to_the_dealers_qualifying(write, words, folds_too):
    def settle(player, dealer, played):
        ante = plain.settle(GAME | {"stakes": {"ante": 10}}, player, dealer, played)
        side = changed()(player, dealer, played) - ante
        if plain.rank(dealer)[0] < (0, [10]) and (played or folds_too):
            side = {"being lost": -2.5, "being pushed": 0}.get(words, min(side, 0))
        return ante + side

    found = analyzer.audit(write("log.csv", log_of(dealt(600), settle)), analyzer.load())
    cause = f"Pair Plus {words} when the dealer does not qualify"
    assert [(c.words, c.rounds) for c in found.causes] == [(cause, found.mispaid_count)]


def test_with_no_cause_the_bet_is_still_named(write):
    def settle(player, dealer, played):
        return (changed(pair_plus={}) if dealer[0][1] == "h" else changed())(player, dealer, played)

    found = analyzer.audit(write("log.csv", log_of(dealt(600), settle)), analyzer.load())
    assert not found.causes
    assert (
        "the error is as if Pair Plus had pushed or lost",
        found.mispaid_count,
    ) in found.in_common


def compared(category, key):
    return misranked(
        lambda _, c, values, lines: ((c, key(values) if c == category else values), lines)
    )


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (FAULTS["a straight flush counting as a flush"], "a straight flush counting as a flush"),
        (compared(1, lambda v: sorted(v)[::-1]), "pairs being compared by their highest card, and then the next"),
        (compared(1, lambda v: [max(v)]), "pairs being compared by their highest card alone"),
        (compared(1, lambda v: v[:1]), "pairs being compared with no kickers"),
        (compared(0, lambda v: v[:1]), "high cards being compared by their highest card alone"),
        (compared(2, lambda v: v[::-1]), "flushes being compared from their lowest card up"),
    ],
)  # fmt: skip
def test_a_bug_in_the_hands_is_not_blamed_on_a_pay_or_a_cap(write, fault, words):
    found = analyzer.audit(write("log.csv", log_of(dealt(4000), fault)), analyzer.load())
    (cause,) = found.causes
    assert (cause.words, cause.rounds) == (words, found.mispaid_count)


def test_a_fault_that_comes_and_goes_is_no_cause(cli, write):
    def after_a_spade(player, dealer, played):
        fault = FAULTS["a flush paying 3 on Pair Plus"] if dealer[0][1] == "s" else changed()
        return fault(player, dealer, played)

    write("log.csv", log_of(dealt(2000), after_a_spade))
    data = cli.json("audit log.csv", status=1)
    assert data["causes"] == []
    assert [trait["trait"] for trait in data["in_common"]] == [
        "the player holds a flush",
        "2.5 too little is paid",
    ]
    assert "What they have in common" in cli("audit log.csv", status=1).stdout


def test_a_cause_must_fit_nearly_all_that_it_claims(write):
    rng = random.Random(1)

    def any_flush(player, dealer, played):
        pays = GAME["pair_plus"] | {"flush": rng.choice([2, 3, 3, 3])}
        return changed(pair_plus=pays)(player, dealer, played)

    found = analyzer.audit(write("log.csv", log_of(dealt(1000), any_flush)), analyzer.load())
    assert found.mispaid_count
    assert not found.causes


def test_equal_stakes_cannot_tell_two_tables_apart_but_their_own_columns_can(cli, write):
    rows = ["Ks Qs Jh,Jc 9d 4h,play,1,1,7,5", "9s 8s 7h,Jc 9d 4h,play,1,1,7,5", "Ks Qs Js,Jc 9d 4h,play,1,1,46,40", "Ks Kd Jh,Jc 9d 4h,play,1,1,2,1"]  # fmt: skip
    write("log.csv", "\n".join([HEADER.strip() + ",net_pair_plus", *rows]))
    (cause,) = cli.json("audit log.csv", status=1)["causes"]
    assert (cause["cause"], cause["alternatives"]) == ("a straight paying 5 on Pair Plus", [])
    (cause,) = cli.json("audit log.csv --column net_pair_plus=none", status=1)["causes"]
    assert {cause["cause"], *cause["alternatives"]} == {
        "a straight paying 5 on Pair Plus",
        "a straight paying 0 on Ante Bonus",
    }


def test_late_rounds_of_a_long_log_can_still_contradict_a_cause(write, monkeypatch):
    monkeypatch.setattr("analyzer.commands.audit.causes.MOST", 100)
    monkeypatch.setattr("analyzer.commands.audit.log.BATCH", 200)
    early = log_of(dealt(1500), FAULTS["a flush paying 3 on Pair Plus"])
    found = analyzer.audit(
        write("log.csv", early + log_of(dealt(3000, 1), changed())), analyzer.load()
    )
    assert not found.causes
    assert found.in_common[-1].words.startswith("they are on lines")


def test_vectors_expose_a_threshold_read_card_by_card():
    def card_by_card(hand):
        (category, values), _ = plain.rank(hand)
        return (
            category > 0
            or values[0] > 10
            or all(a >= b for a, b in zip(values, (10, 4, 2), strict=True))
        )

    rounds = cases(standard())
    assert all(
        (plain.rank(player)[0] >= (0, [10, 4, 2])) == (row["best"] == "play")
        for player, *_, row in rounds
    )
    assert any(card_by_card(player) != (row["best"] == "play") for player, *_, row in rounds)


@pytest.mark.parametrize("seed", seeds(2))
def test_vectors_of_any_game_are_right_and_pass_the_audit(cli, write, seed):
    spec = plain.random_game(random.Random(seed))
    spec["rules"]["sees"] = "JQK" if seed % 2 else "nothing"
    game = analyzer.load(write("game.json", json.dumps(spec)))
    assert all(
        plain.settle(spec, *deal) == Fraction(row["net"]) for *deal, row in cases(game, random=50)
    )
    for format in ("csv", "jsonl", "json"):
        assert cli.json(
            "audit - game.json", stdin=cli(f"vectors game.json --format {format}").stdout
        )["ok"]


def test_vectors_reach_every_line_and_are_seeded():
    game = analyzer.load("millionaire-maker", pays=["ante:50-9-5-4-1"], stakes={"ante": 1})
    rounds = cases(game, random=5, seed=3)
    assert {int(row["net_six_card_bonus"]) for *_, row in rounds} == {
        999_995,
        99_995,
        5000,
        1000,
        250,
        100,
        75,
        50,
        25,
        -5,
    }
    assert {int(row["net_ante_bonus"]) for *_, row in rounds} == {50, 9, 5, 4, 1, 0}
    assert rounds == cases(game, random=5, seed=3) != cases(game, random=5, seed=4)


def test_two_faults_at_once(write):
    both = changed(rules={"unqualified_ante": "push"}, pair_plus=GAME["pair_plus"] | {"flush": 3})
    found = analyzer.audit(
        write("log.csv", log_of(cases(standard(), random=3000), both)), analyzer.load(), limit=2
    )
    assert [cause.words.startswith("both") for cause in found.causes] == [False, False, True]
    assert (
        sum(cause.rounds for cause in found.causes) == found.mispaid_count > len(found.mispaid) == 2
    )


ROWS = [
    ["Ks Qs Jh", "Ac 9d 4h", "play", "1000", "2.50", "3015"],
    ["9c 6d 3h", "", "fold", "10", "", "-10"],
    ["Th 9h 2h", "Jc 8d 3s", "play", "10", "2.50", "17.50"],
]


def table(rows=ROWS, header=HEADER, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header.strip().split(","), *rows])
    return out.getvalue()


def respelt(change):
    return [[*row[:3], *(change(cell) if cell else "" for cell in row[3:])] for row in ROWS]


EXPORTS = {
    "plain": table(),
    "gzip": gzip.compress(table().encode()),
    "utf-16 tabs": table(delimiter="\t").encode("utf-16"),
    "byte-order mark": table().encode("utf-8-sig"),
    "german": table(respelt(lambda cell: cell.replace(".", ",").replace("1000", "1.000") + " €"), delimiter=";").encode("cp1252"),
    "dollars": table(respelt(lambda cell: f"(${cell[1:]})" if cell[0] == "-" else f"${float(cell):,.2f}")),
    "reordered": table([["x", *row[::-1]] for row in ROWS], "Note,NET,Pair Plus ($),Ante Bet,Action,Dealer Cards,Player-Hand"),
    "symbols": table().replace("Th 9h 2h", '"10♥,9♥,2♥"').replace(",play,", ",RAISE,"),
    "json lines": "\n" + "".join(
        json.dumps(dict(zip(HEADER.strip().split(","), [row[0].split(), row[1] or None, row[2], *(float(c or 0) for c in row[3:])], strict=True))) + "\n"
        for row in ROWS
    ),
}  # fmt: skip


@pytest.mark.parametrize("export", EXPORTS)
def test_logs_as_people_export_them(cli, write, export):
    data = cli.json(f"audit {write('log', EXPORTS[export])}", status=1)
    (mispay,) = data["mispaid"]
    assert (data["rounds"], data["unreadable_count"], mispay["line"]) == (3, 0, 4)
    assert (plain.exact(mispay["expected"]), plain.exact(mispay["logged"])) == (20, Fraction(35, 2))
    assert (plain.exact(data["owed_to_players"]), plain.exact(data["owed_to_house"])) == (
        Fraction(5, 2),
        0,
    )


def test_titles_renamed_columns_and_returned_amounts(cli, write):
    write(
        "log.csv",
        "Table 7, March\n\nplayer,dealer,Move,ante,Paid\nKc 9d 4h,Qc 3d 2h,call,10,40\nKc 9d 4h,Jc 8d 3h,call,10,35\n",
    )
    assert "--column" in cli.error("audit log.csv")
    data = cli.json("audit log.csv --column decision=Move --column returned=Paid", status=1)
    assert [(m["line"], m["expected"]["value"], m["logged"]["value"]) for m in data["mispaid"]] == [
        (5, 30, 35)
    ]


def test_bad_rows_are_counted_and_shown(cli, write):
    rows = [
        "Ks Qs Jh,Ks 9d 4h,play,1,1,9", "Ks Qs,Ac 9d 4h,play,1,1,9", "Ks Qs Jh,,play,1,1,9", "Ks Qs Jh,Ac 9d 4h,hit,1,1,9",
        "Ks Qs Jh,Ac 9d 4h,play,1,1,", "Ks Qs Jh,Ac 9d 4h,play,1,1,9,50", "Ks Qs Jh,Ac 9d 4h,play,-1,1,9", "",
        "Ks Qs Jh,Ac 9d 4h,play,1.000,1,9", "Ks Qs Jh,Ac 9d 4h,play,1,1,9", 'Ks Qs Jh,Ac 9d 4h,play,1,1,"9', "x",
    ]  # fmt: skip
    data = cli.json(f"audit {write('log.csv', HEADER + chr(10).join(rows))}", status=1)
    assert [row["line"] for row in data["impossible"]] == [2]
    assert [row["line"] for row in data["unreadable"]] == [3, 4, 5, 6, 7, 8, 10, 12]
    assert (data["rounds"], data["mispaid_count"]) == (1, 0)


def test_a_fold_needs_the_dealers_cards_only_if_a_bet_does(cli, write):
    write("log.csv", "player,dealer,decision,ante,prime,net\n9c 6d 3h,,fold,1,1,-2\n")
    assert cli.json("audit log.csv --pays prime:4-3", status=1)["unreadable_count"] == 1
    assert cli.json("audit log.csv --pays prime:4-3 --set rules.fold_forfeits=prime")["ok"]
    assert "does not offer" in cli.error("audit log.csv")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEADER, "no rounds"),
        ("", "empty"),
        (gzip.compress(table().encode())[:-20], "cut short"),
        (HEADER + "x" * 300_000, "line 2"),
    ],
    ids=range(4),
)
def test_logs_that_are_refused(cli, write, content, words):
    assert words in cli.error(f"audit {write('log', content)}")


def test_decisions_and_returns_inform_without_failing(cli, write):
    rounds = [
        (("Kc", "9d", "4h"), ("Qc", "3d", "2h"), False),
        (("Kc", "Kd", "4h"), ("Qc", "3d", "2h"), True),
    ]
    data = cli.json(f"audit {write('log.csv', log_of(rounds, changed()))}")
    player, ante = rounds[0][0], GAME | {"stakes": {"ante": 10}}
    regret = Fraction(
        sum(plain.settle(ante, player, dealer) + 10 for dealer in plain.dealers(player)), 18_424
    )
    assert (data["decisions"]["mistakes"], plain.exact(data["decisions"]["cost"])) == (1, regret)
    returns = data["returns"]["ante_play"]
    assert [plain.exact(basis["observed"]) for basis in returns.values()] == [
        Fraction(30, 20),
        Fraction(40, 30),
    ]
    assert returns["per_stake"]["high"] == pytest.approx(0.96627 + 1.96 * 1.6393 / 2**0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("hits", "trials", "chance"),
    [
        (0, 50, Fraction(48, 22_100)),
        (3, 50, Fraction(48, 22_100)),
        (20, 200, Fraction(1, 6)),
        (50, 200, Fraction(1, 6)),
    ],
)
def test_the_frequency_test_is_the_exact_binomial(hits, trials, chance):
    terms = [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]
    expected = min(1, 2 * min(sum(terms[: hits + 1]), sum(terms[hits:])))
    assert binomial_test(hits, trials, float(chance)) == pytest.approx(expected, rel=1e-9)


def test_settle_shows_the_cap_as_a_part_of_the_net(cli):
    data = cli.json("settle --player 'Ks Qs Js' --dealer 'Ac 9d 4h' --set table.max_payout=10")
    nets = {part: plain.exact(net) for part, net in data["net"].items()}
    assert nets == {"ante": 1, "play": 1, "ante_bonus": 5, "pair_plus": 40, "cap": -37}
    assert plain.exact(data["total"]) == 10


@pytest.mark.parametrize(
    ("logged", "words"),
    [
        (lambda net, down: net + down, "include the stakes"),
        (lambda net, down: -net, "sign reversed"),
    ],
)
def test_amounts_that_were_logged_another_way(write, logged, words):
    def amount(player, dealer, played):
        return logged(plain.settle(GAME, player, dealer, played), Fraction(25, 2) + 10 * played)

    (cause,) = analyzer.audit(
        write("log.csv", log_of(cases(standard()), amount)), analyzer.load()
    ).causes
    assert words in cause.words


def test_accounting_zeros_and_a_row_of_totals(cli, write):
    write(
        "log.csv",
        HEADER + "Jd 2h 5d,Qs 4c Tc,fold,$10.00 , $-   ,($10.00)\nTotal,,,$10.00,,($10.00)\n",
    )
    data = cli.json("audit log.csv")
    assert (data["rounds"], data["notes"]) == (1, ["line 3: a row of totals was left out."])
