"""Three Card Poker the slow and obvious way, on cards such as "Qs". It imports nothing of ours."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, product
from types import SimpleNamespace

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
POKER = ["high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush"]
BRAG = [*POKER[:4], "straight_flush", "three_of_a_kind"]
SUITS = {"clubs": "c", "diamonds": "d", "hearts": "h", "spades": "s", "red": "dh", "black": "cs"}
_SIX = "super_royal_diamonds super_royal royal_flush straight_flush four_of_a_kind full_house flush straight three_of_a_kind"
OWN = dict.fromkeys(
    ("ante_bonus", "pair_plus", "bad_beat", "progressive"),
    ("mini_royal_spades", "mini_royal", *POKER[::-1]),
) | {"six_card_bonus": _SIX.split(), "prime": ["six_same_color", "three_same_color"]}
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


def order(ranking):
    """From the lowest up. `ranking` is a name, or the categories from the best down."""
    return [*ranking[::-1]] if isinstance(ranking, tuple) else POKER if ranking == "poker" else BRAG


def ranked_by(rules):
    """The arguments of `rank`."""
    usual = rules.get("ace_low", "lowest"), rules.get("ranking", "poker")
    more = tuple(rules.get("order", ())), "".join(rules.get("stripped", ()))
    return usual + more if any(more) else usual


def is_wild(card, rules):
    return card == "Jo" or card[0] in rules.get("wild", ())


def completed(hand, rules):
    natural = tuple(card for card in hand if not is_wild(card, rules))
    if len(natural) == 3:
        return hand
    return _completed(natural, ranked_by(rules), rules.get("low_wins", False))


@cache
def _completed(natural, by, low_wins):
    """Try every card of the deck, the spades first."""
    stripped = by[3] if by[2:] else ""
    free = [card for card in DECK[::-1] if card not in natural and card[0] not in stripped]
    tries = (natural + added for added in combinations(free, 3 - len(natural)))
    return (min if low_wins else max)(tries, key=lambda hand: rank(hand, *by)[0])


@cache
def rank(hand, ace_low="lowest", ranking="poker", categories=(), stripped=""):
    """The hand's strength, and the lines that it makes, the most special first."""
    names = "".join(sorted((card[0] for card in hand), key=RANKS.index, reverse=True))
    left = "".join(name for name in RANKS if name not in stripped)
    runs, low = [left[n : n + 3][::-1] for n in range(len(left) - 2)], "A" + left[1::-1]
    runs = {"lowest": [low, *runs], "second": [*runs[:-1], low, *runs[-1:]], "highest": [*runs, low], "none": runs}[ace_low]  # fmt: skip
    suited = len({card[1] for card in hand}) == 1
    values = sorted(((names.count(name), RANKS.index(name)) for name in names), reverse=True)
    values = [value for _, value in values]
    if names in runs:
        category, values = "straight_flush" if suited else "straight", [runs.index(names)]
    else:
        category = {1: "three_of_a_kind", 2: "pair", 3: "high_card"}[len(set(names))]
        if suited and category != "three_of_a_kind":
            category, values = "flush", sorted(values, reverse=True)
    if ranking == "brag" and names == "333":
        values = [99]
    lines = [category]
    if names == "AKQ" and suited:
        lines = ["mini_royal_spades"] * (hand[0][1] == "s") + ["mini_royal", category]
    return (order(categories or ranking).index(category), values), lines


@cache
def _five(names, suited, left):
    pattern = sorted(Counter(names).values())
    straight = "".join(names) in left or "".join(names) == left[:4] + "A"
    lines = {"straight": straight, "flush": suited, "straight_flush": straight and suited}
    lines |= {
        "royal_flush": suited and names == tuple("TJQKA"),
        "three_of_a_kind": pattern == [1, 1, 3],
    }
    lines |= {"full_house": pattern == [2, 3], "four_of_a_kind": pattern[-1] >= 4}
    return {line for line, made in lines.items() if made}


def six_card_lines(cards, stripped=()):
    left = "".join(name for name in RANKS if name not in stripped)
    cards = sorted(cards, key=DECK.index)
    made = set()
    for five in combinations(cards, 5):
        made |= _five(tuple(card[0] for card in five), len({card[1] for card in five}) == 1, left)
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


def first_pay(game, table, made, deal):
    """The pay of the first line that holds: the added ones as written, and then one of `made`."""
    own = OWN.get(table, ())
    for part in table.split("."):
        pays = game = game.get(part, {})
    for line in pays:
        if line not in own and deal.holds(line):
            return pays[line]
    return next((pays[line] for line in made if line in pays), None)


def _win(game, pay, stake, put_down):
    if pay in (None, "lose"):
        return -put_down
    if isinstance(pay, str):
        return (game["table"]["jackpot"] if pay == "jackpot" else int(pay[1:])) - put_down
    return stake * (pay if isinstance(pay, int) else Fraction(str(pay)))


