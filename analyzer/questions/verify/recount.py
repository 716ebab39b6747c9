"""A second count of every deal, for `verify`.

It takes nothing from the enumerator, the ranking or the bets: it has its own plain ranking, uses
no symmetry, and looks at each of the 407,170,400 deals in an array.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError
from analyzer.game.rules import Rules

Numbers = NDArray[np.int64]
Finder = Callable[[int], Any]  # a player's hand -> an array with a line for each dealer hand

HANDS = list(combinations(range(51, -1, -1), 3))
CARDS = np.array(HANDS)
RANKS, SUITS = CARDS // 4 + 2, CARDS % 4  # an ace is 14; suits are clubs, diamonds, hearts, spades
LACKS = np.array([~np.isin(CARDS, card).any(axis=1) for card in range(52)])
HOLDERS = np.array([np.flatnonzero(~lacks) for lacks in LACKS])
THREE_CARD_LINES = [
    "high_card",
    "pair",
    "flush",
    "straight",
    "three_of_a_kind",
    "straight_flush",
    "mini_royal",
    "mini_royal_spades",
]
SIX_CARD_LINES = [
    "other",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
    "super_royal",
    "super_royal_diamonds",
]


def value(ranks: list[int], suited: bool, rules: Rules) -> tuple[int, list[float]]:
    """A hand's category, as a place in THREE_CARD_LINES, and a list that sorts as hands do."""
    counts = Counter(ranks)
    ordered: list[float] = [*sorted(counts, key=lambda rank: (-counts[rank], -rank))]
    straight = len(counts) == 3 and ordered[0] - ordered[2] == 2
    if ordered == [14, 3, 2] and rules.ace_low != "none":
        straight, ordered = True, [{"lowest": 3, "second": 13.5, "highest": 15}[rules.ace_low]]
    if len(ranks) == 3 > len(counts):
        category = 4 if len(counts) == 1 else 1
    else:
        category = 3 * straight + 2 * suited
    if rules.ranking == "brag" and category == 4:
        return category, [6, 15 if ordered == [3] else ordered[0]]
    return category, [category, *ordered]


class Recount:
    """For each player hand, how many dealer hands give each code.

    A code numbers the combinations of: whether the dealer qualifies, who is higher, and the line
    of each bet on both hands. `meanings` spells them out.
    """

    def __init__(self, rules: Rules, bets: list[str]) -> None:
        suited = (SUITS[:, :1] == SUITS).all(axis=1).tolist()
        values = [
            value(ranks, flush, rules) for ranks, flush in zip(RANKS.tolist(), suited, strict=True)
        ]
        self._keys = [key for _, key in values]
        places = {key: i for i, key in enumerate(sorted(set(map(tuple, self._keys))))}
        self.scores = np.array([places[tuple(key)] for key in self._keys], dtype=np.int16)
        royal = np.array(suited) & (RANKS.sum(axis=1) == 14 + 13 + 12)
        categories = np.array([category for category, _ in values])
        self.lines = (categories + royal + (royal & (SUITS[:, 0] == 3))).astype(np.int16)
        self._rules = rules
        self._base = 3 * self.at_least(*rules.qualifier).astype(np.int8)
        known = {"six_card_bonus": _six_card_bonus, "prime": _prime, "bad_beat": self._bad_beat}
        if missing := set(bets) - known.keys():
            raise InputError(f"verify has no second count for {min(missing)}. Leave that bet out.")
        self._finders = [known[bet]() for bet in bets]
        axes = [(False, True), (-1, 0, 1), *(names for names, _ in self._finders)]
        self.meanings: list[tuple[Any, ...]] = list(product(*axes))

    def at_least(self, ranks: tuple[int, ...], suited: bool) -> NDArray[np.bool_]:
        floor = value([rank + 2 for rank in ranks], suited, self._rules)[1]
        return np.array([key >= floor for key in self._keys])

    def tally(self, player: int) -> tuple[Numbers, Numbers]:
        """The codes that occur against one of HANDS, and their counts by the card seen."""
        score, (a, b, c) = self.scores[player], HANDS[player]
        # Viewing the truth values as bytes spares numpy a slow conversion.
        ties_or_wins, wins = (
            (score >= self.scores).view(np.int8),
            (score > self.scores).view(np.int8),
        )
        possible = (LACKS[a] & LACKS[b] & LACKS[c]).view(np.int8)
        codes: Any = self._base + ties_or_wins + wins
        for names, find in self._finders:
            codes = codes.astype(np.int16) * len(names) + find(player)
        codes = (codes + 1) * possible  # 0 marks an impossible deal
        if self._finders:
            counts = np.bincount(codes)
        else:  # with so few codes, looking for each is the quicker way
            counts = np.array([np.count_nonzero(codes == code) for code in range(7)])
        present = np.flatnonzero(counts)
        if not self._rules.sees:
            return present[1:] - 1, counts[present[1:], None]
        row_of = 52 * (np.cumsum(counts > 0) - 1)
        cells = row_of[codes][HOLDERS] + np.arange(52)[:, None]
        by_card = np.bincount(cells.ravel(), minlength=52 * len(present))
        return present[1:] - 1, by_card.reshape(-1, 52)[1:]

    def _bad_beat(self) -> tuple[list[str], Finder]:
        def find(player: int) -> Any:
            lines = np.where(self.scores < self.scores[player], self.lines, self.lines[player])
            lines[self.scores == self.scores[player]] = len(THREE_CARD_LINES)
            return lines

        return [*THREE_CARD_LINES, "other"], find


