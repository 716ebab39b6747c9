"""Paytables as they are found: pasted text, Markdown, HTML, CSV, TSV and xlsx.

rows -> tokens -> statements -> blocks -> draft tables -> tables
"""

from analyzer.errors import InputError, quote
from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.reading.found import Reading, Table
from analyzer.reading.names import section_named
from analyzer.reading.paste.across import drafts_across, drafts_of_shorthands
from analyzer.reading.paste.blocks import Layout, gather
from analyzer.reading.paste.claims import claims_of, place_named_figures
from analyzer.reading.paste.context import read_in_context
from analyzer.reading.paste.down import drafts_down
from analyzer.reading.paste.draft import Draft
from analyzer.reading.paste.lines import doubt_titles_below, section_of
from analyzer.reading.paste.page import html_rows, is_html
from analyzer.reading.paste.phrases import tokenize
from analyzer.reading.paste.rows import Row, check_size, text_rows
from analyzer.reading.paste.statements import statements
from analyzer.reading.paste.strays import set_aside_strays
from analyzer.reading.paste.tables import oddities, pays_of
from analyzer.reading.paste.tokens import Line
from analyzer.reading.paste.unused import remarks, unused_words
from analyzer.reading.paste.values import Conventions

DRAFTERS = {
    Layout.DOWN: drafts_down,
    Layout.ACROSS: drafts_across,
    Layout.SHORTHANDS: drafts_of_shorthands,
}


def read_text(text: str, name: str, ending: str, bet: str | None) -> Reading:
    rows, notes = html_rows(text) if is_html(text, ending) else (text_rows(text, ending), [])
    return read_rows(rows, name, bet, notes)


def read_rows(rows: list[Row], name: str, bet: str | None, notes: list[str]) -> Reading:
    check_size(sum(len(row.cells) for row in rows))
    lines = [tokenize(row, number) for number, row in enumerate(rows)]
    read_in_context(lines)
    said = [statement for line in lines for statement in statements(line)]
    blocks = gather(said)
    set_aside_strays(blocks)
    drafts = [draft for block in blocks if block.layout for draft in DRAFTERS[block.layout](block)]
    if not drafts:
        raise _no_table(lines)
    doubt_titles_below(drafts, blocks[-1])
    given = section_named(bet) if bet else None
    sections = {draft: section_of(draft, given, notes) for draft in drafts}
    place_named_figures(blocks, sections)
    placed = {value for draft in drafts for value in draft.pays.values()}
    tabled = [token for s in said if not s.prose for token in (*s.tokens, *s.values)]
    conventions = Conventions([*tabled, *placed], placed)
    tables = [_table(draft, section, conventions, notes) for draft, section in sections.items()]
    # A table that a page prints twice is one table, not two alternatives.
    unique = {(t.name, t.section, *t.pays.items(), *t.claims.items()): t for t in tables}
    notes = [*dict.fromkeys(notes), *remarks(lines), *unused_words(lines)]
    return Reading(list(unique.values()), Game(name, notes=tuple(notes)))


def _table(draft: Draft, section: Section, conventions: Conventions, notes: list[str]) -> Table:
    pays = pays_of(draft, section, conventions)
    notes += [f"{draft.line.row.place}: {section.title} {odd}" for odd in oddities(section, pays)]
    name = draft.label or section.shorthand(pays)
    name = name if section.title in name else f"{section.title} {name}"
    return Table(name, section.name, pays, claims_of(draft, section, conventions))


def _no_table(lines: list[Line]) -> InputError:
    valued = (line.row for line in lines if any(token.is_value for token in line.tokens))
    row = next(valued, None)
    hint = f" On {row.place}, no hand goes with the numbers: {quote(row.text)}." if row else ""
    return InputError(
        f'no paytable was found.{hint} A row names a hand and its pay, as in "Flush 4 to 1", in '
        "English, German, French, Spanish or Italian."
    )