def settle(game, player, dealer, raised=1, rank=rank):
    """The net of one round, with a Play of `raised` Antes. `game` has the shape of a game file."""
    rules, deal = game.get("rules", {}), Deal(game, player, dealer, rank)
    (ours, lines), (theirs, their_lines) = deal.ranked
    colors = [
        card[1] in "dh" if card != "Jo" else nth + 2 for nth, card in enumerate(player + dealer)
    ]

    def made(bet):
        if bet == "six_card_bonus":
            return six_card_lines(player + dealer, rules.get("stripped", ()))
        if bet == "prime":
            six, three = len(set(colors)) == 1, len(set(colors[:3])) == 1
            return ["six_same_color"] * six + ["three_same_color"] * three
        if bet == "bad_beat":
            return [] if ours == theirs else their_lines if deal.wins else lines
        return lines if bet in OWN else []

    nets = {}
    for bet, stake in game["stakes"].items():
        if bet == "ante":
            nets |= _ante(game, deal, stake, raised)
        elif not raised and bet in rules.get("fold_forfeits", ()):
            nets[bet] = -stake
        else:
            pay = first_pay(game, bet if bet in OWN else f"bets.{bet}", made(bet), deal)
            nets[bet] = _win(game, pay, stake, stake)
    won = sum(net for bet, net in nets.items() if net > 0 and bet != "progressive")
    return sum(nets.values()) - max(won - game.get("table", {}).get("max_payout", won), 0)


def _ante(game, deal, stake, raised):
    rules, wagers = game.get("rules", {}), game.get("wagers", {})
    if not raised:
        return dict.fromkeys({"ante", *wagers} - {"play"}, -stake * share(rules, "fold_loses", 1))
    (ours, lines), (theirs, _) = deal.ranked
    if deal.unqualified:
        ante = {"win": 1, "push": 0, "higher": deal.wins}[rules.get("unqualified_ante", "win")]
        play = rules.get("unqualified_play") == "win"
    elif ours == theirs:
        ante = play = {"player": 1, "dealer": -1}.get(rules.get("ties"), 0)
    else:
        ante = play = 1 if deal.wins else -1
    nets = {"ante": stake * ante, "play": stake * raised * play}
    for name in wagers:
        money = stake * raised if name == "play" else stake
        nets[name] = _win(game, first_pay(game, f"wagers.{name}", [], deal), money, money)
    if nets["ante"] > 0 or rules.get("ante_bonus_on", "any") == "any":
        nets["bonus"] = _win(game, first_pay(game, "ante_bonus", lines, deal), stake, 0)
    return nets


class Strength:
    """A hand that compares with another, or with text such as 'pair', 'Q' or 'Q-6-4'."""

    def __init__(self, strength, rules):
        self.flat, self.rules = [strength[0], *strength[1]], rules

    def side_of(self, other):
        ranking = tuple(self.rules.get("order", ())) or self.rules.get("ranking", "poker")
        if isinstance(other, Strength):
            start = other.flat
        elif other in POKER:
            start = [order(ranking).index(other)]
        elif len(other) == 1:
            start = [order(ranking).index("high_card"), RANKS.index(other)]
        else:
            cards = tuple(map("".join, zip(other[:5:2], "ccc" if "suited" in other else "cdh", strict=True)))  # fmt: skip
            height, values = rank(cards, *ranked_by(self.rules))[0]
            start = [height, *values]
        head = self.flat[: len(start)]
        return (head > start) - (head < start)

    def __eq__(self, other):
        return self.side_of(other) == 0

    def __lt__(self, other):
        return self.side_of(other) < 0

    def __le__(self, other):
        return self.side_of(other) <= 0

    def __gt__(self, other):
        return self.side_of(other) > 0

    def __ge__(self, other):
        return self.side_of(other) >= 0


def _counter(cards, rules):
    def matches(card, wanted):
        if wanted == "wild" or card == "Jo":
            return wanted in ("wild", card) and is_wild(card, rules)
        return RANKS.index(card[0]) + 2 == wanted or wanted == card or card[1] in SUITS.get(wanted, "")  # fmt: skip

    return lambda *wanted: sum(any(matches(card, one) for one in wanted) for card in cards)


def _facts(dealt, ranked, rules):
    hand = completed(dealt, rules)
    high, middle, low = faces = sorted((RANKS.index(card[0]) + 2 for card in hand), reverse=True)
    values = product(*((1, 11) if face == 14 else (min(face, 10),) for face in faces))
    totals = sorted(map(sum, values))
    return {
        **{line: line in ranked[1] for line in (*POKER, "mini_royal", "mini_royal_spades")},
        "suited": len({card[1] for card in hand}) == 1,
        "hand": Strength(ranked[0], rules),
        "high": high, "middle": middle, "low": low,
        "paired": next((face for face in faces if faces.count(face) > 1), 0),
        "points": max((total for total in totals if total <= 21), default=totals[0]),
        "count": _counter(dealt, rules),
    }  # fmt: skip


