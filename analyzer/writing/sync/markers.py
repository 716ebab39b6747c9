"""The markers in a Markdown, MDX or HTML file."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.english import listing
from analyzer.errors import InputError, at, quote, unknown
from analyzer.writing.sync.code import CODE_TAGS, LINE_END, Dialect, prose_of
from analyzer.writing.sync.slips import misspelt

OF_GAMES = ("pays", "set", "stake", "threshold", "pick")
KEYS = ("figure", "table", "game", "games", "places", "bet", "columns", "group", "sort", *OF_GAMES)
REPEATABLE = ("games", "pays", "set", "stake", "pick")
MAX_MARKER = 2000
MOST_LINES = 5  # that a note lists
COMMENTS = {"<!--": "-->", "{/*": "*/}"}
_MARK = re.compile(r"(<!--|\{/\*)\s{0,20}(/?)\s{0,20}threecard(?!\w|-\w)", re.IGNORECASE)


class Marker(NamedTuple):
    line: int
    start: int  # of the text between the two comments
    end: int
    indent: str  # what each line must start with to stay in a list or a quotation
    keys: dict[str, list[str]]
    breaks_prose: bool  # it turns its line into raw HTML

    def get(self, key: str) -> str | None:
        return self.keys[key][0] if key in self.keys else None


class Marked(NamedTuple):
    markers: list[Marker]
    notes: list[str]


def find_markers(text: str, dialect: Dialect) -> Marked:
    marks, slips = list(_MARK.finditer(text)), misspelt(text, _MARK)
    if not marks and not slips:
        return Marked([], [])
    last = max(mark.end() for mark in marks[-1:] + slips[-1:])
    prose, raw_lines = prose_of(_cut(text, last), dialect)

    def is_code(mark: re.Match[str]) -> bool:
        return prose[mark.start()] == " "

    if slip := next((slip for slip in slips if not is_code(slip)), None):
        raise InputError(
            f"line {_line_at(text, slip.start())}: {quote(slip[0])} looks like a marker, but would "
            "never be checked. Start it with <!-- threecard, or in MDX with {/* threecard."
        )
    markers = list(_paired(text, [mark for mark in marks if not is_code(mark)], raw_lines))
    notes = [
        f"line {marker.line}: this marker starts a line of prose, which Markdown renderers then "
        "take for raw HTML. Put a word before it."
        for marker in markers
        if marker.breaks_prose
    ]
    if in_code := [mark for mark in marks if is_code(mark) and not mark[2]]:
        notes.append(f"{_lines_of(text, in_code)}: markers that are shown as code were left alone.")
    return Marked(markers, notes)


def _cut(text: str, last: int) -> str:
    """Parsing is slow, so stop after the last mark, and any tag that closes code around it."""
    closing = re.compile(rf"(?i)</(?:{CODE_TAGS})\s*>").search(text, last)
    paragraph = re.compile(r"\n\r?\n").search(text, closing.end() if closing else last)
    return text[: paragraph.end()] if paragraph else text


def _lines_of(text: str, marks: list[re.Match[str]]) -> str:
    lines = [*dict.fromkeys(str(_line_at(text, mark.start())) for mark in marks[:MOST_LINES])]
    if marks[MOST_LINES:]:
        lines.append("others")
    return f"lines {listing(lines, 'and')}" if lines[1:] else f"line {lines[0]}"


def _line_at(text: str, place: int, start: int = 0) -> int:
    return 1 + len(LINE_END.findall(text, start, place))


def _paired(text: str, marks: list[re.Match[str]], raw_lines: set[int]) -> Iterator[Marker]:
    opened: Marker | None = None
    line, counted_to = 1, 0
    for mark in marks:
        line, counted_to = line - 1 + _line_at(text, mark.start(), counted_to), mark.start()
        is_closer, ending = bool(mark[2]), COMMENTS[mark[1]]
        close = text.find(ending, mark.end(), mark.end() + MAX_MARKER)
        with at(f"line {opened.line if opened and not is_closer else line}"):
            if close < 0 or mark[1] in text[mark.end() : close]:
                raise InputError(f"the marker's comment does not end. Close it with {ending}.")
            if is_closer != bool(opened):
                raise _unpaired(opened, mark[1])
            if opened:
                yield opened._replace(end=mark.start())
                opened = None
            else:
                keys, (lead, is_first) = _keys(text[mark.end() : close]), _lead(text, mark.start())
                breaks = "figure" in keys and is_first and line in raw_lines
                indent = re.sub(r"[^>\t]", " ", lead)
                opened = Marker(line, close + len(ending), 0, indent, keys, breaks)
    if opened:
        with at(f"line {opened.line}"):
            raise _unpaired(opened, marks[-1][1])


def _unpaired(opened: Marker | None, opener: str) -> InputError:
    def comment(words: str) -> str:
        return f"{opener} {words} {COMMENTS[opener]}"

    if opened:
        return InputError(
            f"this marker is never closed. Put {comment('/threecard')} after its text."
        )
    return InputError(f"this closes no marker. Put {comment('threecard figure=...')} before it.")


def _keys(words: str) -> dict[str, list[str]]:
    lexer = shlex.shlex(words.replace("\u00a0", " "), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        items = list(lexer)
    except ValueError:
        raise InputError("a quotation mark in the marker is not closed.") from None
    keys: dict[str, list[str]] = {}
    for item in items:
        key, _, value = item.partition("=")
        if key not in KEYS:
            raise unknown("marker key", key, KEYS)
        if not value or (key in keys and key not in REPEATABLE):
            raise InputError(f"{quote(item)}: give {key} one value, as in {key}=VALUE.")
        keys.setdefault(key, []).append(value)
    if ("figure" in keys) == ("table" in keys):
        raise InputError("a marker needs either figure=NAME or table=NAME.")
    if "figure" in keys and "bet" in keys:
        raise InputError("a figure's name holds its bet. Take bet= out.")
    return keys


def _lead(text: str, place: int) -> tuple[str, bool]:
    """What keeps a line in its list or quotation, and whether this place comes right after it."""
    before = LINE_END.split(text[max(place - 200, 0) : place])[-1]
    lead = re.match(r"(?:[ \t>]|[-*+] |\d+[.)] )*", before)
    return (lead[0], lead[0] == before.lstrip("\ufeff")) if lead else ("", False)
