"""Whether what stands between two markers is something that `sync` could have written.

Anything else is a person's text, and replacing it would lose it. Documents hold what every release
wrote, so no wording is ever removed from these patterns.
"""

import html
import re
from collections.abc import Iterator

# A number, a pay or a hand. One short word, such as TODO, only keeps the place.
_WORD = r"(?=(?:[\W\d_]*+[^\W\d_]){0,12}+[\W\d_]*+$)[\w.,%$€£¥+/?…\\&;–—-]{0,200}"
_FIGURE = re.compile(rf"{_WORD}|[\d.,]+ ?(?:(?:to|for|in|:) ?[\d.,]+|%)|\S+ (?:suited|jackpot)")
_BLOCK = re.compile(r"<table\b.*?</table>|<(h3|p)>[^<]*</\1>|.+")
_TABLE_TAG = re.compile(r"</?(?:table|thead|tbody|tr|th|td)\b(?![^>]*span=)[^>]*>")
_SENTENCES = re.compile(
    r"(?: ?(?:Pays are (?:those of the Ante Bonus, )?to 1|The first line that holds is paid"
    r"|Throughout: (?:(?!\. ).)+|No cap or forfeit is applied|For any one hand, ask strategy --hand"
    r"|\* In some suit patterns only: [^.]+ tells which)\.)+"
)
_HEADING_OF_A_BET = re.compile(r"(?:(?:[A-Z\d][A-Za-z\d]*|and)\b ?)+")
_HEADING_OF_AN_ENTRY = re.compile(r"[a-z\d.-]+: [\w ]+")

# What a cell may hold, by the header of its column. Any other column holds figures.
_FIGURES = re.compile(
    r"(?i)(?:[\d\s.,%$€£¥+/<>-]|to|for|of|the|jackpot|loses?|push(?:es)?|nothing|none|no bonus)*+"
)
_LABEL = re.compile(r"[\w ,:/-]*+(?:\((?:per [\w ]+|a net win)\))?")
_HANDS = re.compile(r"[\w ,;*-]*+")
_CELLS = {
    **dict.fromkeys(("Hand", "Outcome", "Figure", "Seen", "Action"), _LABEL),
    **dict.fromkeys(("Play", "With"), _HANDS),
    **dict.fromkeys(("Name", "Table", "Rules"), re.compile(".*")),
    "Pays": re.compile(rf"{_FIGURES.pattern}|[\w ]+: .*|.*; .*"),
}
_OF_FIGURES = re.compile(
    r"Combinations|Probability|1 in|Return|Contribution|True odds \(to 1\)|Exact|Value|House edge"
    r"|Hands(?: played)?|Of"
)
_ENDINGS = re.compile(
    r"(?:, (?:win|tie|lose|DNQ|dealer does not qualify|(?:not )?higher)| or better"
    r"| \((?:modified|\d+)\))+$"
)
_FOOTNOTE = re.compile(r"\[\^|[†‡¹²³]")


def is_a_figure(body: str) -> bool:
    return bool(_FIGURE.fullmatch(" ".join(body.split())))


def foreign_text(old: str, new: str) -> Iterator[str]:
    """The parts of a table's old body that are a person's. Both bodies are compact HTML."""
    blocks = list(_BLOCK.finditer(old))
    has_sections = sum(block[1] == "h3" for block in blocks) > 1  # one for each bet compared
    expects_table = True  # at the start, and after each heading
    for block in blocks:
        words = _words(block[0])
        if block[0].startswith("<table"):
            yield from _foreign_cells(block[0], new) if expects_table else [words]
        elif not (
            block[0] in new
            or (block[1] == "p" and _SENTENCES.fullmatch(words))
            or (block[1] == "h3" and _HEADING_OF_AN_ENTRY.fullmatch(words))
            or (block[1] == "h3" and has_sections and _HEADING_OF_A_BET.fullmatch(words))
        ):
            yield words or block[0]
        expects_table = block[1] == "h3"


def _foreign_cells(table: str, new: str) -> Iterator[str]:
    """Its figures and its rows may be old, but it has no markup, footnote, remark or new column."""
    yield from (_words(cell) or cell for cell in _TABLE_TAG.split(table) if "<" in cell)
    headers, *rows = _rows(table) or [[]]
    fresh = {cell for row in _rows(new) for cell in row}
    # A comparison has a column for each line that is paid, whatever that is called.
    is_a_comparison = "Table" in headers or "Table" in fresh
    for header in (header for header in headers if header not in fresh and header not in _CELLS):
        if not (_LABEL if is_a_comparison else _OF_FIGURES).fullmatch(header):
            yield header
    gone = {_ENDINGS.sub("", cell) for cell in fresh if fresh.issuperset(headers)}
    gone -= {_ENDINGS.sub("", cell) for row in rows for cell in row}
    for row in rows:
        if len(row) > 1 and not any(row[1:]):
            yield row[0]
        for header, cell in zip([*headers, *[""] * len(row)], row, strict=False):
            if cell not in fresh and not _is_written(header, cell, gone):
                yield cell


def _is_written(header: str, cell: str, gone: set[str]) -> bool:
    """`gone` are new cells that the old table lacks. One of them with more words was edited."""
    if _FOOTNOTE.search(cell) or not _CELLS.get(header, _FIGURES).fullmatch(cell):
        return False
    is_named = header in ("Hand", "Outcome", "Figure", "Name", "Table")
    ends = (found.start() for found in re.finditer("[ ,:;*]", _ENDINGS.sub("", cell[:200])))
    return not (is_named and any(cell[:end] in gone and cell[0].isalnum() for end in ends))


def _rows(tables: str) -> list[list[str]]:
    rows = (re.split(r"<t[hd]\b[^>]*>", row)[1:] for row in re.split(r"<tr\b", tables)[1:])
    return [[_words(cell.partition("</t")[0]) for cell in row] for row in rows]


def _words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())
