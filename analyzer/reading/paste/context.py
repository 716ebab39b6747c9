"""Tokens read again in their context: much only looks like a hand or a value."""

import re
from collections import Counter
from itertools import pairwise

from analyzer.reading.paste.tokens import EXPLICIT, ROYALS, Kind, Line, Token, with_next


def read_in_context(lines: list[Line]) -> None:
    for line in lines:
        _join_split_odds(line.tokens)
        _drop_examples(line.tokens)
        _drop_described_hands(line)
        _drop_incidental_numbers(line.tokens)
        _drop_remarks(line)
        _drop_passing_mentions(line)
    _mark_row_labels(lines)


def same_hand(first: Token, second: Token) -> bool:
    names = {first.meaning, second.meaning}
    return len(names) == 1 or (names <= set(ROYALS) and "super_royal" not in names)


def _join_split_odds(tokens: list[Token]) -> None:
    """Odds that a table spreads over three cells: 3 | to | 2."""
    for won, word, staked in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if won.kind is staked.kind is Kind.BARE and word.meaning in ("to", "for"):
            won.kind, won.meaning = Kind.ODDS, f"{won.meaning} {word.meaning} {staked.meaning}"
            word.kind = staked.kind = Kind.FILLER


def _drop_examples(tokens: list[Token]) -> None:
    """In "Mini royal (e.g. A-K-Q of spades)" the suit is no condition."""
    is_example = False
    for token in tokens:
        is_example = token.aside and (is_example or token.kind is Kind.EXAMPLE)
        if is_example or token.kind is Kind.EXAMPLE:
            token.kind = Kind.WORD


def _drop_described_hands(line: Line) -> None:
    """A hand's name within the description of another, as in "(except a mini royal)"."""
    worded = {token.cell for token in line.tokens if token.kind is Kind.WORD}
    hand: Token | None = None
    for token, after in with_next(line.tokens):
        if token.kind is not Kind.HAND:
            continue
        in_notes = hand is not None and token.cell > hand.cell and token.cell in worded
        runs_on = token.text[:1].isdigit() and _touches_word(token, after)  # "3 suited cards in..."
        if hand is None or not (token.aside or in_notes or runs_on):
            hand = token
        elif not same_hand(hand, token) and (token.aside or not _has_own_pay(token, hand)):
            token.kind = Kind.WORD


def _has_own_pay(token: Token, earlier: Token) -> bool:
    """Whether both hands are followed by a pay, as in tables that stand side by side."""
    tokens = token.line.tokens[:200]
    paid = [(t.cell, t.start) for t in tokens if t.kind in (*EXPLICIT, Kind.BARE)]
    first, second = (earlier.cell, earlier.start), (token.cell, token.start)
    return any(first < at < second for at in paid) and any(second < at for at in paid)


def _touches_word(token: Token, after: Token | None) -> bool:
    if after is None or after.kind is not Kind.WORD:
        return False
    return after.cell == token.cell and after.start - token.end <= 1


def _drop_incidental_numbers(tokens: list[Token]) -> None:
    has_hand = any(token.kind is Kind.HAND for token in tokens)
    has_words = any(token.kind is Kind.WORD for token in tokens)
    has_pay = any(token.kind in (*EXPLICIT, Kind.BARE) and not token.aside for token in tokens)
    for token, after in with_next(tokens):
        if token.kind is Kind.SHORTHAND:  # "4-5-6" beside a straight, or a telephone number
            first, *_, last = re.findall(r"[\d.,]+", token.meaning)
            incidental = has_hand or (has_words and len(first) < len(last))
        elif token.is_value and token.aside:
            is_pay = token.kind in EXPLICIT and not has_pay  # "Flush (4 to 1)"
            is_figure = token.kind is Kind.RATE and not has_hand  # "Pair Plus (edge 2.32%)"
            incidental = not (is_pay or is_figure)
        else:
            incidental = token.kind is Kind.BARE and _touches_word(token, after)  # "3 cards"
        if incidental:
            token.kind = Kind.WORD


def _drop_remarks(line: Line) -> None:
    """A later cell of words, such as "was 4 to 1 until May", holds no pay."""
    words = Counter(token.cell for token in line.tokens if token.kind is Kind.WORD)
    hands = {token.cell for token in line.tokens if token.kind is Kind.HAND}
    values = [token for token in line.tokens if token.is_value] if hands else []
    for value in values:
        if value.cell > values[0].cell and words[value.cell] > 1 and value.cell not in hands:
            value.kind = Kind.WORD


def _drop_passing_mentions(line: Line) -> None:
    """In a sentence with no pay, hands and numbers are only talked about."""
    if not line.prose or line.gridded:
        return
    kinds = set() if line.bets else {Kind.SHORTHAND}
    if line.tokens[0].kind is not Kind.HAND and not any(t.kind in EXPLICIT for t in line.tokens):
        kinds |= {Kind.HAND, Kind.BARE, Kind.OMIT, Kind.LOSE}
    for token in line.tokens:
        if token.kind in kinds:
            token.kind = Kind.WORD


def _mark_row_labels(lines: list[Line]) -> None:
    """A first cell that repeats from row to row names a table, as in "B, Flush, 4"."""

    def first_cell(line: Line) -> list[Token]:
        hands = [token for token in line.tokens if token.kind is Kind.HAND]
        lead = [token for token in line.tokens if token.cell == 0]
        plain = all(token.kind in (Kind.WORD, Kind.FILLER, Kind.BARE) for token in lead)
        return lead if plain and len(hands) == 1 and hands[0].cell > 0 and line.row.firm else []

    leads = [(line.cells[0].strip(), first_cell(line)) for line in lines if line.tokens]
    repeated = {a for (a, first), (b, second) in pairwise(leads) if first and second and a == b}
    for text, lead in leads:
        if lead and text in repeated:
            for token in lead:
                token.kind = Kind.FILLER
            lead[0].kind, lead[0].end = Kind.LABEL, lead[-1].end
