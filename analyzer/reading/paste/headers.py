"""The rows of titles above a cluster, and which title stands over which column."""

from itertools import chain

from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.terms import (
    GLANCE,
    NAMES,
    PAY_KINDS,
    Kind,
    Passage,
    Term,
    is_sentence,
    of,
)

MOST_ROWS = 12  # a header that was copied one cell to a line takes several
TITLE_ROWS = 3  # at the foot of a header: a bet, a label and a unit, say


class Header:
    def __init__(self, outline: Outline, at: int) -> None:
        self.rows: list[Passage] = []
        while len(self.rows) < MOST_ROWS and (row := outline.near(at, -1 - len(self.rows))):
            is_above = of(row, Kind.HAND) or row[0].meaning == "total"  # a row of another table
            if is_sentence(row) or (is_above and of(row, *PAY_KINDS, Kind.RATE)):
                break
            self.rows.insert(0, row)
        plain = [[term for term in row if not term.aside] for row in self.rows]
        terms = [term for row in plain for term in row]
        # The titles in order: what follows the word "Hand", or else the last row that has any.
        corners = [terms[nth:] for nth, term in enumerate(terms) if term.kind is Kind.HAND_WORD]
        rows = [*corners[-1:], *plain[::-1][:TITLE_ROWS]]
        self.titles = next(
            filter(None, (of(r, *NAMES, Kind.PAYS_WORD, Kind.FIGURE) for r in rows)), []
        )
        self.labels = of(self.titles, Kind.LABEL) or of(chain(*plain[-2:]), Kind.LABEL)
        bets = next(filter(None, (of(row, Kind.BET) for row in rows)), [])
        self.bets = bets if len(bets) > 1 else []  # those that stand side by side

    def by_cell(self, hand: Term, cells: list[int]) -> list[list[Term]] | None:
        """The terms over each of these cells, if the header is in the same grid as the hand."""
        width = len(hand.row.cells)
        grid = [row for row in self.rows[-TITLE_ROWS:] if row[0].row.gridded and width > 1]
        grid = [row for row in grid if row[0].row.firm or len(row[0].row.cells) == width]
        if not grid or len(set(cells)) < len(cells):
            return None
        over: dict[int, list[Term]] = {}
        for term in (term for row in grid for term in row if term.cell != hand.cell):
            over.setdefault(term.cell, []).append(term)
        # A bet in an upper row stands over all the columns up to the next one.
        merged = [bet for bet in of(chain(*grid[:-1]), Kind.BET)[:GLANCE] if bet.cell > hand.cell]
        return [[b for b in merged if b.cell < cell][-1:] + over.get(cell, []) for cell in cells]

    def by_order(self, kinds: list[set[Kind]]) -> list[list[Term]]:
        """The titles of plain text, matched by counting to columns that hold these kinds."""
        groups: list[list[Term]] = []
        for term in self.titles:  # "Pair Plus pays" is one title, and so is "Payout odds"
            seen = {other.kind for other in groups[-1]} if groups else {Kind.FIGURE}
            is_second_name = term.kind in seen & NAMES or term.meaning == "envy"
            if is_second_name or Kind.FIGURE in (*seen, term.kind):
                groups.append([])
            groups[-1].append(term)
        if len(groups) == len(kinds) > 1:
            return groups
        # Failing that, the names are for the columns of pays, and the figures for the rest.
        titles: list[list[Term]] = [[] for _ in kinds]
        paid = [title for title, held in zip(titles, kinds, strict=True) if held & PAY_KINDS]
        bare = [title for title, held in zip(titles, kinds, strict=True) if Kind.ODDS not in held]
        is_only_pays = len(kinds) == 1 and of(self.titles, Kind.PAYS_WORD)
        figures = [] if is_only_pays else of(self.titles, Kind.FIGURE)
        for columns, names in ((paid, self.bets), (paid, self.labels), (bare, figures)):
            if len(columns) == len(names):
                for title, name in zip(columns, names, strict=True):
                    title.append(name)
        return titles
