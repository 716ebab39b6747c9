"""An xlsx workbook as rows of cells, each as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any

from analyzer.errors import InputError
from analyzer.exact import percent
from analyzer.reading.paste.rows import Row, check_size

MAX_UNPACKED = 10_000_000


def workbook_rows(data: bytes) -> tuple[list[Row], list[str]]:
    """The rows of every visible sheet, and notes on what was recovered or left out."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:
            raise InputError(f"it unpacks to over {MAX_UNPACKED:,} bytes. Keep only the paytables.")
        with warnings.catch_warnings(action="ignore"):
            rows, notes = _read(data)
        sheets = (parts.read(name) for name in parts.namelist() if "worksheets/" in name)
        if any(re.search(rb'hidden="(?:1|true)"', sheet) for sheet in sheets):
            notes.append("Hidden rows or columns were read like the others.")
        return rows, notes
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in the zip, XML and style readers in many ways
        raise InputError(
            "it is not a readable xlsx workbook. Save it again as xlsx or CSV."
        ) from None


def _read(data: bytes) -> tuple[list[Row], list[str]]:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
        for cached in (True, False)
    )
    rows: list[Row] = []
    notes: list[str] = []
    size = 0
    sheets: list[Any] = [*zip(values.worksheets, formulas.worksheets, strict=True)]
    for sheet, written in sheets:
        if sheet.sheet_state != "visible":
            notes.append(f'The hidden sheet "{sheet.title}" was not read.')
            continue
        rows += [Row("", [])] * 2
        if not re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja|Foglio) ?\d*", sheet.title):
            rows.append(Row(f'sheet "{sheet.title}"', [sheet.title]))
        sheet.reset_dimensions()  # the stated size may be false
        written.reset_dimensions()
        for number, (cells, sources) in enumerate(zip(sheet.rows, written.rows, strict=True), 1):
            size += len(cells) + 1
            check_size(size)
            for cell, source in zip(cells, sources, strict=True):
                if cell.value is None and source.value is not None and cell.data_type == "n":
                    raise InputError(
                        f'sheet "{sheet.title}", cell {source.coordinate}: the formula has no '
                        "saved value. Open the workbook in a spreadsheet and save it."
                    )
                if odds := _time_as_odds(cell.value):
                    place = f'sheet "{sheet.title}", cell {cell.coordinate}'
                    notes.append(f"{place}: a time was read as the odds {odds}.")
            shown = [_shown(cell.value, cell.number_format or "") for cell in cells]
            rows.append(Row(f'sheet "{sheet.title}", row {number}', shown, firm=True))
    return rows, notes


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


def _shown(value: object, style: str) -> str:
    if value is None:
        return ""
    if odds := _time_as_odds(value):
        return odds
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    number = Fraction(f"{value:.15g}")  # a spreadsheet keeps fifteen digits
    style = style.partition(";")[0]
    decimals = len(match[1]) if (match := re.search(r"\.(0+)", style)) else 0
    if "%" in style:
        return percent(number, decimals)
    digits = f"{value:.15f}".rstrip("0") if "e" in repr(value) else f"{value:.15g}"
    digits = digits.rstrip(".") + "0" * bool(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits))
    if sign := re.search(r"[$€£¥]", style.replace("[$", "[")):
        return sign[0] + digits
    return f"{digits} for 1" if "for 1" in style else digits
