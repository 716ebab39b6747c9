"""The enumerator against a deal-by-deal settlement."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analyzer
import plain
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.seen import Members, as_array, renamed_views
from analyzer.game.cards import hand_of, parse_cards, spell
from analyzer.game.settlement import Payouts
from effort import seeds

RARE = [
    "As Ks Qs",
    "Ad Kd Qd",
    "3c 3d 3h",
    "Ah 3h 2h",
    "Jd Td 9d",
    "Jc Tc 9c",
    "Qs 6h 3d",
    "5h 4h 2d",
]


def load(spec, **changes):
    return analyzer.load(json.dumps(spec, indent=1), **changes)


def counted(game, player, played, seen=None):
    """The enumerator's deals by net result, through the class that the hand shares."""
    enumerator, sight = enumerator_for(game, game.staked), game.rules.sight
    place = enumerator.lookup.index[hand_of(parse_cards(" ".join(player)))]
    view = sight.views[sight.view_of(parse_cards(seen, 1) if seen else ())]
    nets, payouts = Counter(), Payouts(game)
    for batch in enumerator.tallies():
        classes, renamings = Members.of(batch.classes).by_place(enumerator.lookup.size)
        if classes[place] >= 0:
            tally = as_array(batch.rows)[
                classes[place], :, renamed_views(sight)[renamings[place], view]
            ]
            for result, n in zip(batch.results, tally.tolist(), strict=True):
                nets[payouts.total(result, int(played))] += n
    return +nets


@pytest.mark.parametrize("seed", seeds(5))
def test_random_games_on_sampled_hands(seed):
    rng = random.Random(seed)
    spec = plain.random_game(rng)
    game = load(spec)
    strategy = analyzer.analyze(game).round.strategy
    for player in (tuple(rng.sample(plain.DECK, 3)), tuple(RARE[seed % len(RARE)].split())):
        worth = {}
        for played in (True, False):
            nets = Counter(
                plain.settle(spec, player, dealer, played) for dealer in plain.dealers(player)
            )
            assert counted(game, player, played) == nets
            worth[played] = sum(net * n for net, n in nets.items())
        assert strategy.plays(hand_of(parse_cards(" ".join(player)))) == (
            worth[True] > worth[False]
        )


@pytest.mark.parametrize("seed", seeds(8))
def test_settling_random_deals(seed):
    rng = random.Random(seed)
    spec = plain.random_game(rng)
    game = load(spec)
    # Small decks make straights, flushes, ties and royals common.
    decks = [
        plain.DECK,
        plain.DECK[-24:],
        plain.DECK[:16] + plain.DECK[-4:],
        plain.DECK[-27::4] + plain.DECK[-25::4],
    ]
    for deck in decks * 150:
        cards, played = tuple(rng.sample(deck, 6)), rng.random() < 0.8
        settled = analyzer.settle(game, " ".join(cards[:3]), " ".join(cards[3:]), fold=not played)
        assert settled.total == plain.settle(spec, cards[:3], cards[3:], played), cards


@pytest.mark.parametrize(
    ("sees", "seen", "alike"),
    [("card", "Qh", "Qh"), ("card", "7s", "7s"), ("JQK,A", "Jd", "J Q K")],
)
def test_a_seen_card(sees, seen, alike):
    spec = plain.STANDARD | {"rules": {"unqualified_ante": "higher"}, "stakes": {"ante": 1}}
    game = load(spec, settings={"rules.sees": sees})
    strategy = analyzer.analyze(game).bets["ante_play"].strategy
    for player in [
        ("Qs", "Js", "4d"),
        ("Qd", "Jc", "5h"),
        ("Ts", "7h", "2s"),
        ("Th", "7d", "2c"),
        ("9h", "7d", "6h"),
    ]:
        nets = Counter()
        for dealer in plain.dealers(player):
            nets[plain.settle(spec, player, dealer)] += sum(
                card.startswith(tuple(alike.split())) for card in dealer
            )
        value = Fraction(sum(net * n for net, n in nets.items()), nets.total())
        assert analyzer.advise(game, " ".join(player), seen).play == value
        assert strategy.plays(hand_of(parse_cards(" ".join(player))), *parse_cards(seen, 1)) == (
            value > -1
        )
        if sees == "card":
            assert counted(game, player, True, seen) == +nets


