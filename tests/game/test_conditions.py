"""The language of conditions: its readings against each other, and all that it refuses."""

import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analyzer
import inventions
import plain
from analyzer.commands.audit.referee import Referee
from analyzer.commands.audit.rows import highest_first
from analyzer.commands.verify.recount import AllHands
from analyzer.counting.lookup import lookup_for
from analyzer.counting.split import PlayerHand, Splitter
from analyzer.game.cards import card_set, cards_in, hand_of, parse_cards, spell
from analyzer.game.conditions import WILD, Ladder, Line, facts, parse_condition, reads_dealer
from analyzer.game.referee import Deal, referee
from analyzer.game.words import condition_words
from effort import examples, seeds

RULES = [
    {},
    {"decks": 3, "ranking": "teen_patti", "ace_low": "second", "qualifier": "K"},
    {"decks": 8, "ranking": "brag", "ace_low": "none", "qualifier": "9-9-2"},
    {"jokers": 2, "wild": ["A"], "low_wins": True, "qualifier": "K"},
    {"wild": ["J"], "order": ["pair", "flush", "straight_flush", "high_card", "straight", "three_of_a_kind"]},
    {"stripped": ["3", "T"], "low_wins": True},
]  # fmt: skip


def cards(names):
    return hand_of(parse_cards(" ".join(names)))


def as_read(dealing, hand):
    shape = dealing.ranking.shape(hand)
    return PlayerHand(hand, shape, dealing.ranking.strength(shape))


def deal_of(rng, rules):
    pool = [card for card in rng.choice(inventions.POOLS) if card in plain.deck(rules)]
    pool += ["Jo"] * rules.get("jokers", 0)
    pool = rng.sample(pool, 3) if "decks" in rules and rng.random() < 0.3 else pool
    dealt = rng.sample(pool * rules.get("decks", 1), 6)
    return tuple(dealt[:3]), tuple(dealt[3:])


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_reading_of_generated_conditions_agrees_with_python(rules):
    rng, game = random.Random(1), inventions.load({"pair_plus": {}, "rules": rules})
    dealing, hands = game.rules.dealing, AllHands(game.rules)
    lookup, reader = lookup_for(dealing), Splitter(dealing, ())
    places, truths = {hand: i for i, hand in enumerate(hands.hands)}, []
    for _ in seeds(150):
        text = inventions.condition(rng, wild=bool(dealing.ranking.wild))
        condition = parse_condition(text)
        judge = referee(dealing, (Ladder("it", (Line("holds", condition),)),))
        in_logs = Referee(dealing, (Ladder("it", (Line("holds", condition),)),), None)
        assert condition_words(condition, game)
        for _ in range(20):
            names = deal_of(rng, rules)
            player, dealer = map(cards, names)
            recounted = hands.holds(condition, places[player])
            readings = [
                Deal(dealing, player, dealer).holds(condition),
                judge(player, dealer) == (("it", "holds"),),
                reader.filter(condition)(as_read(dealing, player), lookup.every)
                >> lookup.index[dealer]
                & 1,
                in_logs.lines(*(highest_first(np.array([hand]).T) for hand in (player, dealer)))[
                    "it"
                ][0]
                == 0,
                recounted[places[dealer]] if recounted.ndim else recounted,
            ]
            truths.append(plain.Deal({"rules": rules}, *names).holds(text))
            assert readings == [truths[-1]] * 5, (text, names)
    assert 0.3 < sum(truths) / len(truths) < 0.7


def test_a_condition_depends_only_on_what_it_touches():
    rng, dealing = random.Random(2), analyzer.load().rules.dealing
    lookup, reader, blind = lookup_for(dealing), Splitter(dealing, ()), 0

    def moved(hand, renaming):
        return hand_of(card & ~3 | renaming[card & 3] for card in hand if card < 52)

    for _ in range(400):
        condition = parse_condition(text := inventions.condition(rng))
        player, dealer = map(cards, deal_of(rng, {}))
        truth = Deal(dealing, player, dealer).holds(condition)
        if not reads_dealer(condition):
            blind += 1
            assert Deal(dealing, player, cards(deal_of(rng, {})[1])).holds(condition) == truth, text
        reader.filter(condition)(read := as_read(dealing, player), lookup.every)
        assert read.counted <= {fact.cards & ~WILD for fact in facts(condition) if fact.names_suits}
        for renaming in permutations(range(4)):
            if all(card_set(moved(cards_in(one), renaming)) == one % 2**52 for one in read.counted):
                again = Deal(dealing, moved(player, renaming), moved(dealer, renaming))
                assert again.holds(condition) == truth, (text, spell(player), renaming)
    assert blind > 50


