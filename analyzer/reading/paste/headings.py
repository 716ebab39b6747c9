"""What the headings above a table say of it, and of each of its columns."""

from dataclasses import replace
from typing import NamedTuple

from analyzer.game.bets import ANTE_PLAY, ENVY, SECTIONS
from analyzer.game.paytable import Section
from analyzer.reading.paste.statements import Statement
from analyzer.reading.paste.tokens import Kind, Token
from analyzer.reading.paste.vocabulary import OTHER_COLUMNS, fold

TITLES = (Kind.BET, Kind.LABEL, Kind.PAYS, Kind.FIGURE)
MOST_BETS = 20


class Naming(NamedTuple):
    """The bets that headings name. If it is not `sure`, the table's lines must confirm one."""

    tokens: tuple[Token, ...] = ()
    sure: bool = False
    in_passing: bool = False  # only sentences mention them
    titled: bool = False  # the first is a title, and the others are only mentioned below it


class Title(NamedTuple):
    naming: Naming
    label: str = ""
    figure: Token | None = None
    tokens: tuple[Token, ...] = ()


def section_named_by(bet: Token) -> Section:
    return SECTIONS.get(bet.meaning, ANTE_PLAY.section)


def naming_of(headings: list[Statement], cell: int | None = None) -> Naming:
    """The last row that is nothing but a bet's name counts, unless others near it say otherwise."""
    near: list[Token] = []  # in short rows that say more: "Independent of the Ante Bonus"
    mentioned: list[Token] = []
    for at in reversed(range(len(headings))):
        heading, bets = headings[at], _bets_over(headings[at], cell)
        if heading.prose:
            mentioned += bets
        elif _is_title(heading, bets):
            # Titles in a run may be a menu or a row of tabs, of which any may be the table's.
            above = headings[at - 1] if at and not heading.line.gridded else None
            rivals = above.of(Kind.BET) if above and _is_title(above, above.of(Kind.BET)) else []
            found = (*bets, *(bet for bet in near if bet.meaning != "ante"), *rivals[:MOST_BETS])
            return Naming(found, sure=len({bet.meaning for bet in found}) == 1, titled=not rivals)
        else:
            near += bets
    names = {bet.meaning for bet in near}
    in_passing = all(_is_sentence(bet) for bet in near)
    sure = len(names) == 1 and names != {"ante"} and not in_passing
    return Naming(tuple(near or mentioned), sure, in_passing)


def _bets_over(heading: Statement, cell: int | None) -> list[Token]:
    """The bets that a row names; in a grid, those over or else to the left of `cell`."""
    bets = heading.of(Kind.BET)[: MOST_BETS if cell is None else None]
    bets = [bet for bet in bets if not bet.aside] or bets
    if cell is None:
        return bets
    if left := [bet.cell for bet in bets if bet.cell <= cell]:
        return [bet for bet in bets if bet.cell == max(left)]
    # In "Hand, Pays, Envy" the bet of the pays is named further up.
    return [] if any(token.cell == cell for token in heading.of(Kind.PAYS)) else bets


def _is_title(heading: Statement, bets: list[Token]) -> bool:
    cells = {bet.cell for bet in bets if bet.meaning != "ante" and not _is_sentence(bet)}
    words = heading.of(Kind.WORD)[:MOST_BETS]
    return bool(cells) and not any(word.cell in cells and not word.aside for word in words)


def _is_sentence(bet: Token) -> bool:
    text = bet.line.cells[bet.cell]
    return text[-20:].rstrip().endswith((".", "!")) or bet.following.startswith(",")


def column_bets(headings: list[Statement]) -> list[Token]:
    """The bets that stand side by side above a table, if there are several."""
    for tokens in (_after_hands_title(headings), *(h.tokens for h in reversed(headings))):
        bets = [token for token in tokens if token.kind is Kind.BET and not token.aside]
        worded = any(t.kind is Kind.WORD and not t.aside and not t.line.gridded for t in tokens)
        if bets and not worded:
            return bets if len(bets) > 1 else []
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
        if figure is None and _is_not_of_pays(text, above, by_cell):
            figure = replace(above[-1], kind=Kind.FIGURE, meaning="unchecked")
        named = len(cells) > 1 and any(t.kind in (Kind.LABEL, Kind.WORD, Kind.BARE) for t in above)
        used = [t for t in above if t.kind is Kind.LABEL or (named and len(above) < 4)]
        titles.append(Title(naming_of(headings, cell), text * named, figure, tuple(used)))
    return titles


def _is_not_of_pays(text: str, above: list[Token], by_cell: dict[int, list[Token]]) -> bool:
    """Such as "Hits"; or "Odds", where they are the chances beside a column of payouts."""
    words = fold(text).split()
    if words == ["odds"]:
        titles = (token for tokens in list(by_cell.values())[:20] for token in tokens)
        return any(
            t.kind is Kind.PAYS and t.cell != above[-1].cell and "pay" in t.text.lower()
            for t in titles
        )
    return len(words) == 1 and words[0] in OTHER_COLUMNS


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