def test_a_chart_with_exceptions_matches_each_hands_own_advice():
    game = analyzer.load("face-up")
    chart = analyzer.strategy(game).strategy.by_seen["Jh"]
    hands = [
        h
        for h in combinations(plain.DECK[::-1], 3)
        if "".join(c[0] for c in h) == "J76" and "Jh" not in h
    ]
    folded = {
        " ".join(h) for h in hands if analyzer.advise(game, " ".join(h), "Jh").decision == "fold"
    }
    assert folded
    assert set(map(spell, chart.exceptions)) == folded
    assert (str(chart.always_from), [(str(s), whole) for s, whole in chart.between]) == (
        "J-8-2",
        [("J-7-6", False)],
    )


def test_with_ties_to_the_player_q63_is_played_in_some_suits_only():
    spec = plain.STANDARD | {"rules": {"ties": "player"}, "stakes": {"ante": 1}}
    chart = analyzer.strategy(load(spec)).strategy.chart
    for player, patterns in ((("Qs", "6h", "3d"), 24), (("Qs", "6s", "3d"), 36)):
        played = sum(plain.settle(spec, player, dealer) + 1 for dealer in plain.dealers(player)) > 0
        assert played == (patterns == 24) == (" ".join(player) not in map(spell, chart.exceptions))
    assert (str(chart.threshold), chart.hands_played, len(chart.exceptions)) == (
        "Q-6-3",
        14_924,
        36,
    )


def test_a_hand_worth_exactly_a_fold_is_folded():
    spec = {"ante_bonus": {}, "rules": {"qualifier": "none"}, "stakes": {"ante": 1}}
    player = ("5s", "3s", "2s")
    value = Fraction(
        sum(plain.settle(spec, player, dealer) for dealer in plain.dealers(player)), 18_424
    )
    assert value > -1  # so a negative bonus, which no file can state, brings it to exactly -1
    game = load(spec)
    pay = analyzer.load().paytables["pair_plus"]["pair"]._replace(amount=-1 - value)
    game = game.with_pays("ante_bonus", {"flush": pay})
    assert (
        not analyzer.analyze(game)
        .bets["ante_play"]
        .strategy.plays(hand_of(parse_cards("5s 3s 2s")))
    )
    assert analyzer.advise(game, "5s 3s 2s").decision == "fold"


def test_prime_by_binomials():
    weights = analyzer.analyze(analyzer.load("prime:4-3")).bets["prime"].distribution.weights
    three, six = 2 * comb(26, 3) * comb(49, 3), 2 * comb(26, 3) * comb(23, 3)
    assert weights == {4: six, 3: three - six, -1: 407_170_400 - three}


PAYS = st.lists(st.fractions(0, 200, max_denominator=4), min_size=5, max_size=5)


@given(
    PAYS,
    st.integers(0, 4),
    st.fractions(0, 50, max_denominator=3),
    st.sampled_from(["ante_bonus", "pair_plus", "bad_beat"]),
)
def test_chances_sum_to_one_and_a_higher_pay_never_raises_the_edge(pays, place, more, section):
    def analyzed():
        lines = ",".join(
            f"{line}={pay}" for line, pay in zip(plain.POKER[:0:-1], pays, strict=True)
        )
        (bet,) = analyzer.analyze(analyzer.load(f"{section}:{lines}")).bets.values()
        assert sum(outcome.probability for outcome in bet.outcomes) == 1
        assert (
            -sum(outcome.contribution for outcome in bet.outcomes) == bet.house_edge == 1 - bet.rtp
        )
        return bet

    before = analyzed()
    pays[place] += more
    assert analyzed().house_edge <= before.house_edge


def test_a_threshold_includes_its_own_hand():
    game = analyzer.load(threshold="Q-6-4")
    assert analyzer.analyze(game).bets["ante_play"].house_edge == Fraction(686689, 20358520)
    assert [analyzer.advise(game, hand).decision for hand in ("Qs 6h 4d", "Qs 6h 3d")] == [
        "play",
        "fold",
    ]


@pytest.mark.parametrize(
    ("dealer", "bonus"), [("Ac 9d 4h", 1), ("Jc 9d 4h", 1), ("4d 5h 6s", 0), ("2c 2d 2h", 0)]
)
def test_a_bonus_on_a_win_is_not_paid_on_a_push(dealer, bonus):
    game = analyzer.load(settings={"rules.ante_bonus_on": "win"})
    assert analyzer.settle(game, "4c 5d 6h", dealer).net["ante_bonus"] == bonus


@pytest.mark.parametrize(("dealer", "net"), [("Qc 6d 4s", 2), ("Qc 6d 3s", 1)])
def test_the_qualifier_itself_qualifies(dealer, net):
    game = analyzer.load("5-4-1", settings={"rules.qualifier": "Q-6-4"})
    assert analyzer.settle(game, "Kc 9d 4h", dealer).total == net
