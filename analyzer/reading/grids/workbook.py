"""An xlsx workbook as rows of cells, each as the spreadsheet shows it."""

import io
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.cell_range import CellRange

from analyzer.errors import InputError
from analyzer.exact import rounded
from analyzer.game.stated import Doubt
from analyzer.reading.grids.grid import MAX_CELLS, Grid, Row, check_size, in_merged_cell

DIGITS = 12  # a spreadsheet keeps fifteen, and the last of them are the noise of its arithmetic
LAST_ROW = 1_048_576  # of any sheet

# A number format: quoted and escaped text, padding, [$€-407] or [Red], the number, anything else.
_FORMAT = re.compile(
    r'"(?P<text>[^"]*)"|\\(?P<escaped>.)|[_*].|\[\$(?P<sign>[^\]-]*)[^\]]*\]|\[[^\]]*\]'
    r"|(?P<number>(?i:general)|@|[#0?][#0?,./ ]*(?<! )(?:[Ee][+-]0+)?)|(?P<other>.)"
)


def workbook_grid(data: bytes, markup: bytes) -> Grid:
    # openpyxl makes an object for every cell of a merged range, however large.
    merged = re.findall(rb"""mergeCell [^<>]*?ref=["']([^"']+)""", markup)
    sizes = (CellRange(cells.decode()).size for cells in merged)
    check_size(sum(size["rows"] * size["columns"] for size in sizes))
    check_size(len(re.findall(rb"</(?:\w+:)?c>", markup)))
    # One reading finds the cells in use without making the empty ones; the other says more of each.
    written: Any = load_workbook(io.BytesIO(data), read_only=True)
    saved: Any = load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
    rows: list[Row] = []
    doubts: list[Doubt] = []
    notes = []
    for sheet in saved.worksheets:
        if sheet.sheet_state != "visible":
            notes.append(f'the hidden sheet "{sheet.title}" was not read.')
            continue
        is_named = not re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja|Foglio) ?\d*", sheet.title)
        rows.append(Row.of(0, [sheet.title * is_named], f'sheet "{sheet.title}", row'))
        for row, reason in _rows(sheet, written[sheet.title]):
            rows.append(row)
            doubts += [Doubt(row.quote(), reason)] if reason else []
    return Grid(rows, tuple(doubts), tuple(notes))


def _rows(sheet: Any, written: Any) -> Iterator[tuple[Row, str]]:
    """Each row that holds something, with any doubt about it."""
    texts: dict[int, dict[int, str]] = {}
    reasons = {}
    columns = sheet.column_dimensions.values()
    hidden = [range(span.min, span.max + 1) for span in columns if span.hidden]
    for number, column in _in_use(written):
        cell = sheet.cell(number, column)
        is_blank = cell.value is None and cell.data_type == "n"
        if is_blank and cell.coordinate not in sheet.merged_cells:
            raise InputError(
                f'sheet "{sheet.title}", cell {cell.coordinate}: the formula has no saved value. '
                "Open the workbook in a spreadsheet and save it."
            )
        texts.setdefault(number, {})[column] = _shown(cell)
        if odds := _time_as_odds(cell.value):
            reasons[number] = f"the time in cell {cell.coordinate} was read as the odds {odds}."
        if sheet.row_dimensions[number].hidden or any(column in span for span in hidden):
            reasons[number] = f"cell {cell.coordinate} is hidden, and was read like the others."
    for span in sheet.merged_cells.ranges:
        text = texts.get(span.min_row, {}).get(span.min_col, "")
        for number, column in span.cells if text else ():
            covered = text if column == span.min_col else in_merged_cell(text, span.min_col - 1)
            texts.setdefault(number, {})[column] = covered
    size = 0
    for number in sorted(texts):
        check_size(size := size + max(texts[number]))
        cells = (texts[number].get(column, "") for column in range(1, max(texts[number]) + 1))
        unit = f'sheet "{sheet.title}", row'
        if number - 1 not in texts:
            yield Row(number - 1, ("",), unit), ""
        yield Row.of(number, cells, unit, firm=True), reasons.get(number, "")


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


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        return "".join(_styled(p.text, p.font) if isinstance(p, TextBlock) else p for p in value)
    if isinstance(value, date | time | timedelta):
        value = _time_as_odds(value) or str(value)[:10]
    elif isinstance(value, int | float) and not isinstance(value, bool):
        value = _formatted(Decimal(f"{value:.{DIGITS}g}"), cell.number_format)
    return _styled("" if value is None else str(value), cell.font)


def _styled(text: str, font: Any) -> str:
    return " " if font.strike else f"[{text}]" if font.vertAlign == "superscript" else text


def _formatted(number: Decimal, style: str) -> str:
    """A number among the words of its format. A rate is rounded as it is shown; a pay never is.

    >>> _formatted(Decimal(41), '0" FOR 1"_€'), _formatted(Decimal("0.023"), "0.##%")
    ('41 FOR 1', '2.3%')
    """
    sections: list[list[re.Match[str]]] = [[]]
    for piece in _FORMAT.finditer(style):
        if piece["other"] == ";":
            sections.append([])
        else:
            sections[-1].append(piece)
    if re.search(r"\[[<>=]", style) and '"' in style:
        return f"{number:f} in the conditional format {style}"  # words that no table will accept
    nth = 1 if number < 0 else 2 if number == 0 else 0
    pieces = sections[nth] if nth < len(sections) else sections[0]
    words = [p["text"] or p["escaped"] or p["sign"] or p["other"] or "" for p in pieces]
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
