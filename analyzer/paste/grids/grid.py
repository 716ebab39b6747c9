"""What every format becomes: rows of cells, each row with its place in the source."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from analyzer.english import key_of
from analyzer.errors import InputError
from analyzer.files import cells_of, csv_reader, separator_of
from analyzer.game.model import Doubt, Quote
from analyzer.game.paytable import ANTE_PLAY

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


# Plain text, Markdown and CSV as rows of cells.

SAMPLE = 200  # lines that settle whether text is CSV
WRAPPED = 45  # a line of prose that is as long as this was probably wrapped
LONGEST_SENTENCE = 16  # lines

# A separator in use, as opposed to one that ends a clause or marks thousands.
_IN_USE = {"\t": r'"\t|\t"', ";": r";\S", ",": r",(?! |$|\d{3}(?!\d))|[^\d\s],\d|,\d+,\d\d?\b"}
_MARKUP = (
    (r"~~[^~]{1,200}~~|~(?=\S)[^~]{1,200}(?<=\w)~(?!\w)", " "),  # struck through
    (r"\]\([^()\s]{0,2000}\)|\]\[\w{0,50}\]", "]"),  # where a link leads
    (r'^\s*(?://|--)(?= )|" ?\+ ?"|\b[\w.]{1,40}\((?=")', " "),  # a program's comments and calls
    (r"\\n", " • "),  # a line break in a program's string
    (r"(?<![\\\d])(\*{1,3})(?=[^\s*])(.{1,200}?)(?<=[^\s*\\])\1(?!\d)", r"\2"),  # emphasis
    (r"[`\\]", ""),
)
_MARKUP_PATTERNS = [(re.compile(pattern), plain) for pattern, plain in _MARKUP]
_LIST_MARK = re.compile(
    r"^[\s>]*+(?:\(?\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,4})[.)]|[+-])\s+(?=\D|\d+ ?[^\d\s.,])"
)
_UNFINISHED = re.compile(r"(?:\bpays|\d ?[-–])$|\d (?:for|on) .*, ")  # a run of pays
_SMALL = r"\b(?:[Aa]n?|and|[Tt]he|of(?! a kind)|for|[Oo]n|to(?! \d)|is|at|[Ww]ith|has|[Ii]f)\b"
_SMALL_WORD = re.compile(_SMALL)
# A line break after a small word or a comma, inside a name, or before a figure.
_MID_PHRASE = re.compile(
    rf"(?:{_SMALL}|,)\n|(?:Pair|Ante|Straight|Royal|Mini|Three|Six|Card|6)\n"
    r"(?:Plus|Bonus|Flush|Royal|Card|Poker)|[a-z]\n[$€£]?\d[\d.,]*(?: ?%| ?per| to\b|[:-]\d|$)"
)
# A few words and a pay.
_ROW = re.compile(r"\W*+(?:\w++\W++){1,5}\d[\d,]*(?: ?(?:to|for|[:/-]) ?\d|x)?$")


def text_grid(text: str, ending: str) -> Grid:
    check_size(text.count("\n"), len(text))
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # the colours of a terminal
    separator = _separator(text.split("\n", SAMPLE)[:SAMPLE], ending)
    return Grid(list(_bet_by_bet(_csv_rows(text, separator)) if separator else plain_rows(text)))


def plain_rows(text: str, first: int = 1, unit: str = "line", full: int = 0) -> Iterator[Row]:
    """A row for each line, or for each paragraph that was wrapped over several.

    `full` is the length of a line that fills its page, where that is known.
    """
    wrapped: list[str] = []
    lines = [*map(_without_markup, text.split("\n")), ""]
    for number, line in enumerate(lines[:-1], first):
        line = line.lstrip() if wrapped else _LIST_MARK.sub("", line)
        rest = lines[number - first + 1 : number - first + LONGEST_SENTENCE]
        if _runs_on(line.strip(), rest, bool(wrapped), full):
            wrapped.append(line.rstrip())
        elif "|" not in line.replace("||", ""):
            yield Row.of(number - len(wrapped), "\n".join([*wrapped, line]).split("\t"), unit)
            wrapped = []
        elif re.search(r"[^\s|:+=-]", line):
            cells = line.strip().removeprefix("|").removesuffix("|").split("|")
            yield Row.of(number, cells, unit, firm=True)


@lru_cache(maxsize=4096)
def _without_markup(line: str) -> str:
    for pattern, plain in _MARKUP_PATTERNS:
        line = pattern.sub(plain, line)
    return html.unescape(line).replace("│", "|")


def _runs_on(line: str, rest: list[str], is_wrapped: bool, full: int) -> bool:
    """Whether a sentence goes on in the next of these lines. It may have been wrapped already."""
    below = rest[0].strip()
    if not line or line[-1] in ".:;!?" or not re.match(r"[\w$€£(]", below):
        return False
    if re.search(r"[|\t]|\S {4}", f"{line} {below}"):  # these are in columns
        return False
    if re.search(r"\d (?:to|for)$", line[-9:]) or re.match(r"to (?:1|one)\b", below):
        return True  # it breaks in the middle of a pay
    if _LIST_MARK.match(below) or ".." in line + below:
        return False
    if len(line) < WRAPPED or line[-1].isdigit():  # it may be a title or a row
        is_prose = is_wrapped or bool(_SMALL_WORD.search(line))
        goes_on = below[0].islower() or _MID_PHRASE.search(f"{line[-99:]}\n{below[:99]}")
        return bool(goes_on) and (is_prose or not _ROW.match(below)) and _comes_to_a_stop(rest)
    is_full = 0 < full <= len(line) and len(line.split()) > 9
    is_unfinished = _UNFINISHED.search(line[-99:]) or _MID_PHRASE.search(
        f"{line[-9:]}\n{below[:99]}"
    )
    return is_full or below[0].islower() or bool(is_unfinished)


def _comes_to_a_stop(lines: list[str]) -> bool:
    """Before any empty line, or any that starts as the row of a table does."""
    for line in map(str.strip, lines):
        if not line or (line[0].isupper() and _ROW.match(line) and not _SMALL_WORD.search(line)):
            return False
        if re.search(r"[.!?;](?:[ \[]|$)", line):
            return True
    return False


def _separator(lines: list[str], ending: str) -> str | None:
    if declared := re.fullmatch(r"sep=(.)\s*", lines[0]):
        return declared[1]
    separator = separator_of(lines)
    if separator == "|":  # as in Markdown, which has no quoting
        return None
    rows = [line for line in lines if re.search(r"\d", line)]
    in_use = re.escape(separator) if ending in ("csv", "tsv") else _IN_USE[separator]
    # "1,100" is two cells in a line that is as wide as others whose commas are plainly in use.
    widths = {len(cells_of(line, separator)) for line in lines if re.search(in_use, line)}
    packed = (line for line in lines if re.search(in_use, line) or f"{separator} " not in line)
    count = sum(len(cells_of(line, separator)) in widths for line in packed)
    return separator if count > 1 and 2 * count >= len(rows) else None


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv_reader(io.StringIO(text), separator)
    number = 1
    try:
        for cells in reader:
            # A spreadsheet keeps 40:1 from turning into a time by writing ="40:1" or '40:1.
            plain = (cell.removeprefix("=").strip("\"'") for cell in cells)
            yield Row.of(number, plain, firm=True)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {number}: {error}. Look for a quote that is not closed.") from None


def _bet_by_bet(rows: Iterable[Row]) -> Iterator[Row]:
    """Our own CSV names the bet in each row, where a person would put a title above its table."""
    header, bet = None, ""
    for row in rows:
        if [*map(key_of, row.cells[:4])] == ["bet", "outcome", "pays", "combinations"]:
            header, bet = row, ""
        elif header and len(row.cells) == len(header.cells):
            if bet != row.cells[0]:
                yield replace(row, cells=(bet := row.cells[0],))
                corner = "Outcome" if bet == ANTE_PLAY.title else "Hand"
                yield replace(header, cells=(corner, *header.cells[2:]))
            yield replace(row, cells=row.cells[1:])
        else:
            yield row
