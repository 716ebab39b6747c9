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


def html_rows(text: str) -> tuple[list[Row], list[str]]:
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
    return page.rows, page.notes


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.notes: list[str] = []
        self._cells: list[list[str]] = []  # of the open row, each in pieces
        self._in_table_row = False
        self._line = 0
        self._hidden: str | None = None
        self._preformatted = False
        self._spanned: dict[int, tuple[int, list[str]]] = {}  # column -> rows left, and the cell
        self._covered = 0  # further columns that the open cell covers
        self._size = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        style = (dict(attrs).get("style") or "").replace(" ", "")
        unseen = "display:none" in style or any(name == "hidden" for name, _ in attrs)
        if unseen and tag in ("tr", "td", "li") and not self.notes:
            self.notes.append(f"line {self.getpos()[0]}: a hidden row was read like the others.")
        if self._hidden or tag in HIDDEN or (unseen and tag == "span"):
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
        self._fill_spanned()
        across, down = (_span(attrs.get(name)) for name in ("colspan", "rowspan"))
        cell: list[str] = []
        if down > 1:
            self._spanned |= {len(self._cells) + i: (down, cell) for i in range(across)}
        self._covered = across - 1
        self._cells.append(cell)
        self._size += across
        check_size(self._size)

    def _fill_spanned(self) -> None:
        """A pay in a merged cell belongs to every table that it covers."""
        self._cells += [
            _if_pay(self._cells[-1], len(self._cells) - 1) for _ in range(self._covered)
        ]
        self._covered = 0
        while len(self._cells) in self._spanned:
            self._cells.append(_if_pay(self._spanned[len(self._cells)][1], len(self._cells)))

    def end_row(self) -> None:
        if self._in_table_row:
            self._fill_spanned()
        cells = [re.sub(r"\0+(?=\d)", " ", "".join(cell)).replace("\0", "") for cell in self._cells]
        if self._line:
            self.rows.append(Row(f"line {self._line}", cells, self._in_table_row))
        if self._in_table_row:
            self._spanned = {at: (n - 1, cell) for at, (n, cell) in self._spanned.items() if n > 1}
        self._cells, self._in_table_row, self._line, self._covered = [], False, 0, 0


def _if_pay(cell: list[str], column: int) -> list[str]:
    text = "".join(cell[:20])
    return (
        [text] if column and re.fullmatch(r"\W*\d[\d.,]*(?:\W*\w{0,6}\W*\d)?\W*", text[:99]) else []
    )


def _span(value: str | None) -> int:
    digits = (value or "").strip()[:4]
    return min(max(int(digits), 1), MAX_SPAN) if digits.isdecimal() else 1
