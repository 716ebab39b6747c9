"""The odds of each hand, advice by ranks, and shortcuts, against counts that share no code."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import analyzer
import inventions
import plain
from effort import seeds
from plain import exact

EDGE = Fraction(686689, 20358520)  # Wizard of Odds
CATEGORIES = {"straight_flush": 48, "three_of_a_kind": 52, "straight": 720, "flush": 1096, "pair": 3744, "high_card": 16440}  # fmt: skip


def dealer_result(spec, player, dealer):
    deal = plain.Deal(spec, player, dealer)
    (ours, _), (theirs, _) = deal.ranked
    verdict = "win" if ours > theirs else "tie" if ours == theirs else "lose"
    return "unqualified" if deal.unqualified else verdict


def ranks_of(hand):
    names = sorted((card[0] for card in hand), key=plain.RANKS.index, reverse=True)
    return "-".join(sorted(names, key=names.count, reverse=True))


@pytest.mark.parametrize(("by", "count"), [("category", 6), ("ranks", 741), ("suits", 1755)])
def test_the_rows_of_the_standard_game_add_up_to_the_published_figures(cli, by, count):
    rows = cli.json(f"odds --by {by}")["rows"]
    hands = Counter()
    for row in rows:
        hands[row["category"]] += row["combinations"]
        assert sum(row["dealer"].values()) == 18_424 * row["combinations"]
    assert len(rows) == count
    assert list(hands.items()) == list(CATEGORIES.items())
    assert sum(exact(row["probability"]) * exact(row["value"]) for row in rows) == -EDGE


def test_the_weakest_hand_played_against_every_dealer_hand():
    hands = [("Qs", "6h", "4d")] * 24 + [("Qs", "6s", "4d"), ("Qs", "6d", "4s"), ("Qs", "6d", "4d")] * 12  # fmt: skip
    met = Counter()
    for hand, times in Counter(hands).items():
        for dealer in plain.dealers(hand):
            met[dealer_result({}, hand, dealer)] += times
    rows = {(row.category, row.ranks): row for row in analyzer.odds().rows}
    row, advice = rows["high_card", "Q-6-4"], analyzer.advise("standard", "q 6 4")
    assert row.dealer == advice.dealer == met
    worth = Fraction(met["unqualified"] + 2 * met["win"] - 2 * met["lose"], met.total())
    assert row.play == row.value == advice.play == worth
    assert [rows["high_card", ranks].decision for ranks in ("Q-6-4", "Q-6-3")] == ["play", "fold"]
    assert ("pair", "4-4-9") in rows


@pytest.mark.parametrize("seed", seeds(20, 100))
def test_invented_games_deal_by_deal(seed):
    rng = random.Random(seed)
    game = inventions.load(spec := inventions.any_game(seed, cards=8))
    ante, rules = spec["stakes"]["ante"], spec["rules"]
    spec |= {"stakes": {"ante": ante}, "table": {"jackpot": 900}}
    cards, sees = plain.shoe(spec), rules.get("sees")
    named = rng.sample(cards, rules.get("sees_cards", 1))
    by_ranks = len(named) == 1 and named != ["Jo"] and rng.random() < 0.5
    seen = (named[0][0] if by_ranks else " ".join(named)) if sees and rng.random() < 0.7 else None
    ((true_view, _),) = plain.sightings(rules | {"sees_rate": "100%", "misread": "0%"}, named)

    def is_seen(view):
        if seen and by_ranks and sees == "card":
            return view and view[0][0] == seen and view != ("Jo",)
        return not seen or view == true_view

    money, results, held = Counter(), defaultdict(Counter), defaultdict(set)
    dealers = Counter()
    for places, theirs, view, chance, net in plain.played(spec):
        player, dealer = (tuple(cards[place] for place in hand) for hand in (places, theirs))
        if is_seen(view):
            deal = plain.Deal(spec, player, dealer)
            key = deal.ranked[0][1][-1], ranks_of(plain.completed(player, rules))
            money[key] += chance * Fraction(net, ante)
            held[key].add(places)
            results[key]["unqualified" if deal.unqualified else "win" if deal.wins else "lose" if deal.loses else "tie"] += chance  # fmt: skip
            dealers[deal.ranked[1][1][-1], not deal.unqualified] += chance

    odds, total = analyzer.odds(game, seen=seen), dealers.total()
    assert {(row.category, row.ranks): (row.combinations, row.probability, row.value) for row in odds.rows} == {
        key: (len(held[key]), Fraction(own.total()) / total, money[key] / own.total()) for key, own in results.items()
    }  # fmt: skip
    for row in odds.rows:  # without a view they are deals, and with one they are in proportion
        own = results[row.category, row.ranks]
        scale = Fraction(sum(row.dealer.values())) / own.total() if seen else 1
        assert +Counter(row.dealer) == {result: n * scale for result, n in own.items()}
    chances = Counter()
    for row in odds.dealer_hands:
        chances[row.category, row.qualifies] += row.probability * total
    assert chances == dealers

    # Every hand of a row by suits has the odds of the one that is shown.
    for row in analyzer.odds(odds.game, "suits", seen=seen).rows if seen or not sees else ():
        groups = seen and " ".join(name if name == "Jo" else name[0] for name in seen.split())
        one = analyzer.advise(odds.game, row.hand, seen if sees == "card" else groups)
        assert (row.play, row.decision) == (one.play, one.decision)
        assert row.dealer == {name: n * row.combinations for name, n in one.dealer.items()}


def test_suits_are_told_apart_only_where_they_matter():
    game = analyzer.load("ante_bonus:100-50-5-4-1")
    rows = analyzer.odds(game, "suits").rows
    assert len(rows) == 1756
    assert {(row.hand[1], row.combinations) for row in rows[:2]} == {("s", 1), ("c", 3)}


def test_the_suit_of_a_card_that_is_seen_splits_the_patterns():
    rows = [
        row for row in analyzer.odds("hole-card", "suits", seen="Qh").rows if row.ranks == "Q-9-2"
    ]
    hands = [hand for hand in plain.dealers(["Qh"]) if ranks_of(hand) == "Q-9-2"]

    def worth(hand):
        dealers = [one for one in plain.dealers(hand) if "Qh" in one]
        return Fraction(
            sum(plain.settle({"stakes": {"ante": 1}}, hand, one) for one in dealers), len(dealers)
        )

    found = Counter()
    for row in rows:
        assert row.play == worth(tuple(row.hand.split()))
        found[row.play] += row.combinations
    assert found == Counter(map(worth, hands))


def test_the_dealers_table(cli):
    rows = cli.json("odds --by dealer")["rows"]
    assert [row["ranks"] for row in rows] == [None] * 5 + list("AKQJT98765")
    short = [hand for hand in plain.dealers(()) if plain.Deal({}, hand, hand).unqualified]
    by_top = Counter(ranks_of(hand)[0] for hand in short)
    assert {row["ranks"]: row["combinations"] for row in rows if not row["qualifies"]} == by_top
    split = cli("odds --by dealer --set rules.qualifier=Q-6-4").stdout
    assert "Queen high, Q-6-4 or better" in split
    assert "Queen high, below Q-6-4" in split


def test_a_game_with_no_ante_has_chances_and_no_decision(cli):
    best, *_ = cli.json("odds teen-patti-20-20")["rows"]
    assert best["ranks"] == "A-A-A"
    assert best["dealer"] == {"unqualified": 0, "win": 4 * 18_424, "tie": 0, "lose": 0}
    assert best["play"] is best["value"] is best["decision"] is None
    assert "Decision" not in cli("odds teen-patti-20-20 --by category").stdout


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("odds --by suit", "Did you mean suits"),
        ("odds --by dealer --columns hand", "does not apply"),
        ("odds 40-30-6-4-1 --columns value", "does not offer Ante"),
        ("odds --seen Kc", "no dealer card is seen"),
        ("odds hole-card --seen Kc --set rules.removed=Kc", "out of play"),
        ("strategy --hand Q", "Give three"),
        ("strategy --hand '9-9-4 suited'", "cannot deal 9-9-4 suited"),
        ("strategy hole-card --hand Q-6-4", "--seen Kc"),
        ("strategy hole-card --hand K-K-K --seen K --set rules.removed=Kc", "no such hand"),
    ],
)
def test_refusals(cli, line, said):
    assert said in cli.error(line)


def test_advice_by_ranks_says_when_suits_change_the_answer(cli):
    line = "strategy ties-to-player --hand Q-6-3"
    found = cli.json(line)
    assert (found["decision"], found["raise"]) == ("mixed", None)
    for row in found["suits"]:
        hand, spec = (
            tuple(row["hand"].split()),
            {"rules": {"ties": "player"}, "stakes": {"ante": 1}},
        )
        worth = Fraction(sum(plain.settle(spec, hand, one) for one in plain.dealers(hand)), 18_424)
        assert (exact(row["play"]), row["decision"]) == (worth, "play" if worth > -1 else "fold")
    assert "The suits change the answer: play 24 and fold 36" in cli(line).stdout
    assert "all played alike" in " ".join(cli("strategy --hand Q-6-4").stdout.split())


@pytest.mark.parametrize(("hand", "seen", "decision"), [("Q-9-2", "Qs", "play"), ("Q-8-7", "Q", "fold"), ("5-3-2", "J", "play")])  # fmt: skip
def test_advice_by_ranks_follows_the_published_hole_card_chart(hand, seen, decision):
    assert analyzer.advise("hole-card", hand, seen).decision == decision


def test_with_a_card_seen_the_shortcuts_use_it():
    best, published, *others, blind, _ = analyzer.strategy("hole-card").shortcuts
    assert "Q-9-2 or better against Q, K-9-2 against K and A-9-2 against A" in published.name
    assert published.house_edge == best.house_edge
    assert round(100 * float(best.house_edge), 4) == -3.4829  # Jacobson
    assert all(best.house_edge < one.house_edge < 0 for one in others)
    assert blind.house_edge == EDGE


def test_a_shortcut_by_the_card_deal_by_deal():
    kept = ["As", "Ah", "Ks", "Qd", "Qc", "9h", "7c", "4d", "3s", "2h"]
    removed = [card for card in plain.DECK if card not in kept]
    spec = {"ante_bonus": {}, "rules": {"sees": "card", "removed": removed}, "stakes": {"ante": 1}}
    _, _, matching, *_ = analyzer.strategy(inventions.load(spec)).shortcuts
    assert matching.name == "By the card: play any king or better against 2/3/4/7/9/Q and any ace against K/A; otherwise every hand"  # fmt: skip
    nets = []
    for places, theirs, (seen,), *_ in plain.played(spec):
        player, dealer = (tuple(plain.shoe(spec)[i] for i in hand) for hand in (places, theirs))
        plays = plain.rank(player)[0] >= (0, [12 if seen[0] in "KA" else 11])
        nets.append(plain.settle(spec, player, dealer, int(plays)))
    assert matching.house_edge == -Fraction(sum(nets), len(nets))


def test_a_lab_can_redo_the_sum_from_the_workbook(tmp_path):
    analyzer.report("5-4-1", tmp_path / "r.xlsx", verify=False)
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Odds of each hand"]
    *rows, total, edge = sheet.iter_rows(min_row=4, values_only=True)
    assert len(rows) == 741
    deals = sum(sum(row[2:6]) for row in rows)
    assert deals == 407_170_400
    assert sum(sum(row[2:6]) * row[8] for row in rows) / deals == pytest.approx(-float(EDGE))
    assert rows[0][9:] == ("=SUM(C4:F4)/SUM(C$745:F$745)", "=I4*J4")
    assert (total[10], edge[1]) == ("=SUM(K4:K744)", "=-K745")


@pytest.mark.parametrize(
    "rule", ["qualifier=K", "qualifier=none", "qualifier=Q-6-4", "ties=player", "ace_low=none"]
)
def test_synced_odds_follow_a_rule_there_and_back(cli, write, rule):
    tables = ("odds by=category", "odds by=suits columns=hand,decision", "dealer_hands")
    write(
        "a.md",
        "\n".join(
            f"<!-- threecard table={t} game=g.toml -->\n<!-- /threecard -->\n" for t in tables
        ),
    )
    pages = []
    for settings in ([], [f"rules.{rule}"], []):
        write("g.toml", analyzer.to_toml(analyzer.load("5-4-1", settings=settings)))
        cli("sync a.md")
        pages.append(Path("a.md").read_text())
    assert pages[0] == pages[2] != pages[1]
    write("a.md", pages[0].replace("Ten high", "10 high"))
    assert "10 high" in cli.error("sync a.md")


def test_the_headline_gives_the_rounds_answer_where_it_is_another(cli):
    line = "strategy --hand 5-3-2 --stake ante=1 --stake prime=9 --pays prime:4-3 --set rules.fold_forfeits=prime"
    assert "fold for the Ante alone, but with these stakes play" in " ".join(
        cli(line).stdout.split()
    )
