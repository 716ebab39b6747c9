"""The rows of `vectors`."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from analyzer.errors import unknown
from analyzer.exact import plain, unmistakable
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import spell
from analyzer.game.wagers import PLAY
from analyzer.questions.vectors import Vector, Vectors
from analyzer.writing.document import Document, Table


def vectors_page(vectors: Vectors, most: int | None = None) -> Document:
    rows = [_vector_row(vector) for vector in islice(vectors.from_the_start(), most)]
    table = Table(list(rows[0]), [[str(cell) for cell in row.values()] for row in rows])
    return Document([table], {"vectors": rows}, vectors.game.notes)


def _vector_row(vector: Vector) -> dict[str, object]:
    settled, game = vector.settlement, vector.settlement.game
    ante = game.stakes.get(ANTE_PLAY.stake)
    return {
        "player": spell(settled.player),
        "dealer": spell(settled.dealer),
        "decision": "play" if settled.played else "fold",
        **{bet.stake: _amount(game.stakes[bet.stake]) for bet in game.staked},
        **({PLAY: _amount(ante * settled.action)} if game.raises and ante else {}),
        "net": _amount(settled.total),
        **{f"net_{part}": _amount(net) for part, net in settled.net.items()},
        "best": vector.best,
        "case": vector.case,
    }


def _amount(value: Fraction) -> int | str:
    """Whole money is a number, and any other is text, so that no reader makes a float of it."""
    if value.denominator == 1:
        return int(value)
    return unmistakable(plain(value))


def vector_lines(vectors: Iterable[Vector], format: str = "csv") -> Iterator[str]:
    """Test cases as the lines of a CSV, JSON Lines or JSON file."""
    if format not in ("csv", "jsonl", "json"):
        raise unknown("format", format, ("csv", "jsonl", "json"))
    rows = map(_vector_row, vectors)
    if format == "csv":
        return _csv_lines(rows)
    return (json.dumps(row) + "\n" for row in rows) if format == "jsonl" else _json_lines(rows)


def _csv_lines(rows: Iterable[dict[str, object]]) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerow(cells)
        return out.getvalue()

    for number, row in enumerate(rows):
        if not number:
            yield line(row)
        yield line(row.values())


def _json_lines(rows: Iterable[dict[str, object]]) -> Iterator[str]:
    yield '{\n"vectors": ['
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n  " + json.dumps(row)
    yield "\n]\n}\n"
