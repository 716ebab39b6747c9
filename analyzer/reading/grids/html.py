"""HTML as the rows of cells that a visitor sees."""

import re
from collections.abc import Iterator
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from analyzer.errors import InputError
from analyzer.reading.grids.grid import Grid, Row, check_size, in_merged_cell
from analyzer.reading.grids.styles import hidden_in
from analyzer.reading.grids.text import plain_rows

NOT_TEXT = "head, script, style, template, noscript, svg, iframe, object, select, textarea"
INLINE = "a abbr b big cite code em font i ins label mark q small span strong sub sup time u"
MAX_DEPTH = 200  # the parser's time grows with the square of the depth
LINE = "data-source-line"

_INLINE = frozenset(INLINE.split())
_OPENING = re.compile(r"<[A-Za-z][\w-]*+(?=[\s>/]|$)")


def html_grid(text: str, *, among_text: bool = False, unit: str = "line") -> Grid:
    """`among_text` says that the tags stand in Markdown, whose line breaks count."""
    nesting = re.findall(r"(?i)<(/?)(?:div|section|ul|ol|dl|blockquote|table)\b", text)
    if max(accumulate(-1 if closes else 1 for closes in nesting), default=0) > MAX_DEPTH:
        raise _too_deep()
    lines = (_numbered(line, number) for number, line in enumerate(text.split("\n"), 1))
    tree = LexborHTMLParser(("<body>" if among_text else "") + "\n".join(lines))
    page = _Visitor(tree, unit)
    if tree.body:
        page.visit(tree.body, among_text, 0)
        page.end_row(among_text)
    return Grid(page.rows, notes=tuple(page.notes[:1]))


def _numbered(line: str, number: int) -> str:
    """The parser keeps no positions, so each tag is given its line before it is parsed."""
    return _OPENING.sub(lambda tag: f"{tag[0]} {LINE}={number} ", line)


def _too_deep() -> InputError:
    return InputError(f"its tags nest over {MAX_DEPTH} deep. Paste the text of the page instead.")


class _Visitor:
    def __init__(self, tree: LexborHTMLParser, unit: str) -> None:
        self.hidden = hidden_in(tree)
        self.not_text = {node.mem_id for node in tree.css(NOT_TEXT)}
        self.unit = unit
        self.rows: list[Row] = []
        self.notes: list[str] = []
        self._text: list[str] = []  # since the last row
        self._line = self._first = 1
        self._cells = 0

    def visit(self, parent: LexborNode, preformatted: bool, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _too_deep()
        for node in self._shown(parent):
            if node.is_text_node:
                self._add(node.text_content or "")
            elif node.tag in _INLINE:
                # A superscript is an aside, and 40 beside 35 must not run together into 4035.
                self._add("[" if node.tag == "sup" else "\0")
                self.visit(node, preformatted, depth + 1)
                self._add("]" if node.tag == "sup" else "\0")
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
        text = re.sub(r"(?<=\d)\0+(?=\d)", " ", "".join(self._text)).replace("\0", "")
        self._text = []
        if text.strip() and preformatted:
            self.rows += plain_rows(text, self._first, self.unit)
        elif text.strip():
            self.rows += plain_rows(" ".join(text.split()), self._line_of(text), self.unit)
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
                line = node.attributes.get(LINE) or ""
                self._line = int(line) if line.isdecimal() and len(line) < 9 else self._line
                if node.mem_id in self.hidden and re.search(r"\d ?(?:to|:) ?1\b", node.text()):
                    self.notes.append(
                        f"{self.unit} {self._line}: pays that are hidden or struck through were "
                        "not read."
                    )
                if node.mem_id not in self.hidden and node.mem_id not in self.not_text:
                    yield node
            elif node.is_text_node:
                yield node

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
            self.rows[start:] = [Row(line, texts, self.unit, firm=True)]


def _span(cell: LexborNode, name: str) -> int:
    digits = re.match(r"\s*0*(\d{1,9})", cell.attributes.get(name) or "")
    return min(max(int(digits[1]), 1), 1000) if digits else 1  # the limit of HTML