@pytest.mark.parametrize(
    ("text", "player", "dealer", "holds"),
    [
        ("pair and paired >= J", "Jc Jd 2h", "3c 4d 9h", True),
        ("pair and paired >= J", "Tc Td Ah", "3c 4d 9h", False),
        ("paired == 0 and high == A and low == 2", "Ac 2d 3h", "3c 4d 9h", True),
        ("points == 13", "Ac Ad Ah", "3c 4d 9h", True),
        ("points == 21", "Ac Kd Qh", "3c 4d 9h", True),
        ("points == 21", "Ac 4d 6h", "3c 4d 9h", True),
        ("hand == 'pair'", "2c 2d 3h", "3c 4d 9h", True),
        ("hand > 'pair'", "Ac Ad Kh", "3c 4d 9h", False),
        ("hand <= 'pair'", "Ac Ad Kh", "3c 4d 9h", True),
        ("hand == 'Q'", "Qc Jd 9h", "3c 4d 9h", True),
        ("hand >= 'mini royal'", "Kc Qc Jc", "3c 4d 9h", False),
        ("count(A, spades, 'As') == 2", "As Ks 2d", "3c 4d 9h", True),
        ("straight", "Kc Qc Jc", "3c 4d 9h", False),
        ("straight_flush", "Ac Kc Qc", "3c 4d 9h", True),
        ("both.straight_flush", "Ac Kc Qc", "Jc Tc 9h", False),
        ("flush and not pair and paired == 9", "9c 9c 2c", "3c 4d 9h", True),
        ("three_of_a_kind and suited and tie", "7s 7s 7s", "7c 7d 7h", True),
        ("both.four_of_a_kind", "7s 7s 7s", "7c 7d 7h", True),
        ("both.full_house and not both.flush", "7s 7s 7s", "2s 2s 9h", True),
        ("win and unqualified", "9c 6d 3h", "8c 4d 2h", True),
        ("Pair and\n  PAIRED in ['j', q]", "Jc Jd 2h", "3c 4d 9h", True),
    ],
)
def test_what_the_names_mean(text, player, dealer, holds):
    spec = {"rules": {"decks": 6}, "lines": {"it": text}, "bets": {"side": {"it": 1}}}
    assert analyzer.settle(inventions.load(spec), player, dealer).total == (1 if holds else -1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "pair and pared >= J",
            "Did you mean paired?\n    pair and pared >= J\n             ^^^^^",
        ),
        ("count('A♠') == 1 or flsh", "character 21. Did you mean flush?"),
        ("full_house", "Did you mean both.full_house?"),
        ("dealer.win", "With no prefix it is said of the player"),
        ("dealer.qualifies", "Did you mean not unqualified?"),
        ("both.pair", "There is only pair, player.pair and dealer.pair"),
        ("count(aces) == 1", "cannot be counted"),
        ("count(Ks) == 1", "a card in quotes"),
        ("hand == '7-7-7 suited'", "use suited or count"),
        ("hand == '6s 7s 8s'", "use suited or count"),
        ("high >= 'pair'", "is not a rank"),
        ("high >= 11", "2 to 10, T, J, Q, K or A"),
        ("points >= J", "is not a number"),
        ("hand >= 3", "is not a hand"),
        ("hand >= 'flsh'", "Did you mean flush?"),
        ("hand >= 'none'", "is not a hand"),
        ("high == points", "is not a rank"),
        ("paired", "Write a comparison such as paired >= J"),
        ("pair == 1", "true or false already"),
        ("1 < 2", "the same on every deal"),
        ("pair(7) == 2", "takes no brackets"),
        ("points(7) == 2", "takes no brackets"),
        ("high == 0", "is not a rank"),
        ("dealer.red", "Write dealer.count(red) == 3"),
        ("count == 2", "needs something to count"),
        ("count() == 2", "counts nothing"),
        ("count(spade) == 2", "Did you mean spades?"),
        ("count(1) == 2", "cannot be counted"),
        ("red", "count(red) == 3"),
        ("points = 21", "character 8"),
        ("points == 21and pair", "neither a name nor a number"),
        ("points == 21.or pair", "neither a name nor a number"),
        ("count(7h) == 1", "as in '7h'"),
        ("pair AND flush", "cannot be read"),
        ("pair and", "cannot be read"),
        ("points is 21", "Write =="),
        ("points in ()", "lists nothing"),
        ("points + 1 == 22", "no part of a condition"),
        ("points == 20.5", "no part of a condition"),
        ("pair or True", "no part of a condition"),
        ("pair # or flush", "cannot be used"),
        ("points ≥ 20", "cannot be used"),
        ("__import__('os').system('touch ran')", "no part of a condition"),
        ("(lambda: pair)()", "no part of a condition"),
        ("it or pair", "none is circular"),
        ("", "empty"),
        ("not " * 60 + "pair", "nested too deeply"),
        ("(" * 900 + "pair" + ")" * 900, "nested too deeply"),
        ("(pair or (flush and " * 26 + "pair" + "))" * 26, "nested too deeply"),
        ("not " * 60 + "7", "nested too deeply"),
        ("-" * 1900 + "1", "deeply|no part"),
        ("pair or " * 100_000 + "pair", "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_condition_is_refused_with_the_place_and_the_fix(text, said):
    with pytest.raises(analyzer.InputError) as refused:
        analyzer.load(settings={"lines.it": text})
    assert str(refused.value).startswith("lines.it: ")
    assert any(words in str(refused.value) for words in said.split("|"))


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ({"one": "two", "two": "one"}, 'lines.one: "two" is not defined yet'),
        ({"l0": "pair"} | {f"l{n + 1}": f"l{n} or l{n}" for n in range(60)}, "too long"),
        ({"l0": "pair"} | {f"l{n + 1}": f"not l{n}" for n in range(60)}, "nested too deeply"),
        ({f"l{n}": "pair" for n in range(201)}, "may have 200 lines"),
    ],
    ids=["circular", "doubling", "chained", "many"],
)
def test_lines_cannot_grow_without_bound(lines, said):
    with pytest.raises(analyzer.InputError, match=said):
        inventions.load({"lines": lines, "pair_plus": {}})


