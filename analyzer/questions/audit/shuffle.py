"""Whether a fair shuffle could have dealt a log: its cards, its hands and its showdowns.

Each test is a binomial one. Cards that are dealt together, and chances that differ from row to row,
only make a count steadier than a binomial. Seats that share a dealer's hand make it less steady, so
the tests of the dealer count such rows as one.
"""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from analyzer.counting.supply import count, supply_for
from analyzer.game.cards import DECK, OF_RANK, OF_SUIT, RANKS, Cards, cards_in, shape_of, spell
from analyzer.game.model import Game
from analyzer.game.vocabulary import SUIT_SETS
from analyzer.game.wagers import ANTE, FOLD
from analyzer.questions.audit.frequencies import binomial_test
from analyzer.reading.log.arrays import Bools, Ints
from analyzer.reading.log.cells import NO_HAND, ByHand, by_shape, unpacked, unpacked_cards
from analyzer.reading.log.rows import Rows
from analyzer.words.hands import VERDICTS, hand_name

ONE_IN = 1_000_000  # honest logs, at the most, fail any of the tests
CARD_SETS: dict[str, Cards] = {
    **{spell([card]): 1 << card for card in DECK},
    **{f"rank {name}": cards for name, cards in zip(RANKS, OF_RANK, strict=True)},
    **{name: cards for name, cards in SUIT_SETS.items() if cards in OF_SUIT},
}


class Unfair(NamedTuple):
    test: str
    chance: float  # that an honest log is as far out in any test; it is an upper bound
    observed: int
    expected: float


class Count(NamedTuple):
    """How often something came, in so many tries, which come `alike` at a time."""

    test: str
    observed: int
    expected: float
    tries: int
    alike: float = 1

    @property
    def p_value(self) -> float:
        if not 0 < self.expected < self.tries:  # it is never dealt, or always
            return 1.0
        chance, tries = self.expected / self.tries, ceil(self.tries / self.alike)
        hits, mean = self.observed * tries / self.tries, chance * tries
        if abs(hits - mean) < 1:
            return 1.0
        return binomial_test(floor(hits) if hits > mean else ceil(hits), tries, chance)


class _Showdowns:
    """Some rows that have both hands."""

    def __init__(self) -> None:
        self.players, self.dealers = np.zeros((2, NO_HAND), np.int64)  # the times of each hand
        self.verdicts = np.zeros(3, np.int64)  # the player's hand is lower, equal, higher

    def add(self, rows: Rows, verdicts: Ints, taken: Bools) -> None:
        np.add.at(self.players, rows.player[taken], 1)
        np.add.at(self.dealers, rows.dealer[taken], 1)
        self.verdicts += np.bincount(verdicts[taken] + 1, minlength=3)


