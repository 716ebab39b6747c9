from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import RhodeIslandHoldemHand

import analyzer
import plain
from analyzer.game.cards import hand_of, parse_cards, shape_of
from analyzer.game.rules import Rules

HANDS = list(combinations(plain.DECK, 3))


def strength(cards, ranking=None):
    return (ranking or Rules().hand_ranking).strength(
        shape_of(hand_of(parse_cards(" ".join(cards))))
    )


def places(keys):
    order = {key: place for place, key in enumerate(sorted(set(keys)))}
    return [order[key] for key in keys]


def test_all_hands_rank_as_in_pokerkit():
    theirs = [RhodeIslandHoldemHand("".join(hand)).entry.index for hand in HANDS]
    assert places([strength(hand) for hand in HANDS]) == places(theirs)


@pytest.mark.parametrize(
    ("ace_low", "name"),
    [("second", "poker"), ("highest", "brag"), ("none", "brag"), ("lowest", "brag")],
)
def test_other_rankings(ace_low, name):
    ranking, ranked = (
        Rules(ranking=name, ace_low=ace_low).hand_ranking,
        [plain.rank(hand, ace_low, name) for hand in HANDS],
    )
    theirs = places([(category, *values) for (category, values), _ in ranked])
    assert places([strength(hand, ranking) for hand in HANDS]) == theirs
    lines = [ranking.line(hand_of(parse_cards(" ".join(hand)))) for hand in HANDS]
    assert lines == [made[0] for _, made in ranked]


def test_published_counts():
    """Grochowski, casinocitytimes.com; and Wizard of Odds, as reported."""
    assert [hand.combinations for hand in analyzer.hands()] == [48, 52, 720, 1096, 3744, 16440]
    assert analyzer.hands()[-1].name == "high_card"
    six = [188, 1656, 14664, 165984, 205792, 361620, 732160, 18876456]
    assert [hand.combinations for hand in analyzer.hands(six=True)] == six


def test_without_the_wheel_its_hands_become_flushes_and_high_cards():
    counts = analyzer.hands(analyzer.load(settings={"rules.ace_low": "none"}))
    assert [hand.combinations for hand in counts] == [
        48 - 4,
        52,
        720 - 60,
        1096 + 4,
        3744,
        16440 + 60,
    ]


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("2c 3d 4h", "Ac 2d 3h"),
        ("2c 2d 2h", "Ac Kd Qh"),
        ("4c 5d 6h", "Ks 9s 2s"),
        ("2c 2d 3h", "Kc Ad 2h"),
        ("9c 9d 2h", "8c 8d Ah"),
        ("Qs 7h 2d", "Qc 6d 5h"),
    ],
)
def test_mistakes_made_in_public(winner, loser):
    assert strength(winner.split()) > strength(loser.split())


@given(st.sampled_from(HANDS), st.permutations("cdhs"))
def test_neither_card_order_nor_suit_names_matter(hand, suits):
    renamed = [card[0] + suits["cdhs".index(card[1])] for card in hand]
    assert {strength(order) for order in permutations(renamed)} == {strength(hand)}
    game = analyzer.load()
    assert (
        analyzer.advise(game, " ".join(renamed)).dealer
        == analyzer.advise(game, " ".join(hand)).dealer
    )
