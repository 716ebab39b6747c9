"""The rounds of one JSON document, found without holding all of it."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from analyzer.errors import InputError
from analyzer.reading.log.text import MAX_ROW

Found = tuple[int, Any]  # a line, and the value that starts on it
MAX_DEPTH = 6  # of the objects around the rounds
MOST_WAITING = 100
_SPACE = re.compile(r"\s*")


def _as_written(number: str) -> str:
    """A number stays text. A further 0 keeps 1.125 from being taken for 1,125."""
    digits, e, power = number.lower().partition("e")
    return digits + "0" * (digits[-4:-3] == ".") + e + power


DECODER = json.JSONDecoder(parse_float=_as_written, parse_int=str, parse_constant=str)


class Document:
    """An array of rounds, an object that holds such arrays, or rounds one after another."""

    def __init__(self, blocks: Iterator[str], is_round: Callable[[Any], bool]) -> None:
        self._blocks, self._is_round = blocks, is_round
        self._text, self._at, self._line = "", 0, 1
        self._other: Found | None = None  # the first object of an array that holds no round

    def __iter__(self) -> Iterator[Found]:
        while mark := self._peek():
            whole, self._other, is_empty = self._whole(), None, True
            for found in self._array(is_log=True) if mark == "[" else self._rounds(MAX_DEPTH):
                yield found
                is_empty = False
            # What was perhaps meant for a round is handed on, to be refused for what it lacks.
            if is_empty and mark != "[" and (other := self._other or whole):
                yield other

    def _rounds(self, depth: int) -> Iterator[Found]:
        mark = self._peek()
        if mark == "[":
            yield from self._array(is_log=False)
        elif mark == "{" and (whole := self._whole()) and self._is_round(whole[1]):
            yield self._value()
        elif mark == "{" and depth:
            for _ in self._members("{", "}"):
                self._value()
                self._expect(":")
                yield from self._rounds(depth - 1)
        else:
            self._value()

    def _array(self, *, is_log: bool) -> Iterator[Found]:
        """Once an array has shown a round, all else in it is at fault for not being one."""
        waiting: list[Found] = []
        for _ in self._members("[", "]"):
            found = self._value()
            if is_log := is_log or self._is_round(found[1]):
                yield from (*waiting, found)
                waiting = []
            elif len(waiting) < MOST_WAITING:
                waiting.append(found)
        if waiting and isinstance(waiting[0][1], dict):
            self._other = self._other or waiting[0]

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        is_over = self._peek() == closing
        while not is_over:
            yield
            if not (is_over := self._peek() != ","):
                self._expect(",")
        self._expect(closing)

    def _whole(self) -> Found | None:
        """The next value, if it is short enough to be read at once."""
        try:
            return self._line, DECODER.raw_decode(self._text[self._at : self._at + MAX_ROW])[0]
        except (ValueError, RecursionError):
            return None

    def _value(self) -> Found:
        self._peek()
        line = self._line
        try:
            value, end = DECODER.raw_decode(self._text, self._at)
        except (ValueError, RecursionError):
            raise self._broken(f", or one round has over {MAX_ROW:,} characters") from None
        self._move(end)
        return line, value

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

    def _broken(self, otherwise: str = "") -> InputError:
        return InputError(
            f"line {self._line}: the JSON is damaged or cut short{otherwise}. Export the log again."
        )
