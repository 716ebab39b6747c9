"""Tables that take one row each: under hands that head the columns, or as shorthands."""

from collections.abc import Iterator
from dataclasses import replace

from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.draft import Draft, StatedFigure, with_stated_figures
from analyzer.reading.paste.headings import Naming, naming_of
from analyzer.reading.paste.statements import LOSERS, Entry, Loose, Statement
from analyzer.reading.paste.tokens import Kind, Line, Token

Placed = list[tuple[Token, Token]]  # a column's title, and a value under it
MOST_TITLES = 30


def drafts_across(block: Block) -> list[Draft]:
    header = block.entries[0].line
    hands = {entry.hand: entry for entry in _distinct(block.entries)}
    titles = [*hands, *(token for token in header.tokens if token.kind is Kind.FIGURE)]
    titles.sort(key=lambda token: (token.cell, token.start))
    if len(titles) > MOST_TITLES:
        raise header.row.error("it heads too many columns. Put each bet in a table of its own.")
    drafts = []
    for row in block.rows:
        label, placed = _placed(header, titles, row)
        for token in label:
            token.used = len(label) <= 4 or token.kind is not Kind.WORD
        naming = naming_of([*block.headings, Loose(row.line, label)])
        draft = Draft(block, row.line, naming, _label_text(label))
        draft.pays = {hands[title]: value for title, value in placed if title in hands}
        draft.figures = [StatedFigure(t, None, value) for t, value in placed if t not in hands]
        drafts.append(draft)
    for entry in hands.values():
        if drafts and entry.hand.meaning not in LOSERS and all(entry not in d.pays for d in drafts):
            raise entry.lacks_pay()
    for stated in block.stated[:MOST_TITLES]:  # a row of probabilities, say
        for draft in drafts if len(stated.values) == len(hands) else ():
            cells = zip(hands.values(), stated.values, strict=True)
            draft.figures += [StatedFigure(stated.tokens[0], *cell) for cell in cells]
    return drafts


def _placed(header: Line, titles: list[Token], row: Statement) -> tuple[list[Token], Placed]:
    """The words that name a row, and its values under their titles."""
    by_cell = {title.cell: title for title in titles}
    aligned = header.row.firm or len(header.cells) == len(row.line.cells)
    if row.line.gridded and aligned and len(by_cell) == len(titles):
        label = [t for t in row.tokens if t.cell == row.tokens[0].cell < titles[0].cell]
        placed = [(by_cell[value.cell], value) for value in row.values if value.cell in by_cell]
        # A pay under a heading that is not known may be a line of the table.
        strays = [v for v in row.values if v.cell not in by_cell and _may_be_pay(v, label, titles)]
        if not strays and len(dict(placed)) == len(placed):
            return label, placed
    else:
        has_corner = header.tokens[0] is not titles[0]
        numbered = has_corner and len(row.values) > len(titles) and row.values[0].kind is Kind.BARE
        values = row.values[numbered:]
        if len(values) == len(titles):
            return row.tokens[: row.tokens.index(values[0])], list(zip(titles, values, strict=True))
    raise row.line.row.error(
        f"its values do not match the {len(titles)} known headings of {header.row.place}. Give "
        "it one for each, with a dash for a line that it omits."
    )


def _may_be_pay(value: Token, label: list[Token], titles: list[Token]) -> bool:
    among_hands = value.kind is Kind.BARE and titles[0].cell - 1 <= value.cell < titles[-1].cell
    return value not in label and (value.kind is Kind.ODDS or among_hands)


def _label_text(label: list[Token]) -> str:
    if not label:
        return ""
    first, cell = label[0], label[0].line.cells[label[0].cell]
    text = (cell if first.line.gridded else cell[first.start : label[-1].end]).strip()
    return f"Table {text}" if text[:1].isdigit() and first.kind is not Kind.BET else text


def _distinct(hands: list[Entry]) -> list[Entry]:
    """In a row of headings, a second "Straight Flush" is a straight and then a flush."""
    names = [entry.hand.meaning for entry in hands]
    if names.count("straight_flush") != 2 or {"straight", "flush"} & set(names):
        return hands
    at = max(i for i, name in enumerate(names) if name == "straight_flush")
    both = hands[at].hand
    both.used = True
    parts = replace(both, meaning="straight"), replace(both, meaning="flush", start=both.start + 1)
    return [*hands[:at], *(Entry(both.line, [part]) for part in parts), *hands[at + 1 :]]


def drafts_of_shorthands(block: Block) -> list[Draft]:
    titles = next((h.of(Kind.FIGURE) for h in reversed(block.headings) if h.of(Kind.FIGURE)), [])
    drafts = [d for row in block.rows for d in _shorthands(block, row, titles[:MOST_TITLES])]
    return with_stated_figures(block, drafts)


def _shorthands(block: Block, row: Statement, titles: list[Token]) -> Iterator[Draft]:
    """Each shorthand of a row, with the bet before it and the figures after it."""
    draft: Draft | None = None
    bet: Token | None = None
    figure: Token | None = None
    for token in row.tokens:
        if token.kind is Kind.BET:
            bet = token
        elif token.kind is Kind.FIGURE:
            figure = token
        elif token.kind is Kind.SHORTHAND:
            cell = token.cell if row.line.gridded else None
            naming = Naming((bet,), sure=True) if bet else naming_of(block.headings, cell)
            draft, figure = Draft(block, row.line, naming, shorthand=token), None
            yield draft
        elif token.is_value and draft:
            over = [title for title in titles if title.cell == token.cell]
            above = over if row.line.gridded else titles[len(draft.figures) :]
            if name := figure or next(iter(above), None):
                draft.figures.append(StatedFigure(name, None, token))
            figure = None
