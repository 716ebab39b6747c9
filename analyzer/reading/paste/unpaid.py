"""Hands that are named with no pay: a list of rankings, a sentence, or a cell that was lost."""

from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.layout import no_pay
from analyzer.reading.paste.statements import LOSERS, ROYALS, Entry, Statement
from analyzer.reading.paste.tokens import Kind


def set_aside_unpaid(blocks: list[Block]) -> None:
    """Take the harmless mentions out of the blocks, and refuse the rest."""
    paid = [entry for block in blocks for entry in (*block.entries, *block.across)]
    headers = {entry for block in blocks for entry in block.across}
    anywhere = {_name(entry) for entry in paid if entry.values or entry in headers}
    for block in blocks:
        here = {_name(entry) for entry in block.entries if entry.values}
        for run in _runs(block):
            in_table = any(entry.values for entry in run)
            for entry in run:
                known = here if in_table and not entry.prose else anywhere
                if not entry.values and _name(entry) not in known and _is_a_row(entry):
                    raise no_pay(entry)
        _check_columns(block)
        _keep_paid(block)


def _name(entry: Entry) -> tuple[str, frozenset[str]]:
    hand, suits = entry.key
    return "royal" if hand in ROYALS[:3] else hand, suits


def _runs(block: Block) -> list[list[Entry]]:
    """The entries, parted wherever words stand between them."""
    runs: list[list[Entry]] = [[]]
    for entry in block.entries:
        if any(statement.tokens for statement in block.gaps.get(entry, [])):
            runs.append([])
        runs[-1].append(entry)
    return runs


def _is_a_row(entry: Entry) -> bool:
    """A winning hand that starts its row or cell, and so is no mention in passing."""
    if entry.hand.meaning in LOSERS:
        return False
    before = entry.line.cells[entry.hand.cell][max(entry.hand.start - 40, 0) : entry.hand.start]
    mention = entry.prose or "or better" in entry.line.cells[entry.hand.cell][entry.hand.end :][:12]
    return not (mention and any(char.isalpha() for char in before))


def _check_columns(block: Block) -> None:
    """A hand that heads a column needs a pay or a dash in some row."""
    filled = {value.cell for row in block.rows for value in row.values}
    for entry in block.across:
        if (
            entry.line.row.firm
            and entry.hand.cell not in filled
            and entry.hand.meaning not in LOSERS
        ):
            raise no_pay(entry)


def _keep_paid(block: Block) -> None:
    kept = []
    gap: list[Statement] = []
    for entry in block.entries:
        gap += block.gaps.get(entry, [])
        if entry.values:
            kept.append(entry)
            block.gaps[entry], gap = gap, []
        else:
            entry.hand.used = entry.hand.meaning in LOSERS and not entry.of(Kind.WORD)
    block.entries = kept