WORDS = "pair high hand dealer. both. count ( ) , ' \" and or not in == >= < 7 J 'As' 'Q-6-4' red . [ ] - 1e9 0x1 é \0 * : if"


@examples(600)
@given(st.lists(st.sampled_from([*WORDS.split(" "), " ", " "]), max_size=9))
def test_any_text_is_a_condition_or_an_input_error(words):
    try:
        condition = parse_condition(" ".join(words))
    except analyzer.InputError:
        return
    assert Deal(analyzer.load().rules.dealing, (43, 18, 9), (3, 2, 1)).holds(condition) in (0, 1)


def test_a_fault_in_a_long_condition_is_shown_with_both_its_sides():
    text = "pair or " * 20 + "flush and oops and straight" + " or pair" * 20
    with pytest.raises(analyzer.InputError, match="flush and oops and straight") as refused:
        analyzer.load(settings={"lines.it": text})
    *_, shown, marks = str(refused.value).splitlines()
    assert shown[marks.index("^") : len(marks)] == "oops"


def test_a_condition_may_be_as_long_as_the_limit():
    text = "pair or " * 249 + "straight"  # 2,000 characters
    assert "it" in analyzer.load(settings={"lines.it": text}).lines
    with pytest.raises(analyzer.InputError, match="too long"):
        analyzer.load(settings={"lines.it": text.replace("or", "and", 1)})
