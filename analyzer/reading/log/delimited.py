"""The records of a CSV log, whatever its separator."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from analyzer.errors import InputError
from analyzer.reading.files import SEPARATORS, cells_of, csv_reader, separator_of
from analyzer.reading.log.columns import Columns, Fields
from analyzer.reading.log.records import Record

TITLE_ROWS = 50
SEARCHED = 20_000  # lines, for a header that stands too low


def csv_records(lines: Iterator[str], fields: Fields) -> Iterator[Record]:
    top = list(islice(lines, 3 * TITLE_ROWS))  # enough rounds to outvote any titles
    separator = separator_of(top)
    rows = [cells_of(line, separator) for line in top[:TITLE_ROWS]] or [[]]
    header = max(rows, key=lambda cells: len(fields.places(cells)))
    try:
        columns = fields.columns(header)
    except InputError as error:
        if low := _header_among(chain(top, lines), fields):
            raise InputError(
                f"the header is on line {low:,}, past the limit of {TITLE_ROWS} lines. "
                "Take out the lines above it."
            ) from None
        raise error from None
    above = rows.index(header) + 1
    return _records(chain(top[above:], lines), above, columns, separator)


def _header_among(lines: Iterable[str], fields: Fields) -> int | None:
    for number, line in islice(enumerate(lines, 1), TITLE_ROWS, SEARCHED):
        for separator in SEPARATORS if fields.may_be_a_header(line) else ():
            cells = cells_of(line, separator) if separator in line else []
            if fields.are_of_a_round(tuple(cells)):
                return number
    return None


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
