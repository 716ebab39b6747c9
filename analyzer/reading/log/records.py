"""The records of a log, gathered into runs that have the same columns."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from analyzer.reading.log.columns import Columns
from analyzer.reading.log.rows import BadRow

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
