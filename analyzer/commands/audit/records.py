"""From the bytes of a log to its records, in CSV or in JSON."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, BinaryIO, Literal, NamedTuple

from analyzer.commands.audit.columns import CARDS, LABELS, Columns, Fields, normalized
from analyzer.commands.audit.rows import BadRow, is_a_hand
from analyzer.errors import InputError, quote
from analyzer.exact import unmistakable
from analyzer.files import (
    ZIP,
    cells_of,
    check_text,
    csv_reader,
    encoding_of,
    separator_of,
)

# The text of a log, a block at a time: gzipped or not, however it was saved.

MAX_ROW = 100_000  # characters
HEAD = 1_000_000  # bytes that are looked at to settle the encoding


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return int(self._head.readinto(buffer) or self._rest.readinto(buffer))


def blocks_of(stream: BinaryIO) -> Iterator[str]:
    source: Any = stream
    try:
        if (head := source.read(HEAD)).startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=io.BufferedReader(_Rejoined(head, source)))
            head = source.read(HEAD)
        if head.startswith(ZIP):
            raise InputError("it is a workbook or a zip file. Save the log as CSV.")
        check_text(head.decode(encoding_of(head), "ignore"))
        # ASCII reads the same in UTF-8 and in Windows-1252, so it cannot show which this is.
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        while head.isascii() and b"\0" not in head and (more := source.read(HEAD)):
            yield from _in_blocks(line_ends.decode(head.decode("ascii")))
            head = more
        head += source.read(HEAD)  # so that its first character past ASCII is whole
        rest = io.BufferedReader(_Rejoined(head, source))
        text = io.TextIOWrapper(rest, encoding_of(head), "replace", newline="")
        while block := text.read(MAX_ROW):
            yield line_ends.decode(block.replace("\ufeff", ""))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip file is damaged or cut short. Export the log again.") from None


def _in_blocks(text: str) -> Iterator[str]:
    return (text[start : start + MAX_ROW] for start in range(0, len(text), MAX_ROW))


def in_lines(blocks: Iterable[str]) -> Iterator[Iterable[str]]:
    """The same blocks, each as the whole lines that end in it."""
    begun, done = "", 0
    for block in blocks:
        lines, end, begun = (begun + block).rpartition("\n")
        yield io.StringIO(lines + end)
        done += block.count("\n")
        if len(begun) > MAX_ROW:
            raise InputError(
                f"line {done + 1} has over {MAX_ROW:,} characters. Put each round on its own line."
            )
    yield io.StringIO(begun)


# The records of a log, gathered into runs that have the same columns.

# A line's number, and either its columns and cells, or None and why it cannot be read. These are
# plain tuples, since there are millions of them. Only `sorted_out` takes them apart.
Record = tuple[int, Columns, Sequence[str]] | tuple[int, None, str]


class Run(NamedTuple):
    """A CSV log is one run. In JSON, each record may have other keys."""

    columns: Columns
    lines: Sequence[int]
    cells: Sequence[Sequence[str]]  # of each record


def sorted_out(records: Iterable[Record]) -> tuple[list[Run], list[BadRow]]:
    runs, bad = list[Run](), list[BadRow]()
    for columns, alike in groupby(records, itemgetter(1)):
        lines, _, contents = zip(*alike, strict=True)
        if columns is None:
            bad += map(BadRow, lines, contents)
        else:
            runs.append(Run(columns, lines, contents))
    return runs, bad


def by_field(runs: list[Run]) -> dict[str, Sequence[str]]:
    """The cells of each field. Those of a record that leaves it out are empty."""
    fields: dict[str, list[str]] = {}
    done = 0
    for run in runs:
        by_place = list(zip(*run.cells, strict=False))
        for field, place in run.columns.places.items():
            column = fields.setdefault(field, [])
            column += [""] * (done - len(column))
            column += by_place[place]
        done += len(run.lines)
    return {field: column + [""] * (done - len(column)) for field, column in fields.items()}


# The records of a CSV log, whatever its separator.

TITLE_ROWS = 50


def csv_records(lines: Iterator[str], fields: Fields) -> Iterator[Record]:
    top = list(islice(lines, 3 * TITLE_ROWS))  # enough rounds to outvote any titles
    separator = separator_of(top)
    rows = [cells_of(line, separator) for line in top[:TITLE_ROWS]] or [[]]
    header = max(rows, key=lambda cells: len(fields.places(cells)))
    try:
        columns = fields.columns(header)
    except InputError as error:
        limit = f" The header must be within the first {TITLE_ROWS} lines."
        raise InputError(f"{error}{limit if top[TITLE_ROWS:] else ''}") from None
    above = rows.index(header) + 1
    return _records(chain(top[above:], lines), above, columns, separator)


def _records(
    lines: Iterable[str], above: int, columns: Columns, separator: str
) -> Iterator[Record]:
    reader, header = csv_reader(lines, separator, strict=True), columns.header
    width, needed = len(header), max(columns.places.values())
    while True:
        number = above + reader.line_num + 1
        try:
            for cells in reader:
                if len(cells) == width or (len(cells) > needed and not any(cells[width:])):
                    if cells != header:  # logs that were joined repeat their headers
                        yield number, columns, cells
                elif any(map(str.strip, cells)):
                    yield number, None, f"it has {len(cells)} cells, but the header has {width}."
                number = above + reader.line_num + 1
            return
        except csv.Error:
            end = above + reader.line_num
            extent = f" It swallows the rows down to line {end}." if end > number else ""
            yield number, None, f"a quotation mark is out of place.{extent}"


# A JSON object as the rows of a log: its keys by their paths, and a row for each of its seats.

Flat = dict[str, Any]  # by path: the text of a cell, or a list that has objects in it
CellsByKey = dict[str, str]
AGAIN = "\0"  # follows a key that its object already has
OF_THE_DEAL = {"dealer", *CARDS["dealer"], *LABELS}  # all that a round with no seats can have


def flattened(members: dict[str, Any], path: str = "") -> Flat:
    """
    >>> flattened({"hand": {"cards": ["As", {"rank": "K", "suit": "d"}]}, "net": None})
    {'hand.cards': 'As K d', 'net': ''}
    """
    flat: Flat = {}
    for key, value in members.items():
        if isinstance(value, str):
            flat[path + key] = value
        elif isinstance(value, list):
            cards = [_card(item) for item in value]
            flat[path + key] = (
                value if None in cards or not any(value) else " ".join(map(str, cards))
            )
        elif isinstance(value, dict):
            card = _card(value)
            flat |= {path + key: card} if card else flattened(value, f"{path}{key}.")
        else:
            flat[path + key] = "" if value is None else str(value)
    return flat


def _card(item: object) -> str | None:
    """Its text, unless it is some other object."""
    if not isinstance(item, dict):
        return item if isinstance(item, str) else "?"
    parts = {key.lower(): value for key, value in item.items()}
    if not parts.keys() >= {"rank", "suit"}:
        return None
    is_given_twice = len(parts) < len(item) or any(AGAIN in key for key in parts)
    return "(a card with a key twice)" if is_given_twice else f"{parts['rank']} {parts['suit']}"


def objects_in(value: object) -> Iterator[Flat]:
    """At any depth, the outermost first."""
    if isinstance(value, dict):
        yield flattened(value)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from objects_in(inner)


def shows_cards(flat: Flat, fields: Fields, *holders: str) -> bool:
    """Whether "player" or "dealer" holds three cards, and not, say, someone's name."""
    names = fields.among(tuple(flat))
    ways = (way for holder in holders for way in ([holder], CARDS[holder]))
    cells = ([flat[names[field]] for field in way if field in names] for way in ways)
    return any(is_a_hand(" ".join(map(str, hand))) for hand in cells if hand)


