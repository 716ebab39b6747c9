"""Workbooks as rows of cells: xlsx and xls. A number keeps the words of its format."""

import io
import re
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet.cell_range import CellRange

from analyzer.errors import InputError
from analyzer.exact import rounded
from analyzer.paste.grids.grid import (
    MAX_CELLS,
    STYLED,
    Grid,
    Row,
    TextRun,
    check_size,
    in_merged_cell,
    text_of_runs,
    without_seams,
)

DIGITS = 12  # a spreadsheet keeps fifteen, and the last of them are the noise of its arithmetic
LOW = 4  # points; a row that is lower than this shows no text
LAST_ROW = 1_048_576  # of any sheet
HIDDEN = "a cell of this row is hidden, and was read like the others."

# A number format: quoted and escaped text, padding, [$€-407] or [Red], the number, anything else.
_FORMAT = re.compile(
    r'"(?P<text>[^"]*)"|\\(?P<escaped>.)|[_*].|\[\$(?P<sign>[^\]-]*)[^\]]*\]|\[[^\]]*\]'
    r"|(?P<number>(?i:general)|@|[#0?](?:/\d+|[#0?,./ ])*(?<! )(?:[Ee][+-]0+)?)|(?P<other>.)"
)
# In a printed header or footer: a font, a size, a colour, or a field such as the page number.
_HEADER_CODE = re.compile(r'&(?:"[^"]*"|\d+|K\w{6}|[A-Z])')


@dataclass
class Worksheet:
    """Rows and columns count from 1."""

    title: str
    is_hidden: bool
    texts: dict[int, dict[int, str]] = field(default_factory=dict)  # by row and column
    doubts: dict[int, str] = field(default_factory=dict)  # by row
    cells: int = 0

    def put(self, row: int, column: int, text: str, doubt: str = "") -> None:
        self.cells += 1
        check_size(self.cells)
        self.texts.setdefault(row, {})[column], mixed = without_seams(text)
        self.doubts[row] = doubt or mixed or self.doubts.get(row, "")

    def put_value(self, row: int, column: int, value: object, style: str, font: TextRun) -> None:
        """`style` is a number format, and `font` is a run with no text."""
        doubt = ""
        if odds := _time_as_odds(value):
            cell = f"{get_column_letter(column)}{row}"
            value, doubt = odds, f"the time in cell {cell} was read as the odds {odds}."
        elif isinstance(value, date | time | timedelta):
            value = str(value)[:10]
        elif isinstance(value, int | float) and not isinstance(value, bool):
            value = _formatted(Decimal(f"{value:.{DIGITS}g}"), style)
        elif isinstance(value, str):
            value = _formatted_text(value, style)
        text = "" if value is None else str(value)
        self.put(row, column, text_of_runs([font._replace(text=text)]), doubt)

    def merge(self, rows: range, columns: range) -> None:
        text = self.texts.get(rows[0], {}).get(columns[0], "")
        for row, column in product(rows, columns) if text else ():
            covered = text if column == columns[0] else in_merged_cell(text, columns[0] - 1)
            self.put(row, column, covered)

    def rows(self) -> Iterator[Row]:
        unit, size = f'sheet "{self.title}", row', 0
        is_named = not re.fullmatch(r"(Sheet|Tabelle|Feuille|Feuil|Hoja|Foglio) ?\d*", self.title)
        yield Row.of(0, [self.title * is_named], unit)
        for number, texts in sorted(self.texts.items()):
            check_size(size := size + max(texts))
            if number - 1 not in self.texts:
                yield Row(number - 1, ("",), unit)
            cells = (texts.get(column, "") for column in range(1, max(texts) + 1))
            yield Row.of(number, cells, unit, firm=True).doubted(self.doubts[number])


def grid_of_sheets(sheets: Iterable[Worksheet]) -> Grid:
    rows: list[Row] = []
    notes = []
    for sheet in sheets:
        if sheet.is_hidden:
            notes.append(f'the hidden sheet "{sheet.title}" was not read.')
        else:
            rows += sheet.rows()
            check_size(sum(len(row.cells) for row in rows))
    return Grid(rows, notes=tuple(notes))


