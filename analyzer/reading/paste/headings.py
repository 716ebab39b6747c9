"""What the headings above a table say of it, and of each of its columns."""

from typing import NamedTuple

from analyzer.game.bets import ANTE_PLAY, ENVY, SECTIONS
from analyzer.game.paytable import Section
from analyzer.reading.paste.statements import Statement
from analyzer.reading.paste.tokens import Kind, Token

TITLES = (Kind.BET, Kind.LABEL, Kind.PAYS, Kind.FIGURE)
MOST_BETS = 20


class Naming(NamedTuple):
    """The bets that headings name. If it is not `sure`, the table's lines must confirm one."""

    tokens: tuple[Token, ...] = ()
    sure: bool = False
    in_passing: bool = False  # only sentences mention them


class Title(NamedTuple):
    naming: Naming
    label: str = ""
    figure: Token | None = None
    tokens: tuple[Token, ...] = ()


def section_named_by(bet: Token) -> Section:
    return SECTIONS.get(bet.meaning, ANTE_PLAY.section)


def naming_of(headings: list[Statement], cell: int | None = None) -> Naming:
    """The last heading that names a bet counts; in a grid, the one over or left of `cell`."""
    vague: list[Token] = []
    mentioned: list[Token] = []
    for heading in reversed(headings):
        bets = heading.of(Kind.BET)[: MOST_BETS if cell is None else None]
        bets = [bet for bet in bets if not bet.aside] or bets
        if cell is not None and (left := [bet.cell for bet in bets if bet.cell <= cell]):
            bets = [bet for bet in bets if bet.cell == max(left)]
        elif cell is not None and any(token.cell == cell for token in heading.of(Kind.PAYS)):
            continue  # in "Hand, Pays, Envy" the bet of the pays is named further up
        names = {bet.meaning for bet in bets}
        if heading.prose:
            mentioned += bets
        elif names <= {"ante"}:
            vague += bets
        else:
            return Naming((*bets, *vague), sure=len(names) == 1 and not (vague and cell))
    return Naming(tuple(vague or mentioned), in_passing=not vague)


def column_bets(headings: list[Statement]) -> list[Token]:
    """The bets that stand side by side above a table, if there are several."""
    for tokens in (_after_hands_title(headings), *(h.tokens for h in reversed(headings))):
        bets = [token for token in tokens if token.kind is Kind.BET and not token.aside]
        worded = any(t.kind is Kind.WORD and not t.aside and not t.line.gridded for t in tokens)
        if bets:
            return bets if len(bets) > 1 and not worded else []
    return []


def titles_by_position(headings: list[Statement], cells: list[int]) -> list[Title]:
    by_cell: dict[int, list[Token]] = {}
    for heading in [heading for heading in headings if heading.line.gridded][-3:]:
        for token in heading.tokens:
            by_cell.setdefault(token.cell, []).append(token)
    titles = []
    for cell in cells:
        above = by_cell.get(cell, [])
        figure = next((token for token in above if token.kind is Kind.FIGURE), None)
        text = above[-1].line.cells[cell].strip() if above else ""
        named = len(cells) > 1 and any(t.kind in (Kind.LABEL, Kind.WORD, Kind.BARE) for t in above)
        used = [t for t in above if t.kind is Kind.LABEL or (named and len(above) < 4)]
        titles.append(Title(naming_of(headings, cell), text * named, figure, tuple(used)))
    return titles


def titles_by_order(headings: list[Statement], may_be_figure: list[bool]) -> list[Title]:
    """Match the titles in a row of plain text to columns by counting them."""
    count = len(may_be_figure)
    tokens = _after_hands_title(headings) or next(
        (h.tokens for h in reversed(headings) if h.of(*TITLES) and not h.prose), []
    )
    groups = _groups([token for token in tokens if token.kind in TITLES and not token.aside])
    figures = [group[0] if group[0].kind is Kind.FIGURE else None for group in groups]
    if len(groups) != count:
        # The figures at either end can still be placed, but never on a column of odds.
        ends: list[Token | None] = [None] * count
        for order in (range(count), range(-1, -count - 1, -1)):
            for i, figure in zip(order, figures[:: order.step], strict=False):
                if figure is None or not may_be_figure[i] or ends.count(None) == 1:
                    break
                ends[i] = None if figure in ends else figure
        figures = ends
    labels = [token for token in tokens if token.kind is Kind.LABEL]
    tags = iter(labels if len(labels) == figures.count(None) else [])
    naming = naming_of(headings)
    named = {bet.meaning: bet for h in headings[-3:] if not h.prose for bet in h.of(Kind.BET)}
    if figures.count(None) > 1 and len(named) > 1:
        naming = Naming(tuple(named.values()))  # the columns may be these bets, in any order
    if count == 2 and [token.meaning for token in tokens if token.kind is Kind.BET] == [ENVY.name]:
        envy = tuple(token for token in tokens if token.kind is Kind.BET)
        above = [heading for heading in headings if envy[0] not in heading.of(Kind.BET)]
        return [Title(naming_of(above)), Title(Naming(envy, sure=True))]
    titles = []
    for figure in figures:
        tag = None if figure else next(tags, None)
        titles.append(Title(naming, tag.text if tag else "", figure, (tag,) if tag else ()))
    return titles


def _after_hands_title(headings: list[Statement]) -> list[Token]:
    """What follows the word "Hand", over as many rows as a copied table has left it."""
    tokens = [token for heading in headings if not heading.prose for token in heading.tokens]
    starts = [i for i, token in enumerate(tokens) if token.kind is Kind.HANDS]
    return tokens[starts[-1] + 1 :] if starts else []


def _groups(titles: list[Token]) -> list[list[Token]]:
    """One group for each column: "Pair Plus pays" and "Payout odds" are one title each."""
    groups: list[list[Token]] = []
    for token in titles:
        kinds = {member.kind for member in groups[-1]} if groups else {Kind.FIGURE}
        repeats = token.kind in kinds and token.kind is not Kind.PAYS
        if Kind.FIGURE in (*kinds, token.kind) or repeats:
            groups.append([])
        groups[-1].append(token)
    return groups
