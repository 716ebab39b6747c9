"""The rounds of one JSON document, wherever they stand, found without holding all of it."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from analyzer.errors import InputError
from analyzer.exact import unmistakable
from analyzer.reading.log.columns import CARDS, Fields
from analyzer.reading.log.nesting import (
    AGAIN,
    Flat,
    flattened,
    holds_rounds,
    is_round,
    objects_in,
    shows_cards,
)
from analyzer.reading.log.text import MAX_ROW

Located = tuple[int, Flat | None]  # a line, and the value that starts on it if that is an object
KeyPath = tuple[str, ...]
MAX_DEPTH = 20
MOST_KEPT = 100  # of the values in one list or object that are not rounds
_SPACE = re.compile(r"\s*")


def _as_written(number: str) -> str:
    """A number stays text, so that it stays exact."""
    digits, e, power = number.lower().partition("e")
    return unmistakable(digits) + e + power


def _with_every_key(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A key that comes again is marked, where `json` would keep only its last value."""
    if len(members := dict(pairs)) < len(pairs):
        members = {}
        for key, value in pairs:
            members[f"{key}{AGAIN}{len(members)}" if key in members else key] = value
    return members


DECODER = json.JSONDecoder(
    object_pairs_hook=_with_every_key, parse_float=_as_written, parse_int=str, parse_constant=str
)


class _Met(NamedTuple):
    kind: Literal["round", "holder", "other"]  # a holder has rounds in it, or is too long to tell
    line: int
    value: object = None
    flat: Flat | None = None


class Scanner:
    """`passed_over` is told the path of each part that has no round in it."""

    def __init__(
        self, blocks: Iterator[str], fields: Fields, passed_over: Callable[[str], None]
    ) -> None:
        self._blocks, self._fields, self._passed_over = blocks, fields, passed_over
        self._text, self._at, self._line = "", 0, 1
        self._likeliest: Located | None = None  # of the objects that were passed over

    def __iter__(self) -> Iterator[Located]:
        found = self._list(iter(self._peek, ""), (), {})
        # What was perhaps meant for a round is handed on, to be refused for what it lacks.
        if first := next(found, None) or self._likeliest:
            yield first
        yield from found

    def _list(self, items: Iterator[object], path: KeyPath, table: Flat) -> Iterator[Located]:
        """Once a list has shown a round, all else in it is at fault for not being one."""
        waiting: list[_Met] = []
        has_rounds = False
        for _ in items:
            if (met := self._meet()).kind == "holder":
                yield from self._inside(met, (*path, ""), table)
            elif has_rounds := has_rounds or met.kind == "round":
                yield from (_found(one, table) for one in (*waiting, met))
                waiting = []
            elif len(waiting) < MOST_KEPT:
                waiting.append(met)
        for met in waiting:
            self._pass_over(met, path)

    def _object(self, path: KeyPath, table: Flat) -> Iterator[Located]:
        line, others = self._line, dict[str, object]()
        for _ in self._members("{", "}"):
            key = self._key()
            if (met := self._meet()).kind == "holder":
                yield from self._inside(met, (*path, key), table)
            elif met.kind == "round":
                yield _found(met, table)
            elif named := self._table_in({key: met.value}):
                table = named
            else:
                others |= {key: met.value} if len(others) < MOST_KEPT else {}
                self._pass_over(met, (*path, key))
        if shows_cards(flattened(others), self._fields, *CARDS):
            raise InputError(f"line {line}: one round has over {MAX_ROW:,} characters. Shorten it.")

    def _inside(self, holder: _Met, path: KeyPath, table: Flat) -> Iterator[Located]:
        if len(path) > MAX_DEPTH:
            raise self._broken()
        if self._peek() == "[":
            return self._list(self._members("[", "]"), path, table)
        return self._object(path, self._table_in(holder.flat or {}) or table)

    def _table_in(self, members: Flat) -> Flat:
        """The name of a table goes with the rounds that it holds."""
        name = self._fields.among(tuple(members)).get("table")
        return {name: members[name]} if name and isinstance(members[name], str) else {}

    def _pass_over(self, met: _Met, path: KeyPath) -> None:
        self._passed_over(".".join(filter(None, path)))
        inner = ((met.line, flat) for flat in islice(objects_in(met.value), MOST_KEPT))
        self._likeliest = max(
            filter(None, (self._likeliest, *inner)),
            key=lambda found: len(self._fields.among(tuple(found[1] or ()))),
            default=None,
        )

    def _meet(self) -> _Met:
        """The next value. It is read past, unless it is a holder."""
        self._peek()
        try:
            value, end = DECODER.raw_decode(self._text, self._at)
            flat = flattened(value) if isinstance(value, dict) else None
            met = _Met("round", self._line, value, flat)
            if not (flat and is_round(flat, self._fields)):
                if holds_rounds(value, self._fields):
                    return met._replace(kind="holder")
                met = met._replace(kind="other")
        except (ValueError, RecursionError):
            return _Met("holder", self._line)
        self._move(end)
        return met

    def _key(self) -> str:
        if not isinstance(key := self._meet().value, str):
            raise self._broken()
        self._expect(":")
        return key

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        is_over = self._peek() == closing
        while not is_over:
            yield
            if not (is_over := self._peek() != ","):
                self._expect(",")
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._broken()
        self._at += 1

    def _peek(self) -> str:
        """The next mark, with a round's worth of text after it."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._move(space.end() if space else self._at)
            if len(self._text) - self._at > MAX_ROW or (block := next(self._blocks, None)) is None:
                return self._text[self._at : self._at + 1]
            self._text, self._at = self._text[self._at :] + block, 0

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _broken(self) -> InputError:
        return InputError(
            f"line {self._line}: the JSON is damaged or cut short, or one text in it has over "
            f"{MAX_ROW:,} characters. Export the log again."
        )


def _found(met: _Met, table: Flat) -> Located:
    if met.flat is None:
        return met.line, None
    return met.line, met.flat | {key: table[key] for key in table.keys() - met.flat.keys()}
