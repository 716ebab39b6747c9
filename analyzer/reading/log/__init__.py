"""The rounds of a log, a batch at a time.

text -> records (delimited.py or objects.py) -> runs (records.py) -> rows and bad rows (batch.py)
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO

from analyzer.english import listing
from analyzer.errors import InputError, quote
from analyzer.game.model import Game
from analyzer.reading.log.batch import Batch, Context
from analyzer.reading.log.cells import BLANK
from analyzer.reading.log.columns import CARDS, WORDS, Columns, Fields, lacking, no_stakes
from analyzer.reading.log.delimited import csv_records
from analyzer.reading.log.money import signed
from analyzer.reading.log.objects import is_json, json_records
from analyzer.reading.log.records import Run, by_field, sorted_out
from analyzer.reading.log.rows import BadRow, Rows
from analyzer.reading.log.text import blocks_of, in_lines
from analyzer.reading.numbers import decimal_mark

BATCH = 4000  # rows
SAMPLE = 2000  # rows that are searched for the decimal mark
MOST_NOTES = 20
MOST_HEADERS = 100


class Log:
    def __init__(self, stream: BinaryIO, game: Game, fields: Fields, decimal: str | None) -> None:
        self._read: set[str] = set()  # fields
        self._ignored: dict[str, None] = {}  # the log's names
        self._totals: list[int] = []  # lines
        blocks = blocks_of(stream)
        start = next(blocks)
        blocks = chain([start], blocks)
        if is_json(start):
            rest = json_records(start, blocks, fields, self._ignore)
        else:
            rest = csv_records(chain.from_iterable(in_lines(blocks)), fields)
        top = list(islice(rest, SAMPLE))
        runs, bad = sorted_out(top)
        if is_json(start) and bad and not runs:  # as for a header that will not do
            raise InputError(f"line {bad[0].line}: {bad[0].reason}")
        self._game, self._fields, self._records = game, fields, chain(top, rest)
        sample = by_field(runs)
        self._wordy = {f for f, cells in sample.items() if fields.is_extra(f) and _are_words(cells)}
        self._context = Context(game, fields, decimal or _decimal_of(sample))

    def __iter__(self) -> Iterator[tuple[Rows | None, list[BadRow]]]:
        while records := list(islice(self._records, BATCH)):
            runs, bad = sorted_out(records)
            if not runs:
                yield None, bad
                continue
            batch = Batch(self._context, runs, self._cells(runs))
            rows = batch.rows()
            if batch.refused:
                whole = [(run.columns, cells) for run in runs for cells in run.cells]
                bad += [
                    r for at, r in batch.refused.items() if self._is_a_round(r.line, *whole[at])
                ]
            yield rows, bad
        if self._read and (unseen := self._fields.unseen(self._read)):
            raise lacking(unseen[0], list(self._ignored))

    def _cells(self, runs: list[Run]) -> dict[str, Sequence[str]]:
        for columns in {id(run.columns): run.columns for run in runs}.values():
            self._read |= columns.places.keys()
            wordy = [columns.header[at] for f, at in columns.places.items() if f in self._wordy]
            self._ignore(*columns.ignored, *wordy)
        if not self._game.stakes and self._read.isdisjoint(self._fields.stakes):
            raise no_stakes(runs[0].lines[0], runs[0].columns)
        # Once a JSON log has shown a key, a record that leaves it out has it empty.
        cells, empty = by_field(runs), [""] * sum(len(run.lines) for run in runs)
        cells = {f: cells.get(f, empty) for f in sorted(self._read - self._wordy)}
        for holder, cards in CARDS.items():
            if apart := [cells.pop(card) for card in cards if card in cells]:
                apart += [cells[holder]] if holder in cells else []
                cells[holder] = list(map(" ".join, zip(*apart, strict=True)))
        return cells

    def _ignore(self, *names: str) -> None:
        if len(self._ignored) < MOST_HEADERS:
            self._ignored |= dict.fromkeys(names)

    def _is_a_round(self, line: int, columns: Columns, cells: Sequence[str]) -> bool:
        """It is not if it is blank, or a row of totals. The second gets a note."""
        word = next(filter(None, map(str.strip, cells)), "")
        hand = cells[columns.places.get("player", columns.places.get("player_1", 0))].strip()
        if word.lower().rstrip(":s") in ("total", "grand total", "sum") and hand in ("", word):
            self._totals[MOST_NOTES:] = [line]  # the first few are kept, and the last
            return False
        return bool(word)

    def notes(self) -> list[str]:
        game, names = self._game, [name for name in self._ignored if name]
        notes = [f"Columns not used: {quote(', '.join(names), 300)}."] if names else []
        staked = self._read & set(self._fields.stakes)
        if unstaked := [bet.title for bet in game.bets if bet.stake not in (staked or game.stakes)]:
            hint = " If a column holds it, name that with --column BET=NAME." if names else ""
            notes.append(f"The log has no stake on {listing(unstaked)}.{hint}")
        if staked and game.stakes:
            notes.append("Where the log has its own stakes, the game's were not used.")
        return notes + [f"line {line}: a row of totals was left out." for line in self._totals]


def _are_words(cells: Sequence[str]) -> bool:
    words = {cell.strip().lower() for cell in cells} - BLANK
    return bool(words) and all(word.isalpha() for word in words)


def _decimal_of(sample: dict[str, Sequence[str]]) -> str | None:
    money = (cells for field, cells in sample.items() if field not in WORDS)
    marks = {decimal_mark(signed(cell)[1]) for cells in money for cell in set(cells)} - {None}
    return marks.pop() if len(marks) == 1 else None
