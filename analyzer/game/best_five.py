"""The best five-card poker hand among six cards."""

from functools import cache

from analyzer.game.cards import DECK, TEN, Cards, Hand, card_set
from analyzer.game.conditions import OTHER

BEST_FIVE = (
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
)
# The ranks of each straight, best first. Rank -1 wraps round to the ace.
RUNS = [[rank % 13 for rank in range(low, low + 5)] for low in range(TEN, -2, -1)]
# For each suit, best first: the hands that are made by holding all of some cards.
SUITED_RUNS: list[list[tuple[str, Cards]]] = [
    [
        ("royal_flush" if run[0] == TEN else "straight_flush", card_set(4 * r + suit for r in run))
        for run in RUNS
    ]
    for suit in range(4)
]
# Adding these up counts the cards of each suit and of each rank, one hexadecimal digit for each.
_COUNTERS = [16 ** (card & 3) + 16 ** (4 + (card >> 2)) for card in DECK]


def best_five(cards: Hand) -> str:
    """One of BEST_FIVE, or OTHER. Five or six of a kind count as four."""
    digits = sum(map(_COUNTERS.__getitem__, cards))
    by_ranks, suit = _by_ranks(digits >> 16), _flush_suit(digits & 0xFFFF)
    if suit is None or by_ranks in ("four_of_a_kind", "full_house"):
        return by_ranks
    held = card_set(cards)
    return next((made for made, run in SUITED_RUNS[suit] if held & run == run), "flush")


@cache
def _flush_suit(digits: int) -> int | None:
    return next((suit for suit in range(4) if digits // 16**suit % 16 >= 5), None)


@cache
def _by_ranks(digits: int) -> str:
    counts = f"{digits:013x}"  # from the aces down
    *_, second, most = sorted(counts)
    if most >= "4":
        return "four_of_a_kind"
    if most == "3":
        return "full_house" if second >= "2" else "three_of_a_kind"
    runs = (counts + counts[0]).split("0")  # an ace is also below the two
    return "straight" if max(map(len, runs)) >= 5 else OTHER
