"""Notes on the words that a reading did not use: any of them may change the odds."""

from collections.abc import Iterator
from itertools import groupby

from analyzer.errors import quote
from analyzer.reading.paste.tokens import Kind, Line, Token

HARMLESS = {Kind.FILLER, Kind.HANDS, Kind.PAYS, Kind.OMIT}
MOST_LISTED = 200


def remarks(lines: list[Line]) -> list[str]:
    """How odd spellings were read, each told once."""
    places: dict[str, str] = {}
    for line in lines:
        for token in line.tokens:
            if token.used and token.remark:
                places.setdefault(token.remark, line.row.place)
    return [f"{place}: {remark}." for remark, place in places.items()]


def unused_words(lines: list[Line]) -> list[str]:
    notes = [
        f"{line.row.place}: not used: {quote(' ... '.join(runs), 300)}"
        for line in lines
        if (runs := list(_runs(line)))
    ]
    if len(notes) > MOST_LISTED:
        notes[MOST_LISTED:] = [
            f"{len(notes) - MOST_LISTED:,} more rows have words that were not used."
        ]
    return notes


def _runs(line: Line) -> Iterator[str]:
    for used, group in groupby(line.tokens, key=lambda token: token.used):
        run = list(group)
        if not used and any(token.kind not in HARMLESS for token in run):
            cells = (list(tokens) for _, tokens in groupby(run, key=lambda token: token.cell))
            yield " | ".join(map(_text, cells))


def _text(tokens: list[Token]) -> str:
    text = tokens[0].line.cells[tokens[0].cell][tokens[0].start : tokens[-1].end]
    return text + ")" * (text.count("(") > text.count(")"))
