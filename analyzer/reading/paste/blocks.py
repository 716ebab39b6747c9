"""Statements gathered into blocks: the headings above a table, its rows, and figures about it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, pairwise

from analyzer.reading.paste.statements import Entry, Heading, Loose, Stated, Statement
from analyzer.reading.paste.tokens import Kind, Token

NEAREST = 20  # headings above a table that can still bear on it


class Layout(Enum):
    DOWN = auto()  # a hand on each row
    ACROSS = auto()  # hands head the columns, and each row is a table
    SHORTHANDS = auto()


@dataclass(eq=False)
class Block:
    layout: Layout | None = None
    headings: list[Statement] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    rows: list[Statement] = field(default_factory=list)  # of values, or of shorthands
    stated: list[Stated] = field(default_factory=list)
    gaps: dict[Entry, list[Statement]] = field(default_factory=dict)  # what stands before each
    after: list[Statement] = field(default_factory=list)  # and after the last
    heads_bet: "Block | None" = None  # the last block before this whose headings name a bet

    def title_of(self, value: Token) -> str:
        """The text that heads a value's column in a grid, or else the whole row of titles."""
        header = (self.entries if self.layout is Layout.ACROSS else self.headings)[-1:]
        cells = header[0].line.cells if header else [""]
        return cells[value.cell][:200] if value.cell < len(cells) else ""

    def following(self, gap: list[Statement], layout: Layout | None) -> "Block":
        """The block that starts after this one, under the headings in `gap`."""
        worded = [s for s in gap if s.tokens and not isinstance(s, Stated)]
        # The last few, and however far above it stands, the last that names a bet.
        named = [s for s in worded[:-NEAREST] if s.of(Kind.BET) and not s.prose][-1:]
        earlier = self if any(heading.of(Kind.BET) for heading in self.headings) else self.heads_bet
        return Block(layout, named + worded[-NEAREST:], stated=stated_in(gap), heads_bet=earlier)


def stated_in(gap: list[Statement]) -> list[Stated]:
    return [statement for statement in gap if isinstance(statement, Stated)]


def own_part(gap: list[Statement]) -> int:
    """How much of the gap between two tables is about the first."""
    heading = next((i for i, statement in enumerate(gap) if _starts_table(statement)), None)
    figures = [i + 1 for i, statement in enumerate(gap) if isinstance(statement, Stated)]
    return max(figures, default=0) if heading is None else heading


def gather(statements: list[Statement]) -> list[Block]:
    """The blocks, and at last one with no table for whatever follows them."""
    statements = _with_pays_from_below(statements)
    column_heads = _column_heads(statements)
    block, blocks = Block(), list[Block]()
    by_own_heading: dict[tuple[str, ...], Block] = {}
    gap: list[Statement] = []  # since the last row of a table
    headed = False
    for statement in statements:
        layout = _layout(statement, column_heads, under_hands=not headed and _is_across(block))
        if layout is None:
            gap.append(statement)
            headed |= _starts_table(statement)
            continue
        new_header = statement in column_heads and bool(block.rows)
        if headed or new_header or layout is not block.layout:
            cut = own_part(gap) if blocks else 0
            block.after, block.stated = gap, block.stated + stated_in(gap[:cut])
            opened = block.following(gap[cut:], layout)
            block = _resumed(by_own_heading, opened, statement)
            blocks += [block] if block is opened else []
        else:
            block.stated += stated_in(gap)
        if isinstance(statement, Entry):
            block.entries.append(statement)
            block.gaps[statement] = gap
        else:
            block.rows.append(statement)
        gap, headed = [], False
    cut = own_part(gap)
    block.after, block.stated = gap, block.stated + stated_in(gap[:cut])
    return [*blocks, block.following(gap[cut:], None)]


def _is_across(block: Block) -> bool:
    return block.layout is Layout.ACROSS


def _layout(statement: Statement, column_heads: set[Entry], *, under_hands: bool) -> Layout | None:
    """The kind of table that the statement is a row of, if any."""
    if isinstance(statement, Entry):
        return Layout.ACROSS if statement in column_heads else Layout.DOWN
    if statement.of(Kind.SHORTHAND):
        return Layout.SHORTHANDS
    return Layout.ACROSS if under_hands and _is_row_of_values(statement) else None


def _is_row_of_values(statement: Statement) -> bool:
    plain = statement.line.gridded or not statement.prose
    return isinstance(statement, Loose) and len(statement.values) > 1 and plain


def _starts_table(statement: Statement) -> bool:
    """A bet or a label does, unless its row only says what the Ante or the Play pays."""
    return bool(statement.of(Kind.BET, Kind.LABEL)) and not statement.of(Kind.ODDS)


def _resumed(known: dict[tuple[str, ...], Block], opened: Block, row: Statement) -> Block:
    """Rows that each name their own bet, as in "Pair Plus, Flush, 4", may come in any order."""
    own = [t for h in opened.headings if h.line is row.line for t in h.of(Kind.BET, Kind.LABEL)]
    if not own or opened.layout is not Layout.DOWN:
        return opened
    name = tuple(token.text.lower() for token in own)
    retitled = any(h.line is not row.line and h.of(Kind.BET) for h in opened.headings)
    if (
        name not in known
        or retitled
        or known[name].entries[-1].line is row.line
        or _is_whole_table(row)
    ):
        known[name] = opened
    for token in own if known[name] is not opened else ():
        token.used = True
    return known[name]


def _is_whole_table(row: Statement) -> bool:
    return sum(token.kind is Kind.HAND for token in row.line.tokens[:40]) > 2


def _column_heads(statements: list[Statement]) -> set[Entry]:
    """The hands that share a row with no pays in it, above a row of values."""
    lines = [
        list(same) for _, same in groupby((s for s in statements if s.tokens), lambda s: s.line)
    ]
    heads: set[Entry] = set()
    for line, below in pairwise(lines):
        hands = [statement for statement in line if isinstance(statement, Entry)]
        valued = any(not isinstance(s, Entry) and len(s.values) > 1 for s in below)
        if len(hands) > 1 and valued and not any(hand.values for hand in hands):
            heads.update(hands)
    return heads


def _with_pays_from_below(statements: list[Statement]) -> list[Statement]:
    """Give a hand that ends its row without a pay the rows of values that come right after."""
    kept: list[Statement] = []
    blanks: list[Statement] = []
    waiting: Statement | None = None
    for statement in statements:
        if isinstance(statement, Heading) and not statement.tokens:
            blanks.append(statement)
        elif waiting and _only_values(statement):
            waiting.values += statement.values
            blanks = []
        else:
            one_of_several = bool(kept) and kept[-1].line is statement.line and _is_unpaid(kept[-1])
            waiting = statement if _is_unpaid(statement) and not one_of_several else None
            kept += [*blanks, statement]
            blanks = []
    return kept


def _is_unpaid(statement: Statement) -> bool:
    return isinstance(statement, Entry) and not statement.values


def _only_values(statement: Statement) -> bool:
    silent = (Kind.PAYS, Kind.FILLER)
    return isinstance(statement, Loose) and all(
        token.is_value or token.aside or token.kind in silent for token in statement.tokens
    )