def xlsx_sheets(data: bytes, markup: bytes) -> Iterator[Worksheet]:
    # openpyxl makes an object for every cell of a merged range, however large.
    merged = re.findall(rb"""mergeCell [^<>]*?ref=["']([^"']+)""", markup)
    sizes = (CellRange(cells.decode()).size for cells in merged)
    check_size(sum(size["rows"] * size["columns"] for size in sizes))
    check_size(len(re.findall(rb"</(?:\w+:)?c>", markup)))
    # One reading finds the cells in use without making the empty ones; the other says more of each.
    written: Any = load_workbook(io.BytesIO(data), read_only=True)
    saved: Any = load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
    for own in saved.worksheets:
        sheet = Worksheet(own.title, own.sheet_state != "visible")
        if not sheet.is_hidden:
            _fill(sheet, own, written[own.title])
        yield sheet


def _fill(sheet: Worksheet, saved: Any, written: Any) -> None:
    def run(text: str, font: Any) -> TextRun:
        return TextRun(text, font, bool(font.strike), font.vertAlign == "superscript")

    hidden = [range(c.min, c.max + 1) for c in saved.column_dimensions.values() if c.hidden]
    restyled = [
        formatting.cells
        for formatting in saved.conditional_formatting
        for rule in formatting.rules
        if rule.dxf and (rule.dxf.numFmt or (rule.dxf.font and rule.dxf.font.strike))
    ]
    for row, column in _in_use(written):
        cell = saved.cell(row, column)
        if (
            cell.value is None
            and cell.data_type == "n"
            and cell.coordinate not in saved.merged_cells
        ):
            raise InputError(
                f'sheet "{sheet.title}", cell {cell.coordinate}: the formula has no saved value. '
                "Open the workbook in a spreadsheet and save it."
            )
        if isinstance(cell.value, CellRichText):  # a run with no font of its own has the cell's
            runs = (run(str(part), getattr(part, "font", cell.font)) for part in cell.value)
            sheet.put(row, column, text_of_runs(runs))
        else:
            sheet.put_value(row, column, cell.value, cell.number_format, run("", cell.font))
        size = saved.row_dimensions[row]
        if size.hidden or (size.height or LOW) < LOW or any(column in span for span in hidden):
            sheet.doubts[row] = HIDDEN
        elif _is_obscured(cell) or any(cell.coordinate in cells for cells in restyled):
            sheet.doubts[row] = STYLED
    for span in saved.merged_cells.ranges:
        sheet.merge(range(span.min_row, span.max_row + 1), range(span.min_col, span.max_col + 1))


def _is_obscured(cell: Any) -> bool:
    """Whether it is crossed out by a diagonal border, or is white on white."""
    color = cell.font.color
    is_white = color and (color.theme == 0 or str(color.rgb).endswith("FFFFFF"))
    is_crossed = cell.border.diagonalUp or cell.border.diagonalDown
    return bool(is_crossed or (is_white and not cell.fill.fill_type))


def header_text(codes: str) -> str:
    """
    >>> header_text('&C&"Arial,Bold"&12Six decks')
    'Six decks'
    """
    return _HEADER_CODE.sub(" ", codes).strip()


