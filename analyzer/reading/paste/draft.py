"""A table whose words are placed, but not yet understood."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.headings import Naming
from analyzer.reading.paste.statements import Entry, Stated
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


def figures_in(stated: Stated) -> list[StatedFigure]:
    """What a row states, unless it may be of something else: "Roulette house edge 5.26%"."""
    name, line = stated.tokens[0], stated.line
    before = takewhile(lambda token: token is not name, line.tokens[:50])
    words = [token for token in before if token.kind is Kind.WORD and token.cell == name.cell]
    if (words and not name.aside) or any(value.kind is Kind.ODDS for value in stated.values):
        return []
    values = [value for value in stated.values if value.kind is not Kind.DATE]
    if line.prose:  # of a sentence, only a value that follows closely
        values = [value for value in values[:1] if value.start - name.end < 30]
    return [StatedFigure(name, None, value) for value in values]


def with_stated_figures(block: Block, drafts: list[Draft]) -> list[Draft]:
    """Give each draft the figures that are stated under or over its column."""
    rows: dict[tuple[Line, str], list[StatedFigure]] = {}
    for stated in block.stated:
        if not stated.line.bets:
            rows.setdefault((stated.line, stated.tokens[0].meaning), []).extend(figures_in(stated))
    by_cell = {value.cell: draft for draft in drafts for value in draft.pays.values()}
    for (line, _), row in rows.items():
        owners = drafts if len(row) == len(drafts) else []
        if not owners and line.row.firm and all(figure.value.cell in by_cell for figure in row):
            owners = [by_cell[figure.value.cell] for figure in row]
        for draft, figure in zip(owners, row, strict=False):
            draft.figures.append(figure)
    return drafts
