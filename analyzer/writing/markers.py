"""The markers in a Markdown or HTML file, leaving out those that are only shown as code."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.errors import InputError, at, quote, unknown

KEYS = ("figure", "table", "game", "places", "pays", "set", "stake", "threshold", "pick", "bet")
REPEATABLE = ("pays", "set", "stake", "pick")
MAX_MARKER = 2000
_MARK = re.compile(r"<!--\s{0,20}(/?)\s{0,20}threecard(?!\w|-\w)", re.IGNORECASE)
LINE_END = re.compile(r"\r\n|\r|\n")


class Marker(NamedTuple):
    line: int
    start: int  # of the text between the two comments
    end: int
    indent: str  # what each line must start with to stay in a list or a quotation
    keys: dict[str, list[str]]

    def get(self, key: str) -> str | None:
        return self.keys[key][0] if key in self.keys else None


def count_marks(text: str) -> int:
    """How many markers open, whether in code or not."""
    return sum(not mark[1] for mark in _MARK.finditer(text))


def find_markers(text: str, *, is_html: bool) -> list[Marker]:
    shown = _blanked(text, [] if is_html else _markdown_code(text))
    shown = _blanked(shown, _html_code(shown))
    markers: list[Marker] = []
    opened: Marker | None = None
    line, counted_to = 1, 0
    for mark in _MARK.finditer(shown):
        line += len(LINE_END.findall(text, counted_to, mark.start()))
        counted_to, close = mark.start(), text.find("-->", mark.end(), mark.end() + MAX_MARKER)
        with at(f"line {opened.line if opened and not mark[1] else line}"):
            if close < 0 or "<!--" in text[mark.end() : close]:
                raise InputError("the marker's comment does not end. Close it with -->.")
            if bool(mark[1]) != bool(opened):
                raise _unpaired(opened)
            if opened:
                markers.append(_closed(opened, text[opened.start : mark.start()]))
                opened = None
            else:
                opened = Marker(
                    line, close + 3, 0, _indent(text, mark.start()), _keys(text[mark.end() : close])
                )
    if opened:
        with at(f"line {opened.line}"):
            raise _unpaired(opened)
    return markers


def _closed(opened: Marker, body: str) -> Marker:
    if "figure" in opened.keys and re.search(r"\n[ \t>]*\r?\n|\r\r", body):
        raise InputError(
            f"the figure opened on line {opened.line} would replace whole paragraphs. "
            "Close it right after its number."
        )
    return opened._replace(end=opened.start + len(body))


def _unpaired(opened: Marker | None) -> InputError:
    if opened:
        return InputError("this marker is never closed. Put <!-- /threecard --> after its text.")
    return InputError("this closes no marker. Put <!-- threecard figure=... --> before it.")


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


def _indent(text: str, at_: int) -> str:
    before = LINE_END.split(text[max(at_ - 200, 0) : at_])[-1]
    lead = re.match(r"(?:[ \t>]|[-*+] |\d+[.)] )*", before)
    return re.sub(r"[^>\t]", " ", lead[0] if lead else "")


def _blanked(text: str, spans: Iterator[tuple[int, int]] | list[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _markdown_code(text: str) -> Iterator[tuple[int, int]]:
    from markdown_it import MarkdownIt

    starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
    for token in MarkdownIt().disable("inline").parse(text.replace("\ufeff", " ", 1)):
        if token.map and token.type in ("fence", "code_block", "inline", "html_block"):
            start, end = (starts[min(line, len(starts) - 1)] for line in token.map)
            if token.type in ("fence", "code_block"):
                yield start, end
            else:
                yield from _code_spans(text, start, end)


def _code_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A run of backticks opens a span that the next run of the same length closes."""
    runs = [run.span() for run in re.compile("`+").finditer(text, start, end)]
    closer: dict[int, int] = {}
    following: dict[int, int] = {}
    for i, (left, right) in reversed(list(enumerate(runs))):
        if right - left in following and text[left - 1 : left] != "\\":
            closer[i] = following[right - left]
        following[right - left] = i
    i = 0
    while i < len(runs):
        if i in closer:
            yield runs[i][0], runs[closer[i]][1]
        i = closer.get(i, i) + 1


def _html_code(text: str) -> Iterator[tuple[int, int]]:
    opened: re.Match[str] | None = None
    for tag in re.finditer(r"<(/?)(pre|code|script|style|textarea)(?=[\s>])", text, re.IGNORECASE):
        if not opened and not tag[1]:
            opened = tag
        elif opened and tag[1] and tag[2].lower() == opened[2].lower():
            yield opened.start(), tag.end()
            opened = None
