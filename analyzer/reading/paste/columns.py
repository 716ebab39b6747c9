"""Hands that run down the page: which table each hand is in, and which column each value."""

from dataclasses import replace

from analyzer.errors import quote
from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.headings import column_bets, section_named_by
from analyzer.reading.paste.statements import LOSERS, Entry, Statement
from analyzer.reading.paste.tokens import Kind, Line, Token

Column = dict[Entry, Token]
MOST_COLUMNS = 2000
MOST_LANES = 20


def lanes(block: Block) -> list[Block]:
    """Tables that stand side by side, each with its own hands, as separate blocks."""
    rows: dict[Line, list[Entry]] = {}
    for entry in block.entries:
        rows.setdefault(entry.line, []).append(entry)
    count = max(map(len, rows.values()))
    bets = column_bets(block.headings)
    repeats = len({entry.key for entry in block.entries}) < len(block.entries)
    full = [row for row in rows.values() if len(row) == count]
    if not 1 < count <= MOST_LANES or not (len(bets) == count or (repeats and len(full) > 1)):
        return [block]

    cells = sorted({entry.hand.cell for entry in block.entries})
    found: list[list[Entry]] = [[] for _ in range(count)]
    for row in rows.values():
        if len(row) == count:
            places = list(range(count))
        elif len(cells) == count:
            places = [cells.index(entry.hand.cell) for entry in row]
        else:
            places = [_lane(entry, found, full[0], bets) for entry in row]
        for place, entry in zip(places, row, strict=True):
            found[place].append(entry)
    edges = [0, *cells[1:], 10**6] if len(cells) == count else []
    return [
        replace(
            block, headings=[_share(h, i, count, edges) for h in block.headings], entries=entries
        )
        for i, entries in enumerate(found)
    ]


def _lane(entry: Entry, found: list[list[Entry]], full: list[Entry], bets: list[Token]) -> int:
    """The table of a hand in a short row: by its indent, or else by which table lacks it."""
    indents = [abs(entry.hand.start - other.hand.start) for other in full]
    if min(indents) <= 2 and indents.index(min(indents)) > 0:
        return indents.index(min(indents))
    places = [i for i, lane in enumerate(found) if all(e.key != entry.key for e in lane[:30])]
    if len(places) > 1 and len(bets) == len(found):
        places = [i for i in places if _is_usual(entry, bets[i])]
    if len(places) != 1:
        raise entry.line.row.error(
            "this row could belong to more than one of the tables that stand side by side. "
            "Put the tables one below the other."
        )
    return places[0]


def _share(heading: Statement, lane: int, count: int, edges: list[int]) -> Statement:
    """The part of a heading that stands over one of `count` tables."""
    if edges and any(token.cell >= edges[1] for token in heading.tokens):
        kept = [t for t in heading.tokens if edges[lane] <= t.cell < edges[lane + 1]]
    else:
        kept = []
        for kind in {token.kind for token in heading.tokens}:
            each, odd = divmod(len(alike := heading.of(kind)), count)
            kept += alike if odd else alike[lane * each : (lane + 1) * each]
    return replace(heading, tokens=sorted(kept, key=lambda token: (token.cell, token.start)))


def _is_usual(entry: Entry, bet: Token) -> bool:
    return entry.hand.meaning in section_named_by(bet).usual


def columns(block: Block) -> tuple[list[Column], list[int] | None]:
    """The values in columns, and the cell of each column if they stand in a grid."""
    bets = column_bets(block.headings)
    values = _without_separators(block.entries, several=bool(bets))
    # A losing hand's row is often ragged, so it does not set the number of columns.
    winners = [row for entry, row in values.items() if entry.hand.meaning not in LOSERS]
    count = max(map(len, winners or values.values()))
    if count > MOST_COLUMNS:
        raise block.entries[0].line.row.error(
            f"a table may have {MOST_COLUMNS:,} columns. Split it."
        )
    cells = sorted({value.cell for row in values.values() for value in row})
    in_grid = all(entry.line.gridded for entry in values) and all(
        len({value.cell for value in row}) == len(row) and row[0].line is entry.line
        for entry, row in values.items()
    )
    firm = all(entry.line.row.firm for entry in values) and (count > 1 or bool(bets))
    if in_grid and (firm or len(cells) == count):
        by_cell: dict[int, Column] = {cell: {} for cell in cells}
        for entry, row in values.items():
            for value in row:
                by_cell[value.cell][entry] = value
        return list(by_cell.values()), cells

    found: list[Column] = [{} for _ in range(count)]
    full = [row for row in values.values() if len(row) == count]
    for entry, row in values.items():
        if len(row) == count:
            places = list(range(count))
        elif entry.hand.meaning in LOSERS and not any(v.kind is Kind.ODDS for v in row):
            continue
        else:
            places = _places(entry, row, full[:10], bets)
        for place, value in zip(places, row, strict=True):
            found[place][entry] = value
    return found, None


def _without_separators(entries: list[Entry], *, several: bool) -> dict[Entry, list[Token]]:
    """A dash omits a line, unless it only joins a hand to its pay."""
    real = {e: [value for value in e.values if value.kind is not Kind.OMIT] for e in entries}
    if max(map(len, real.values())) <= 1 and not several:
        return {entry: real[entry] or entry.values[:1] for entry in entries}
    joined = all(
        len(e.values) > 1 and e.values[0].kind is Kind.OMIT and e.values[0].cell == e.hand.cell
        for e in entries
    )
    return {entry: entry.values[joined:] for entry in entries}


def _places(
    entry: Entry, row: list[Token], full: list[list[Token]], bets: list[Token]
) -> list[int]:
    """The columns of a short row: by where its values stand, or else by whose line it is."""
    count = len(full[0])
    text = entry.line.cells[0]
    if not entry.line.gridded and all(text[: value.start].endswith("  ") for value in row):
        under = [
            {
                i
                for other in full
                for i, v in enumerate(other)
                if v.start < value.end and value.start < v.end
            }
            for value in row
        ]
        places = [min(found) for found in under if len(found) == 1]
        if len(set(places)) == len(row):
            return places
    usual = [i for i, bet in enumerate(bets) if _is_usual(entry, bet)]
    if len(bets) == count and len(usual) == len(row):
        return usual
    raise entry.line.row.error(
        f"it has values in {len(row)} of the {count} columns of "
        f"{quote(full[0][0].line.row.text)}, so they are in doubt. Give every row as many, with a "
        "dash for a line that a table omits."
    )
