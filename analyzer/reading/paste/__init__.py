"""Paytables as they are found: pasted text, Markdown, HTML, CSV, TSV and xlsx.

rows -> tokens -> statements -> blocks -> draft tables -> tables
"""

from analyzer.errors import InputError, quote
from analyzer.game.bets import ANTE_PLAY, SECTIONS
from analyzer.game.model import Game
from analyzer.reading.found import Reading, Table
from analyzer.reading.names import section_named
from analyzer.reading.paste.blocks import Block, gather
from analyzer.reading.paste.layout import drafts_of
from analyzer.reading.paste.page import html_rows, is_html
from analyzer.reading.paste.rows import Row, check_size, text_rows
from analyzer.reading.paste.statements import Stated, statements
from analyzer.reading.paste.tables import Interpreter
from analyzer.reading.paste.tokens import Kind, Line, tokenize
from analyzer.reading.paste.unpaid import set_aside_unpaid
from analyzer.reading.paste.unused import remarks, unused_words
from analyzer.reading.paste.values import Conventions
from analyzer.reading.paste.workbook import workbook_rows


def read_text(text: str, name: str, ending: str, bet: str | None) -> Reading:
    rows = html_rows(text) if is_html(text, ending) else text_rows(text, ending)
    return _read(rows, name, bet, [])


def read_workbook(data: bytes, name: str, bet: str | None) -> Reading:
    rows, notes = workbook_rows(data)
    return _read(rows, name, bet, notes)


def _read(rows: list[Row], name: str, bet: str | None, notes: list[str]) -> Reading:
    check_size(sum(len(row.cells) for row in rows))
    lines = [tokenize(row, number) for number, row in enumerate(rows)]
    said = [statement for line in lines for statement in statements(line)]
    blocks = gather(said)
    set_aside_unpaid(blocks)
    drafts = [draft for block in blocks for draft in drafts_of(block)]
    if not drafts:
        raise _no_table(lines)
    telling = [
        t for s in said if not s.prose for t in (*s.tokens, *s.values) if t.kind is not Kind.FILLER
    ]
    interpreter = Interpreter(Conventions(telling), section_named(bet) if bet else None)
    tables = [interpreter.table(draft) for draft in drafts]
    _add_named_claims(blocks, [draft.block for draft in drafts], tables, interpreter)
    notes = [*notes, *dict.fromkeys(interpreter.notes), *remarks(lines), *unused_words(lines)]
    return Reading(_once_each(tables), Game(name, notes=tuple(notes)))


def _add_named_claims(
    blocks: list[Block], origins: list[Block], tables: list[Table], interpreter: Interpreter
) -> None:
    """A figure that names its bet is about the table that it heads, or the bet's only table."""
    by_section: dict[str, list[int]] = {}
    by_heading: dict[Line, list[int]] = {}
    for i, (table, origin) in enumerate(zip(tables, origins, strict=True)):
        by_section.setdefault(table.section, []).append(i)
        for heading in [heading for heading in origin.headings[-5:] if heading.of(Kind.BET)][-1:]:
            by_heading.setdefault(heading.line, []).append(i)
    for stated in (stated for block in blocks for stated in block.stated):
        if section := _section_of(stated):
            about = by_section.get(section, [])
            about = about if len(about) == 1 else by_heading.get(stated.line, [])
            if len(about) == 1 and (table := tables[about[0]]).section == section:
                claims = dict(table.claims)
                name, value = stated.tokens[0], stated.values[0]
                claims |= interpreter.claims(SECTIONS[section], name, None, value, claims)
                tables[about[0]] = table._replace(claims=claims)
                for token in stated.line.tokens[:50]:
                    token.used |= value.used and token.kind is Kind.BET


def _section_of(stated: Stated) -> str | None:
    bets = {token.meaning for token in stated.line.tokens[:50] if token.kind is Kind.BET}
    if len(bets) != 1 or len(stated.values) != 1 or stated.prose:
        return None
    return SECTIONS.get(bets.pop(), ANTE_PLAY.section).name


def _once_each(tables: list[Table]) -> list[Table]:
    """A table that a page prints twice is one table, not two alternatives."""
    unique = {(t.name, t.section, *t.pays.items(), *t.claims.items()): t for t in tables}
    return list(unique.values())


def _no_table(lines: list[Line]) -> InputError:
    valued = next((line for line in lines if any(token.is_value for token in line.tokens)), None)
    hint = (
        f" {valued.row.place} has numbers but no hand's name: {quote(valued.row.text)}."
        if valued
        else ""
    )
    return InputError(
        f'no paytable was found.{hint} A row names a hand and its pay, as in "Flush 4 to 1", in '
        "English, German, French, Spanish or Italian."
    )
