"""HTML as rows of cells.

What a tag itself hides or strikes through is left out. Style sheets are not followed: whatever one
of them might hide is read, with a doubt. What the page fetches or runs is listed as not read.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from analyzer.errors import InputError
from analyzer.game.model import Quote
from analyzer.paste.grids.grid import (
    APART,
    PICTURE,
    SEAM,
    STYLED,
    Grid,
    Row,
    check_size,
    in_merged_cell,
    not_read,
    plain_rows,
    without_seams,
)

NOT_TEXT = "head, script, style, template, title, desc, object"
CONTROLS = ("select", "textarea", "iframe", "input", "noscript")  # what they show may vary
INLINE = "a abbr b big cite code em font i ins label mark q small span strong sub sup time u"
NOT_READ = {
    PICTURE: "img, svg path, object, embed, canvas, video, [style*='url(']",
    "another page": "iframe[src], frame",
    "a style sheet in another file": "link[rel~=stylesheet i]",
    "a script": "script:not([type*=json])",
}
MAX_TAGS = 1_000_000
MAX_DEPTH = 200  # the parser's time grows with the square of the depth
MAX_SELECTORS = 2000  # each is one more pass over the page
LINE, DOUBT = "data-source-line", "data-source-doubt"

_INLINE = frozenset(INLINE.split())
_OPENING = re.compile(r"<[A-Za-z][\w-]*+(?=[\s>/]|$)")
_HIDES = re.compile(r"(?i)(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))")
_MAY_HIDE = re.compile(
    r"""(?ix) line-through | (?<![\w-]) (?:
        (?:display|visibility|content-visibility) \s*:\s* (?:none|hidden|collapse)
      | (?:display|visibility|text-decoration(?:-line)?) \s*:\s* var
      | top\s*:\s*50% | linear-gradient\([^)]{0,99}transparent  # these draw a line through text
      | (?:opacity|font-size|(?:max-)?(?:height|width)) \s*:\s* 0(?![.\d])
      | (?:left|top|text-indent) \s*:\s* -\d{3}
      | color\s*:\s*transparent | clip(?:-path)?\s*: | transform\s*:\s*scale\w?\(0\)
      | vertical-align\s*:\s*super | content\s*:\s*(?:attr|["'][^\w\\"']*\w) )"""
)
# A style sheet in another file is not fetched, but these are the usual names of its classes.
_HIDING_CLASS = re.compile(
    r"(?i)(?<!overflow-)hid(?:e|den)|invisible|\b(?:d|display)-none|sr-only|strike|line-through"
    r"|(?<![\w-])collapse(?![\w-])"
)
_WHITE = re.compile(r"(?i)(?<![\w-])color\s*:\s*(?:white|#fff(?:fff)?)\b")
_ADDED = re.compile(r"""(?<![\w-])content\s*:\s*["']([^"'\\]*+)""")


def html_grid(text: str, *, among_text: bool = False, unit: str = "line") -> Grid:
    """`among_text` says that the tags stand in Markdown, whose line breaks count."""
    if text.count("<") > MAX_TAGS:
        raise InputError(f"it has over {MAX_TAGS:,} tags. Paste the text of the page instead.")
    nesting = re.findall(r"(?i)<(/?)(?:div|section|ul|ol|dl|blockquote|table)\b", text)
    if max(accumulate(-1 if closes else 1 for closes in nesting), default=0) > MAX_DEPTH:
        raise _too_deep()
    lines = (_numbered(line, number) for number, line in enumerate(text.split("\n"), 1))
    tree = LexborHTMLParser(("<body>" if among_text else "") + "\n".join(lines))
    page = _Visitor(tree, unit, is_white=not re.search(r"(?i)background|bgcolor|<link", text))
    added = (text for sheet in tree.css("style") for text in _ADDED.findall(sheet.text()))
    page.hidden += (Quote("a style sheet", 1, text) for text in added)
    if tree.body:
        page.visit(tree.body, among_text, 0)
        page.end_row(among_text)
    unread = tuple(_not_read(tree))
    return Grid(page.rows, notes=tuple(page.notes[:1]), hidden=tuple(page.hidden), unread=unread)


def _not_read(tree: LexborHTMLParser) -> Iterator[Quote]:
    """A page has dozens of each, so those that have no description are listed once."""
    found: dict[tuple[str, str], int] = {}
    for what, selector in NOT_READ.items():
        for node in tree.css(selector):
            found.setdefault((what, node.attributes.get("alt") or ""), _source_line(node, 1))
    for sheet in tree.css("style"):
        if re.search(
            r"(?i)@import|(?:background|content)[\w-]*+\s*:[^;}]{0,99}url\(", sheet.text()
        ):
            found.setdefault(("a file that a style sheet loads", ""), _source_line(sheet, 1))
    return (not_read(what, f"line {line}", line, alt) for (what, alt), line in found.items())


def _source_line(node: LexborNode, otherwise: int) -> int:
    line = node.attributes.get(LINE) or ""
    return int(line) if line.isdecimal() and len(line) < 9 else otherwise


def _numbered(line: str, number: int) -> str:
    """The parser keeps no positions, so each tag is given its line before it is parsed."""
    return _OPENING.sub(lambda tag: f"{tag[0]} {LINE}={number} ", line)


def _too_deep() -> InputError:
    return InputError(f"its tags nest over {MAX_DEPTH} deep. Paste the text of the page instead.")


def _doubts(tree: LexborHTMLParser, is_white: bool) -> dict[int, str]:
    """The elements whose text may not be shown as it is read, each with the reason.

    `is_white` says that the page has no background, and so does not show white text.
    """
    styled = [
        node
        for node in tree.css("[style], [class]")
        if _MAY_HIDE.search(node.attributes.get("style") or "")
        or (is_white and _WHITE.search(node.attributes.get("style") or ""))
        or _HIDING_CLASS.search(node.attributes.get("class") or "")
    ]
    sheets = "\n".join(sheet.text() for sheet in tree.css("style:not([media=print])"))
    if len(selectors := set(_hiding_selectors(sheets))) > MAX_SELECTORS:
        raise InputError(f"over {MAX_SELECTORS:,} of its styles hide text. Paste its text instead.")
    for selector in selectors:
        with suppress(SelectolaxError):  # a browser drops such a rule too
            styled += tree.css(selector)
    doubts = {node.mem_id: node.attributes[DOUBT] or "" for node in tree.css(f"[{DOUBT}]")}
    doubts |= {node.mem_id: APART for node in tree.css("svg")}
    return doubts | {node.mem_id: STYLED for node in styled}


def _hiding_selectors(sheet: str) -> Iterator[str]:
    """Each is widened by dropping its pseudo-classes, so that it matches too much, if anything."""
    opened: list[str] = []  # what stands before each brace that is still open
    sheet = re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.DOTALL)
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", sheet):
        declarations, _, prelude = text.rpartition(";") if brace == "{" else (text, "", "")
        if _MAY_HIDE.search(declarations) and "@media print" not in opened[:9]:
            rule = next((p for p in opened[:-9:-1] if p.strip("& ") and p[0] != "@"), "")
            rule = re.sub(r"(?<!\\):(?:not\([^()]*\)|:?[\w-]+(?![\w(-]))|&", "", rule)
            yield from (part.strip(" >+~") for part in re.split(r",(?![^()]{0,999}\))", rule))
        if brace == "{":
            opened.append(prelude.strip())
        else:
            del opened[-1:]


class _Visitor:
    def __init__(self, tree: LexborHTMLParser, unit: str, is_white: bool) -> None:
        self.doubts = _doubts(tree, is_white)
        self.not_text = {node.mem_id for node in tree.css(NOT_TEXT)}
        self.unit = unit
        self.rows: list[Row] = []
        self.notes: list[str] = []
        self.hidden: list[Quote] = []
        self._text: list[str] = []  # since the last row
        self._doubt = ""  # about that text
        self._line = self._first = 1
        self._cells = 0

    def visit(self, parent: LexborNode, preformatted: bool, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _too_deep()
        for node in self._shown(parent):
            if node.is_text_node:
                self._add(text := node.text_content or "")
                if text.strip():
                    self._doubt = self.doubts.get(parent.mem_id, self._doubt)
            elif node.tag in _INLINE:
                self._add("[" if node.tag == "sup" else SEAM)  # a superscript is an aside
                self.visit(node, preformatted, depth + 1)
                self._add("]" if node.tag == "sup" else SEAM)
            elif node.tag == "br" and preformatted and "|" in "".join(self._text[-1:])[-99:]:
                self._add(" ")  # inside the cell of a Markdown table
            else:
                self.end_row(preformatted)
                inner = node.tag == "pre"
                if node.tag == "table":
                    self._table(node, depth + 1)
                else:
                    self.visit(node, inner, depth + 1)
                self.end_row(inner)

    def end_row(self, preformatted: bool) -> None:
        text, mixed = without_seams("".join(self._text))
        doubt, self._text, self._doubt = self._doubt or mixed, [], ""
        if text.strip():
            line = self._first if preformatted else self._line_of(text)
            rows = plain_rows(text if preformatted else " ".join(text.split()), line, self.unit)
            self.rows += (row.doubted(doubt) for row in rows)
        check_size(len(self.rows))

    def _line_of(self, text: str) -> int:
        return self._first + text[: len(text) - len(text.lstrip())].count("\n")

    def _add(self, text: str) -> None:
        self._first = self._first if self._text else self._line
        self._text.append(text)
        self._line += text.count("\n")

    def _shown(self, parent: LexborNode) -> Iterator[LexborNode]:
        for node in parent.iter(include_text=True):
            if node.is_element_node:
                self._line = _source_line(node, self._line)
                if doubt := self.doubts.get(parent.mem_id):
                    self.doubts.setdefault(node.mem_id, doubt)
                if node.mem_id not in self.not_text and not self._leaves_out(node):
                    yield node
            elif node.is_text_node:
                yield node

    def _leaves_out(self, node: LexborNode) -> bool:
        marks, place = node.attributes, f"{self.unit} {self._line}"
        style = marks.get("style") or ""
        is_struck = node.tag in ("del", "s", "strike") or "line-through" in style.lower()
        is_closed = "hidden" in marks or (node.tag == "dialog" and "open" not in marks)
        if not (is_struck or is_closed or node.tag in CONTROLS or _HIDES.search(style)):
            return False
        inner = marks.get("srcdoc") or (marks.get("type") != "hidden" and marks.get("value")) or ""
        text = " ".join(f"{node.text(separator=' ')} {inner}".split())
        self._add(SEAM)
        if re.search(r"\d ?(?:to|:) ?1\b", text):
            self.notes.append(f"{place}: pays that are hidden or struck through were not read.")
        if not is_struck:
            self.hidden.append(Quote(f"{place} (hidden)", self._line, text))
        return True

    def _table(self, table: LexborNode, depth: int) -> None:
        spanning: dict[int, tuple[int, str]] = {}  # by column: the rows left, and the text
        for part in (node for node in self._shown(table) if node.is_element_node):
            if part.tag == "caption":
                self.visit(part, False, depth)
                self.end_row(False)
            for row in (node for node in self._shown(part) if node.tag == "tr"):
                self._row(row, spanning, depth)
        self.rows.append(Row(self._line, ("",), self.unit))

    def _row(self, row: LexborNode, spanning: dict[int, tuple[int, str]], depth: int) -> None:
        line, start = self._line, len(self.rows)
        cells = {column: text for column, (_, text) in spanning.items()}
        column, is_layout = 0, False
        for cell in (node for node in self._shown(row) if node.tag in ("td", "th")):
            first = len(self.rows)
            self.visit(cell, False, depth)
            self.end_row(False)
            inside = self.rows[first:]
            text = " ".join(" ".join(inner.cells) for inner in inside)
            # A cell that holds a table, or whole lines of pays, only lays the page out.
            is_layout |= len(inside) > 2 or any(inner.firm for inner in inside)
            while column in cells:
                column += 1
            across, down = _span(cell, "colspan"), _span(cell, "rowspan")
            self._cells += across * min(down, 2)
            check_size(self._cells)
            for covered in range(column, column + across):
                cells[covered] = text if covered == column else in_merged_cell(text, column)
                if down > 1:
                    spanning[covered] = (down, cells[covered])
        self._cells += len(spanning)
        check_size(self._cells)
        for column, (left, text) in list(spanning.items()):
            spanning[column] = (left - 1, text)
            if left == 1:
                del spanning[column]
        if cells and not is_layout:
            texts = tuple(cells.get(column, "") for column in range(max(cells) + 1))
            doubt = max((inner.doubt for inner in self.rows[start:]), default="")
            self.rows[start:] = [Row(line, texts, self.unit, firm=True, doubt=doubt)]


def _span(cell: LexborNode, name: str) -> int:
    digits = re.match(r"\s*0*(\d{1,9})", cell.attributes.get(name) or "")
    return min(max(int(digits[1]), 1), 1000) if digits else 1  # the limit of HTML
