"""A table whose words are placed, but not yet understood."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.headings import Naming
from analyzer.reading.paste.statements import Entry
from analyzer.reading.paste.tokens import Kind, Line, Token


class StatedFigure(NamedTuple):
    name: Token
    hand: Entry | None  # that it is about, unless it is about the whole table
    value: Token


@dataclass(eq=False)
class Draft:
    block: Block
    line: Line
    naming: Naming
    label: str = ""
    pays: dict[Entry, Token] = field(default_factory=dict)
    shorthand: Token | None = None
    figures: list[StatedFigure] = field(default_factory=list)


def with_stated_figures(block: Block, drafts: list[Draft]) -> list[Draft]:
    """Give each draft the figures that are stated under or over its column."""
    rows: dict[tuple[Line, str], list[StatedFigure]] = {}
    for stated in block.stated:
        if not stated.prose and not stated.line.bets:
            name = stated.tokens[0]
            row = rows.setdefault((stated.line, name.meaning), [])
            row += (StatedFigure(name, None, value) for value in stated.values)
    by_cell = {value.cell: draft for draft in drafts for value in draft.pays.values()}
    for (line, _), row in rows.items():
        row = [figure for figure in row if figure.value.kind is not Kind.DATE]
        owners = drafts if len(row) == len(drafts) else []
        if not owners and line.row.firm and all(figure.value.cell in by_cell for figure in row):
            owners = [by_cell[figure.value.cell] for figure in row]
        for draft, figure in zip(owners, row, strict=False):
            draft.figures.append(figure)
    return drafts
