"""A table that was copied one cell to a line, put back into rows."""

import re
from collections.abc import Iterable

from analyzer.reading.paste.entries import is_lone_hand
from analyzer.reading.paste.terms import (
    FEW_TERMS,
    PAY_KINDS,
    QUIET,
    VALUES,
    Kind,
    Passage,
    is_sentence,
    of,
)

_PAYS_ABOVE = re.compile("(?<![OH])(?:OH){3,}+(?![OH])")


def rejoined(passages: Iterable[Passage]) -> list[Passage]:
    joined: list[Passage] = []
    is_open = False  # the last passage is a hand whose pays are on the lines below
    for passage in _with_pays_above(list(passages)):
        if is_open and _completes(joined[-1], passage):
            joined[-1] += passage
        else:
            joined.append(passage)
            is_open = not of(passage, *VALUES) and is_lone_hand(passage)
    return joined


def _with_pays_above(passages: list[Passage]) -> list[Passage]:
    """Cards on a web page may show odds over a hand. Then the odds come first and a hand last."""
    lone = {Kind.ODDS: "O", Kind.HAND: "H"}
    shape = "".join(lone.get(p[0].kind, "w") if len(p) == 1 else "w" for p in passages)
    above = {n for run in _PAYS_ABOVE.finditer(shape) for n in range(*run.span(), 2)}
    kept = ((n, passage) for n, passage in enumerate(passages) if n - 1 not in above)
    return [passage + passages[n + 1] if n in above else passage for n, passage in kept]


def _completes(row: Passage, below: Passage) -> bool:
    kinds = {term.kind for term in below if not term.aside} - QUIET - {Kind.FOR_ONE}
    if kinds and kinds <= VALUES and not of(below, Kind.HAND_WORD):
        return True
    # Until it has a pay, a hand may be described, or be given one with words after it.
    is_gloss = kinds & {Kind.TRAIT, Kind.CARDS, Kind.EXAMPLE} and not kinds & VALUES
    is_worded = below[0].kind in PAY_KINDS and not is_sentence(below)
    is_worded |= len(below) == 1 and below[0].kind is Kind.PAYS_WORD
    return (
        bool(is_gloss or is_worded) and Kind.HAND not in kinds and not of(row[-FEW_TERMS:], *VALUES)
    )
