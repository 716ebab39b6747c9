"""Whether what stands between two markers is something that `sync` could have written.

Anything else is a person's text, and replacing it would lose it.
"""

import html
import re
from collections.abc import Iterator

from analyzer.game.bets import BETS

# A number, a pay or a hand. One short word, such as TODO, only keeps the place.
_WORD = r"(?=(?:[\W\d_]*+[^\W\d_]){0,12}+[\W\d_]*+$)[^\s<>*`\[\]]{0,200}"
_FIGURE = re.compile(rf"{_WORD}|[\d.,]+ (?:(?:to|for|in) [\d.,]+|%)|\S+ (?:suited|jackpot)")
_BLOCK = re.compile(r"<table\b.*?</table>|<(h3|p)>[^<]*</\1>|.+")
_TABLE_TAG = re.compile(r"</?(?:table|thead|tbody|tr|th|td)\b(?![^>]*span=)[^>]*>")
_ROW_OF_PROSE = re.compile(r"<tr><td[^>]*>([^<]+)</td>(?:<td[^>]*></td>)+</tr>")
_SENTENCE = re.compile(r"(?:\S+ ){3,}\S+[.!?]")
# The sentences that go with each kind of table. Old documents have them, so none is ever removed.
_SENTENCES = {
    "compare": re.compile(
        r"(?: ?(?:Pays are (?:those of the Ante Bonus, )?to 1|The first line that holds is paid"
        r"|Throughout: (?:(?!\. ).)+|No cap or forfeit is applied)\.)+"
    ),
    "strategy": re.compile(
        r"\* In some suit patterns only: [^.]+ tells which\."
        r"|For any one hand, ask strategy --hand\."
    ),
}
_BET = "|".join(re.escape(bet.title) for bet in BETS.values())
_HEADINGS = {"compare": re.compile(_BET), "catalog_odds": re.compile(r"[\w.-]+: [\w ]+")}


def is_a_figure(body: str) -> bool:
    return bool(_FIGURE.fullmatch(" ".join(body.split())))


def foreign_text(old: str, new: str, kind: str) -> Iterator[str]:
    """The parts of a table's old body that are a person's. Both bodies are compact HTML."""
    blocks = list(_BLOCK.finditer(old))
    # A comparison has headings only if it covers several bets.
    is_headed = kind != "compare" or sum(block[1] == "h3" for block in blocks) > 1
    expects_table = True  # at the start, and after each heading
    for block in blocks:
        words = _words(block[0])
        if block[0].startswith("<table"):
            yield from _foreign_in(block[0], new) if expects_table else [words]
        elif block[0] not in new:
            known = _SENTENCES if block[1] == "p" else _HEADINGS if block[1] and is_headed else {}
            if not (kind in known and known[kind].fullmatch(words)):
                yield words or block[0]
        expects_table = block[1] == "h3"


def _foreign_in(table: str, new: str) -> Iterator[str]:
    """Its figures and its wording may be old, but it has no markup, footnote or remark."""
    for cell in _TABLE_TAG.split(table):
        if "<" in cell or (_SENTENCE.fullmatch(cell) and cell not in new):
            yield _words(cell) or cell
    yield from map(_words, _ROW_OF_PROSE.findall(table))


def _words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())
