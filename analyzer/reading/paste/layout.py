"""Blocks laid out as draft tables, whichever way their hands run."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from analyzer.reading.paste.blocks import Block, refuse_stray_pay, split_at_repeats
from analyzer.reading.paste.columns import Column, columns, lanes
from analyzer.reading.paste.headings import (
    Naming,
    Title,
    column_bets,
    naming_of,
    titles_by_order,
    titles_by_position,
)
from analyzer.reading.paste.statements import LOSERS, Entry, Statement
from analyzer.reading.paste.tokens import Kind, Line, Token

Figure = tuple[Token, Entry | None, Token]  # its name, the hand that it is about, its value


@dataclass(eq=False)
class Draft:
    """A table whose words are placed but not yet understood."""

    block: Block
    line: Line
    naming: Naming
    label: str = ""
    pays: Column = field(default_factory=dict)
    shorthand: Token | None = None
    figures: list[Figure] = field(default_factory=list)


def drafts_of(block: Block) -> list[Draft]:
    if block.entries:
        pieces = [block] if len(lanes(block)) > 1 else split_at_repeats(block)
        return [draft for piece in pieces for draft in _with_figures(piece, _down(piece))]
    drafts: list[Draft] = []
    for row in block.rows:
        drafts += _shorthands(block, row) if row.of(Kind.SHORTHAND) else [_across(block, row)]
    for stated in block.stated if block.across else ():
        if len(stated.values) == len(block.across):  # a row of probabilities, say
            for entry, value in zip(block.across, stated.values, strict=True):
                for draft in drafts:
                    draft.figures.append((stated.tokens[0], entry, value))
    return drafts if block.across else _with_figures(block, drafts)


def _down(whole: Block) -> list[Draft]:
    drafts = []
    for block in lanes(whole):
        found, cells = columns(block)
        titles = _titles(block, found, cells)
        paying = [(c, title) for c, title in zip(found, titles, strict=True) if _pays(c, title)]
        _check(block, paying)
        bets = column_bets(block.headings)
        tags = [tag for heading in block.headings for tag in heading.of(Kind.LABEL)][-1:]
        for i, (column, title) in enumerate(paying):
            naming = (
                Naming((bets[i],), bets[i].meaning != "ante")
                if len(bets) == len(paying)
                else title.naming
            )
            if len(paying) == 1 and tags:
                title = title._replace(label=tags[0].text, tokens=(*title.tokens, *tags))
            for token in title.tokens:
                token.used = True
            figures: list[Figure] = [
                (other.figure, entry, value)
                for values, other in zip(found, titles, strict=True)
                for entry, value in values.items()
                if other.figure and other.naming.tokens[:1] in ((), title.naming.tokens[:1])
            ]
            origin = replace(block, earlier=whole.earlier)
            drafts.append(
                Draft(origin, block.entries[0].line, naming, title.label, column, None, figures)
            )
    return drafts


def _titles(block: Block, found: list[Column], cells: list[int] | None) -> list[Title]:
    header = next((h.line for h in reversed(block.headings) if h.tokens), None)
    widest = max(len(entry.line.cells) for entry in block.entries)
    if cells and header and header.gridded and (header.row.firm or len(header.cells) == widest):
        return titles_by_position(block.headings, cells)
    odds = [any(value.kind is Kind.ODDS for value in column.values()) for column in found]
    return titles_by_order(block.headings, [not has_odds for has_odds in odds])


def _pays(column: Column, title: Title) -> bool:
    kinds = {value.kind for entry, value in column.items() if entry.hand.meaning not in LOSERS}
    only_rates = Kind.RATE in kinds and not kinds - {Kind.RATE, Kind.OMIT, Kind.BARE}
    return (
        not title.figure
        and not only_rates
        and any(v.kind is not Kind.OMIT for v in column.values())
    )


def _check(block: Block, paying: list[tuple[Column, Title]]) -> None:
    """Refuse columns that are more likely a slip, or other numbers, than tables of pays."""
    for entry in block.entries:
        if entry.hand.meaning not in LOSERS and not any(entry in column for column, _ in paying):
            if any(value.kind is not Kind.OMIT for value in entry.values):
                raise no_pay(entry)
            entry.hand.used = True
    if len(paying) < 2:
        return
    has_odds = any(value.kind is Kind.ODDS for column, _ in paying for value in column.values())
    for column, title in paying:
        entry, value = next(iter(column.items()))
        bare = all(value.kind is Kind.BARE for value in column.values())
        own_title = title.label or len(column_bets(block.headings)) > 1 or _under_bet(title, value)
        if not own_title and (len(column) < min(len(block.entries), 3) or (bare and has_odds)):
            raise entry.line.row.error(
                f'"{value.text}" may be a pay of another table, or some other number. Give its '
                'column a heading such as "Table 2" or "Combinations", or take it out.'
            )


def _under_bet(title: Title, value: Token) -> bool:
    return any(bet.cell == value.cell > 0 for bet in title.naming.tokens)


def no_pay(entry: Entry) -> Exception:
    return entry.line.row.error(
        f'"{entry.hand.text}" has no pay. Add one such as "40 to 1", or a dash if the table has '
        "no such line."
    )


def _with_figures(block: Block, drafts: list[Draft]) -> list[Draft]:
    """Give each draft the figures that are stated under or over its column."""
    rows: dict[tuple[Line, str], list[tuple[Token, Token]]] = {}
    for stated in block.stated:
        if not stated.prose and not any(t.kind is Kind.BET for t in stated.line.tokens[:50]):
            name = stated.tokens[0]
            rows.setdefault((stated.line, name.meaning), []).extend(
                (name, v) for v in stated.values
            )
    by_cell = {value.cell: draft for draft in drafts for value in draft.pays.values()}
    for (line, _), row in rows.items():
        owners = drafts if len(row) == len(drafts) else []
        if not owners and line.row.firm and all(value.cell in by_cell for _, value in row):
            owners = [by_cell[value.cell] for _, value in row]
        for draft, (name, value) in zip(owners, row, strict=False):
            draft.figures.append((name, None, value))
    return drafts


def _across(block: Block, row: Statement) -> Draft:
    """One row under hands that head the columns."""
    header = block.across[0].line
    hands = {entry.hand: entry for entry in _distinct(block.across)}
    titles = [*hands, *(token for token in header.tokens if token.kind is Kind.FIGURE)]
    titles.sort(key=lambda token: (token.cell, token.start))
    values = row.values
    if (
        header.gridded
        and row.line.gridded
        and (header.row.firm or len(header.cells) == len(row.line.cells))
    ):
        by_cell = {title.cell: title for title in titles}
        values = [value for value in values if value.cell >= titles[0].cell]
        placed = [(by_cell[value.cell], value) for value in values if value.cell in by_cell]
        complete = len(dict(placed)) == len(placed) and len(by_cell) == len(titles)
        complete &= all(value.cell in by_cell or value.kind is not Kind.ODDS for value in values)
        label = [token for token in row.tokens if token.cell < titles[0].cell]
    else:
        numbered = (
            len(values) == len(titles) + 1
            and values[0].kind is Kind.BARE
            and _has_corner(header, titles)
        )
        placed, complete = (
            list(zip(titles, values[numbered:], strict=False)),
            len(values[numbered:]) == len(titles),
        )
        label = row.tokens[: row.tokens.index(values[numbered])]
    if not complete:
        raise row.line.row.error(
            f"its values do not match the {len(titles)} headings of {header.row.place}. "
            "Give it one for each, with a dash for a line that it omits."
        )
    for token in label if len(label) <= 4 else ():
        token.used = True
    text = " ".join(
        dict.fromkeys(t.line.cells[t.cell].strip() if row.line.gridded else t.text for t in label)
    )
    naming = naming_of([*block.headings, replace(row, tokens=label, prose=False)])
    draft = Draft(block, row.line, naming, f"Table {text}" if text[:1].isdigit() else text)
    draft.pays = {hands[title]: value for title, value in placed if title in hands}
    draft.figures = [(title, None, value) for title, value in placed if title not in hands]
    return draft


def _has_corner(header: Line, titles: list[Token]) -> bool:
    return header.tokens[0] is not titles[0]


def _distinct(hands: list[Entry]) -> list[Entry]:
    """In a row of headings, a second "Straight Flush" is a straight and then a flush."""
    names = [entry.hand.meaning for entry in hands]
    if names.count("straight_flush") != 2 or {"straight", "flush"} & set(names):
        return hands
    at = max(i for i, name in enumerate(names) if name == "straight_flush")
    both = hands[at].hand
    both.used = True
    parts = [
        replace(both, meaning="straight"),
        replace(both, meaning="flush", start=both.start + 1),
    ]
    return [*hands[:at], *(Entry(both.line, [part]) for part in parts), *hands[at + 1 :]]


def _shorthands(block: Block, row: Statement) -> Iterator[Draft]:
    titles = next((h.of(Kind.FIGURE) for h in reversed(block.headings) if h.of(Kind.FIGURE)), [])
    draft: Draft | None = None
    bet: Token | None = None
    figure: Token | None = None
    nth = 0
    for token in row.tokens:
        if token.kind is Kind.BET:
            bet = token
        elif token.kind is Kind.SHORTHAND:
            cell = token.cell if row.line.gridded else None
            naming = Naming((bet,), sure=True) if bet else naming_of(block.headings, cell)
            draft, figure, nth = Draft(block, row.line, naming, shorthand=token), None, 0
            yield draft
        elif token.kind is Kind.FIGURE:
            figure = token
        elif token.is_value and draft:
            above = (
                [t for t in titles if t.cell == token.cell] if row.line.gridded else titles[nth:]
            )
            if name := figure or next(iter(above), None):
                draft.figures.append((name, None, token))
            figure, nth = None, nth + 1
    if not draft:
        refuse_stray_pay(row)