class Deal:
    """Two hands. A condition is a Python expression, so here Python itself is its reader."""

    def __init__(self, game, player, dealer, rank=rank):
        self.game, self.rules, self.hands = game, game.get("rules", {}), (player, dealer)
        self.ranked = [
            rank(completed(hand, self.rules), *ranked_by(self.rules)) for hand in self.hands
        ]
        (ours, _), (theirs, _) = self.ranked
        self.wins, self.loses = (ours > theirs, ours < theirs)[
            :: -1 if self.rules.get("low_wins") else 1
        ]
        self.unqualified = not reaches(theirs, self.rules.get("qualifier", "Q"), self.rules)

    def holds(self, text):
        return bool(eval(_compiled(text), self.names))

    @cached_property
    def names(self):
        ours, theirs = map(_facts, self.hands, self.ranked, [self.rules] * 2)
        six = sum(self.hands, ())
        fives = [] if "Jo" in six else six_card_lines(six, self.rules.get("stripped", ()))
        best = next((line for line in fives if "super" not in line), None)
        both = {line: line == best for line in OWN["six_card_bonus"][2:]}
        names = {
            **ours, **dict(zip("TJQKA", range(10, 15), strict=True)), **{suit: suit for suit in SUITS},
            "player": SimpleNamespace(**ours), "dealer": SimpleNamespace(**theirs),
            "both": SimpleNamespace(**both, count=_counter(six, self.rules)), "wild": "wild",
            "win": self.wins, "tie": ours["hand"] == theirs["hand"],
            "lose": self.loses, "unqualified": self.unqualified, "always": True,
        }  # fmt: skip
        for name, text in self.game.get("lines", {}).items():
            names[name] = eval(_compiled(text), names)
        return names


def reaches(strength, floor, rules):
    if floor == "none":
        return True
    return (
        Strength(strength, rules) <= floor
        if rules.get("low_wins")
        else Strength(strength, rules) >= floor
    )


def share(rules, key, usual):
    return Fraction(rules[key][:-1]) / 100 if key in rules else Fraction(usual)


@cache
def _compiled(text):
    return compile(text, "condition", "eval")


def raises(game, player):
    deal = Deal(game, player, player)
    sizes = game.get("raises", {"1": "always"})
    return sorted(int(size) for size, text in sizes.items() if deal.holds(text))


def deck(rules):
    kept = [card for card in DECK if card[0] not in rules.get("stripped", ())]
    return kept + ["Jo"] * rules.get("jokers", 0)


def shoe(game):
    rules = game.get("rules", {})
    left = Counter(deck(rules) * rules.get("decks", 1)) - Counter(rules.get("removed", ()))
    return list(left.elements())


def sightings(rules, dealer):
    """Each thing that the player may be shown of a hand, and its chance."""
    if not (sees := rules.get("sees")):
        return [(None, 1)]

    def group(card):
        name = "Jo" if card == "Jo" else card[0]
        return card if sees == "card" else str([name in one for one in sees.split(",")])

    rate, misread = share(rules, "sees_rate", 1), share(rules, "misread", 0)
    choices, shown = [*combinations(dealer, rules.get("sees_cards", 1))], Counter({None: 1 - rate})
    for cards in choices:
        true = tuple(sorted(map(group, cards)))
        others = {(group(card),) for card in deck(rules)} - {true} if misread else ()
        shown[true] += rate / len(choices) * (1 - misread if others else 1)
        shown.update(dict.fromkeys(others, rate / len(choices) * misread / max(len(others), 1)))
    return [*(+shown).items()]


def played(game):
    """Deal every physical hand against every other, and play each as well as it can be played.

    Each deal is the places in the shoe of the two hands, what is shown, its chance, and the net.
    """
    cards, rules = shoe(game), game.get("rules", {})
    floor = game.get("strategy", {}).get("threshold")
    settled, shown = (
        cache(lambda *round_: settle(game, *round_)),
        cache(lambda hand: sightings(rules, hand)),
    )
    for places in combinations(range(len(cards)), 3):
        player, views = tuple(cards[place] for place in places), defaultdict(list)
        for theirs in combinations([p for p in range(len(cards)) if p not in places], 3):
            dealer = tuple(cards[place] for place in theirs)
            for view, chance in shown(dealer):
                views[view].append((theirs, dealer, chance))
        sizes = [0, *raises(game, player)] if "ante" in game["stakes"] else [1]
        if floor and len(sizes) > 1:
            sizes = (
                sizes[1:] if reaches(Deal(game, player, player).ranked[0][0], floor, rules) else [0]
            )
        for view, deals in views.items():
            # The first of equals stakes least.
            best = max(
                sizes, key=lambda size: sum(c * settled(player, d, size) for _, d, c in deals)
            )
            yield from (
                (places, theirs, view, c, settled(player, d, best)) for theirs, d, c in deals
            )


def by_net(game):
    """The chance of each result."""
    nets = Counter()
    for *_, chance, net in played(game):
        nets[net] += chance
    return chances(nets)


def chances(weights):
    return {Fraction(net): Fraction(n) / sum(weights.values()) for net, n in weights.items()}


def dealers(player):
    return combinations([card for card in DECK if card not in player], 3)


def random_game(rng):
    """Any mixture of rules, bets, stakes and cap."""
    lines = {name: [line for line in own if line != "high_card"] for name, own in OWN.items()}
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
