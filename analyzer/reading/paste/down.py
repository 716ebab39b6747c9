"""Tables with a hand on each row. Each column of pays is a table."""

from analyzer.reading.paste.blocks import Block, own_part, stated_in
from analyzer.reading.paste.columns import Column, columns, lanes
from analyzer.reading.paste.draft import Draft, StatedFigure, with_stated_figures
from analyzer.reading.paste.headings import (
    Naming,
    Title,
    column_bets,
    titles_by_order,
    titles_by_position,
)
from analyzer.reading.paste.statements import LOSERS, Entry
from analyzer.reading.paste.tokens import Kind, Token

SHORTEST_TABLE = 3
MOST_FIGURE_COLUMNS = 10


def drafts_down(block: Block) -> list[Draft]:
    if not block.entries:
        return []
    if len(side_by_side := lanes(block)) > 1:
        return with_stated_figures(
            block, [draft for lane in side_by_side for draft in _drafts(lane)]
        )
    return [
        d for piece in _split_at_repeats(block) for d in with_stated_figures(piece, _drafts(piece))
    ]


def _split_at_repeats(block: Block) -> list[Block]:
    """A block in which hands come again is several tables, if clear gaps divide them."""
    first, *others = block.entries
    if len({entry.key for entry in block.entries}) == len(block.entries):
        return [block]

    def width(entry: Entry) -> tuple[bool, int]:
        worded = any(statement.tokens for statement in block.gaps[entry])
        return worded, 0 if worded else len(block.gaps[entry])

    narrowest = min(map(width, others))
    above = [stated for stated in block.stated if stated.line.number <= first.line.number]
    pieces = [Block(block.layout, block.headings, [first], stated=above, heads_bet=block.heads_bet)]
    for entry in others:
        if width(entry) > narrowest:
            gap = block.gaps[entry]
            pieces[-1].stated += stated_in(gap[: own_part(gap)])
            pieces.append(pieces[-1].following(gap[own_part(gap) :], block.layout))
        pieces[-1].entries.append(entry)
    pieces[-1].stated += stated_in(block.after[: own_part(block.after)])
    return pieces if all(len(piece.entries) >= SHORTEST_TABLE for piece in pieces) else [block]


def _drafts(block: Block) -> list[Draft]:
    found, cells = columns(block)
    titled = list(zip(found, _titles(block, found, cells), strict=True))
    paying = [(column, title) for column, title in titled if _holds_pays(column, title)]
    stating = [(column, title) for column, title in titled if title.figure][:MOST_FIGURE_COLUMNS]
    bets = column_bets(block.headings)
    if not paying and stating:  # a table of chances, beside the paytable
        return []
    _check_rows(block, [column for column, _ in paying])
    if len(paying) > 1:
        _check_columns(block, paying, by_bet=len(bets) == len(paying))
    labels = [label for heading in block.headings for label in heading.of(Kind.LABEL)]

    drafts = []
    for nth, (column, title) in enumerate(paying):
        if len(bets) == len(paying):
            title = title._replace(naming=Naming((bets[nth],), sure=bets[nth].meaning != "ante"))
        elif bets and bets[0].cell == block.entries[0].hand.cell:  # they head tables, not columns
            title = title._replace(naming=Naming(tuple(bets)))
        if len(paying) == 1 and labels:
            title = title._replace(label=labels[-1].text, tokens=(labels[-1],))
        for token in title.tokens:
            token.used = True
        draft = Draft(block, block.entries[0].line, title.naming, title.label, column)
        for values, other in stating:
            if other.figure and other.naming.tokens[:1] in ((), title.naming.tokens[:1]):
                draft.figures += [StatedFigure(other.figure, *cell) for cell in values.items()]
        drafts.append(draft)
    return drafts


def _titles(block: Block, found: list[Column], cells: list[int] | None) -> list[Title]:
    header = block.headings[-1].line if block.headings else None
    widest = max(len(entry.line.cells) for entry in block.entries)
    if cells and header and header.gridded and (header.row.firm or len(header.cells) == widest):
        return titles_by_position(block.headings, cells)
    return titles_by_order(block.headings, [Kind.ODDS not in _kinds(column) for column in found])


def _kinds(column: Column) -> set[Kind]:
    return {value.kind for entry, value in column.items() if entry.hand.meaning not in LOSERS}


def _holds_pays(column: Column, title: Title) -> bool:
    kinds = _kinds(column) - {Kind.OMIT}
    only_rates = (
        Kind.RATE in kinds and kinds <= {Kind.RATE, Kind.BARE} and not _is_progressive(title, kinds)
    )
    loser_is_paid = any(value.kind is Kind.ODDS for value in column.values())
    return not title.figure and not only_rates and bool(kinds or loser_is_paid)


def _is_progressive(title: Title, kinds: set[Kind]) -> bool:
    """There a percentage among numbers is a share of the jackpot."""
    return Kind.BARE in kinds and any(bet.meaning == "progressive" for bet in title.naming.tokens)


def _check_rows(block: Block, paying: list[Column]) -> None:
    paid = {entry for column in paying for entry in column}
    cells = {value.cell for column in paying for value in column.values()} - {0}
    for entry in block.entries:
        if entry.hand.meaning in LOSERS:
            continue
        if entry not in paid and any(value.kind is not Kind.OMIT for value in entry.values):
            raise entry.lacks_pay()
        entry.hand.used = True
        empty = cells - {value.cell for value in entry.values} if entry.of(Kind.WORD) else ()
        for word in entry.of(Kind.WORD) if entry.line.row.firm and len(paying) > 1 else ():
            if word.cell in empty and word.cell != entry.hand.cell:
                raise entry.line.row.error(f'"{word.text}" is not a pay. Write one, or a dash.')


def _check_columns(block: Block, paying: list[tuple[Column, Title]], *, by_bet: bool) -> None:
    """Refuse a column that is more likely a slip, a merged cell or other numbers than a table."""
    has_odds = any(Kind.ODDS in _kinds(column) for column, _ in paying)
    for column, title in paying:
        entry, value = next(iter(column.items()))
        sparse = 2 * len(column) <= len(block.entries)
        constant = len(column) > 2 and len({value.meaning for value in column.values()}) == 1
        unlike = has_odds and _kinds(column) in ({Kind.BARE}, {Kind.MONEY})
        labelled = any(token.kind is Kind.LABEL for token in title.tokens)
        if (sparse or ((constant or unlike) and not labelled)) and not (
            by_bet or _is_under_bet(value, title)
        ):
            raise entry.line.row.error(
                f'"{value.text}" may be a pay of another table, or some other number. Fill its '
                'column and head it "Table 2" or "Combinations", say, or take it out.'
            )


def _is_under_bet(value: Token, title: Title) -> bool:
    """Right under the name of a bet, with no title of its own between them."""
    return not title.label and any(bet.cell == value.cell > 0 for bet in title.naming.tokens)
