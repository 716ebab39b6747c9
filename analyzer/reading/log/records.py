"""A log as a stream of records: CSV or JSON Lines, gzipped or not, however it was saved."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, BinaryIO

from analyzer.errors import InputError
from analyzer.reading.files import cells_of, check_text, csv_reader, encoding_of, separator_of
from analyzer.reading.log.columns import Columns, Fields
from analyzer.reading.numbers import Numeral

MAX_LINE = 100_000
TITLE_ROWS = 50
HEAD = 1_000_000  # the bytes that settle the encoding

# A line's number, then the columns and cells of its record, or why it cannot be read.
Record = tuple[int, Columns, Sequence[str]] | tuple[int, None, str]


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return int(self._head.readinto(buffer) or self._rest.readinto(buffer))


def _blocks_of_lines(stream: BinaryIO) -> Iterator[Iterable[str]]:
    source: Any = stream
    try:
        if (head := source.read(HEAD)).startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=io.BufferedReader(_Rejoined(head, source)))
            head = source.read(HEAD)
        if head.startswith(b"PK\x03\x04"):
            raise InputError("it is a workbook or a zip file. Save the log as CSV.")
        encoding = encoding_of(head)
        check_text(head.decode(encoding, "ignore"))
        text = io.TextIOWrapper(io.BufferedReader(_Rejoined(head, source)), encoding, "replace")
        done = 0
        while block := text.read(MAX_LINE):
            rest_of_line = text.readline(MAX_LINE)
            done += block.count("\n") + 1
            if len(rest_of_line) == MAX_LINE:
                raise InputError(
                    f"line {done} has over {MAX_LINE:,} characters. Put each round on its own line."
                )
            yield io.StringIO((block + rest_of_line).replace("\ufeff", ""))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip file is damaged or cut short. Export the log again.") from None


def records(stream: BinaryIO, fields: Fields) -> Iterator[Record]:
    lines = chain.from_iterable(_blocks_of_lines(stream))
    top = list(islice(lines, TITLE_ROWS))
    first = next((line.strip() for line in top if line.strip()), "")
    if first.startswith("{") and first != "{":
        return _json_records(chain(top, lines), fields)
    if first in ("{", "[") or first.startswith("[{"):
        raise InputError("it is one JSON document. Write JSON Lines: one object on each line.")
    top += islice(lines, 2 * TITLE_ROWS)  # enough rounds to outvote any titles
    separator = separator_of(top)
    rows = [cells_of(line, separator) for line in top[:TITLE_ROWS]]
    header = max(rows, key=lambda cells: len(fields.places(cells)))
    above = rows.index(header) + 1
    columns = fields.columns(header, separator)
    return _csv_records(chain(top[above:], lines), above, columns, header)


def _csv_records(
    lines: Iterable[str], above: int, columns: Columns, header: list[str]
) -> Iterator[Record]:
    reader, width = csv_reader(lines, columns.delimiter, strict=True), len(header)
    needed = max(columns.places.values())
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


def _json_records(lines: Iterable[str], fields: Fields) -> Iterator[Record]:
    decode: Callable[[str], Any] = json.JSONDecoder(
        parse_float=Numeral, parse_int=str, parse_constant=str
    ).decode
    columns_of = lru_cache(maxsize=64)(lambda keys: fields.columns(keys, ""))
    is_first = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = decode(line)
            columns = columns_of(tuple(record.keys()))
        except InputError as error:
            if is_first:
                raise InputError(f"line {number}: {error}") from None
            yield number, None, str(error)
        except (ValueError, RecursionError, AttributeError):
            yield number, None, "it is not a JSON object."
        else:
            yield number, columns, [v if isinstance(v, str) else _cell(v) for v in record.values()]
        is_first = False


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(card if isinstance(card, str) else "?" for card in value)
    return "" if value is None else "{...}" if isinstance(value, dict) else str(value)
