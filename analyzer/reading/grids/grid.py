"""What every format becomes: rows of cells, each row with its place in the source."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.game.stated import Doubt, Quote

MAX_CELLS = 200_000
MAX_CHARACTERS = 1_000_000
QUOTED = 120  # characters of a row that a message shows


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    number: int
    cells: tuple[str, ...]
    unit: str = "line"  # what `number` counts, such as "page 2, line"
    firm: bool = False  # its cells are true columns; tabs may be mere alignment

    @classmethod
    def of(cls, number: int, cells: Iterable[str], unit: str = "line", firm: bool = False) -> "Row":
        texts = list(map(_cleaned, cells))
        for nth in range(1, len(texts) - 1):  # odds may be spread over three cells: 3 | to | 2
            if texts[nth].strip() in ("to", "for", ":") and texts[nth + 1].strip().isdigit():
                texts[nth - 1 : nth + 2] = " ".join(texts[nth - 1 : nth + 2]), "", ""
        return cls(number, tuple(texts), unit, firm)

    @property
    def gridded(self) -> bool:
        return len(self.cells) > 1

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
