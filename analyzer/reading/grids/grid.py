"""What every format becomes: rows of cells, each row with its place in the source."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.game.stated import Doubt, Quote

MAX_CELLS = 200_000
MAX_CHARACTERS = 1_000_000
QUOTED = 120  # characters of a row that a message shows
SCAN = (
    "it is a scan: it holds pictures, and no text. Run it through text recognition (OCR) and check "
    "the numbers, or type the table."
)

PICTURE = "a picture"

SEAM = "\0"  # stands in a text wherever its style changes
_SPLIT_NUMBER = re.compile(r"(?<=\d)\0+(?=[.,]?\d)|(?<=\d[.,])\0+(?=\d)")
# Why a row may not be what a person sees. We draw nothing, and so cannot be sure.
STYLED = "a style may hide this text, strike it through or raise it. It was read like the rest."
APART = "this stands in a drawing or a margin, and was read like the other text."
NOTE = "this is a note on other text, and was read by itself."
MIXED = "a number here is not all in one style, so it was read as two."


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    number: int
    cells: tuple[str, ...]
    unit: str = "line"  # what `number` counts, such as "page 2, line"
    firm: bool = False  # its cells are true columns; tabs may be mere alignment
    doubt: str = ""  # it is raised only if the row is used, or heads a table

    @classmethod
    def of(cls, number: int, cells: Iterable[str], unit: str = "line", firm: bool = False) -> "Row":
        texts = list(map(_cleaned, cells))
        for nth in range(1, len(texts) - 1):  # odds may be spread over three cells: 3 | to | 2
            if texts[nth].strip() in ("to", "for", ":") and texts[nth + 1].strip().isdigit():
                texts[nth - 1 : nth + 2] = " ".join(texts[nth - 1 : nth + 2]), "", ""
        return cls(number, tuple(texts), unit, firm)

    def doubted(self, reason: str) -> "Row":
        return replace(self, doubt=reason) if reason else self

    @property
    def gridded(self) -> bool:
        return len(self.cells) > 1

    @property
    def last_line(self) -> int:
        """A paragraph may have been wrapped over several."""
        return self.number + (0 if self.firm else sum(cell.count("\n") for cell in self.cells))

    def quote(self, cell: int = 0, start: int = 0) -> Quote:
        """The row or, if it is long or was wrapped, the part of it around one place."""
        text, number = self.cells[cell], self.number
        if self.gridded and len(self.cells) < QUOTED and sum(map(len, self.cells)) < 2 * QUOTED:
            text = " | ".join(cell.strip() for cell in self.cells if cell.strip())
        else:
            number += 0 if self.firm else text.count("\n", 0, start)
            first = max(start - QUOTED, 0)
            before = re.split(r"\n|(?<=\w[.!?]) (?=[A-Z])", text[first:start])[-1]
            after = re.split(r"\n|(?<=\w[.!?]) (?=[A-Z])", text[start : start + QUOTED])[0]
            text = (
                ("..." if len(before) == QUOTED else "")
                + before
                + after
                + ("..." if len(after) == QUOTED else "")
            )
        return Quote(f"{self.unit} {number}", number, " ".join(text.split()))


class Grid(NamedTuple):
    rows: list[Row]
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()
    hidden: tuple[Quote, ...] = ()  # text that a page shows only after a click, if ever
    unread: tuple[Quote, ...] = ()  # pictures and the like, which might say anything


def not_read(what: str, place: str, line: int = 1, name: str = "") -> Quote:
    """Words that stand in for what cannot be quoted."""
    name = " ".join(name[:QUOTED].split())
    return Quote(place, line, f"[{what}, which was not read{f': {name}' if name else ''}]")


class TextRun(NamedTuple):
    """A stretch of text in one style."""

    text: str
    style: object = None
    is_struck: bool = False
    is_raised: bool = False


def text_of_runs(runs: Iterable[TextRun]) -> str:
    """Struck text is left out. Raised text is put in brackets, so that it joins no number."""
    parts = []
    for (_, is_struck, is_raised), alike in groupby(runs, lambda run: run[1:]):
        text = "".join(run.text for run in alike)
        parts.append(" " if is_struck else f"[{text}]" if is_raised and text.strip() else text)
    return SEAM.join(parts)


def without_seams(text: str) -> tuple[str, str]:
    """The text, and any doubt about it. An old 3 beside a new 4 must not become 34."""
    text, splits = _SPLIT_NUMBER.subn(" ", text)
    return text.replace(SEAM, ""), MIXED if splits else ""


def check_size(cells: int = 0, characters: int = 0) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"it has over {MAX_CELLS:,} lines or cells. Keep only the paytables.")
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"its text is over the limit of {MAX_CHARACTERS:,} characters. Keep only the paytables."
        )


def in_merged_cell(text: str, column: int) -> str:
    """What a merged cell says in its further columns: a pay holds for each table that it covers."""
    is_pay = re.fullmatch(
        r"(?i)\W*(?:\d[\d.,]*(?:\W*\w{0,6}\W*\d)?|even\w*(?: money)?)\W*", text[:99]
    )
    return text if column and is_pay else ""


_PLAIN = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff\ufe0e\ufe0f", "")
    | dict.fromkeys("™®℠©", " ")
    | {"∶": ":", "’": "'"}
)
_PARTS = {"½": ".50", "¼": ".25", "¾": ".75"}


def _cleaned(cell: str) -> str:
    """A cell with look-alike characters made plain, and invisible ones gone."""
    if cell.isascii():
        return cell
    cell = cell.replace("‚Äã", "").replace("â€‹", "")  # a zero-width space, decoded wrongly
    cell = re.sub(r"(\d?) ?([½¼¾])", lambda part: (part[1] or " 0") + _PARTS[part[2]], cell)
    cell = re.sub(r"[⁰¹²³⁴-⁹]+", r"[\g<0>]", cell)  # a superscript never joins a number
    return unicodedata.normalize("NFKC", cell.translate(_PLAIN))
