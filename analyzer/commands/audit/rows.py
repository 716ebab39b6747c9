"""Rows of a log as columns of numbers, which are settled thousands at a time."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError
from analyzer.exact import DASHES
from analyzer.game.cards import Card, Hand, read_cards
from analyzer.game.settlement import Action

# Arrays of whole numbers, which turn to Python's own integers before they could overflow.

Ints = NDArray[Any]  # of 64 bits, or Python's own where those might not do
Bools = NDArray[np.bool_]

# Sums are taken over a batch of rows, or over a dealer's hands: fewer than 2**26 of either.
SAFE_IN_64_BITS = 2**36


def widened(numbers: Ints, factor: int) -> Ints:
    """The same numbers, in a form that can be multiplied by up to `factor` and then added up."""
    if numbers.dtype == object or int(abs(numbers).max(initial=1)) * factor < SAFE_IN_64_BITS:
        return numbers
    return numbers.astype(object)


def whole_numbers(numbers: Ints) -> Ints:
    """Python's own, in 64 bits if they leave room."""
    return numbers.astype(np.int64) if abs(numbers).max() < SAFE_IN_64_BITS else numbers


def scaled(numbers: Ints, factor: int) -> Ints:
    return numbers if factor == 1 else widened(numbers, factor) * factor


def grouped(keys: Ints) -> list[tuple[int, Ints]]:
    """Each key, with the places at which it stands."""
    order = np.argsort(keys, kind="stable")
    values, starts = np.unique(keys[order], return_index=True)
    return list(zip(values.tolist(), np.split(order, starts[1:]), strict=False))


def memoized(known: dict[int, int], keys: Ints, find: Callable[[int], int]) -> Ints:
    """A number of 0 or more for each key. For a new key, `find` is given the place of one."""
    listed = keys.tolist()
    found = np.fromiter(map(known.get, listed, repeat(-1)), np.int64, len(listed))
    for place in np.flatnonzero(found < 0).tolist():
        if (key := listed[place]) not in known:
            known[key] = find(place)
        found[place] = known[key]
    return found


# Columns of cards and of decisions. Looking a text up is quicker than reading it again.

BLANK = {"", "n/a", "na", "none", "null", *DASHES}
MOST_SPELLINGS = 150_000  # enough for every hand in every order

# Three cards are packed into one number, six bits to each, so that a hand can index an array.
NO_CARD = 63
NO_HAND = NO_CARD << 12 | NO_CARD << 6 | NO_CARD
_SUITS = 3 << 12 | 3 << 6 | 3
UNREADABLE = -1
FOLDED, PLAYED, UNDECIDED = range(3)
DECISIONS = dict.fromkeys(("play", "played", "raise", "raised", "call", "called", "p"), PLAYED)
DECISIONS |= dict.fromkeys(("fold", "folded", "f"), FOLDED) | dict.fromkeys(BLANK, UNDECIDED)


class Spellings(dict[str, int]):
    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read

    def __missing__(self, text: str) -> int:
        if len(self) >= MOST_SPELLINGS:
            self.clear()
        found = self._read(text)
        if len(text) < 100:
            self[text] = found
        return found

    def column(self, cells: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, cells), np.int64, len(cells))


class ByHand:
    """A number of 0 or more for each packed hand, found when it is first asked for."""

    def __init__(self, find: Callable[[Hand], int]) -> None:
        self._find, self._known = find, np.zeros(NO_HAND + 1, np.int64)  # plus 1; 0 is not yet

    def __call__(self, hands: Ints) -> Ints:
        for hand in set(hands[self._known[hands] == 0].tolist()):
            self._known[hand] = self._find(unpacked(hand)) + 1
        return self._known[hands] - 1


def parse_decision(text: str) -> int:
    return DECISIONS.get(text.strip().lower(), UNREADABLE)


def shown_cards(text: str) -> list[Card]:
    try:
        return read_cards(text)
    except InputError:
        hidden = set(text.lower().split()) <= BLANK
        return [] if hidden else read_cards(re.sub(r"(?i)\b(?:xx|n/?a|none|null)\b", "", text))


def parse_hand(text: str) -> int:
    """Up to three cards, in the order written."""
    try:
        first, second, third, *rest = *shown_cards(text), NO_CARD, NO_CARD, NO_CARD
    except InputError:
        return UNREADABLE
    return UNREADABLE if len(rest) > 3 else first << 12 | second << 6 | third


def is_a_hand(text: str) -> bool:
    packed = parse_hand(text)
    return packed != UNREADABLE and packed & NO_CARD != NO_CARD


