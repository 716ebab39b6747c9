"""HTML as rows of cells."""

import re
from html.parser import HTMLParser

from analyzer.errors import InputError
from analyzer.reading.paste.rows import Row, check_size

HIDDEN = {"script", "style", "title", "template", "noscript", "sup", "del", "s", "strike", "svg"}
INLINE = {"a", "abbr", "b", "code", "em", "font", "i", "mark", "small", "span", "strong", "u"}
MAX_SPAN = 100


def is_html(text: str, ending: str) -> bool:
    tags = r"<(?:!doctype html|html|body|table|tr|div|ul|ol|dl|p|h[1-6])[\s>]"
    return bool(re.search(tags, text, re.IGNORECASE)) and (
        ending in ("html", "htm") or text.lstrip().startswith("<") or "<tr" in text.lower()
    )


def html_rows(text: str) -> list[Row]:
    # The parser rescans from each "<" that never closes, which takes quadratic time.
    text = re.sub(r"<(?=[^<>]*+(?:<|\Z))(?!!--)", "&lt;", text)
    if text.rfind("<!--") > text.rfind("-->"):
        raise InputError("an HTML comment is never closed. End it with -->.")
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError:  # how the parser reports a malformed declaration
        raise InputError(f"line {page.getpos()[0]}: broken HTML. Paste the text instead.") from None
    page.end_row()
    return page.rows


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._cells: list[list[str]] = []  # of the open row, each in pieces
        self._in_table_row = False
        self._line = 0
        self._hidden: str | None = None
        self._preformatted = False
        self._spanned: dict[int, int] = {}  # column -> rows that a cell above still covers
        self._covered = 0  # further columns that the open cell covers
        self._size = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hidden or tag in HIDDEN:
            self._hidden = self._hidden or tag
        elif tag in ("td", "th"):
            self._start_cell(dict(attrs))
        else:
            self._boundary(tag, opens=True)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden:
            self._hidden = None if tag == self._hidden else self._hidden
        elif tag not in ("td", "th"):
            self._boundary(tag, opens=False)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        *lines, last = data.split("\n") if self._preformatted else [re.sub(r"\s+", " ", data)]
        for line in lines:
            self._add(line)
            self.end_row()
        self._add(last)

    def _add(self, text: str) -> None:
        self._cells = self._cells or [[]]
        self._cells[-1].append(text)
        if text.strip():
            self._line = self._line or self.getpos()[0]

    def _boundary(self, tag: str, *, opens: bool) -> None:
        if tag == "pre":
            self._preformatted = opens
        if tag in ("tr", "table"):
            self.end_row()
            if tag == "table":
                self._spanned.clear()
                self.rows += [Row("", [])] * 2
        elif tag in INLINE:
            # Two elements side by side must not run 40 and 35 together into 4035.
            if self._cells and self._cells[-1] and self._cells[-1][-1][-1:].isdigit():
                self._add("\0")
        elif self._in_table_row:
            self._add(" ")
        else:
            self.end_row()

    def _start_cell(self, attrs: dict[str, str | None]) -> None:
        if not self._in_table_row:
            self.end_row()
            self._in_table_row = True
        self._cells += [[] for _ in range(self._covered)]
        while self._spanned.get(len(self._cells)):
            self._cells.append([])
        across, down = (_span(attrs.get(name)) for name in ("colspan", "rowspan"))
        if down > 1:
            self._spanned |= {len(self._cells) + i: down for i in range(across)}
        self._covered = across - 1
        self._cells.append([])
        self._size += across
        check_size(self._size)

    def end_row(self) -> None:
        cells = [re.sub(r"\0+(?=\d)", " ", "".join(cell)).replace("\0", "") for cell in self._cells]
        if self._line:
            self.rows.append(Row(f"line {self._line}", cells, self._in_table_row))
        if self._in_table_row:
            self._spanned = {at: rows - 1 for at, rows in self._spanned.items() if rows > 1}
        self._cells, self._in_table_row, self._line, self._covered = [], False, 0, 0


def _span(value: str | None) -> int:
    digits = (value or "").strip()[:4]
    return min(max(int(digits), 1), MAX_SPAN) if digits.isdecimal() else 1
