"""Statements gathered into blocks: the headings above a table, its rows, and figures about it."""

from dataclasses import dataclass, field
from itertools import pairwise

from analyzer.reading.paste.statements import Entry, Heading, Loose, Stated, Statement
from analyzer.reading.paste.tokens import Kind, Token

HEADING_KINDS = (Kind.BET, Kind.LABEL)
SHORTEST_TABLE = 3


@dataclass(eq=False)
class Block:
    headings: list[Statement] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # hands that run down the page
    across: list[Entry] = field(default_factory=list)  # or hands that head columns
    rows: list[Loose] = field(default_factory=list)  # below those, or shorthands
    stated: list[Stated] = field(default_factory=list)
    gaps: dict[Entry, list[Statement]] = field(default_factory=dict)  # what stands before each
    earlier: "Block | None" = None  # whose bet carries on, if this block names none

    @property
    def is_empty(self) -> bool:
        return not (self.entries or self.across or self.rows)


def gather(statements: list[Statement]) -> list[Block]:
    statements = _with_pays_from_below(statements)
    blocks = [Block()]
    gap: list[Statement] = []  # since the last row of a table
    tagged: dict[tuple[str, ...], Block] = {}
    for at, statement in enumerate(statements):
        block = blocks[-1]
        if isinstance(statement, Stated):
            gap.append(statement)
            continue
        if not _is_table_row(statement, block, gap):
            gap.append(statement)
            continue
        start = _heading_start(gap)
        shorthand = bool(statement.of(Kind.SHORTHAND))
        transposed = isinstance(statement, Entry) and _heads_columns(statements, at, block)
        other_layout = (
            bool(block.entries)
            if shorthand or transposed
            else isinstance(statement, Entry) and not block.entries
        )
        if block.is_empty or start < len(gap) or other_layout or (transposed and block.rows):
            start = 0 if block.is_empty else start if start < len(gap) else _after_figures(gap)
            _close(block, gap[:start])
            block = _resumed(tagged, gap[start:], statement) or _opened(gap[start:], block)
            blocks.append(block)
            tagged[_tag(gap[start:], statement)] = block
        elif isinstance(statement, Entry):
            _close(block, gap, before=statement)
            block.gaps[statement] = gap
        else:
            _close(block, gap)
        gap = []
        if isinstance(statement, Entry):
            (block.across if transposed else block.entries).append(statement)
        elif isinstance(statement, Loose):
            block.rows.append(statement)
    _close(blocks[-1], gap[: _heading_start(gap)])
    trailing = _opened(gap[_heading_start(gap) :], blocks[-1])
    return [*dict.fromkeys(blocks[1:]), trailing]


def _with_pays_from_below(statements: list[Statement]) -> list[Statement]:
    """Give a hand with no pay the rows of values that come right after it."""
    kept: list[Statement] = []
    waiting: Entry | None = None
    blanks: list[Statement] = []
    for statement in statements:
        if isinstance(statement, Loose) and waiting and _only_values(statement):
            waiting.values += statement.values
            blanks = []
        elif isinstance(statement, Heading) and not statement.tokens:
            blanks.append(statement)
        else:
            alone = not (
                kept
                and isinstance(kept[-1], Entry)
                and kept[-1].line is statement.line
                and not kept[-1].values
            )
            unpaid = isinstance(statement, Entry) and not statement.values and alone
            waiting = statement if unpaid and isinstance(statement, Entry) else None
            kept += [*blanks, statement]
            blanks = []
    return kept


def _only_values(loose: Loose) -> bool:
    return all(
        token.is_value or token.aside or token.kind in (Kind.PAYS, Kind.FILLER)
        for token in loose.tokens
    )


def _is_table_row(statement: Statement, block: Block, gap: list[Statement]) -> bool:
    if isinstance(statement, Loose):
        below_hands = (
            bool(block.across) and len(statement.values) > 1 and _heading_start(gap) == len(gap)
        )
        return below_hands or bool(statement.of(Kind.SHORTHAND))
    return isinstance(statement, Entry)