def unpacked_cards(hands: Ints) -> Ints:
    """A row for each of the three cards."""
    return np.array([hands >> 12 & 63, hands >> 6 & 63, hands & 63])


def as_packed(cards: Ints | Sequence[Ints]) -> Ints:
    packed: Ints = cards[0] << 12 | cards[1] << 6 | cards[2]
    return packed


def unpacked(packed: int) -> Hand:
    return () if packed == NO_HAND else (packed >> 12, packed >> 6 & 63, packed & 63)


def by_shape(hands: Ints) -> Ints:
    """One hand stands for all with its ranks that are, or are not, of one suit."""
    first, second, third = unpacked_cards(hands) & 3
    is_mixed = (first != second) | (first != third)
    return np.where(hands == NO_HAND, NO_HAND, hands & ~_SUITS | is_mixed << 12)


def highest_first(cards: Ints) -> Ints:
    """Packed again, with no hand at all where a card is missing."""
    high, low = cards.max(0), cards.min(0)
    return np.where(high == NO_CARD, NO_HAND, as_packed((high, cards.sum(0) - high - low, low)))


@lru_cache(maxsize=256)
def seat_named(name: str) -> str:
    """One spelling for "1", " 01" and "1.0". A blank is no seat."""
    name = name.strip().lower().removesuffix(".0")
    return "" if name in BLANK else name.lstrip("0") or "0"


AMOUNT = "net"  # the result of a round, or what was handed back where the row is gross
Labels = Mapping[str, str]  # what the log calls a row: its table, round, seat or record


class BadRow(NamedTuple):
    line: int
    reason: str
    impossible: bool = False  # it can be read, but the game cannot deal it or does not allow it
    labels: Mapping[str, str] = {}


class LoggedRound(NamedTuple):
    line: int
    labels: Labels
    player: Hand
    dealer: Hand | None
    action: Action


class Rows(NamedTuple):
    line: Ints
    player: Ints  # packed, highest card first
    dealer: Ints  # the same, or NO_HAND
    seen: Ints  # the dealer's cards in the order dealt, packed; any may be NO_CARD
    action: Ints
    gross: Bools  # the amount includes the stakes
    doubtful: Bools  # it has a decision but no Ante, which may have been lost
    scale: int  # units of money to 1
    money: dict[str, Ints]  # AMOUNT, each stake, and those that may be given
    given: dict[str, Bools]  # where the log has the meter, `returned`, and each wager's net
    labels: dict[str, NDArray[Any]]

    @property
    def size(self) -> int:
        return len(self.line)

    def only(self, places: Bools | Ints | slice) -> "Rows":
        def part(field: Any) -> Any:
            if isinstance(field, dict):
                return {name: column[places] for name, column in field.items()}
            return field if isinstance(field, int) else field[places]

        return Rows(*map(part, self))

    def sum_of(self, name: str, place: int) -> Fraction:
        return Fraction(int(self.money[name][place]), self.scale)

    def round(self, place: int) -> LoggedRound:
        player, dealer = (unpacked(int(hands[place])) for hands in (self.player, self.dealer))
        labels = labels_at(self.labels, place)
        return LoggedRound(
            int(self.line[place]), labels, player, dealer or None, int(self.action[place])
        )

    def bad(self, place: int, reason: str, *, impossible: bool = False) -> BadRow:
        return BadRow(int(self.line[place]), reason, impossible, labels_at(self.labels, place))


def labels_at(labels: Mapping[str, Sequence[str] | NDArray[Any]], place: int) -> Labels:
    return {name: text[:100] for name, column in labels.items() if (text := column[place].strip())}


def joined(batches: Sequence[Rows]) -> Rows:
    scale = lcm(*(rows.scale for rows in batches))

    def columns(parts: list[dict[str, Any]], nothing: object) -> dict[str, Any]:
        names = dict.fromkeys(name for part in parts for name in part)
        sized = [*zip(parts, (rows.size for rows in batches), strict=True)]
        return {
            name: np.concatenate([part.get(name, np.full(n, nothing)) for part, n in sized])
            for name in names
        }

    arrays = (name for name, field in batches[0]._asdict().items() if isinstance(field, np.ndarray))
    money = [{n: scaled(units, scale // r.scale) for n, units in r.money.items()} for r in batches]
    return Rows(
        **{name: np.concatenate([getattr(rows, name) for rows in batches]) for name in arrays},
        scale=scale,
        money=columns(money, 0),
        given=columns([rows.given for rows in batches], False),
        labels=columns([rows.labels for rows in batches], ""),
    )
