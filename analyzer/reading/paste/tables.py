"""A draft's pays, understood, and notes on whatever is odd about them."""

import re
from collections.abc import Iterator

from analyzer.errors import InputError, listing
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE
from analyzer.game.paytable import Pay, Paytable, Section, label
from analyzer.reading.paste.doubts import check_hand, check_pay
from analyzer.reading.paste.draft import Draft
from analyzer.reading.paste.lines import is_unpaid, line_of
from analyzer.reading.paste.statements import Entry
from analyzer.reading.paste.tokens import Kind, Token
from analyzer.reading.paste.values import Conventions
from analyzer.reading.pays import from_values


def pays_of(draft: Draft, section: Section, conventions: Conventions) -> Paytable:
    if draft.shorthand:
        return _shorthand(draft.shorthand, section, conventions)
    found: dict[str, tuple[Token, Pay | None]] = {}
    lines = _lines(draft, section)
    listed = set(lines.values())
    for entry, value in draft.pays.items():
        line = lines[entry]
        _check_line(entry, value, line, section)
        better = section.usual[: section.usual.index(line)] if line in section.usual else ()
        check_hand(entry, better_are_listed=set(better) <= listed)
        check_pay(entry, value)
        pay = None
        if not is_unpaid(entry, value):
            pay = conventions.pay(value, section, _unit(draft, entry, value))
        earlier, other = found.setdefault(line, (value, pay))
        if (pay and pay.worth) != (other and other.worth):
            raise entry.line.row.error(
                f'{label(line).lower()} is given twice: "{earlier.text}" on '
                f'{earlier.line.row.place} and "{value.text}" here. Keep one, or put a heading '
                "where the second table starts."
            )
        for token in (*entry.of(Kind.HAND, Kind.SUIT, Kind.AND_UP), value):
            token.used = True
    pays = section.in_order({line: pay for line, (_, pay) in found.items() if pay})
    if not pays:
        raise draft.line.row.error("this table pays on no hand. Add its pays.")
    return pays


def _lines(draft: Draft, section: Section) -> dict[Entry, str]:
    lines = {entry: line_of(entry, section) for entry in draft.pays}
    if "straight_flush" not in lines.values() and set(section.usual[1:]) <= set(lines.values()):
        for entry, line in lines.items():  # "scala reale" is any straight flush in Italy
            if line == "mini_royal" and entry.hand.meaning == "royal_flush" and entry.hand.decimal:
                lines[entry] = "straight_flush"
                entry.hand.remark = f'"{entry.hand.text}" was read as any straight flush'
    return lines


def _shorthand(token: Token, section: Section, conventions: Conventions) -> Paytable:
    try:
        pays = from_values(section, token.numbers, conventions.decimal)[1]
    except InputError as error:
        raise token.line.row.error(str(error)) from None
    first, *_, last = pays.values()
    if first.amount < last.amount:
        raise token.line.row.error(
            f'"{token.text}" rises, but a shorthand starts with the best hand. Turn it round.'
        )
    token.used = True
    conventions.remark_on_thousands(token)
    return pays


def _unit(draft: Draft, entry: Entry, value: Token) -> str:
    """What a bare number counts, by its heading, its row or a footnote: a format for its text."""
    if value.kind is not Kind.BARE:
        return "{}"
    if sign := re.search(r"\(\s*([$€£])\s*\)|\bin ([$€£])", draft.block.title_of(value)):
        return (sign[1] or sign[2]) + "{}"
    around = [*draft.block.headings, *(row for row in draft.block.after[:4] if not row.line.bets)]
    signs = [t for row in around for t in row.of(Kind.FOR_ONE)[:50] if t.cell in (0, value.cell)]
    signs += entry.of(Kind.FOR_ONE)
    for token in signs:
        token.used = True
    return "{} for 1" if signs else "{}"


def _check_line(entry: Entry, value: Token, line: str, section: Section) -> None:
    error = entry.line.row.error
    if is_unpaid(entry, value):
        if value.kind is Kind.BARE and line in section.usual:
            raise error('"-1" may be a loss, or a dash and a pay. Write "lose" or "1 to 1".')
        if line in section.falls_to and value.kind is not Kind.OMIT:
            raise error("this hand cannot lose on its own. Use a dash to omit its line.")
    elif line in ("high_card", "other"):
        raise error(
            "no paytable pays on a high card. If these are the whole wins of the Ante, give only "
            "its bonus; otherwise take the row out."
        )
    elif line not in section.lines:
        lines = listing([label(known).lower() for known in section.lines], "and")
        raise error(
            f'{section.title} has no line for "{entry.hand.text}". Its lines are {lines}. '
            "If another bet starts here, put its name above it."
        )


def oddities(section: Section, pays: Paytable) -> Iterator[str]:
    """What may be meant, but may also show that a table was cut short or misnamed."""
    missing = [label(line).lower() for line in section.usual if not section.pay(pays, line)]
    if missing and section not in (PROGRESSIVE.section, ENVY):
        yield f"has no pay for {listing(missing)}."
    if section is ANTE_PLAY.section:
        if any(pay.amount for line, pay in pays.items() if line not in section.shorthand_lines):
            yield "pays below a straight, which is unusual. Check the heading."
    elif any(not pay.amount for pay in pays.values()):
        yield "has a line that nets 0: it was read as a push."
    if any(pay.for_one for pay in pays.values()):
        yield 'pays "for 1", with the stake included: "40 for 1" nets 39.'