def is_round(flat: Flat, fields: Fields) -> bool:
    """Whether it is one round. A table or a day that holds several is not."""
    names = tuple(flat)
    if not (seats := _seats(flat, fields)):
        return fields.are_of_a_round(names) or shows_cards(flat, fields, *CARDS)
    is_asked_for = any(name.startswith(normalized(path)) for path in seats for name in fields.named)
    return "round" in fields.among(names) or shows_cards(flat, fields, "dealer") or is_asked_for


def holds_rounds(value: object, fields: Fields) -> bool:
    return any(is_round(flat, fields) for flat in objects_in(value))


def rows_of(flat: Flat, fields: Fields) -> list[CellsByKey]:
    """A row for each seat. In any other list, an item goes by its number."""
    lists = [path for path, cell in flat.items() if isinstance(cell, list)]
    if not lists:
        return [flat]
    seats, row = _seats(flat, fields), {}
    for path, cell in flat.items():
        if path not in lists or not any(cell):
            row[path] = "" if path in lists else cell
        elif path not in seats:
            numbered = flattened({str(nth): item for nth, item in enumerate(cell)}, f"{path}.")
            row |= {
                key: text if isinstance(text, str) else "[...]" for key, text in numbered.items()
            }
    if seats:
        every = (seat for some in seats.values() for seat in some)
        return [row | own for seat in every for own in rows_of(seat, fields)]
    is_empty = not any(any(flat[path]) for path in lists)
    return [] if is_empty and fields.among(tuple(row)).keys() <= OF_THE_DEAL else [row]


