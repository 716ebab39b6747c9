"""Which rows are seats of one round, and whether one shoe could have dealt them together."""

import marshal
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from analyzer.commands.audit.fairness import Count, binomial_test
from analyzer.commands.audit.rows import (
    BLANK,
    NO_HAND,
    BadRow,
    Bools,
    Ints,
    Rows,
    seat_named,
    unpacked,
)
from analyzer.commands.vectors import is_fixed_case
from analyzer.english import counted
from analyzer.errors import InputError, argument
from analyzer.game.cards import CARDS, Shoe, spell

REMEMBERED = 20_000  # rounds at the least are kept in memory
SLOTS = 4 * REMEMBERED  # more than are ever remembered at once
NO_SLOT = -1
BY_CHANCE = 0.001  # clashes that an honest log would have less often than this fail the audit
DEALS_OF_A_CASE = 200  # a fixed vector has at most a few for each card that can be seen
FEW = 10  # rounds; fewer may have been made up, with one dealer hand for many cases

CLASH = "the dealer hand of the row above, and a card or the seat of a player above"

Key = str | int  # the id of a round, or else the number of its run of rows

# The cards that are out are counted in one number. Each has a byte, which is 128 at one too many.
_TOO_MANY = sum(128 << 8 * card for card in CARDS)


@lru_cache(maxsize=25_000)
def _counts(hand: int) -> int:
    return sum(1 << 8 * card for card in unpacked(hand))


@dataclass(slots=True)
class _OpenRound:
    slot: int
    start: tuple[int, str]  # the line of its first row, and the record of a JSON document
    dealer: int
    out: int
    seats: tuple[str, ...]  # the name of each so far, which is empty if the log has none


class _Rounds:
    """The rounds so far. Old ones wait in a temporary database, so that memory stays flat."""

    def __init__(self) -> None:
        self.recent: dict[Key, _OpenRound] = {}
        self.older: dict[Key, _OpenRound] = {}
        self._database = sqlite3.connect("")  # with no name, it is deleted when it is closed
        self._database.execute("CREATE TABLE rounds (id BLOB PRIMARY KEY, state) WITHOUT ROWID")
        self._has_stored = False

    def recall(self, keys: list[Key]) -> None:
        """Bring back those of these rounds that were stored. They have no slot any more."""
        if not self._has_stored:
            return
        away = (key for key in set(keys) if key not in self.recent and key not in self.older)
        ids = {ascii(key): key for key in away if isinstance(key, str)}
        query = f"SELECT id, state FROM rounds WHERE id IN ({','.join('?' * len(ids))})"
        for name, state in self._database.execute(query, list(ids)):
            self.recent[ids[name]] = _OpenRound(NO_SLOT, *marshal.loads(state))

    def make_room(self) -> None:
        if len(self.recent) > REMEMBERED:
            states = [
                (ascii(key), marshal.dumps((old.start, old.dealer, old.out, old.seats)))
                for key, old in self.older.items()
                if isinstance(key, str)
            ]
            try:
                self._database.executemany("REPLACE INTO rounds VALUES (?, ?)", states)
            except sqlite3.OperationalError as error:
                raise InputError(
                    f"its rounds cannot be kept in a temporary file: {error}. Make room, or set "
                    "TMPDIR to another folder."
                ) from None
            self._has_stored |= bool(states)
            self.recent, self.older = {}, self.recent

    def close(self) -> None:
        self._database.close()


class Seated(NamedTuple):
    slot: Ints  # a number for each row's round while that is in memory, or NO_SLOT for one seat
    earlier: Ints  # where a row takes a new slot, the seats of its round before it; otherwise -1
    shows: Bools  # where it is the first of its round to have the dealer's hand
    is_case: Bools  # it is one of the fixed test vectors, which were not dealt

    @property
    def opens(self) -> Bools:
        """Where a row is the first of its round."""
        opens: Bools = self.earlier == 0
        return opens


