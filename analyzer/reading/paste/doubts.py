"""Words beside a hand or its pay that would change what the row means."""

import re

from analyzer.reading.paste.statements import Entry
from analyzer.reading.paste.tokens import ROYALS, Kind, Token


def check_hand(entry: Entry, *, better_are_listed: bool) -> None:
    """Refuse a hand that is narrowed to some ranks, or widened to hands that have no row."""
    beside = [token for token in entry.tokens[1:20] if token.cell == entry.hand.cell]
    ranks = [token for token in beside if token.kind is Kind.RANK]
    and_up = any(token.kind is Kind.AND_UP for token in beside)
    from_lowest = any(rank.meaning == "lowest" for rank in ranks)
    narrowed = ranks and not from_lowest and (and_up or not ranks[0].aside)
    if narrowed and entry.hand.meaning not in ROYALS:
        raise entry.line.row.error(
            f'a line cannot be limited to some ranks ("{ranks[0].text}"). If it pays on every '
            f'"{entry.hand.text}", write only that.'
        )
    if and_up and not better_are_listed:
        raise entry.line.row.error(
            "each better hand needs a row of its own, with its pay. Add them."
        )


def check_pay(entry: Entry, value: Token) -> None:
    """Refuse a value that is only a piece of what was written, as the 1 of "40 ot 1" is."""
    error = entry.line.row.error
    words = [t for t in entry.of(Kind.WORD)[:20] if t.cell == value.cell and t.line is value.line]
    near = [word for word in words if value.start - 12 < word.end and word.start < value.end + 3]
    if value.meaning == "jackpot" and (part := [t for t in near if not t.aside or "%" in t.text]):
        raise error(f'"{part[0].text}" may name a part of the jackpot. Write it as "10% jackpot".')
    numbers = [word for word in near if not word.aside and re.fullmatch(r"[\d.,]+", word.text)]
    if (value.kind is Kind.BARE and numbers) or any(word.start == value.end for word in near):
        raise error(f'the pay "{value.text}" runs into other text. Write one such as "40 to 1".')
    leads_into_words = any(word.start > value.end for word in near)
    if value.kind is Kind.OMIT and leads_into_words and not entry.is_paid:
        raise entry.lacks_pay()
