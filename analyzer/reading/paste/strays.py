"""Hands with no pay and pays with no hand: harmless in a sentence, but not in a table."""

from collections.abc import Iterator

from analyzer.reading.paste.blocks import Block, Layout
from analyzer.reading.paste.statements import LOSERS, Entry, Loose, Statement
from analyzer.reading.paste.tokens import ROYALS, Kind, Token

EVEN_MONEY = ("1 to 1", "even money", "push")  # what the Ante and the Play are said to pay


def set_aside_strays(blocks: list[Block]) -> None:
    """Take the harmless ones out of the blocks, and refuse the rest."""
    paid = [e for block in blocks for e in block.entries if e.values or block.rows]
    anywhere = {_name(entry) for entry in paid}
    tabled = {_name(entry) for entry in paid if not _is_mention(entry)}
    for block in blocks:
        if block.layout is not Layout.DOWN:
            continue
        for entry in block.entries:  # "...and pays up to 40 to 1" is no line of a table
            if _is_mention(entry) and _name(entry) in tabled:
                entry.values = []
        here = {_name(entry) for entry in block.entries if entry.values}
        for run in _runs(block):
            in_table = any(entry.values for entry in run)
            for entry in run:
                known = here if in_table and not entry.prose else anywhere
                harmless = entry.hand.meaning in LOSERS or _is_mention(entry)
                if not (entry.values or harmless or _name(entry) in known):
                    raise entry.lacks_pay()
        _keep_paid(block)
        _refuse_stray_pays(block)


def _name(entry: Entry) -> tuple[str, frozenset[str]]:
    hand, suits = entry.key
    return "royal" if hand in ROYALS[:3] else hand, suits


def _is_mention(entry: Entry) -> bool:
    """A hand in the middle of a sentence."""
    hand, text = entry.hand, entry.line.cells[entry.hand.cell]
    sentence = entry.prose or text.rstrip().endswith((".", "!"))
    sentence |= not entry.values and bool(entry.of(Kind.AND_UP))
    return sentence and any(char.isalpha() for char in text[max(hand.start - 40, 0) : hand.start])


def _runs(block: Block) -> list[list[Entry]]:
    """The entries, parted wherever words stand between them."""
    runs: list[list[Entry]] = [[]]
    for entry in block.entries:
        if any(statement.tokens for statement in block.gaps[entry]):
            runs.append([])
        runs[-1].append(entry)
    return runs


def _keep_paid(block: Block) -> None:
    kept = []
    gap: list[Statement] = []
    for entry in block.entries:
        gap += block.gaps[entry]
        if entry.values:
            kept.append(entry)
            block.gaps[entry], gap = gap, []
        else:
            entry.hand.used = entry.hand.meaning in LOSERS and not entry.of(Kind.WORD)
    block.entries = kept


def _refuse_stray_pays(block: Block) -> None:
    for row, neighbour, inside in _touching(block):
        if isinstance(row, Loose) and (row.line.gridded or not row.prose):
            for value in row.values:
                if _is_like_a_line(value, neighbour, inside=inside):
                    raise row.line.row.error(
                        f'"{value.text}" is a pay with no hand that is known. Name the hand as a '
                        'paytable does, such as "Straight flush", or take the row out.'
                    )


def _touching(block: Block) -> Iterator[tuple[Statement, Entry, bool]]:
    """The rows next to a table's own, with their neighbour, and whether they are inside it."""
    for nth, entry in enumerate(block.entries):
        between = [statement for statement in block.gaps[entry] if statement.tokens]
        for row in between[-1:] + between[: bool(nth)]:
            yield row, entry, bool(nth) and len(between) == 1
    for entry in block.entries[-1:]:
        for row in [statement for statement in block.after if statement.tokens][:1]:
            yield row, entry, False


def _is_like_a_line(value: Token, neighbour: Entry, *, inside: bool) -> bool:
    if value.kind is Kind.ODDS:
        usual = value.meaning.endswith((" 1", " 2")) and not value.meaning.startswith("0")
        return inside or (
            usual and not (value.meaning in EVEN_MONEY and _is_aside(value, neighbour))
        )
    if value.kind not in (Kind.BARE, Kind.MONEY) or value.line.bets:
        return False
    adjacent = abs(value.line.number - neighbour.line.number) == 1
    alike = any((v.kind, v.cell) == (value.kind, value.cell) for v in neighbour.values[:20])
    return inside or (adjacent and alike and value.line.gridded and _is_named_row(value))


def _is_aside(even_money: Token, neighbour: Entry) -> bool:
    """Whether it is about the main bets, and not a table's lowest line under a strange name."""
    names_ante = any(bet.meaning == "ante" for bet in even_money.line.bets[:20])
    return names_ante or neighbour.hand.meaning != "flush"


def _is_named_row(value: Token) -> bool:
    """Its first cell has unknown words, so it is no header such as "Hand, 1, 2, 3"."""
    tokens = value.line.tokens
    named = any(token.kind is Kind.WORD and token.cell == tokens[0].cell for token in tokens[:20])
    return named and tokens[-1].is_value
