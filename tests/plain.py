"""Three Card Poker the slow and obvious way, on cards such as "Qs". It imports nothing of ours."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
POKER = ["high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush"]
BRAG = [*POKER[:4], "straight_flush", "three_of_a_kind"]
RUNS = ["432", "543", "654", "765", "876", "987", "T98", "JT9", "QJT", "KQJ", "AKQ"]
STANDARD = {
    "ante_bonus": {"straight_flush": 5, "three_of_a_kind": 4, "straight": 1},
    "pair_plus": {
        "straight_flush": 40,
        "three_of_a_kind": 30,
        "straight": 6,
        "flush": 4,
        "pair": 1,
    },
    "stakes": {"ante": 1, "pair_plus": 1},
}


def exact(number):
    """A number of our JSON."""
    return Fraction(number["exact"])


@cache
def rank(hand, ace_low="lowest", ranking="poker"):
    """The hand's strength, and the lines that it makes, the most special first."""
    names = "".join(sorted((card[0] for card in hand), key=RANKS.index, reverse=True))
    runs = {"lowest": ["A32", *RUNS], "second": [*RUNS[:-1], "A32", "AKQ"], "highest": [*RUNS, "A32"], "none": RUNS}[ace_low]  # fmt: skip
    suited = len({card[1] for card in hand}) == 1
    values = sorted(((names.count(name), RANKS.index(name)) for name in names), reverse=True)
    values = [value for _, value in values]
    if names in runs:
        category, values = "straight_flush" if suited else "straight", [runs.index(names)]
    else:
        category = {1: "three_of_a_kind", 2: "pair", 3: "flush" if suited else "high_card"}[
            len(set(names))
        ]
    if ranking == "brag" and names == "333":
        values = [99]
    lines = [category]
    if names == "AKQ" and suited:
        lines = ["mini_royal_spades"] * (hand[0][1] == "s") + ["mini_royal", category]
    return ((BRAG if ranking == "brag" else POKER).index(category), values), lines


@cache
def _five(names, suited):
    pattern = sorted(Counter(names).values())
    straight = "".join(names) in RANKS or "".join(names) == "2345A"
    lines = {"straight": straight, "flush": suited, "straight_flush": straight and suited}
    lines |= {
        "royal_flush": suited and names == tuple("TJQKA"),
        "three_of_a_kind": pattern == [1, 1, 3],
    }
    lines |= {"full_house": pattern == [2, 3], "four_of_a_kind": pattern == [1, 4]}
    return {line for line, made in lines.items() if made}


def six_card_lines(cards):
    cards = sorted(cards, key=DECK.index)
    made = set()
    for five in combinations(cards, 5):
        made |= _five(tuple(card[0] for card in five), len({card[1] for card in five}) == 1)
    if "royal_flush" in made:
        whole = cards == [name + cards[0][1] for name in "9TJQKA"]
        supers = ["super_royal_diamonds"] * (cards[0][1] == "d") + ["super_royal"]
        return supers * whole + ["royal_flush", "straight_flush"]
    order = [
        "straight_flush",
        "four_of_a_kind",
        "full_house",
        "flush",
        "straight",
        "three_of_a_kind",
    ]
    return [line for line in order if line in made][:1]


def _win(game, section, lines, stake):
    pay = next((game[section][line] for line in lines if line in game[section]), None)
    put_down = 0 if section == "ante_bonus" else stake
    if pay is None:
        return -put_down
    if isinstance(pay, str):
        return (game["table"]["jackpot"] if pay == "jackpot" else int(pay[1:])) - put_down
    return stake * Fraction(str(pay))


