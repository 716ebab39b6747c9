"""Words beside a hand or its pay that would change what the row means."""

import re

from analyzer.reading.paste.statements import Entry
from analyzer.reading.paste.tokens import ROYALS, Kind, Token


def check_entry(entry: Entry, value: Token, lines: set[str], better: tuple[str, ...]) -> None:
    """Refuse a row that says more than a line can. `better` are the usual lines above its own."""
    error = entry.line.row.error
    beside = [token for token in entry.tokens[1:20] if token.cell == entry.hand.cell]
    ranks = [token for token in beside if token.kind is Kind.RANK]
    and_up = any(token.kind is Kind.AND_UP for token in beside)
    limited = (
        ranks and (and_up or not ranks[0].aside) and not any(t.meaning == "lowest" for t in ranks)
    )
    if limited and entry.hand.meaning not in ROYALS:
        raise error(
            f'a line cannot be limited to some ranks ("{ranks[0].text}"). If it pays on every '
            f'"{entry.hand.text}", write only that.'
        )
    if and_up and not set(better) <= lines:
        raise error("each better hand needs a row of its own. Add them, with their pays.")

    near = [t for t in entry.of(Kind.WORD)[:20] if t.cell == value.cell and t.line is value.line]
    near = [t for t in near if value.start - 12 < t.end and t.start < value.end + 3]
    if value.meaning == "jackpot" and (part := [t for t in near if not t.aside or "%" in t.text]):
        raise error(f'"{part[0].text}" may name a part of the jackpot. Write it as "10% jackpot".')
    numbers = [t for t in near if not t.aside and re.fullmatch(r"[\d.,]+", t.text)]
    if (value.kind is Kind.BARE and numbers) or any(t.start == value.end for t in near):
        raise error(f'the pay "{value.text}" runs into other text. Write one such as "40 to 1".')
    if (
        value.kind is Kind.OMIT
        and len(entry.values) == 1
        and any(t.start > value.end for t in near)
    ):
        raise entry.lacks_pay()
