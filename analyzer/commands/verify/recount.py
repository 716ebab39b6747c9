"""A second ranking of hands, and a second reading of conditions, for `verify`.

Of the first it takes only the parsed tree. A fact is an array, with an entry for every hand.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, combinations_with_replacement
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from analyzer.game.conditions import (
    Condition,
    Fact,
    Junction,
    Ladder,
    Line,
    Negation,
    Relation,
    facts,
)
from analyzer.game.referee import Result
from analyzer.game.rules import Rules

CATEGORIES = ["high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush"]
FIVE_CARD_HANDS = [
    "other",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
]
SIGNS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


JOKER, ANY_WILD = 52, 53  # a card, and the bit by which a count asks for the wild cards


def value(ranks: list[int], suited: bool, rules: Rules) -> list[float]:
    """A list that sorts as hands do, from the lowest up, whichever of them wins. An ace is 14."""
    counts, deck = Counter(ranks), _ranks_of_deck(rules)
    ordered: list[float] = [*sorted(counts, key=lambda rank: (-counts[rank], -rank))]
    straight = len(counts) == 3 and any(ordered == deck[n : n + 3][::-1] for n in range(len(deck)))
    is_wheel = len(counts) == 3 and not straight and ordered == [14, *deck[1::-1]]
    if is_wheel and rules.ace_low != "none":
        straight, ordered = True, [{"lowest": 3, "second": 13.5, "highest": 15}[rules.ace_low]]
    if len(ranks) == 3 and len(counts) == 1:
        best = rules.ranking == "brag" and ordered == [3]
        return [_height("three_of_a_kind", rules), 15 if best else ordered[0]]
    category = "flush" if suited else "pair" if len(counts) == 2 else "high_card"
    category = ("straight_flush" if suited else "straight") if straight else category
    by_rank = sorted(ranks, reverse=True) if category == "flush" else ordered
    return [_height(category, rules), *by_rank] if ranks else []


def _ranks_of_deck(rules: Rules) -> list[int]:
    return [rank for rank in range(2, 15) if rank - 2 not in rules.stripped]


def _height(category: str, rules: Rules) -> int:
    if rules.order:
        return -rules.order.index(category)
    trips_are_best = {"poker": False, "brag": True, "teen_patti": True}[rules.ranking]
    is_top = category == "three_of_a_kind" and trips_are_best
    return len(CATEGORIES) if is_top else CATEGORIES.index(category)


class AllHands:
    """Every hand that the shoe can deal, lowest first. A card is 4 * rank + suit."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._deck = tuple(_ranks_of_deck(rules))
        in_a_deck = [*(int(card // 4 + 2 in self._deck) for card in range(JOKER)), rules.jokers]
        self.deck = [card for card, n in enumerate(in_a_deck) if n]
        self.copies = [
            n * rules.decks - rules.removed.count(card) for card, n in enumerate(in_a_deck)
        ]
        self._wild = {card for card in self.deck if card == JOKER or card // 4 in rules.wild}
        cards = np.array(list(combinations_with_replacement(self.deck[::-1], 3)))
        ways = np.ones(len(cards), np.int64)
        for place in range(3):  # this builds the binomial coefficient of each card
            earlier = (cards[:, :place] == cards[:, [place]]).sum(axis=1)
            ways = ways * (np.array(self.copies)[cards[:, place]] - earlier) // (earlier + 1)
        self._rated = cache(lambda ranks, suited: tuple(value(list(ranks), suited, rules)))
        full = self._completed(cards) if self._wild else cards
        ranks, suited = full // 4 + 2, (full[:, :1] % 4 == full % 4).all(axis=1)
        values = list(map(self._rated, map(tuple, ranks.tolist()), suited.tolist()))
        dealt = sorted(np.flatnonzero(ways).tolist(), key=values.__getitem__)
        self.cards, self.ways, self._suited = cards[dealt], ways[dealt], suited[dealt]
        self.hands: list[tuple[int, ...]] = list(map(tuple, self.cards.tolist()))
        self._ranks, self._suits = ranks[dealt], self.cards % 4
        self._in_order = sorted(set(values))
        places = {key: place for place, key in enumerate(self._in_order)}
        self.scores = np.array([places[values[hand]] for hand in dealt], dtype=np.int16)
        self.column, self.against = cache(self._column), cache(self._against)
        self.best_five = lru_cache(maxsize=1)(self._best_five)

    def _completed(self, hands: Any) -> Any:
        """Every card of the deck is tried in the place of each wild card."""

        def rated(cards: list[int]) -> Any:
            return self._rated(tuple(c // 4 + 2 for c in cards), len({c % 4 for c in cards}) == 1)

        @cache
        def best(*natural: int) -> list[int]:
            free = [card for card in self.deck if card != JOKER and card not in natural]
            tries = (
                sorted(natural + added)[::-1] for added in combinations(free, 3 - len(natural))
            )
            return min(tries, key=rated) if self.rules.low_wins else max(tries, key=rated)

        return np.array(
            [best(*(c for c in hand if c not in self._wild)) for hand in hands.tolist()]
        )

    def holds(self, condition: Condition, player: int) -> Any:
        """True or false for each dealer hand, or once for all where they make no difference."""
        if isinstance(condition, Line):
            return self.holds(condition.condition, player)
        if isinstance(condition, Negation):
            return ~self.holds(condition.part, player)
        if isinstance(condition, Relation):
            return self._compare(condition, player)
        # With "and" one false part settles it, and with "or" one true part.
        decisive = np.bool_(condition.word == "or")
        found = ~decisive
        for part in condition.parts:
            truth = self.holds(part, player)
            if not truth.ndim and truth == decisive:
                return decisive
            if truth.ndim:
                found = truth if not found.ndim else found | truth if decisive else found & truth
        return found

    def _compare(self, comparison: Relation, player: int) -> Any:
        fact, sign, other, by_winner = comparison
        if by_winner and self.rules.low_wins:
            sign = {"<": ">", ">": "<"}[sign]
        holds = getattr(operator, SIGNS[sign])
        if isinstance(other, Fact):
            return holds(self._read(fact, player), self._read(other, player))
        if isinstance(other, int):
            return holds(self._read(fact, player), other)
        if fact.name == "best_five":
            return holds(self.best_five(player), FIVE_CARD_HANDS.index(str(other)))
        sides = self.against(other)
        return holds(sides[player] if fact.holder == "player" else sides, 0)

    def _read(self, fact: Fact, player: int) -> Any:
        column = self.column(fact.name, fact.cards)
        if fact.holder == "both":
            return column + column[player]
        return column[player] if fact.holder == "player" else column

    def _column(self, name: str, cards: int) -> Any:
        high, middle, low = self._ranks.T
        if name == "hand":
            return self.scores
        if name == "best_five":  # for one hand, it depends on nothing less than the cards
            return np.arange(len(self.hands))
        if name == "count":
            bits = [(card, ANY_WILD if card in self._wild else card) for card in range(JOKER + 1)]
            counted = np.array([(cards >> own | cards >> as_wild) & 1 for own, as_wild in bits])
            column = counted[self.cards].sum(axis=1)
        elif name == "points":
            column = np.where(self._ranks == 14, 11, np.minimum(self._ranks, 10)).sum(axis=1)
            for aces in (1, 2, 3):
                column = column - 10 * ((column > 21) & ((self._ranks == 14).sum(axis=1) >= aces))
        else:
            paired = middle * ((high == middle) | (middle == low))
            columns = {"high": high, "middle": middle, "low": low, "paired": paired}
            column = self._suited if name == "suited" else columns[name]
        return column.astype(np.int8)

    def _against(self, text: Any) -> Any:
        """For each hand, -1, 0 or 1: below, among or above the hands that a text stands for."""
        if text in CATEGORIES:
            start: tuple[float, ...] = (_height(text, self.rules),)
        else:
            ranks, suited = self.rules.qualifier if text == "qualifier" else text
            start = tuple(value([rank + 2 for rank in ranks], suited, self.rules))
        heads = [key[: len(start)] for key in self._in_order]
        return np.array([(head > start) - (head < start) for head in heads], np.int8)[self.scores]

    def _best_five(self, player: int) -> Any:
        """Ranks alone give one hand and each suit alone another; the best of them counts."""
        by_ranks, triple_of, by_bits, in_suits = self._five_card_tables
        best = by_ranks[triple_of[player]].take(triple_of)
        for bits, cards in in_suits:
            if cards[player] > 1:
                flush = cards + cards[player] >= 5
                best = np.maximum(best, by_bits.take(bits | bits[player]) * flush.view(np.int8))
        return best

    @cached_property
    def _five_card_tables(self) -> tuple[Any, Any, Any, list[tuple[Any, Any]]]:
        triples = list(combinations_with_replacement(range(14, 1, -1), 3))
        by_ranks = [
            [_best_of_ranks(tuple(sorted(a + b)), self._deck) for b in triples] for a in triples
        ]
        places = {triple: i for i, triple in enumerate(triples)}
        triple_of = np.array([places[tuple(ranks)] for ranks in self._ranks.tolist()])
        by_bits = [_best_of_suit(bits, self._deck) for bits in range(1 << 13)]
        in_suits = [
            (np.bitwise_or.reduce(held << self._ranks - 2, axis=1), held.sum(axis=1, dtype=np.int8))
            for held in (self._suits == suit for suit in range(4))
        ]
        return np.array(by_ranks, np.int8), triple_of, np.array(by_bits, np.int8), in_suits


@cache
def _straights(deck: tuple[int, ...]) -> set[tuple[int, ...]]:
    fives = {tuple(sorted({*(14, *deck)[low : low + 5]})) for low in range(len(deck))}
    return {five for five in fives if len(five) == 5}


@cache
def _best_of_ranks(six: tuple[int, ...], deck: tuple[int, ...]) -> int:
    sets = {(3, 2): "full_house", (3, 1, 1): "three_of_a_kind"}
    sets |= dict.fromkeys([(4, 1), (5,)], "four_of_a_kind")
    best = 0
    for five in set(combinations(six, 5)):
        pattern = tuple(sorted(map(five.count, set(five)), reverse=True))
        name = "straight" if five in _straights(deck) else sets.get(pattern, "other")
        best = max(best, FIVE_CARD_HANDS.index(name))
    return best


def _best_of_suit(bits: int, deck: tuple[int, ...]) -> int:
    """What five or six cards of one suit make, given the ranks among them."""
    ranks = [rank for rank in range(2, 15) if bits >> (rank - 2) & 1]
    if ranks[-5:] == [10, 11, 12, 13, 14]:
        return FIVE_CARD_HANDS.index("royal_flush")
    runs = len(ranks) <= 6 and any(five in _straights(deck) for five in combinations(ranks, 5))
    return FIVE_CARD_HANDS.index("straight_flush" if runs else "flush")


# A second count of every deal, for `verify`.
#
# It takes nothing from the enumerator and uses no symmetry: for each player hand, it weighs every
# dealer hand in an array by the cards that are left.


class Recounted(NamedTuple):
    """Some hands that may make the same raises, and can meet the same results."""

    players: list[int]  # places among the hands
    raises: tuple[int, ...]
    results: tuple[Result, ...]
    counts: Any  # by hand, result and view


def _groups_of_cards(hands: AllHands) -> dict[int, int]:
    """For each card, the set of those that look like it. A joker is in the last, if in no other."""
    sees, deck = hands.rules.sees, sum(1 << card for card in hands.deck)
    if len(sees) in (0, JOKER):
        return {card: 1 << card for card in hands.deck}
    groups = [*sees[:-1], deck & ~sum(sees[:-1])]
    return {card: group & deck for group in groups for card in hands.deck if group >> card & 1}


class Views:
    """What the player may be shown. A view is the sets of cards that the seen ones are among."""

    def __init__(self, hands: AllHands, is_shown: bool) -> None:
        rules, group = hands.rules, _groups_of_cards(hands)
        seen = rules.sees_cards if is_shown and rules.sees and rules.sees_rate else 0
        rate, others = rules.sees_rate if seen else Fraction(1), len(set(group.values())) - 1
        wrong = rules.misread / others if seen and others else Fraction(0)
        numbers: dict[tuple[int, ...], int] = {}

        def number(cards: Iterable[int]) -> int:
            view = tuple(sorted([group[card] for card in cards], reverse=True))
            return numbers.setdefault(view, len(numbers))

        # A row for each choice of cards among the three, with the view that each hand then gives.
        choices = (hands.cards[:, places].tolist() for places in combinations(range(3), seen))
        self.of_hands = np.array([[*map(number, cards)] for cards in choices])
        for card in hands.deck if wrong else ():  # a misread may give a card that is out of play
            number([card])
        self.names: list[tuple[int, ...]] = [*numbers, *[()] * (rate < 1)]
        chances = [rate * (1 - wrong * others), rate * wrong, 1 - rate]
        scale = lcm(*(chance.denominator for chance in chances))
        self._right, self._wrong, self._unseen = (int(chance * scale) for chance in chances)
        self.weight = scale * len(self.of_hands)  # of one deal

    def weighed(self, true: Any) -> Any:
        """From the counts by what is really there to those by what the player is shown."""
        if self._right == 1 and not (self._wrong or self._unseen):
            return true
        true = true.astype(object if self.weight > 2**32 else np.int64)
        in_all = true.sum(axis=2, keepdims=True)
        shown = true * self._right + (in_all - true) * self._wrong
        if self._unseen:
            shown[:, :, -1:] = in_all * self._unseen
        return shown


class Recounter:
    def __init__(
        self, hands: AllHands, ladders: tuple[Ladder, ...], raises: Mapping[int, Line], views: Views
    ) -> None:
        self._ladders, self._views = ladders, views
        self._weights = _DealerWeights(hands)
        self._groups: _ResultGroups | None = None
        self._readers = [
            _once(hands, one.anything, partial(_first_lines, hands, one)) for one in ladders
        ]
        self._allowed = _once(
            hands,
            Junction("or", tuple(raises.values())),
            lambda player: tuple(
                size for size, line in raises.items() if hands.holds(line, player)
            ),
        )

    def __call__(self, players: list[int]) -> Iterator[Recounted]:
        alike: dict[tuple[tuple[int, ...], tuple[Result, ...]], dict[int, Any]] = {}
        for player in players:
            first_lines = [read(player) for read in self._readers]
            if not (self._groups and self._groups.is_of(first_lines)):
                self._groups = _ResultGroups(self._ladders, first_lines, self._views)
            counts = self._groups.add_up(self._weights.weigh(player))
            alike.setdefault((self._allowed(player), self._groups.results), {})[player] = counts
        for (raises, results), found in alike.items():
            yield Recounted(
                [*found], raises, results, self._views.weighed(np.array([*found.values()]))
            )


def _once(
    hands: AllHands, condition: Condition, read: Callable[[int], Any]
) -> Callable[[int], Any]:
    """`read`, but not done again for a player hand that agrees in all that a condition touches."""
    own = [fact for fact in facts(condition) if fact.holder != "dealer"]
    columns = [hands.column(fact.name, fact.cards).tolist() for fact in own]
    firsts: dict[tuple[int, ...], int] = {}
    alike = [firsts.setdefault(row, i) for i, row in enumerate(zip(*columns, strict=True))]
    kept = lru_cache(maxsize=64)(read)
    return lambda player: kept(alike[player] if alike else 0)


def _first_lines(hands: AllHands, ladder: Ladder, player: int) -> Any:
    """For each dealer hand, the place of the first line that holds, or one place for them all."""
    passed: Any = 0
    none_yet = None
    for line in ladder.lines:
        truth = hands.holds(line, player)
        if truth.ndim:
            none_yet = ~truth if none_yet is None else none_yet > truth
        elif truth:
            break
        passed = passed + (1 if none_yet is None else none_yet.view(np.uint8))
    return passed


class _DealerWeights:
    """Deals each dealer hand card by card, in every order, from what the player leaves."""

    def __init__(self, hands: AllHands) -> None:
        self._hands, cards = hands.hands, hands.cards.T
        repeats = np.array([0 * cards[0], cards[1] == cards[0], (cards[2] == cards[:2]).sum(0)])
        left = np.ascontiguousarray(np.array(hands.copies)[cards] - repeats, np.int8)
        self._is_card = is_card = np.ascontiguousarray(
            [cards == card for card in range(JOKER + 1)], np.int8
        )
        self._orders = (6 // (repeats + 1).prod(axis=0)).astype(np.int8)
        self._less = lru_cache(maxsize=16)(lambda a, b: left - is_card[a] - is_card[b])
        self._left = np.empty_like(left)
        self._type = np.int8 if 6 * max(hands.copies) ** 3 < 128 else np.int16  # small is quick

    def weigh(self, player: int) -> Any:
        """Six times the number of ways to deal each hand."""
        a, b, c = self._hands[player]
        first, second, third = np.subtract(self._less(a, b), self._is_card[c], out=self._left)
        return np.multiply(first * second, third * self._orders, dtype=self._type)


class _ResultGroups:
    """The dealer's hands, in runs of neighbours that give the same result."""

    def __init__(self, ladders: tuple[Ladder, ...], first_lines: list[Any], views: Views) -> None:
        self._first_lines, self._width = first_lines, len(views.names)
        varying = [places for places in first_lines if not isinstance(places, int)]
        is_first = np.zeros(views.of_hands.shape[1], bool)
        is_first[0] = True
        for places in varying:
            is_first[1:] |= places[1:] != places[:-1]
        self._starts = starts = np.flatnonzero(is_first)
        self._rows, examples = np.zeros_like(starts), starts[:1]  # a row for each result
        for places in varying:
            codes = self._rows * 256 + places[starts]
            example_of = np.full(256 * len(examples), -1)
            example_of[codes] = starts
            self._rows = (np.cumsum(example_of >= 0) - 1)[codes]
            examples = example_of[example_of >= 0]
        lines = map(partial(_lines, examples), ladders, first_lines)
        self.results = tuple(zip(*lines, strict=True))
        self._cells = None
        if views.names != [()]:
            self._cells = self._width * self._rows[np.cumsum(is_first) - 1] + views.of_hands

    def is_of(self, first_lines: list[Any]) -> bool:
        return all(map(operator.is_, first_lines, self._first_lines))

    def add_up(self, weights: Any) -> Any:
        counts = np.zeros(len(self.results) * self._width, np.int64)
        if self._cells is None:
            runs = np.add.reduceat(weights, self._starts, dtype=np.int32)
            np.add.at(counts, self._rows, runs.astype(np.int64))
        else:
            for cells in self._cells:
                np.add.at(counts, cells, weights.astype(np.int64))
        return counts.reshape(len(self.results), -1) // 6


def _lines(dealers: Any, ladder: Ladder, first_lines: Any) -> list[tuple[str, str]]:
    names = [*(line.name for line in ladder.lines), "other"]
    places = (
        [first_lines] * len(dealers)
        if isinstance(first_lines, int)
        else first_lines[dealers].tolist()
    )
    return [(ladder.name, names[place]) for place in places]