def _prime() -> tuple[list[str], Finder]:
    reds = np.isin(SUITS, (1, 2)).sum(axis=1)

    def find(player: int) -> Any:
        three, six = reds[player] in (0, 3), (reds == reds[player]).astype(np.int16)
        return (1 + six) * np.int16(three)

    return ["other", "three_same_color", "six_same_color"], find


def _six_card_bonus() -> tuple[list[str], Finder]:
    """Ranks alone give one line and each suit alone another; the best of them counts."""
    triples = list(combinations_with_replacement(range(14, 1, -1), 3))
    by_ranks = np.array(
        [[_best_of_ranks(tuple(sorted(a + b))) for b in triples] for a in triples], dtype=np.int16
    )
    places = {triple: i for i, triple in enumerate(triples)}
    triple_of = np.array([places[tuple(ranks)] for ranks in RANKS.tolist()])
    in_suit = [((1 << (RANKS - 2)) * (suit == SUITS)).sum(axis=1) for suit in range(4)]
    by_suit = np.array(
        [[_best_of_suit(bits, suit) for bits in range(1 << 13)] for suit in range(4)],
        dtype=np.int16,
    )

    def find(player: int) -> Any:
        lines = by_ranks[triple_of[player]][triple_of]
        for suit, bits in enumerate(in_suit):
            if bits[player]:
                lines = np.maximum(lines, by_suit[suit][bits | bits[player]])
        return lines

    return SIX_CARD_LINES, find


def _is_straight(five: tuple[int, ...]) -> bool:
    return len(set(five)) == 5 and (five[4] - five[0] == 4 or five == (2, 3, 4, 5, 14))


@cache
def _best_of_ranks(six: tuple[int, ...]) -> int:
    sets = {(4, 1): "four_of_a_kind", (3, 2): "full_house", (3, 1, 1): "three_of_a_kind"}
    best = 0
    for five in set(combinations(six, 5)):
        pattern = tuple(sorted(map(five.count, set(five)), reverse=True))
        name = "straight" if _is_straight(five) else sets.get(pattern, "other")
        best = max(best, SIX_CARD_LINES.index(name))
    return best


def _best_of_suit(bits: int, suit: int) -> int:
    if bits.bit_count() not in (5, 6):
        return 0
    ranks = [rank for rank in range(2, 15) if bits >> (rank - 2) & 1]
    if ranks == [9, 10, 11, 12, 13, 14]:
        name = "super_royal_diamonds" if suit == 1 else "super_royal"
    elif ranks[-5:] == [10, 11, 12, 13, 14]:
        name = "royal_flush"
    else:
        name = "straight_flush" if any(map(_is_straight, combinations(ranks, 5))) else "flush"
    return SIX_CARD_LINES.index(name)
