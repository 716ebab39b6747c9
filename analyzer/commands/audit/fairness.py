"""Whether a fair shuffle could have dealt a log: its cards, its hands and its showdowns.

Each test is a binomial one. Cards that are dealt together, and chances that differ from row to row,
only make a count steadier than a binomial. Seats that share a dealer's hand make it less steady, so
the tests of the dealer count such rows as one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil, exp, floor, lgamma, log
from typing import NamedTuple

import numpy as np

from analyzer.commands.audit.referee import Referee
from analyzer.commands.audit.rows import (
    NO_HAND,
    Bools,
    Ints,
    Rows,
    as_packed,
    seat_named,
    unpacked,
    unpacked_cards,
)
from analyzer.counting.arrays import cards_of
from analyzer.counting.enumerator import Enumerator, Tallies
from analyzer.counting.lines import hands_dealt
from analyzer.counting.remainder import shoe_hands
from analyzer.counting.seen import Members
from analyzer.errors import Alert
from analyzer.game.cards import (
    CARDS,
    OF_RANK,
    OF_SUIT,
    RANKS,
    Cards,
    Hand,
    Shoe,
    cards_in,
    spell,
)
from analyzer.game.conditions import DEALER, PLAYER, READY_LINES, SUIT_SETS, Ladder, mirrored
from analyzer.game.model import Game
from analyzer.game.paytable import builtin_ladder
from analyzer.game.ranking import OTHER, POKER
from analyzer.game.referee import Result
from analyzer.game.rules import Dealing
from analyzer.game.settlement import ANTE, FOLD, SHOWDOWN, Showdown
from analyzer.game.sight import Sight
from analyzer.game.words import VERDICTS, hand_name, turned

ONE_IN = 1_000_000  # honest logs, at the most, fail any of the tests
WHOLE_LOG = ""  # the name of a part follows that of a test
MOST_PARTS = 18  # the whole, the large stakes, and as many seats as one deck can deal to
CARD_SETS: dict[str, Cards] = {
    **{spell([card]): 1 << card for card in CARDS},
    **{f"rank {name}": cards for name, cards in zip(RANKS, OF_RANK, strict=True)},
    **{name: cards for name, cards in SUIT_SETS.items() if cards in OF_SUIT},
}
_UNQUALIFIED = "the dealer does not qualify"
_CATEGORIES = Ladder(PLAYER, tuple(READY_LINES[category] for category in POKER))
_LADDERS = builtin_ladder(SHOWDOWN), _CATEGORIES, mirrored(_CATEGORIES)._replace(name=DEALER)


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


class _Sample:
    """How often each hand came in some rows, and each result."""

    def __init__(self) -> None:
        self.players, self.dealers = np.zeros((2, NO_HAND + 1), np.int64)
        self.seen = np.zeros(len(CARDS), np.int64)  # only where these cards chose the rows
        self.results: Counter[int] = Counter()  # by the referee's numbers
        self.size = 0

    def add(self, players: Ints, dealers: Ints, results: Ints) -> None:
        np.add.at(self.players, players, 1)
        np.add.at(self.dealers, dealers, 1)
        self.results.update(dict(enumerate(np.bincount(results).tolist())))
        self.size += len(players)


class _Part:
    """Some rows that should be dealt as fairly as the whole log, such as those of one seat."""

    def __init__(self) -> None:
        self.all, self.played = _Sample(), _Sample()

    @property
    def showdowns(self) -> _Sample:
        """The rows that show the dealer's hand whatever it is: all, or else the played ones."""
        return self.played if self.all.dealers[NO_HAND] else self.all


