"""The records of a JSON log: one object on each line, or one document."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain

from analyzer.errors import InputError, quote
from analyzer.reading.log.columns import Columns, Fields
from analyzer.reading.log.nesting import AGAIN, flattened, holds_rounds, is_round, rows_of
from analyzer.reading.log.records import Record
from analyzer.reading.log.scanner import DECODER, Located, Scanner
from analyzer.reading.log.text import in_lines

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
