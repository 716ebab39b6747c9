"""Conditions and games as a designer might invent them, at random."""

import json
import random
import re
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


def condition(rng, lines=(), *, own=False, wild=False, depth=2):
    """With `own`, it reads only the player's cards. With `wild`, only what wild cards allow."""
    holders = ["", "player."] if own else ["", "", "dealer."]

    def count():
        matched = rng.choices([*FACES, *plain.SUITS, *plain.SUITS, "'As'", "'Kd'", *["wild", "wild", "'Jo'"] * (3 * wild)], k=rng.randint(1, 3))  # fmt: skip
        return f"{rng.choice(holders + ['both.'] * (not own))}count({', '.join(matched)})"

    def rank():
        return rng.choice(holders) + rng.choice(["high", "middle", "low", "paired"])

    def sign():
        return rng.choice(["==", "!=", "<", "<=", ">", ">="])

    def part():
        return f"({condition(rng, lines, own=own, wild=wild, depth=depth - 1)})"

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
    text = rng.choice(makers)()
    if wild and re.search(r"points|both\.(?!count)", text):
        return condition(rng, lines, own=own, wild=wild, depth=depth)
    return text


def game(rng, cards=9, more_rules=None):
    """Any mixture of rules, lines, bets, wagers and raises, with all but a few cards removed."""
    spec, lines, more_rules = plain.random_game(rng), {}, more_rules or {}
    if wild := bool(more_rules.keys() & {"wild", "jokers"}):
        for part in (spec, spec["stakes"]):
            part.pop("six_card_bonus", None)
        spec["rules"]["fold_forfeits"] = [
            bet for bet in spec["rules"]["fold_forfeits"] if bet in spec
        ]
    for name in ("first", "second", "third", "fourth"):
        lines[name] = condition(rng, list(lines), wild=wild)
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
        spec["raises"] = {
            n: rng.choice(["always", condition(rng, own=True, wild=wild)]) for n in sizes
        }
    if rng.random() < 0.2:
        spec["strategy"] = {"threshold": rng.choice(["K", "Q-6-4", "9-9-2"])}
    if rng.random() < 0.5:
        del spec["table"]["max_payout"]

    rules, decks = spec["rules"], rng.choice([1, 1, 2, 3, 8])
    deck = plain.deck(more_rules)
    pool = [card for card in rng.choice(POOLS) if card in deck]
    pool += rng.sample(
        [card for card in deck if card not in pool and card != "Jo"], max(18 - len(pool), 0)
    )
    if wild:
        pool = [card for card in pool if card[0] not in more_rules.get("wild", ())][: cards - 1]
        pool += [card for card in deck if plain.is_wild(card, more_rules)][-4:]
    pool = pool if decks == 1 else rng.sample(pool, max(cards // decks + 1, 4))
    removed = Counter(deck * decks) - Counter(rng.sample(pool * decks, cards))
    rules |= {"decks": decks, "removed": list(removed.elements())}
    rules["ranking"] = rng.choice(["poker", "brag", "teen_patti"])
    rules["fold_forfeits"] += ["own"] * (rng.random() < 0.3)
    if rng.random() < 0.5:
        rules["sees"] = rng.choice(["card", "JQK,A"])
    rules |= more_rules
    if more_rules:
        spec["bets"]["own"]["high_card"] = -0.5
    return spec


def rules(rng):
    """Any mixture of the keys for the deck, the ranking, a fold and what is seen."""
    found = {
        "jokers": rng.choice([1, 2]),
        "wild": rng.choice([["2"], ["J"], ["3", "A"]]),
        "stripped": rng.choice([["T"], ["K"], ["4", "5", "Q"], [*"456789"]]),
        "order": rng.sample(plain.POKER, 6),
        "low_wins": True,
        "fold_loses": rng.choice(["50%", "0%", "12.5%"]),
        "sees_cards": rng.choice([2, 3]),
        "sees_rate": rng.choice(["25%", "70%"]),
        "misread": rng.choice(["10%", "100%"]),
    }
    found = {key: value for key, value in found.items() if rng.random() < 0.4}
    if found.keys() & {"sees_cards", "sees_rate", "misread"}:
        found["sees"] = rng.choice(["card", "card", "JQK,A", "QKA"])
    if "sees_cards" in found:
        found.pop("misread", None)
    return found or rules(rng)


def any_game(seed, cards):
    """Every other one has some of the rules for other decks, rankings and what is seen."""
    rng = random.Random(seed)
    return game(rng, cards, rules(rng) if seed % 2 else None)