def _seats(flat: Flat, fields: Fields) -> dict[str, list[Flat]]:
    """The lists in which some item has a player's hand, unless the object has one itself."""
    seats = {}
    for path, cell in flat.items():
        if isinstance(cell, list):
            items = [_seat(path, item, fields) for item in cell if item]
            if any(fields.among(tuple(item)).keys() & {"player", "player_1"} for item in items):
                seats[path] = items
    return {} if seats and shows_cards(flat, fields, "player") else seats


def _seat(path: str, item: object, fields: Fields) -> Flat:
    """Its keys go by their own names, unless their whole path was asked for."""
    flat = flattened(item) if isinstance(item, dict) else {}
    paths = ((f"{path}.{key}", key) for key in flat)
    return {whole if normalized(whole) in fields.named else key: flat[key] for whole, key in paths}


# The rounds of one JSON document, wherever they stand, found without holding all of it.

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


class _Scanned(NamedTuple):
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
        waiting: list[_Scanned] = []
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

    def _inside(self, holder: _Scanned, path: KeyPath, table: Flat) -> Iterator[Located]:
        if len(path) > MAX_DEPTH:
            raise self._broken()
        if self._peek() == "[":
            return self._list(self._members("[", "]"), path, table)
        return self._object(path, self._table_in(holder.flat or {}) or table)

    def _table_in(self, members: Flat) -> Flat:
        """The name of a table goes with the rounds that it holds."""
        name = self._fields.among(tuple(members)).get("table")
        return {name: members[name]} if name and isinstance(members[name], str) else {}

    def _pass_over(self, met: _Scanned, path: KeyPath) -> None:
        self._passed_over(".".join(filter(None, path)))
        inner = ((met.line, flat) for flat in islice(objects_in(met.value), MOST_KEPT))
        self._likeliest = max(
            filter(None, (self._likeliest, *inner)),
            key=lambda found: len(self._fields.among(tuple(found[1] or ()))),
            default=None,
        )

    def _meet(self) -> _Scanned:
        """The next value. It is read past, unless it is a holder."""
        self._peek()
        try:
            value, end = DECODER.raw_decode(self._text, self._at)
            flat = flattened(value) if isinstance(value, dict) else None
            met = _Scanned("round", self._line, value, flat)
            if not (flat and is_round(flat, self._fields)):
                if holds_rounds(value, self._fields):
                    return met._replace(kind="holder")
                met = met._replace(kind="other")
        except (ValueError, RecursionError):
            return _Scanned("holder", self._line)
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


def _found(met: _Scanned, table: Flat) -> Located:
    if met.flat is None:
        return met.line, None
    return met.line, met.flat | {key: table[key] for key in table.keys() - met.flat.keys()}


# The records of a JSON log: one object on each line, or one document.

LONG = 10_000  # characters; a line of so many is taken to go on


def is_json(start: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\[\]])", start))


def json_records(
    start: str, blocks: Iterator[str], fields: Fields, passed_over: Callable[[str], None]
) -> Iterator[Record]:
    """`start` is the first of the blocks."""
    is_document = _is_document(start.lstrip().partition("\n")[0].rstrip(), fields)
    found = Scanner(blocks, fields, passed_over) if is_document else _by_line(blocks)
    columns_of = lru_cache(maxsize=256)(partial(_columns, fields))
    for nth, (line, flat) in enumerate(found, 1):
        if flat is None:
            yield line, None, "it is not a JSON object."
            continue
        try:
            rows = rows_of(flat, fields)
        except RecursionError:
            yield line, None, "it is nested too deeply."
            continue
        for row in rows:
            if is_document:  # where all may stand on one line
                row.setdefault("record", str(nth))
            try:
                yield line, columns_of(tuple(row)), list(row.values())
            except InputError as error:
                yield line, None, str(error)


def _columns(fields: Fields, keys: tuple[str, ...]) -> Columns:
    if again := next((key.partition(AGAIN)[0] for key in keys if AGAIN in key), None):
        raise InputError(f"the key {quote(again)} is given twice. Keep one.")
    return fields.columns(keys, is_whole=False)


def _is_document(first_line: str, fields: Fields) -> bool:
    """Whether the first line is only the start of a value, or a whole one that holds rounds."""
    if first_line.startswith("["):
        return True
    try:
        first = flattened(value := DECODER.raw_decode(first_line)[0])
        has_a_list = list in map(type, first.values())
        return not is_round(first, fields) and (has_a_list or holds_rounds(value, fields))
    except (ValueError, RecursionError):
        return first_line.endswith(tuple("{[:,")) or len(first_line) > LONG


def _by_line(blocks: Iterable[str]) -> Iterator[Located]:
    for number, line in enumerate(chain.from_iterable(in_lines(blocks)), 1):
        if line.strip():
            try:
                value = DECODER.decode(line)
                yield number, flattened(value) if isinstance(value, dict) else None
            except (ValueError, RecursionError):
                yield number, None
