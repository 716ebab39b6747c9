"""The terms that a report uses, defined."""

import re
from collections.abc import Iterator, Sequence

from analyzer.english import capitalized
from analyzer.game.figures import OF_BET
from analyzer.writing.document import Bars, Block, Heading, Table

_OF_FIGURES = {
    capitalized(measure.title): measure.meaning.format(unit="unit first staked")
    for measure in OF_BET.values()
    if measure.meaning
}
TERMS = _OF_FIGURES | {
    "Best play": "for each hand, the choice with the highest expected result",
    "Combinations": "the number of equally likely ways in which an outcome can be dealt",
    "For 1": "the stake is part of the pay, so 5 for 1 is 4 to 1",
    "Meter": "the amount of the jackpot",
    "Mini royal": "ace, king and queen of one suit",
    "Push": "the stake comes back, with no win or loss",
    "Return": "in a table of outcomes, the net result times its probability",
    "To 1": "the pay is won for each unit staked, and the stake is kept",
    "True odds": "the odds against an outcome",
}


def glossary(blocks: Sequence[Block]) -> list[Block]:
    said = "\n".join(text for block in blocks for text in _texts(block))
    rows = [
        [term, f"{capitalized(meaning)}."]
        for term, meaning in sorted(TERMS.items())
        if re.search(rf"(?i)\b{re.escape(term)}(?:es)?\b(?!,\d)", said)
    ]
    return [Heading("Terms"), Table(("Term", "Meaning"), rows)]


def _texts(block: Block) -> Iterator[str]:
    if isinstance(block, Table):
        yield from (text for row in (block.headers, *block.texts(None)) for text in row)
    elif not isinstance(block, Bars):  # a chart uses only the words of its table
        yield block.text
