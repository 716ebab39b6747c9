"""Which parts of a page are code, where a marker is only shown.

Documentation tools set as prose much that CommonMark takes for code. A figure there must be
checked, so what any of them takes for prose is prose here.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

Dialect = Literal["markdown", "mdx", "html"]
Span = tuple[int, int]

LINE_END = re.compile(r"\r\n|\r|\n")
DEEPEST = 10  # directives within directives
# These lines own the indented text below them, as an item of a list does.
_OPENER = re.compile(
    r"""^((?:[ \t>]|[-*+][ ]|\d{1,9}[.)][ ]){0,100}+)(?:
        (?:!!!|\?\?\?\+?)[ ]?\w.*          # an admonition of MkDocs
        | ===[!+]{0,2}[ ]+".*              # a tab
        | (?:\[\^[^\]\n]+\]:|:[ \t])[ \t]* # a footnote, or a definition
        | (?::::|///|\{\{[<%]|\{%|<(?!pre|code|script|style|textarea)[a-z][^<>\n]*>[ \t]*$)
          .*(?=\n[ \t>]*\n)                # a block, a shortcode or a tag that is left open
    )""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
# A fence that holds prose: a directive of MyST, or an admonition of mdBook or Obsidian.
_DIRECTIVE = re.compile(
    r"admonish\b|ad-\w|\{(?!(?:code|code-block|code-cell|sourcecode|literalinclude|mermaid|math"
    r"|r|python|julia|bash|sh|sql|markdown|md|html)\})[\w:-]+\}"
)


class Survey(NamedTuple):
    prose: str  # the page, with spaces in place of its code
    raw_lines: set[int]  # those that open a block of raw HTML


def survey(text: str, dialect: Dialect) -> Survey:
    raw_lines: set[int] = set()
    if dialect != "html":
        starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
        spans: list[Span] = []
        for kind, first, last in _leaves(
            LINE_END.sub("\n", text.replace("\ufeff", " ", 1)), dialect
        ):
            start, end = (starts[min(line, len(starts) - 1)] for line in (first, last))
            spans += (
                [(start, end)] if kind in ("fence", "code_block") else _code_spans(text, start, end)
            )
            raw_lines |= {first + 1} if kind == "html_block" else set()
        text = _blanked(text, spans)
    return Survey(_blanked(text, _html_code(text)), raw_lines)


def _leaves(text: str, dialect: Dialect, depth: int = 0) -> Iterator[tuple[str, int, int]]:
    """The kind of each block that holds text, and the lines that it covers."""
    # MDX has no indented code, and its tags hold Markdown.
    parser = MarkdownIt().disable(["inline", *(["code", "html_block"] if dialect == "mdx" else [])])
    for token in parser.parse(_OPENER.sub(_as_an_item, text)):
        if not token.map or token.type not in ("fence", "code_block", "inline", "html_block"):
            continue
        if not _holds_prose(token):
            yield token.type, token.map[0], token.map[1]
        elif depth < DEEPEST:
            below = token.map[0] + 1
            for kind, first, last in _leaves(token.content, dialect, depth + 1):
                yield kind, below + first, below + last


def _as_an_item(opener: re.Match[str]) -> str:
    return f"{opener[1]}-   x "


def _holds_prose(token: Token) -> bool:
    return token.type == "fence" and bool(_DIRECTIVE.match(token.info.strip()))


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _code_spans(text: str, start: int, end: int) -> Iterator[Span]:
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


def _html_code(text: str) -> Iterator[Span]:
    opened: re.Match[str] | None = None
    for tag in re.finditer(r"<(/?)(pre|code|script|style|textarea)(?=[\s>])", text, re.IGNORECASE):
        if not opened and not tag[1]:
            opened = tag
        elif opened and tag[1] and tag[2].lower() == opened[2].lower():
            yield opened.start(), tag.end()
            opened = None
