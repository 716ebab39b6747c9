"""Plain text, Markdown and CSV as rows of cells."""

import csv
import html
import io
import re
import unicodedata
from typing import NamedTuple

from analyzer.errors import InputError, quote

MAX_CELLS = 100_000


class Row(NamedTuple):
    place: str
    cells: list[str]
    firm: bool = False  # its cells are true columns; tabs may be mere alignment

    @property
    def text(self) -> str:
        return " | ".join(cell.strip() for cell in self.cells if cell.strip())

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {quote(self.text, 100)}: {problem}")


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"it has over {MAX_CELLS:,} lines or cells. Keep only the paytables.")


def text_rows(text: str, ending: str) -> list[Row]:
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # the colours of a terminal
    lines = text.split("\n")
    check_size(len(lines))
    if delimiter := _delimiter(lines, ending):
        return _delimited_rows(text, delimiter)
    rows = []
    for number, line in enumerate(map(_without_markdown, lines), 1):
        if "|" not in line:
            rows.append(Row(f"line {number}", line.split("\t")))
        elif not ("-" in line and re.fullmatch(r"[\s|:+=-]*", line)):
            cells = line.strip().removeprefix("|").removesuffix("|").split("|")
            rows.append(Row(f"line {number}", cells, firm=True))
    return rows


def _delimiter(lines: list[str], ending: str) -> str | None:
    if declared := re.fullmatch(r"sep=(.)\s*", lines[0]):
        return declared[1]
    sample = [line for line in lines[:200] if re.search(r"\d", line)] or lines[:200]

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) >= len(sample)

    if mostly(r"\|"):
        return None
    if mostly(r"\t"):
        return "\t" if ending == "tsv" or mostly(r'"\t|\t"') else None
    if mostly(";" if ending == "csv" else r';(?! [a-z])."?') and not mostly(r"&\w+;"):
        return ";"
    commas = r',(?<=[^\d\s],)(?! )|",|,\d+,\d{1,2}(?:,|$)|,,'
    headed = ending == "csv" or any(
        re.search(r"[^\W\d],\w[^,]*,\w", line[:300]) for line in lines[:20]
    )
    return "," if mostly("," if headed else commas) else None


def _delimited_rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    rows, start = [], 1
    try:
        for cells in reader:
            # A spreadsheet keeps 40:1 from turning into a time by writing ="40:1" or '40:1.
            cells = [cell.removeprefix("=").strip("\"'") for cell in cells]
            rows.append(Row(f"line {start}", cells, firm=True))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: {error}. Look for a quote that is not closed.") from None
    return rows[1:] if text.startswith("sep=") else rows


def _without_markdown(line: str) -> str:
    line = re.sub(r"\]\([^()\s]{0,2000}\)|\]\[\w{0,50}\]|\[\^?\w{1,2}\](?![(\[])", " ", line)
    line = re.sub(r"^[\s>]*+(?:\d{1,3}[.)]|[*+-])\s+(?=[^\W\d]|[*_`]|\d[ -]?[A-Za-z])", "", line)
    line = re.sub(r"<sup>[^<>]{0,20}</sup>|</?(?:br|b|i|em|strong) ?/?>", " ", line)
    line = re.sub(r"~~([^~]{1,40})~~", r"(struck out \1)", line)
    line = re.sub(r"(?<=\d)\*(?=\d)", " ", line)
    return html.unescape(re.sub(r"[*`\\]", "", line))


_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff\ufe0e\ufe0f"), "")
_FOOTNOTES = dict.fromkeys(map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹†‡™®℠©"), " ")
_NARROW = dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f"), " ")
_PLAIN = _INVISIBLE | _FOOTNOTES | _NARROW | {ord("_"): " ", ord("∶"): ":"}
_PARTS = {"½": ".50", "¼": ".25", "¾": ".75"}


def cleaned(cell: str) -> str:
    """A cell with look-alike characters made plain, and invisible ones gone."""
    if cell.isascii():
        return cell.replace("_", " ")
    cell = cell.replace("‚Äã", "").replace("â€‹", "")  # a zero-width space, decoded wrongly
    cell = re.sub(r"(\d?) ?([½¼¾])", lambda part: (part[1] or " 0") + _PARTS[part[2]], cell)
    return unicodedata.normalize("NFKC", cell.translate(_PLAIN))