class Shuffle:
    def __init__(self, game: Game) -> None:
        self._rules, self._supply = game.rules, supply_for(game.rules.dealing)
        heights = {strength: nth for nth, strength in enumerate(self._supply.lookup.strengths)}
        strength = game.rules.order.strength
        self._height = ByHand(lambda hand: heights[strength(shape_of(hand))] if hand else 0)
        self._players = np.zeros(NO_HAND, np.int64)
        self._shown, self._played = _Showdowns(), _Showdowns()

    def add(self, rows: Rows) -> None:
        np.add.at(self._players, rows.player, 1)
        verdicts = np.sign(
            self._height(by_shape(rows.player)) - self._height(by_shape(rows.dealer))
        )
        is_shown = rows.dealer != NO_HAND
        self._shown.add(rows, verdicts, is_shown)
        if ANTE in rows.money and not self._rules.sees:  # a seen card would choose the dealer's too
            is_played = (rows.money[ANTE] > 0) & (rows.action != FOLD)
            self._played.add(rows, verdicts, is_shown & is_played)

    @property
    def _showdowns(self) -> _Showdowns:
        """Those that are shown whatever the dealer holds: all rows, or else the played ones."""
        return self._shown if self._shown.players.sum() == self._players.sum() else self._played

    def notes(self) -> list[str]:
        if self._showdowns.players.any() or not self._players.any():
            return []
        return ["The dealer's cards were not tested for fairness, since not every row has them."]

    def unfair(self, most_seats: int, *others: Count) -> list[Unfair]:
        """The tests that fail. Each chance is multiplied by the number of tests (Bonferroni)."""
        counts = [*self._of_the_players(), *self._of_the_dealer(most_seats), *others]
        found = (Unfair(c.test, c.p_value * len(counts), c.observed, c.expected) for c in counts)
        return sorted((one for one in found if one.chance * ONE_IN < 1), key=lambda f: f.chance)

    def _of_the_players(self) -> Iterator[Count]:
        shoe, hands = self._rules.shoe, int(self._players.sum())
        expected = 3 * hands * np.array(shoe.copies) / shoe.size
        yield from _of_cards("player", self._players, expected)
        for name, (category, observed) in self._by_category(self._players).items():
            chance = count(category, self._supply.stock) / shoe.hands
            yield Count(f"the player holds {hand_name(name)}", observed, hands * chance, hands)

    def _of_the_dealer(self, most_seats: int) -> Iterator[Count]:
        """What is expected of the dealer is worked out from the cards that each player held."""
        rules, lookup, rows = self._rules, self._supply.lookup, self._showdowns
        if not (hands := int(rows.players.sum())):
            return
        alike = min(max(self._rows_alike(rows.dealers), 1), most_seats)
        left = hands * np.array(rules.shoe.copies) - _times_of_cards(rows.players)
        for one in _of_cards("dealer", rows.dealers, 3 * left / (rules.shoe.size - 3)):
            yield one._replace(alike=alike)

        categories = self._by_category(rows.dealers)
        unqualified = lookup.below(rules.order.strength(rules.qualifier))
        sets = {f"the dealer holds {hand_name(name)}": pair for name, pair in categories.items()}
        sets["the dealer does not qualify"] = unqualified, self._among(rows.dealers, unqualified)
        tests = [*sets, *(VERDICTS[verdict] for verdict in ("lose", "tie", "win"))]
        observed = [*(times for _, times in sets.values()), *rows.verdicts.tolist()]
        held, ways = np.flatnonzero(rows.players), []
        for hand in map(unpacked, held.tolist()):
            stock, strength = self._supply.remainder(hand), rules.order.strength(shape_of(hand))
            lower, no_higher = lookup.below(strength), lookup.up_to(strength)
            showdown = lookup.every ^ no_higher, no_higher ^ lower, lower
            ways.append(
                [count(some, stock) for some in (*(s for s, _ in sets.values()), *showdown)]
            )
        dealers = rules.shoe.deals // rules.shoe.hands
        expected = rows.players[held] @ (np.array(ways) / dealers)
        for test, times, mean in zip(tests, observed, expected.tolist(), strict=True):
            yield Count(test, times, mean, hands, alike)

    def _by_category(self, times: Ints) -> dict[str, tuple[int, int]]:
        """The set of hands in each category, and how often one of them came."""
        lookup, order = self._supply.lookup, self._rules.order
        sets = {c: lookup.up_to((n,)) ^ lookup.below((n,)) for n, c in enumerate(order.categories)}
        return {name: (hands, self._among(times, hands)) for name, hands in sets.items()}

    def _among(self, times: Ints, hands: int) -> int:
        """How often a hand came from a set of neighbours in strength."""
        if not hands:
            return 0
        lookup, held = self._supply.lookup, np.flatnonzero(times)
        heights = self._height(by_shape(held))
        is_in = (lookup.weakest(hands) <= heights) & (heights <= lookup.strongest(hands))
        return int(times[held[is_in]].sum())

    def _rows_alike(self, dealers: Ints) -> float:
        """How many rows share each deal of the dealer's, from how unevenly the hands are spread.

        It needs no ids and no order, so it holds however the log was sorted.
        """
        shoe, held, rows = self._rules.shoe, np.flatnonzero(dealers), int(dealers.sum())
        chances = np.array([shoe.ways(unpacked(hand)) for hand in held.tolist()]) / shoe.hands
        stock, times = self._supply.stock, dealers[held].astype(float)
        repeats = sum(ways**2 * hands.bit_count() for ways, hands in stock.items()) / shoe.hands**2
        spread = float((times * (times - 2 * rows * chances)).sum()) + rows**2 * repeats
        return spread / (rows * (1 - repeats)) if repeats < 1 else 1


def _of_cards(holder: str, times: Ints, expected: Ints) -> Iterator[Count]:
    observed = _times_of_cards(times)
    for name, cards in CARD_SETS.items():
        came, mean = (of[cards_in(cards)].sum() for of in (observed, expected))
        yield Count(f"the {holder} is dealt {name}", int(came), float(mean), int(observed.sum()))


def _times_of_cards(times: Ints) -> Ints:
    """From the times of each hand."""
    held, cards = np.flatnonzero(times), np.zeros(len(DECK), np.int64)
    np.add.at(cards, unpacked_cards(held).ravel(), np.tile(times[held], 3))
    return cards