class Shuffle:
    def __init__(self, game: Game) -> None:
        self._rules, self._referee = game.rules, Referee(game.rules.dealing, _LADDERS, None)
        self._stakes = [bet.stake for bet in game.bets]
        self._parts: dict[str, _Part] = defaultdict(_Part, {WHOLE_LOG: _Part()})

    def add(self, rows: Rows) -> None:
        results = self._referee.numbered(self._referee.lines(rows.player, rows.dealer))
        columns = rows.player, rows.dealer, results
        has_ante = rows.money[ANTE] > 0 if ANTE in rows.money else False
        is_played = has_ante & (rows.action != FOLD) & (rows.dealer != NO_HAND)
        for name, is_in in self._parts_of(rows):
            part = self._parts[name]
            part.all.add(*(column[is_in] for column in columns))
            part.played.add(*(column[is_in & is_played] for column in columns))
            seen = unpacked_cards(rows.seen[is_in & is_played])[: self._rules.sight.cards]
            np.add.at(part.played.seen, seen.ravel(), 1)

    def _parts_of(self, rows: Rows) -> Iterator[tuple[str, Bools]]:
        yield WHOLE_LOG, np.ones(rows.size, bool)
        if rows.size:
            staked = sum((rows.money[name] for name in self._stakes), 0 * rows.line)
            yield ", with large stakes", staked > np.sort(staked)[(rows.size - 1) // 2]
        names, places = np.unique(rows.labels.get("seat", []), return_inverse=True)
        for nth, seat in enumerate(map(seat_named, names.tolist())):
            name = f", at seat {seat}"
            if seat and (name in self._parts or len(self._parts) < MOST_PARTS):
                yield name, places == nth

    def notes(self) -> list[str]:
        whole = self._parts[WHOLE_LOG]
        if whole.all.size and (not whole.showdowns.size or whole.showdowns.seen.any()):
            untested = "hands and the showdowns" if whole.showdowns.size else "cards"
            return [
                Alert(
                    f"The dealer's {untested} were not tested for fairness, since not every row "
                    "has the dealer's cards."
                )
            ]
        return []

    def unfair(self, most_seats: int, *others: Count) -> list[Unfair]:
        """The tests that fail. Each chance is multiplied by the number of tests (Bonferroni)."""
        counts = [(WHOLE_LOG, count) for count in others] + [
            (name, count)
            for name, part in self._parts.items()
            if name == WHOLE_LOG or 0 < part.all.size < self._parts[WHOLE_LOG].all.size
            for count in (*self._of_the_players(part.all), *self._of_the_dealer(part, most_seats))
        ]
        found: dict[str, Unfair] = {}  # what fails in the whole log is not told of each part too
        for name, count in counts:
            if (chance := count.p_value * len(counts)) * ONE_IN < 1:
                one = Unfair(count.test + name, chance, count.observed, count.expected)
                found.setdefault(count.test, one)
        return sorted(found.values(), key=lambda one: one.chance)

    def _of_the_players(self, sample: _Sample) -> Iterator[Count]:
        shoe, rows, observed = self._rules.shoe, sample.size, self._observed(sample)
        expected = 3 * rows * np.array(shoe.copies) / shoe.size
        yield from _of_cards(shoe, PLAYER, _times_of_cards(sample.players), expected)
        for category, _, chance in hands_dealt(self._rules):
            test = _holds(PLAYER, category)
            yield Count(test, observed[test], float(rows * chance), rows)

    def _of_the_dealer(self, part: _Part, most_seats: int) -> Iterator[Count]:
        """What is expected of the dealer is worked out from the cards that each player knew."""
        shoe, sample = self._rules.shoe, part.showdowns
        if not sample.size:
            return
        alike = min(max(self._rows_alike(sample.dealers), 1), most_seats)
        left = sample.size * np.array(shoe.copies) - _times_of_cards(sample.players) - sample.seen
        hidden = _times_of_cards(sample.dealers) - sample.seen
        for one in _of_cards(shoe, DEALER, hidden, left * (hidden.sum() / left.sum())):
            yield one._replace(alike=alike)
        if sample.seen.any():  # the rows were chosen by a part of the dealer's hand
            return
        observed, deals = self._observed(sample), self._deals_against(sample.players)
        for test in (*(_holds(DEALER, name) for name in POKER), *VERDICTS.values(), _UNQUALIFIED):
            expected = deals[test] / (shoe.deals // shoe.hands)
            yield Count(turned(test, self._rules), observed[test], expected, sample.size, alike)

    def _observed(self, sample: _Sample) -> Counter[str]:
        return _by_test({result: sample.results[n] for result, n in self._referee.results.items()})

    def _deals_against(self, players: Ints) -> Counter[str]:
        """For each test, the dealer's hands that would meet it, summed over the hands held."""
        deals: Counter[Result] = Counter()
        for batch, hands, tallies in _tallies(self._rules.dealing):
            deals.update(dict(zip(batch.results, (players[hands] @ tallies).tolist(), strict=True)))
        return _by_test(deals)

    def _rows_alike(self, dealers: Ints) -> float:
        """How many rows share each deal of the dealer's, from how unevenly the hands are spread.

        It needs no ids and no order, so it holds however the log was sorted.
        """
        shoe, held, rows = self._rules.shoe, np.flatnonzero(dealers), int(dealers.sum())
        chances = np.array([shoe.ways(unpacked(hand)) for hand in held.tolist()]) / shoe.hands
        dealt, times = shoe_hands(self._rules.dealing).all, dealers[held].astype(float)
        repeats = sum(ways**2 * hands.bit_count() for ways, hands in dealt.items()) / shoe.hands**2
        spread = float((times * (times - 2 * rows * chances)).sum()) + rows**2 * repeats
        return spread / (rows * (1 - repeats)) if repeats < 1 else 1


@lru_cache(maxsize=4)
def _tallies(dealing: Dealing) -> list[tuple[Tallies, Ints, Ints]]:
    """Each batch, with its hands as they are packed, and the tally of each."""
    enumerator, found = Enumerator(dealing, _LADDERS, (), Sight(dealing.shoe)), []
    for batch in enumerator.tallies():
        places, classes, _ = Members.of(batch.classes)
        hands = as_packed(cards_of(enumerator.lookup)[:, places])
        found.append((batch, hands, np.array(batch.rows)[classes]))
    return found


def _holds(holder: str, category: str) -> str:
    return f"the {holder} holds {hand_name(category)}"


def _by_test(results: Mapping[Result, int]) -> Counter[str]:
    tests: Counter[str] = Counter()
    for result, times in results.items():
        lines = dict(result)
        tests[_holds(PLAYER, lines[PLAYER])] += times
        if lines[DEALER] != OTHER:  # the row shows the dealer's hand
            qualifies, verdict = Showdown.of(result)
            met = (
                _holds(DEALER, lines[DEALER]),
                VERDICTS[verdict],
                *[_UNQUALIFIED] * (not qualifies),
            )
            tests.update(dict.fromkeys(met, times))
    return tests


def _of_cards(shoe: Shoe, holder: str, observed: Ints, expected: Ints) -> Iterator[Count]:
    for name, cards in CARD_SETS.items():
        if not cards & shoe.deck:
            continue
        came, mean = (of[cards_in(cards)].sum() for of in (observed, expected))
        yield Count(f"the {holder} is dealt {name}", int(came), float(mean), int(observed.sum()))


def _times_of_cards(times: Ints) -> Ints:
    """From the times of each hand."""
    held, cards = np.flatnonzero(times), np.zeros(len(CARDS), np.int64)
    np.add.at(cards, unpacked_cards(held).ravel(), np.tile(times[held], 3))
    return cards


# How often each category was dealt, tested against its exact chance.

LEVEL = 0.01  # the chance that a fair deck has any of its rows marked


class Frequency(NamedTuple):
    holder: str  # "player" or "dealer"
    category: str
    observed: int
    expected: Fraction
    p_value: float
    unusual: bool


def frequencies(game: Game, dealt: dict[str, Counter[Hand]]) -> list[Frequency]:
    """`dealt` has, for each holder, how often each hand was held."""
    # A category that is always dealt, or never, cannot go wrong.
    exact = [row for row in hands_dealt(game.rules) if 0 < row.probability < 1]
    rows, ranking = [], game.rules.hand_ranking
    for holder, by_hand in dealt.items():
        counts: Counter[str] = Counter()
        for hand, n in by_hand.items():
            counts[ranking.category(ranking.shape(hand))] += n
        for category, _, chance in exact if counts else ():
            p_value = binomial_test(counts[category], counts.total(), float(chance))
            unusual = p_value < LEVEL / (len(exact) * len(dealt))
            rows.append(
                Frequency(
                    holder, category, counts[category], chance * counts.total(), p_value, unusual
                )
            )
    return rows


def binomial_test(hits: int, trials: int, chance: float) -> float:
    """Twice the smaller tail of the binomial itself, so it is valid however rare the hand.

    >>> round(binomial_test(0, 10, 0.5), 9) == round(2 / 1024, 9)
    True
    """
    if hits > trials * chance:
        hits, chance = trials - hits, 1 - chance
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    term = exp(ways + hits * log(chance) + (trials - hits) * log(1 - chance))
    tail = 0.0
    for k in range(hits, -1, -1):
        tail += term
        term *= k * (1 - chance) / ((trials - k + 1) * chance)
        if term <= tail * 1e-17:
            break
    return min(2 * tail, 1.0)
