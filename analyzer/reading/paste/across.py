"""Tables under a row of headings: hands that head the columns, or one of our own return tables."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY
from analyzer.reading.paste.clusters import Draft, lacks_pay
from analyzer.reading.paste.entries import Entry, with_card_count
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.terms import (
    PAY_KINDS,
    VALUES,
    Kind,
    Passage,
    RefusalError,
    Term,
    is_sentence,
    of,
    text_of,
)
from analyzer.reading.paste.vocabulary import LOSERS

MOST_HEADS = 30
_is_ours = re.compile("Outcome Pays Combinations Probability 1 in (Return|Contribution)").fullmatch
_HEADS = (Kind.HAND, Kind.FIGURE)


def rows_under(header: Passage, outline: Outline) -> list[Passage]:
    """The rows of the table that this passage heads, if it heads one."""
    is_ours = len(header) < MOST_HEADS and header[0].row.gridded and _is_ours(text_of(header))
    if not is_ours and (
        len(of(header, Kind.HAND)) < 2 or of(header, *PAY_KINDS) or is_sentence(header)
    ):
        return []
    rows: list[Passage] = []
    while len(of(row := outline.near(header[0].at, len(rows) + 1), *VALUES)) > 1:
        if is_sentence(row) or (row[0].meaning == "total" if is_ours else of(row, Kind.HAND)):
            break
        rows.append(row)
    return rows


def drafts_across(header: Passage, rows: list[Passage]) -> Iterator[Draft]:
    if not of(header, Kind.HAND):
        draft = _of_outcomes(rows)
        if draft.entries or draft.section:  # an Ante may have no bonus
            yield draft
        return
    heads = _heads(header)
    unpaid = {h.hand for h in heads if h.hand.kind is Kind.HAND and h.hand.meaning not in LOSERS}
    for row in (row for row in rows if row[0].kind is not Kind.FIGURE):
        name, placed = _placed(header, heads, row)
        rest = [t for t in row if (t.aside or t.kind not in VALUES) and t not in name]
        entries = [h._replace(values=[v], words=h.words + rest) for h, v in placed]
        entries = [entry for entry in entries if entry.hand.kind is Kind.HAND]
        unpaid -= {entry.hand for entry in entries}
        if entries:
            yield Draft(entries, name, header[-1].at + 1)
    if unpaid and any(row[0].kind is not Kind.FIGURE for row in rows):
        raise lacks_pay(min(unpaid))


def _heads(header: Passage) -> list[Entry]:
    """Each hand or figure that heads a column, with the words that go with it."""
    heads: list[Entry] = []
    for term in (term for term in of(header, *_HEADS) if not term.aside):
        if len(heads) == MOST_HEADS:
            raise RefusalError(term, "it heads too many columns. Give each bet a table of its own.")
        if term.row.gridded:
            words = [word for word in header if word.cell == term.cell and word is not term]
            if heads and heads[-1].hand.cell == term.cell:
                continue
        else:
            after = header[term.at + 1 - header[0].at :]
            words = list(takewhile(lambda t: t.aside or t.kind not in _HEADS, after))
        # In a row of plain text, a second "Straight Flush" is a straight and then a flush.
        again = term.meaning == "straight_flush" and any(h.key == (term.meaning,) for h in heads)
        meanings = ("straight", "flush") if again else (term.meaning,)
        heads += [Entry(term._replace(meaning=m), [], words, [], alone=False) for m in meanings]
    return heads


def _placed(
    header: Passage, heads: list[Entry], row: Passage
) -> tuple[list[Term], list[tuple[Entry, Term]]]:
    """The terms that name a row, and its values under their heads."""
    first, by_cell = heads[0].hand, {head.hand.cell: head for head in heads}
    values = [value for value in of(row, *VALUES) if not value.aside]
    if first.row.gridded and (first.row.firm or len(first.row.cells) == len(row[0].row.cells)):
        name = [term for term in row if term.cell == row[0].cell < first.cell]
        placed = [(by_cell[value.cell], value) for value in values if value.cell in by_cell]
        # A pay under a heading that is not known may be a line of the table.
        strays = [v for v in of(values, *PAY_KINDS) if v.cell not in by_cell and v not in name]
        strays += [value for value in values if value.cell >= len(first.row.cells)]
        if not strays and len({value.cell for _, value in placed}) == len(placed):
            return name, placed
    else:
        if header[0] is not first and len(values) > len(heads) and values[0].kind is Kind.NUMBER:
            del values[0]  # it is the number of the table
        if len(values) == len(heads):
            return row[: values[0].at - row[0].at], list(zip(heads, values, strict=True))
    raise RefusalError(
        row[0],
        f"its values do not match the {len(heads)} known headings of {first.quote.place}. Give it "
        "one for each, with a dash for a line that it omits.",
    )


def _of_outcomes(rows: list[Passage]) -> Draft:
    """The Ante's rows are such as "Straight, win", which nets an Ante, a Play and the bonus."""
    is_ante = any(row[0].meaning in ("dnq", "fold", "tie") for row in rows)
    entries = []
    for row in rows:
        name, net = ([term for term in row if term.cell == cell] for cell in (0, 1))
        if not is_ante and not of(name, Kind.HAND) and net and net[0].meaning[:1].isdigit():
            raise RefusalError(row[0], "it pays on no known hand. Write it in a game file.")
        if (hands := of(name, Kind.HAND)) and (not is_ante or name[-1].text == "win"):
            if len(net) != 1 or not re.fullmatch(r"\d[\d,]{0,15}(\.\d{1,18})?", net[0].meaning):
                raise lacks_pay(hands[0])
            pay = plain(Fraction(net[0].meaning.replace(",", "")) - (2 if is_ante else 0))
            words = [word for word in name if word is not hands[0]]
            entries.append(
                with_card_count(Entry(hands[0], [net[0]._replace(meaning=pay)], words, []))
            )
    section = ANTE_PLAY.section if is_ante else None
    return Draft(entries, [], rows[0][0].at, section, tuple(row[0] for row in rows))
