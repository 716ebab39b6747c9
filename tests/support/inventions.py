"""Conditions and games as a designer might invent them, at random."""

import json
from collections import Counter

import analyzer
import plain

FLAGS = [*plain.POKER, "mini_royal", "mini_royal_spades", "suited"]
EVENTS = ["win", "tie", "lose", "unqualified"]
FACES = [*map(str, range(2, 11)), *"TJQKA"]
HANDS = [*plain.POKER, "Q", "K", "Q-6-4", "A-K-J", "9-9-2", "A-K-Q", "A-3-2", "K-J-9 suited"]
# Few ranks and suits make straights, flushes, ties and royals common in a small shoe.
POOLS = [
    plain.DECK,
    plain.DECK[-24:],
    plain.DECK[-12:],
    plain.DECK[:12] + plain.DECK[-4:],
    plain.DECK[-27::4] + plain.DECK[-25::4],
    plain.DECK[-31::4] + plain.DECK[-2:] + ["Ac"],
]


def load(spec, **changes):
    return analyzer.load(json.dumps(spec, indent=1), **changes)


def condition(rng, lines=(), *, own=False, depth=2):
    """With `own`, it reads only the player's cards."""
    holders = ["", "player."] if own else ["", "", "dealer."]

    def count():
        matched = rng.choices([*FACES, *plain.SUITS, *plain.SUITS, "'As'", "'Kd'"], k=rng.randint(1, 3))  # fmt: skip
        return f"{rng.choice(holders + ['both.'] * (not own))}count({', '.join(matched)})"

    def rank():
        return rng.choice(holders) + rng.choice(["high", "middle", "low", "paired"])

    def sign():
        return rng.choice(["==", "!=", "<", "<=", ">", ">="])

    def part():
        return f"({condition(rng, lines, own=own, depth=depth - 1)})"

    makers = [
        lambda: rng.choice(holders) + rng.choice(FLAGS),
        lambda: f"{count()} {sign()} {rng.randint(0, 3)}",
        lambda: f"{rank()} {sign()} {rng.choice(FACES)}",
        lambda: f"{rng.choice(FACES)} {sign()} {rank()}",
        lambda: f"{rank()} {rng.choice(['in', 'not in'])} (A, {rng.choice(FACES)})",
        lambda: f"{rng.randint(12, 20)} <= {rng.choice(holders)}points <= {rng.randint(21, 30)}",
        lambda: f"{rng.choice(holders)}hand {sign()} '{rng.choice(HANDS)}'",
        lambda: f"{rng.choice(holders)}points {sign()} {count()} or middle == high",
    ]
    if not own:
        makers += [
            lambda: rng.choice([*EVENTS, *lines]),
            lambda: rng.choice(["hand {} dealer.hand", "dealer.hand {} hand"]).format(sign()),
            lambda: f"dealer.low {sign()} {rng.choice(['low', 'paired', 'dealer.middle'])}",
            lambda: f"both.count(red, 'As') {sign()} {count()}",
            lambda: "both." + rng.choice(plain.OWN["six_card_bonus"][2:]),
        ]
    if depth:
        joined = [lambda: f"not {part()}", lambda: f"{part()} and {part()}", lambda: f"{part()} or {part()}"]  # fmt: skip
        makers += joined * 4
    return rng.choice(makers)()


def game(rng, cards=9):
    """Any mixture of rules, lines, bets, wagers and raises, with all but a few cards removed."""
    spec, lines = plain.random_game(rng), {}
    for name in ("first", "second", "third", "fourth"):
        lines[name] = condition(rng, list(lines))
    spec["lines"] = lines

    def table(most):
        names = rng.sample([*lines, *lines, *EVENTS, "suited"], rng.randint(1, most))
        return {name: rng.choice([0, 0.95, 1, 2, 7, "lose", "$9"]) for name in names}

    for section in sorted(spec.keys() & plain.OWN.keys()):
        spec[section] |= table(2) if rng.random() < 0.4 else {}
    spec["bets"] = {name: table(4) | {"pair": 1} for name in ("own", "extra")[: rng.randint(1, 2)]}
    spec["stakes"] |= {name: rng.choice([1, 3]) for name in spec["bets"]}
    wagers = [name for name in ("ante", "play", "blind") if rng.random() < 0.4]
    spec["wagers"] = {name: table(2) | {"win": rng.choice([1, 0.95])} for name in wagers}
    if rng.random() < 0.7:
        sizes = rng.sample("1234", rng.randint(1, 3))
        spec["raises"] = {n: rng.choice(["always", condition(rng, own=True)]) for n in sizes}
    if rng.random() < 0.2:
        spec["strategy"] = {"threshold": rng.choice(["K", "Q-6-4", "9-9-2"])}
    if rng.random() < 0.5:
        del spec["table"]["max_payout"]

    rules, decks = spec["rules"], rng.choice([1, 1, 2, 3, 8])
    pool = rng.choice(POOLS)
    pool = pool if decks == 1 else rng.sample(pool, max(cards // decks + 1, 4))
    removed = Counter(plain.DECK * decks) - Counter(rng.sample(pool * decks, cards))
    rules |= {"decks": decks, "removed": list(removed.elements())}
    rules["ranking"] = rng.choice(["poker", "brag", "teen_patti"])
    rules["fold_forfeits"] += ["own"] * (rng.random() < 0.3)
    if rng.random() < 0.5:
        rules["sees"] = rng.choice(["card", "JQK,A"])
    return spec
