"""Which rows are seats of one round, and whether one shoe could have dealt them together."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from analyzer.arguments import argument
from analyzer.english import counted
from analyzer.errors import quote
from analyzer.game.cards import spell
from analyzer.game.shoe import Shoe
from analyzer.questions.audit.frequencies import binomial_test
from analyzer.reading.log.arrays import Bools, Ints
from analyzer.reading.log.cells import BLANK, NO_HAND, unpacked
from analyzer.reading.log.rows import BadRow, Rows

REMEMBERED = 20_000  # rounds at the least, so that tables may take turns in a log
SLOTS = 4 * REMEMBERED  # more than are ever remembered at once
MOST_WATCHED = 1000
BY_CHANCE = 0.001  # clashes that an honest log would have less often than this fail the audit
FEW = 10  # rounds; fewer may have been made up, with one dealer hand for many cases

# The cards that are out are counted in one number. Each has a byte, which is 128 at one too many.
_TOO_MANY = sum(128 << 8 * card for card in range(52))


@lru_cache(maxsize=25_000)
def _counts(hand: int) -> int:
    return sum(1 << 8 * card for card in unpacked(hand))


@dataclass(slots=True)
class _OpenRound:
    slot: int
    start: tuple[int, str]  # the line of its first row, and the record of a JSON document
    dealer: int
    out: int


class Seated(NamedTuple):
    slot: Ints  # a number for each row's round while that is remembered, or -1 if it has one seat
    opens: Bools  # where a row is the first of its round
    shows: Bools  # where it is the first of its round to have the dealer's hand


class Seating:
    """A round is the rows with one id, or else neighbouring rows with one dealer hand."""

    def __init__(self, shoe: Shoe) -> None:
        self._shoe = shoe
        self._none_out = sum(127 - copies << 8 * card for card, copies in enumerate(shoe.copies))
        self._recent: dict[Hashable, _OpenRound] = {}
        self._older: dict[Hashable, _OpenRound] = {}
        self._watched: set[Hashable] = set()  # a few of the ids that were forgotten
        self._slots, self._run, self._last_dealer = count(), 0, NO_HAND
        self._far_apart: str | None = None
        self._has_two_dealers = False
        self._clashes = self._first_clash = self._joined = 0  # rows of rounds with no id
        self._has_seats = False

    def add(self, rows: Rows) -> tuple[Seated, dict[int, BadRow]]:
        """The rows that could be seated, and by their places those that are impossible."""
        slots, opens, shows = (
            [-1] * rows.size,
            [True] * rows.size,
            (rows.dealer != NO_HAND).tolist(),
        )
        (shared, keys), impossible = self._keys(rows), {}
        lines, *hands = (of[shared].tolist() for of in (rows.line, rows.player, rows.dealer))
        records = rows.labels["record"][shared] if "record" in rows.labels else repeat("")
        places = zip(lines, records, strict=False)
        self._has_seats |= "seat" in rows.labels
        seats = zip(shared.tolist(), keys, places, *hands, strict=True)
        for row, key, place, player, dealer in seats:
            if known := self._recent.get(key) or self._older.get(key):
                is_new = known.dealer == NO_HAND
                out = known.out + _counts(player) + (_counts(dealer) if is_new else 0)
                if not out & _TOO_MANY and (is_new or dealer in (known.dealer, NO_HAND)):
                    known.out, known.dealer = out, dealer if is_new else known.dealer
                    slots[row], opens[row], shows[row] = known.slot, False, shows[row] and is_new
                    self._joined += isinstance(key, int)
                    continue
                if isinstance(key, str) or place == known.start:  # or both are in one JSON object
                    impossible[row] = rows.bad(
                        row, self._why_not(known, dealer, out), impossible=True
                    )
                    continue
                # Two rounds in a row can have one dealer hand, so this only starts another.
                self._clashes, self._first_clash = self._clashes + 1, self._first_clash or place[0]
            slots[row], out = next(self._slots) % SLOTS, self._none_out + _counts(dealer)
            self._recent[key] = _OpenRound(slots[row], place, dealer, out + _counts(player))
        self._forget(keys)
        return Seated(*(np.delete(x, list(impossible)) for x in (slots, opens, shows))), impossible

    def _keys(self, rows: Rows) -> tuple[Ints, list[Hashable]]:
        """The rows that may share a round with another, and the key of each one's round."""
        if not rows.size:
            return rows.line, []
        before = np.append(self._last_dealer, rows.dealer[:-1])
        follows = (rows.dealer == before) & (rows.dealer != NO_HAND)
        follows &= "case" not in rows.labels  # test cases were not dealt, and each stands alone
        runs = self._run + np.cumsum(~follows)
        self._run, self._last_dealer = int(runs[-1]), int(rows.dealer[-1])
        if "round" not in rows.labels:
            shared = np.flatnonzero(follows | np.append(follows[1:], True))
            return shared, runs[shared].tolist()
        ids: Iterable[str] = (
            "" if name.lower() in BLANK else name for name in map(str.strip, rows.labels["round"])
        )
        if "table" in rows.labels:
            tables = map(str.strip, rows.labels["table"])
            ids = (name and f"{name} at {table}" for name, table in zip(ids, tables, strict=True))
        return np.arange(rows.size), [
            name or run for name, run in zip(ids, runs.tolist(), strict=True)
        ]

    def _forget(self, keys: list[Hashable]) -> None:
        if again := self._watched.intersection(keys):
            self._far_apart = self._far_apart or min(map(str, again))
        if len(self._recent) > REMEMBERED:
            if len(self._watched) < MOST_WATCHED:
                self._watched.update([key for key in self._older if isinstance(key, str)][::1000])
            self._recent, self._older = {}, self._recent

    def _why_not(self, known: _OpenRound, dealer: int, out: int) -> str:
        where = f"this round, which starts on line {known.start[0]}"
        if NO_HAND not in (dealer, known.dealer) and dealer != known.dealer:
            self._has_two_dealers = True
            hands = (spell(unpacked(hand)) for hand in (dealer, known.dealer))
            return f"the dealer has {' here, but '.join(hands)} earlier in {where}."
        card = (out & _TOO_MANY).bit_length() // 8 - 1
        return f"{self._shoe.overdealt(card)} in {where}."

    def beyond_chance(self) -> list[BadRow]:
        """With no ids, one clash may be two rounds. Many are not, in a log of full tables."""
        rounds, chance = self._run + self._clashes, 1 / self._shoe.hands
        is_of_tables = self._has_seats or self._joined >= rounds >= FEW
        if not is_of_tables or self._clashes <= rounds * chance:
            return []
        if binomial_test(self._clashes, rounds - 1, chance) >= BY_CHANCE:
            return []
        reason = (
            "it has the dealer hand of the row above, and a card of a player above. That is so in "
            f"{counted(self._clashes, 'row')}, too many to be separate rounds by chance."
        )
        return [BadRow(self._first_clash, reason, impossible=True)]

    def notes(self) -> list[str]:
        notes = []
        if self._has_two_dealers:
            notes.append(
                "Rows with one round id are taken as one round. If the ids start again, name the "
                f"column that tells them apart with {argument('columns', {'table': 'NAME'})}, or "
                f"set them aside with {argument('columns', {'round': 'none'})}."
            )
        if self._far_apart:
            notes.append(
                f"Round {quote(self._far_apart)} comes again after more than {REMEMBERED:,} "
                "others. Rows so far apart are taken as separate rounds, and their cards are not "
                "held against each other. If they are one round, sort the log by round."
            )
        if self._clashes and not self.beyond_chance():
            notes.append(
                f"{counted(self._clashes, 'row')} (first on line {self._first_clash}) had the "
                "dealer hand of the row above, and a card of a player above. With no round id, "
                "they were taken as separate rounds, since two in a row have one dealer hand about "
                f"once in {self._shoe.hands:,}. If they are one round, it is impossible: "
                f"name the ids with {argument('columns', {'round': 'NAME'})}."
            )
        return notes