class Seating:
    """A round is the rows with one id, or else neighbouring rows with one dealer hand."""

    def __init__(self, shoe: Shoe, *, selected: bool) -> None:
        self._shoe, self._selected = shoe, selected
        self._none_out = sum(127 - copies << 8 * card for card, copies in enumerate(shoe.copies))
        self._rounds, self._slots, self._run, self._last_dealer = _Rounds(), count(), 0, NO_HAND
        self._has_two_dealers = self._has_seats = self._lacks_ids = False
        self._clashes = self._first_clash = self._joined = 0  # rows of rounds with no id
        self._most_seats = 1
        self._deals_of_case: dict[str, set[tuple[int, int]]] = defaultdict(set)

    def close(self) -> None:
        self._rounds.close()

    @property
    def most_seats(self) -> int:
        """That any round can have had. With no ids, a round's rows may stand anywhere."""
        return self._shoe.seats if self._lacks_ids else self._most_seats

    def add(self, rows: Rows) -> tuple[Seated, dict[int, BadRow]]:
        """The rows that could be seated, and by their places those that are impossible."""
        slots, earlier = [NO_SLOT] * rows.size, [0] * rows.size
        shows, is_case = (rows.dealer != NO_HAND).tolist(), self._fixed_cases(rows)
        (shared, keys), impossible = self._keys(rows, is_case), {}
        lines, *hands = (of[shared].tolist() for of in (rows.line, rows.player, rows.dealer))
        records, names = (_labels(rows, name, shared) for name in ("record", "seat"))
        self._has_seats |= "seat" in rows.labels
        self._rounds.recall(keys)
        recent, older = self._rounds.recent, self._rounds.older
        places, seats = zip(lines, records, strict=True), map(seat_named, names)
        for row, key, place, seat, player, dealer in zip(
            shared.tolist(), keys, places, seats, *hands, strict=True
        ):
            if known := recent.get(key) or older.get(key):
                is_new = known.dealer == NO_HAND
                out = known.out + _counts(player) + (_counts(dealer) if is_new else 0)
                is_free = not (out & _TOO_MANY or (seat and seat in known.seats))
                if is_free and (is_new or dealer in (known.dealer, NO_HAND)):
                    if known.slot == NO_SLOT:
                        known.slot, earlier[row] = next(self._slots) % SLOTS, len(known.seats)
                    else:
                        earlier[row] = -1
                    known.out, known.dealer = out, dealer if is_new else known.dealer
                    known.seats += (seat,)
                    slots[row], shows[row] = known.slot, shows[row] and is_new
                    self._joined += isinstance(key, int)
                    self._most_seats = max(self._most_seats, len(known.seats))
                    continue
                if isinstance(key, str) or place == known.start:  # or both are in one JSON object
                    reason = self._why_not(known, seat, dealer, out)
                    impossible[row] = rows.bad(row, reason, impossible=True)
                    continue
                # Two rounds in a row can have one dealer hand, so this only starts another.
                self._clashes, self._first_clash = self._clashes + 1, self._first_clash or place[0]
            slots[row], out = next(self._slots) % SLOTS, self._none_out + _counts(dealer)
            recent[key] = _OpenRound(slots[row], place, dealer, out + _counts(player), (seat,))
        self._rounds.make_room()
        columns = (
            np.delete(column, list(impossible)) for column in (slots, earlier, shows, is_case)
        )
        return Seated(*columns), impossible

    def _fixed_cases(self, rows: Rows) -> Bools:
        if "case" not in rows.labels:
            return np.zeros(rows.size, bool)
        hands = rows.player.tolist(), rows.dealer.tolist()
        return np.fromiter(map(self._is_fixed, rows.labels["case"], *hands), bool, rows.size)

    def _is_fixed(self, name: str, player: int, dealer: int) -> bool:
        """A case has a few deals, however often they are replayed. More only borrow its name."""
        if not is_fixed_case(name, unpacked(player), unpacked(dealer)):
            return False
        deals = self._deals_of_case[name]
        if len(deals) < DEALS_OF_A_CASE:
            deals.add((player, dealer))
        return (player, dealer) in deals

    def _keys(self, rows: Rows, is_case: Bools) -> tuple[Ints, list[Key]]:
        """The rows that may share a round with another, and the key of each one's round."""
        if not rows.size:
            return rows.line, []
        dealers = np.where(is_case, NO_HAND, rows.dealer)  # a test case stands alone
        follows = (dealers == np.append(self._last_dealer, dealers[:-1])) & (dealers != NO_HAND)
        runs = self._run + np.cumsum(~follows)
        self._run, self._last_dealer = int(runs[-1]), int(dealers[-1])
        if "round" not in rows.labels:
            self._lacks_ids = True
            shared = np.flatnonzero(follows | np.append(follows[1:], True))
            return shared, runs[shared].tolist()
        ids = [
            "" if name.lower() in BLANK else name for name in map(str.strip, rows.labels["round"])
        ]
        self._lacks_ids |= not all(ids)
        if "table" in rows.labels:
            tables = map(str.strip, rows.labels["table"])
            ids = [name and f"{name} at {table}" for name, table in zip(ids, tables, strict=True)]
        return np.arange(rows.size), [
            name or run for name, run in zip(ids, runs.tolist(), strict=True)
        ]

    def _why_not(self, known: _OpenRound, seat: str, dealer: int, out: int) -> str:
        where = f"this round, which starts on line {known.start[0]}"
        if NO_HAND not in (dealer, known.dealer) and dealer != known.dealer:
            self._has_two_dealers = True
            hands = (spell(unpacked(hand)) for hand in (dealer, known.dealer))
            return f"the dealer has {' here, but '.join(hands)} earlier in {where}."
        if not out & _TOO_MANY:
            return f"seat {seat} comes twice in {where}."
        card = (out & _TOO_MANY).bit_length() // 8 - 1
        return f"{self._shoe.overdealt(card)} in {where}."

    def beyond_chance(self) -> list[BadRow]:
        """With no ids, one clash may be two rounds. Many are not, in a log of full tables."""
        rounds, chance = self._run + self._clashes, 1 / self._shoe.hands
        is_of_tables = self._has_seats or self._joined >= rounds >= FEW
        if self._selected or not is_of_tables or self._clashes <= rounds * chance:
            return []
        if binomial_test(self._clashes, rounds - 1, chance) >= BY_CHANCE:
            return []
        reason = (
            f"it has {CLASH}. That is so in {counted(self._clashes, 'row')}, too many to be "
            "separate rounds by chance."
        )
        return [BadRow(self._first_clash, reason, impossible=True)]

    def counts(self) -> list[Count]:
        """In any other log, clashes are one more test of the shuffle."""
        rounds = self._run + self._clashes
        expected = rounds / self._shoe.hands
        is_tested = rounds >= FEW and self._clashes > expected
        return [Count(f"a row has {CLASH}", self._clashes, expected, rounds)] if is_tested else []

    def notes(self) -> list[str]:
        notes = []
        if self._has_two_dealers:
            notes.append(
                "Rows with one round id are taken as one round. If the ids start again, name the "
                f"column that tells them apart with {argument('columns', {'table': 'NAME'})}, or "
                f"set them aside with {argument('columns', {'round': 'none'})}."
            )
        if self._clashes and not self.beyond_chance():
            notes.append(
                f"{counted(self._clashes, 'row')} (first on line {self._first_clash}) had {CLASH}. "
                "With no round id, they were taken as separate rounds, since two in a row have one "
                "dealer hand about "
                f"once in {self._shoe.hands:,}. If they are one round, it is impossible: "
                f"name the ids with {argument('columns', {'round': 'NAME'})}."
            )
        return notes


def _labels(rows: Rows, name: str, places: Ints) -> list[str]:
    return rows.labels[name][places].tolist() if name in rows.labels else [""] * len(places)
