"""Which parts of a page are code, where a marker is only shown.

Documentation tools set as prose much that CommonMark takes for code. A figure there must be
checked, so what any of them takes for prose is prose here.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

Dialect = Literal["markdown", "mdx", "html"]
Extent = tuple[int, int]

LINE_END = re.compile(r"\r\n|\r|\n")
# Only in these is a comment no comment. In <pre> or <code> a visitor sees the figure alone.
CODE_TAGS = "script|style|textarea"
DEEPEST = 10  # directives within directives
# These lines own the indented text below them, as an item of a list does.
_OPENER = re.compile(
    r"""^(?P<lead> (?:[ \t>]|[-*+][ ]|\d{1,9}[.)][ ]){0,100}+ )
    (?: (?P<title>
          (?:!!!|\?\?\?\+?)[ ]?\w.*           # an admonition of MkDocs
        | ===[!+]{0,2}[ ]+".*                 # a tab
        | (?::{3,}+|///)[ ]?[\w{].*           # a block of MyST, Docusaurus or MkDocs
        | \{\{[<%][ ]?\w.*                    # a shortcode of Hugo
        )
      | \[\^[^\]\n]{1,100}\]:                 # a footnote
      | :(?:[\w -]{1,100}:)?(?=[ \t])         # a definition, or a field
    )""",
    re.MULTILINE | re.VERBOSE,
)
# Within these, indented text is only tidy HTML.
_CONTAINER = re.compile(
    r"(?i)<(/?)(?:div|details|table|section|figure|aside|article|blockquote|[uod]l|center)[\s>]"
)
# A fence that holds prose: a directive of MyST, or an admonition of mdBook or Obsidian.
_DIRECTIVE = re.compile(
    r"admonish\b|ad-\w|\{(?!(?:code|code-block|code-cell|sourcecode|literalinclude|eval-rst|mermaid|math"
    r"|r|python|julia|bash|sh|sql|markdown|md|html)\})[\w:-]+\}"
)


# Each kind of block, and the pieces of it that a code span cannot leave. None: all of it is code.
_PIECES = {
    "inline": re.compile(".+", re.DOTALL),
    "tr_open": re.compile(r"(?:\\.|[^|])++"),
    "html_block": re.compile("(?!)"),  # backticks mean nothing in raw HTML
    "fence": None,
    "code_block": None,
}


class Prose(NamedTuple):
    prose: str  # the page, with spaces in place of its code
    raw_lines: set[int]  # those that open a block of raw HTML


def prose_of(text: str, dialect: Dialect) -> Prose:
    raw_lines: set[int] = set()
    if dialect != "html":
        starts = [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
        plain = LINE_END.sub("\n", text.replace("\ufeff", " ", 1))
        spans: list[Extent] = []
        for kind, first, last in _leaves(plain, dialect):
            start, end = (starts[min(line, len(starts) - 1)] for line in (first, last))
            spans += _code_in(kind, text, start, end)
            if kind == "html_block":
                raw_lines.add(first + 1)
        text = _blanked(text, spans)
    return Prose(_blanked(text, _html_code(text)), raw_lines)


def _leaves(text: str, dialect: Dialect, depth: int = 0) -> Iterator[tuple[str, int, int]]:
    """The kind of each block that holds text, and the lines that it covers."""
    # MDX has no indented code, and its tags hold Markdown.
    unused = ["inline", "code", "html_block"] if dialect == "mdx" else ["inline"]
    parser, containers, kind = MarkdownIt().enable("table").disable(unused), 0, ""
    for token in parser.parse(_OPENER.sub(_as_an_item, text)):
        is_cell, kind = kind in ("th_open", "td_open"), token.type
        if not token.map or is_cell or kind not in _PIECES:
            continue
        first, last = token.map
        if kind == "html_block":
            opened = sum(-1 if slash else 1 for slash in _CONTAINER.findall(token.content))
            containers = max(containers + opened, 0)
        is_directive = kind == "fence" and _DIRECTIVE.match(token.info.strip())
        if kind == "fence" and not is_directive and token.info.startswith("{"):
            # The options of a MyST code block, such as its caption, are prose.
            options = len(list(takewhile(lambda line: line[:1] == ":", token.content.split("\n"))))
            yield from (
                ("inline", first + 1, first + 1 + options),
                (kind, first + 1 + options, last),
            )
        elif not (is_directive or (kind == "code_block" and containers)):
            yield kind, first, last
        elif depth < DEEPEST:
            top = first + 1 if is_directive else first
            for inner, start, end in _leaves(token.content, dialect, depth + 1):
                yield inner, top + start, top + end


def _as_an_item(opener: re.Match[str]) -> str:
    return opener["lead"] + ("-   # title" if opener["title"] else "-   text ")


def _code_in(kind: str, text: str, start: int, end: int) -> Iterator[Extent]:
    if (pieces := _PIECES[kind]) is None:
        yield start, end
    else:
        for piece in pieces.finditer(text, start, end):
            yield from _code_spans(text, *piece.span())


def _blanked(text: str, spans: Iterable[Extent]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _code_spans(text: str, start: int, end: int) -> Iterator[Extent]:
    """A run of backticks opens a span that the next run of the same length closes."""
    runs = [run.span() for run in re.compile("`+").finditer(text, start, end)]
    closer: dict[int, int] = {}
    following: dict[int, int] = {}
    for i, (left, right) in reversed(list(enumerate(runs))):
        is_escaped = text.endswith("\\", 0, left) and not text.endswith("\\\\", 0, left)
        if right - left in following and not is_escaped:
            closer[i] = following[right - left]
        following[right - left] = i
    i = 0
    while i < len(runs):
        if i in closer:
            yield runs[i][0], runs[closer[i]][1]
        i = closer.get(i, i) + 1


def _html_code(text: str) -> Iterator[Extent]:
    tags = rf"(?is)<!--.*?(?:-->|\Z)|<(/?)({CODE_TAGS})(?:\s[^<>]*+)?(?<!/)>"
    opened: re.Match[str] | None = None
    for tag in (tag for tag in re.finditer(tags, text) if tag[2]):  # a comment holds no tags
        if not opened and not tag[1]:
            opened = tag
        elif opened and tag[1] and tag[2].lower() == opened[2].lower():
            yield opened.start(), tag.end()
            opened = None