def _heads_columns(statements: list[Statement], at: int, block: Block) -> bool:
    """Whether this hand is one of several in a row that have their values in the rows below."""
    line = statements[at].line
    if block.across and block.across[-1].line is line:
        return True
    if at and isinstance(statements[at - 1], Entry) and statements[at - 1].line is line:
        return False
    rest = statements[at : at + 40]
    hands = [s for s in rest if s.line is line and isinstance(s, Entry)]
    below = next((s for s in rest if s.line is not line and s.tokens), None)
    valued = isinstance(below, Loose | Stated) and len(below.values) > 1
    return len(hands) > 1 and valued and not any(hand.values for hand in hands)


def _is_heading(statement: Statement) -> bool:
    named = statement.of(*HEADING_KINDS) and not isinstance(statement, Stated)
    return bool(named) and not (isinstance(statement, Loose) and statement.of(Kind.ODDS))


def _heading_start(gap: list[Statement]) -> int:
    return next((i for i, statement in enumerate(gap) if _is_heading(statement)), len(gap))


def _after_figures(gap: list[Statement]) -> int:
    return max((i + 1 for i, s in enumerate(gap) if isinstance(s, Stated)), default=0)


def _tag(headings: list[Statement], row: Statement) -> tuple[str, ...]:
    """The bet and label that a row names for itself, as in "Pair Plus, Flush, 4"."""
    own = [heading for heading in headings if heading.line is row.line]
    return tuple(token.text.lower() for heading in own for token in heading.of(*HEADING_KINDS))


def _resumed(
    tagged: dict[tuple[str, ...], Block], headings: list[Statement], row: Statement
) -> Block | None:
    tag = _tag(headings, row)
    block = tagged.get(tag) if tag and isinstance(row, Entry) else None
    if block is None or not block.entries or (row.line is block.entries[-1].line):
        return None
    _use(
        [
            token
            for heading in headings
            if heading.line is row.line
            for token in heading.of(*HEADING_KINDS)
        ]
    )
    return block


def _use(tokens: list[Token]) -> None:
    for token in tokens:
        token.used = True


def _opened(gap: list[Statement], earlier: Block) -> Block:
    stated = [statement for statement in gap if isinstance(statement, Stated)]
    return Block([s for s in gap if not isinstance(s, Stated)], stated=stated, earlier=earlier)


def _close(block: Block, gap: list[Statement], before: Entry | None = None) -> None:
    """Give a block what follows one of its rows."""
    block.stated += [statement for statement in gap if isinstance(statement, Stated)]
    for statement in gap:
        if block.entries and isinstance(statement, Loose):
            refuse_stray_pay(statement, inside=before is not None and len(gap) == 1)
        if statement.tokens:
            break


def refuse_stray_pay(loose: Statement, *, inside: bool = False) -> None:
    """A pay that touches a table but has no known hand may be one of its lines."""
    pays = [
        value
        for value in loose.of(Kind.ODDS)
        if inside or value.meaning not in ("1 to 1", "even money", "push")
    ]
    pays += loose.of(Kind.BARE, Kind.MONEY) if inside else []
    if pays and not loose.prose:
        raise loose.line.row.error(
            f'"{pays[0].text}" is a pay with no hand that is known. Name the hand as a paytable '
            'does, such as "Straight flush", or take the row out.'
        )


def split_at_repeats(block: Block) -> list[Block]:
    """A block in which hands come again is several tables, if clear gaps divide them."""
    entries = block.entries
    if len({entry.key for entry in entries}) == len(entries):
        return [block]

    def width(entry: Entry) -> tuple[bool, int]:
        gap = block.gaps.get(entry, [])
        worded = any(statement.tokens for statement in gap)
        return worded, 0 if worded else len(gap)

    narrowest, widest = min(map(width, entries[1:])), max(map(width, entries[1:]))
    pieces = [Block(block.headings, earlier=block.earlier)]
    for entry in entries:
        if pieces[-1].entries and widest > narrowest and width(entry) > narrowest:
            pieces.append(
                _opened(block.gaps[entry][_after_figures(block.gaps[entry]) :], pieces[-1])
            )
        pieces[-1].entries.append(entry)
    if any(len(piece.entries) < SHORTEST_TABLE for piece in pieces):
        return [block]
    for piece, following in pairwise(pieces):
        piece.stated = [s for s in block.gaps[following.entries[0]] if isinstance(s, Stated)]
    between = {stated for piece in pieces for stated in piece.stated}
    opening = [s for s in block.stated if s.line.number <= entries[0].line.number]
    pieces[0].stated += opening
    pieces[-1].stated += [s for s in block.stated if s not in between and s not in opening]
    return pieces