def settle(game, player, dealer, played=True, rank=rank):
    """The net of one round. `game` has the shape of a game file."""
    rules = game.get("rules", {})
    order = rules.get("ace_low", "lowest"), rules.get("ranking", "poker")
    (ours, lines), (theirs, their_lines) = rank(player, *order), rank(dealer, *order)
    nets = {}
    for bet, stake in game["stakes"].items():
        if not played and bet in ("ante", *rules.get("fold_forfeits", ())):
            nets[bet] = -stake
        elif bet == "ante":
            ante, play = _showdown(rules, order, ours, theirs)
            nets |= {"ante": stake * ante, "play": stake * play}
            if ante > 0 or rules.get("ante_bonus_on", "any") == "any":
                nets["bonus"] = _win(game, "ante_bonus", lines, stake)
        elif bet == "six_card_bonus":
            nets[bet] = _win(game, bet, six_card_lines(player + dealer), stake)
        elif bet == "prime":
            red = [card[1] in "dh" for card in player + dealer]
            made = ["six_same_color"] * (len(set(red)) == 1) + ["three_same_color"] * (
                len(set(red[:3])) == 1
            )
            nets[bet] = _win(game, bet, made, stake)
        elif bet == "bad_beat":
            nets[bet] = _win(
                game, bet, [] if ours == theirs else lines if ours < theirs else their_lines, stake
            )
        else:
            nets[bet] = _win(game, bet, lines, stake)
    won = sum(net for bet, net in nets.items() if net > 0 and bet != "progressive")
    return sum(nets.values()) - max(won - game.get("table", {}).get("max_payout", won), 0)


def _showdown(rules, order, ours, theirs):
    floor = rules.get("qualifier", "Q")
    if len(floor) == 1:
        qualifies = theirs >= (0, [RANKS.index(floor)])
    else:
        qualifies = (
            floor == "none"
            or theirs >= rank(tuple(map("".join, zip(floor[::2], "cdh", strict=True))), *order)[0]
        )
    if not qualifies:
        ante = {"win": True, "push": False, "higher": ours > theirs}[
            rules.get("unqualified_ante", "win")
        ]
        return int(ante), int(rules.get("unqualified_play") == "win")
    if ours == theirs:
        return ({"player": 1, "dealer": -1}.get(rules.get("ties"), 0),) * 2
    return (1, 1) if ours > theirs else (-1, -1)


def dealers(player):
    return combinations([card for card in DECK if card not in player], 3)


def random_game(rng):
    """Any mixture of rules, bets, stakes and cap."""
    three = ["mini_royal_spades", "mini_royal", *POKER[:0:-1]]
    six = "super_royal_diamonds super_royal royal_flush straight_flush four_of_a_kind full_house flush straight three_of_a_kind"
    lines = {"ante_bonus": three, "pair_plus": three, "bad_beat": three, "progressive": three}
    lines |= {"six_card_bonus": six.split(), "prime": ["six_same_color", "three_same_color"]}
    side_bets = rng.sample(sorted(lines.keys() - {"ante_bonus"}), rng.randint(1, 3))
    pays = [0, 1, 2, 3, 5, 12.5, 40, "$70", "jackpot"]
    game = {
        section: {line: rng.choice(pays) for line in lines[section] if rng.random() < 0.75}
        for section in ["ante_bonus", *side_bets]
    }
    game["rules"] = {
        "qualifier": rng.choice(["Q", "J", "A", "none", "Q-6-4", "2-2-5"]),
        "ties": rng.choice(["push", "player", "dealer"]),
        "unqualified_ante": rng.choice(["win", "push", "higher"]),
        "unqualified_play": rng.choice(["push", "win"]),
        "ante_bonus_on": rng.choice(["any", "win"]),
        "ace_low": rng.choice(["lowest", "second", "highest", "none"]),
        "ranking": rng.choice(["poker", "brag"]),
        "fold_forfeits": [bet for bet in side_bets if rng.random() < 0.4],
    }
    game["stakes"] = {bet: rng.choice([1, 2, 5]) for bet in ["ante", *side_bets]}
    game["table"] = {"jackpot": 900, "max_payout": rng.choice([3, 20, 100])}
    return game