def xls_records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The type and the content of each record. xlrd skips those for text outside the cells."""
    from xlrd.compdoc import CompDoc

    document = CompDoc(data, logfile=io.StringIO())
    stream = io.BytesIO(document.get_named_stream("Workbook") or document.get_named_stream("Book"))
    while len(head := stream.read(4)) == 4:
        kind, size = struct.unpack("<HH", head)
        yield kind, stream.read(size)


def xls_sheets(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    read_toml = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def run(text: str, font: int) -> TextRun:
        look = read_toml.font_list[font]
        return TextRun(text, font, bool(look.struck_out), look.escapement == 1)

    for own in read_toml.sheets():
        sheet = Worksheet(own.name, bool(own.visibility))
        cells = ((r, c, cell) for r in range(own.nrows) for c, cell in enumerate(own.row(r)))
        for row, column, cell in (each for each in cells if each[2].value != ""):
            value, look = cell.value, read_toml.xf_list[cell.xf_index]
            style = read_toml.format_map[look.format_key].format_str
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = from_excel(value, timedelta="[h" in style.lower())
            elif cell.ctype in (xlrd.XL_CELL_ERROR, xlrd.XL_CELL_BOOLEAN):
                value = "#VALUE!"  # xlrd gives a code, which would pass for a pay
            if fonts := own.rich_text_runlist_map.get((row, column)):
                starts = pairwise([(0, look.font_index), *fonts, (None, 0)])
                runs = (run(value[start:end], font) for (start, font), (end, _) in starts)
                sheet.put(row + 1, column + 1, text_of_runs(runs))
            else:
                sheet.put_value(row + 1, column + 1, value, style, run("", look.font_index))
            lines = own.rowinfo_map.get(row), own.colinfo_map.get(column)
            if any(line and line.hidden for line in lines):
                sheet.doubts[row + 1] = HIDDEN
            elif look.border.diag_line_style and (look.border.diag_down or look.border.diag_up):
                sheet.doubts[row + 1] = STYLED
        for top, bottom, left, right in own.merged_cells:
            sheet.merge(range(top + 1, bottom + 1), range(left + 1, right + 1))
        yield sheet


def _in_use(written: Any) -> Iterator[tuple[int, int]]:
    written.reset_dimensions()  # the stated size may be false
    size = 0
    for number, values in enumerate(written.iter_rows(values_only=True), 1):
        size += len(values) + 1
        # An empty cell costs little, but a sheet has room for billions.
        if size > 50 * MAX_CELLS or number > LAST_ROW:
            raise InputError("its formatted cells reach too far. Copy the tables to a new sheet.")
        yield from ((number, at) for at, value in enumerate(values, 1) if value not in (None, ""))


def _time_as_odds(value: object) -> str | None:
    """Typing 40:1 into a spreadsheet stores forty hours and one minute."""
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    elif isinstance(value, datetime) and value.year <= 1901:
        leap_day = value >= datetime(1900, 3, 1)  # spreadsheets count a 29 February 1900
        value = value - datetime(1899, 12, 31) + timedelta(days=leap_day)
    if not isinstance(value, timedelta):
        return None
    hours, seconds = divmod(round(value.total_seconds()), 3600)
    return f"{hours}:{seconds // 60}" if seconds in range(60, 601, 60) else None


def _sections(style: str) -> list[list[re.Match[str]]]:
    """A format has up to four: for numbers above zero, below it, zero, and text."""
    sections: list[list[re.Match[str]]] = [[]]
    for piece in _FORMAT.finditer(style):
        if piece["other"] == ";":
            sections.append([])
        else:
            sections[-1].append(piece)
    return sections


def _words(piece: re.Match[str]) -> str:
    return piece["text"] or piece["escaped"] or piece["sign"] or piece["other"] or ""


def _formatted_text(text: str, style: str) -> str:
    sections = _sections(style)
    if len(sections) < 4 and not any(piece[0] == "@" for piece in sections[-1]):
        return text
    return "".join(text if piece["number"] else _words(piece) for piece in sections[-1])


def _formatted(number: Decimal, style: str) -> str:
    """A number among the words of its format. A rate is rounded as it is shown; a pay never is.

    >>> _formatted(Decimal(41), '0" FOR 1"_€'), _formatted(Decimal("0.023"), "0.##%")
    ('41 FOR 1', '2.3%')
    """
    sections = _sections(style)
    is_scaled = any((piece["number"] or "").endswith(",") for piece in sections[0])  # by 1,000
    if is_scaled or (re.search(r"\[[<>=]", style) and '"' in style):
        return f"{number:f} in the unknown format {style}"  # words that no table will accept
    nth = 1 if number < 0 else 2 if number == 0 else 0
    pieces = sections[nth] if nth < len(sections) else sections[0]
    words = list(map(_words, pieces))
    slots = [at for at, piece in enumerate(pieces) if piece["number"]]
    if not slots:
        return "".join(words)
    digits = f"{abs(number):f}"
    if "%" in "".join(words):
        scale = 100 if any(piece["other"] == "%" for piece in pieces) else 1
        decimals = pieces[slots[0]][0].partition(".")[2]
        digits = rounded(Fraction(abs(number)) * scale, len(decimals))
        digits = re.sub(rf"0{{0,{len(decimals.lstrip('0'))}}}$", "", digits, count=1).rstrip(".")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        digits += "0"  # so that the point cannot be taken for a thousands mark
    words[slots[0]] = ("-" if number < 0 else "") + digits
    return "".join(word for word in words if number >= 0 or word not in ("-", "(", ")"))
