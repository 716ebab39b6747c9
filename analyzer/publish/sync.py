"""`sync`: marked figures and tables, kept true. No other byte of a file changes."""

import html
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from analyzer.english import brief, counted, listing
from analyzer.errors import InputError, at, quote
from analyzer.files import MAX_BYTES, STDIN, File, encoding_of, read_bytes
from analyzer.game.paytable import Titles
from analyzer.game.words import label
from analyzer.gamefiles.catalog import catalog_names, catalog_text
from analyzer.output.text import escape_html, escape_markdown, printable
from analyzer.publish.fill import Filler
from analyzer.publish.markers import LINE_END, Dialect, Marker, find_markers
from analyzer.writing import check_writable, write_file

DIALECTS: dict[str, Dialect] = {".mdx": "mdx", ".html": "html", ".htm": "html", ".xhtml": "html"}
PADDING = 20  # a formatter makes a table no more than this many times as long


class Stale(NamedTuple):
    path: str
    line: int
    old: str
    new: str


class Synced(NamedTuple):
    markers: int
    stale: list[Stale]  # found so, and rewritten unless this was only a check
    notes: list[str]

    def __repr__(self) -> str:
        return brief(self, f"{counted(self.markers, 'marker')}, {len(self.stale):,} stale")


class _MarkedFile:
    """One file: as it was found, and as it should be."""

    def __init__(self, path: str, filler: Filler) -> None:
        if path == STDIN:
            raise InputError("sync rewrites files, so it needs the name of one.")
        self.path, self.found = path, read_bytes(path, MAX_BYTES)
        self._text, self._encoding = _decoded(self.found)
        dialect = DIALECTS.get(Path(path).suffix.lower(), "markdown")
        self._format = "html" if dialect == "html" else "markdown"
        self.markers, self.notes = find_markers(self._text, dialect)
        self.stale = [(m, stale) for m in self.markers if (stale := self._check(m, filler))]

    def _check(self, marker: Marker, filler: Filler) -> Stale | None:
        with at(f"line {marker.line}"):
            new = filler.fill(marker, Path(self.path).parent, self._format)
        old = self._text[marker.start : marker.end]
        line_end = LINE_END.search(old) or LINE_END.search(self._text, 0, 100_000)
        new = new.replace("\n", line_end[0] if line_end else "\n")
        new = new.encode(self._encoding, "xmlcharrefreplace").decode(self._encoding)
        is_fresh = old == new or (
            len(old) < PADDING * len(new)
            and self._as_seen(old, marker) == self._as_seen(new, marker)
        )
        if is_fresh:
            return None
        if text := self._foreign_text(old, new, marker, filler.titles):
            raise InputError(
                f"line {marker.line}: {quote(text)} stands between these markers, and is not what "
                "sync writes. Move it outside them, or delete it."
            )
        return Stale(self.path, marker.line, old, new)

    def _foreign_text(self, old: str, new: str, marker: Marker, titles: Titles) -> str | None:
        bare = " ".join(self._lines(old, marker)).strip()
        if is_a_figure(bare):
            return None
        if "figure" in marker.keys:
            return bare
        # The definition of a link or a footnote is not shown, but it is text all the same.
        if definition := re.search(r"(?m)^[ \t>]*\[[^\]\n]+\]:.*", old):
            return definition[0]
        was, now = self._as_seen(old, marker), self._as_seen(new, marker)
        text = next(foreign_text(was, now), None)
        if text and titles:  # what has since been given a title stands there under its bare name
            was = self._as_seen(self._titled(old, titles), marker)
        return text if text and any(foreign_text(was, now)) else None

    def _titled(self, body: str, titles: Titles) -> str:
        escape = escape_html if self._format == "html" else escape_markdown
        shown = {label(name).lower(): escape(title) for name, title in titles.items()}
        names = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
        return re.sub(rf"(?ai)(?<![\w</])(?:{names})\b", lambda name: shown[name[0].lower()], body)

    def _lines(self, body: str, marker: Marker) -> list[str]:
        """Without what keeps them in a list or a quotation."""
        return [line.removeprefix(marker.indent.rstrip()).strip() for line in LINE_END.split(body)]

    def _as_seen(self, body: str, marker: Marker) -> str:
        """What a reader gets of it, however a formatter has padded, aligned or wrapped it."""
        if self._format == "markdown" and "table" in marker.keys:
            body = MarkdownIt().enable("table").render("\n".join(self._lines(body, marker)))
        body = re.sub(r'\s+style="text-align: ?\w+;?"', "", body)
        return re.sub(" ?([<>]) ?", r"\1", " ".join(body.split()))

    def updated_bytes(self) -> bytes:
        pieces, done = [], 0
        for marker, stale in self.stale:
            pieces += [self._text[done : marker.start], stale.new]
            done = marker.end
        return "".join([*pieces, self._text[done:]]).encode(self._encoding, "surrogatepass")


def sync(paths: File | Iterable[File], *, check: bool = False) -> Synced:
    """Fill the markers of every file. If any marker is broken, nothing is written."""
    files: Iterable[File] = [paths] if isinstance(paths, str | os.PathLike) else paths
    filler, all_marked = Filler(), []
    for path in dict.fromkeys(os.fspath(file) for file in files):
        with at(path):
            marked = _MarkedFile(path, filler)
        all_marked += [marked] if marked.markers or marked.notes else []
    if not check:  # a file may have been given under two names
        by_file = {os.path.realpath(one.path): one for one in all_marked if one.stale}
        _write(by_file.values())
    return Synced(
        sum(len(marked.markers) for marked in all_marked),
        [stale for marked in all_marked for _, stale in marked.stale],
        [
            *(f"{marked.path}: {note}" for marked in all_marked for note in marked.notes),
            *filler.notes,
        ],
    )


def _write(all_marked: Collection[_MarkedFile]) -> None:
    updated: list[str] = []
    try:
        for marked in all_marked:
            check_writable(marked.path)
        for marked in all_marked:
            write_file(marked.path, marked.updated_bytes(), replacing=marked.found)
            updated.append(marked.path)
    except InputError as error:
        done = f"Already updated: {listing(updated, 'and')}." if updated else "No file was changed."
        raise InputError(f"{error} {done}") from None


def sync_lines(synced: Synced, *, check: bool) -> Iterator[str]:
    """What was stale, as a difference, and a last line that sums it up."""
    for path, line, old, new in synced.stale:
        if "\n" not in old + new:
            yield printable(f"{path}:{line}: {old or '(empty)'} -> {new}")
            continue
        yield printable(f"{path}:{line}: table")
        changes = list(unified_diff(old.strip().splitlines(), new.strip().splitlines(), n=0))[2:]
        yield from (f"  {printable(row)}" for row in changes if check and row[0] != "@")
    verb = "stale. To mend them, run threecard sync without --check" if check else "updated"
    ending = f"{len(synced.stale):,} {verb}." if synced.stale else "all fresh."
    nothing = "No markers were found in any file, so nothing was checked."
    yield f"{counted(synced.markers, 'marker')}, {ending}" if synced.markers else nothing


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and an encoding that gives the very same bytes back."""
    found = encoding_of(data)
    # Python writes UTF-16 in one byte order only, and Latin-1 carries any other bytes through.
    for encoding in (found, f"{found}-be", "latin-1"):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding, "surrogatepass")
            if text.encode(encoding, "surrogatepass") == data and "\0" not in text:
                return text, encoding
    raise InputError("it is binary, not text. Give a Markdown, MDX or HTML file.")


# Whether what stands between two markers is something that `sync` could have written.
#
# Anything else is a person's text, and replacing it would lose it. Documents hold what every
# release wrote, so no wording is ever removed from these patterns.

# A number, a pay or a hand. One short word, such as TODO, only keeps the place.
_WORD = r"(?=(?:[\W\d_]*+[^\W\d_]){0,12}+[\W\d_]*+$)[\w.,%$€£¥+/?…\\&;–—-]{0,200}"
_FIGURE = re.compile(rf"{_WORD}|[\d.,]+ ?(?:(?:to|for|in|:) ?[\d.,]+|%)|\S+ (?:suited|jackpot)")
_BLOCK = re.compile(r"<table\b.*?</table>|<(h3|p)>[^<]*</\1>|.+")
_TABLE_TAG = re.compile(
    r"""</?(?:table|thead|tbody|tr|th|td)\b(?:\s*(?:style|align)="[^"]*")*\s*>"""
)
_SENTENCES = re.compile(
    r"(?: ?(?:Pays are (?:those of the Ante Bonus, )?to 1|The first line that holds is paid"
    r"|Throughout: (?:(?!\. ).)+|No cap or forfeit is applied|For any one hand, ask strategy --hand"
    r"|\* In some suit patterns only: [^.]+ tells which)\.)+"
)
_HEADING_OF_A_BET = re.compile(r"(?:(?:[A-Z\d][A-Za-z\d]*|and)\b ?)+")
_HEADING_OF_AN_ENTRY = re.compile(r"[a-z\d.-]+: [\w ]+")

# What a cell may hold, by the header of its column. Any other column holds figures.
_FIGURES = re.compile(
    r"(?i)(?:[\d\s.,%$€£¥+/<>-]|to|for|of|the|jackpot|loses?|push(?:es)?|nothing|none|no bonus)*+"
)
_LABEL = re.compile(r"[\w ,:/-]*+(?:\((?:per [\w ]+|a net win)\))?")
_HANDS = re.compile(r"[\w ,;*-]*+")
_CELLS = {
    **dict.fromkeys(("Hand", "Outcome", "Figure", "Seen", "Action"), _LABEL),
    **dict.fromkeys(("Play", "With"), _HANDS),
    "Dealer's hand": re.compile(
        r"(?:Straight|Flush|Straight flush|Pair|Three of a kind|[A-Z][a-z]+ high)"
        r"(?:, (?:below |above )?[\w-]+(?: suited)?(?: or (?:better|lower))?)?"
    ),
    "Qualifies": re.compile("yes|no"),
    "Decision": re.compile(r"(?:play|fold|mixed|raise \d+|, | or )+"),
    "Note": re.compile("(?:unusual)?"),
    **dict.fromkeys(("Name", "Table", "Rules"), re.compile(".*")),
    "Pays": re.compile(rf"{_FIGURES.pattern}|[\w ]+: .*|.*; .*"),
}
_OF_FIGURES = re.compile(
    r"Combinations|Probability|1 in|Return|Contribution|True odds \(to 1\)|Exact|Value|House edge"
    r"|Hands(?: played)?|Of|Dealer does not qualify|Win|Tie|Lose|Worth if played|Category"
    r"|Deals (?:not qualified|won|tied|lost)"
)
_ENDINGS = re.compile(
    r"(?:, (?:win|tie|lose|DNQ|dealer does not qualify|(?:not )?(?:higher|lower))"
    r"| or (?:better|lower)| \((?:modified|\d+)\))+$"
)
_OF_HANDS = ("Hand", "Outcome", "Play", "With")  # columns in which we use few words
_WORDS_OF_HANDS = (
    "also any better card dealer dnq does except flush for from hand hands high higher kind lose "
    "lower mini not of or pair qualify royal straight suited three tie to win"
)
_WORDS_OF_RULES = (
    "above ace aces all always among and ante antes any are as at average beats below best better "
    "black blackjack bonus card cards clubs come dealer deck decks diamonds do does each eights "
    "five fives flush folds four fours from full gains hand hands has have hearts high higher "
    "highest hold holds house if in is it jack jacks kind king kings least less lines lowest "
    "means meter middle mini most nines no none not number of one only or otherwise paid pair "
    "paired play player players plays pushes qualifies qualify queen queens raises rank red royal "
    "second sees sevens shoe six sixes so spade spades stake starts straight suit suited ten tens "
    "that the there three threes through throughout tie to total tried twos when whether wins "
    "with another but for group joker jokers loses lower of rounds takes time two wild "
)


_WORDS_OF_NAMES = (  # of rows and columns that come and go with a game's pays and rules
    "edge hit rate std dev hour one seat player worth ante bonus modified "
    "anything else lower fold push raise loses total other no bonus envy spade diamond super full "
    "house four six same color chance losing return from pays per on the meter break even average "
    "jackpot element risk wagered largest loss cost cap "
)


_WORDS_OF_RESULTS = "holds fails play fold mixed raise yes no exact points unusual"
_CARDS = re.compile(r"(?:(?:[2-9TJQKA][cdhs]|Jo) ?){3}")
_FOOTNOTE = re.compile(r"\[\^|[†‡¹²³]")


def is_a_figure(body: str) -> bool:
    return bool(_FIGURE.fullmatch(" ".join(body.split())))


class _Fresh:
    """The new body, taken apart once for all the old tables that are held against it."""

    def __init__(self, body: str) -> None:
        self.rows = _rows(body)
        self.cells = {cell for row in self.rows for cell in row}
        self.words = _words_in(" ".join((_WORDS_OF_HANDS, *self.cells)))
        self.blank: set[tuple[str, str]] = (
            set()
        )  # each by the first cell of its row, and its header
        columns: dict[str, list[str]] = {}
        for headers, *rows in map(_rows, body.split("</table>")[:-1]):
            for nth, header in enumerate(headers):
                columns.setdefault(header, []).extend(row[nth] for row in rows)
                self.blank |= {(row[0], header) for row in rows if not row[nth]}
        self.names = {header: set(cells) for header, cells in columns.items()}
        # The columns in which we write free text, such as a finding, with the shape of each cell.
        self.prose = {
            header: set(map(_shape, cells))
            for header, cells in columns.items()
            if not cells or not all(map(_CELLS.get(header, _FIGURES).fullmatch, cells))
        }

    def could_write(self, name: str, also: str = "") -> bool:
        """Whether the name of a row or a column has only words of ours, or of the text `also`."""
        is_known = _words_in(name) <= self.words | _words_in(f"{_WORDS_OF_NAMES} {also}")
        return is_known or name in catalog_names() or bool(_CARDS.fullmatch(name))


def foreign_text(old: str, new: str) -> Iterator[str]:
    """The parts of a table's old body that are a person's. Both bodies are compact HTML."""
    blocks, fresh = list(_BLOCK.finditer(old)), _Fresh(new)
    has_sections = sum(block[1] == "h3" for block in blocks) > 1  # one for each bet compared
    expects_table = True  # at the start, and after each heading
    for block in blocks:
        words = _words(block[0])
        if block[0].startswith("<table"):
            yield from _foreign_cells(block[0], fresh) if expects_table else [words]
        elif not (
            block[0] in new
            or (block[1] == "p" and _shape(block[0]) in _shape(new))
            or (block[1] == "p" and _are_our_sentences(words, fresh))
            or (block[1] == "h3" and _HEADING_OF_AN_ENTRY.fullmatch(words))
            or (block[1] == "h3" and has_sections and _HEADING_OF_A_BET.fullmatch(words))
        ):
            yield words or block[0]
        expects_table = block[1] == "h3"


def _are_our_sentences(text: str, new: _Fresh) -> bool:
    """The rules after "Throughout:" may be old ones, but a word of no rule is a person's."""
    rules = "".join(re.findall(r"Throughout: (?:(?!\. ).)+", text))
    rules = re.sub(r'"[^"]*" (?=means|holds|does not hold)|\b[TJQKA][cdhs]\b', "", rules)
    is_known = _words_in(rules) <= new.words | _words_in(_WORDS_OF_RULES)
    return is_known and bool(_SENTENCES.fullmatch(text))


def _foreign_cells(table: str, new: _Fresh) -> Iterator[str]:
    """Its figures and its rows may be old, but it has no markup, footnote, remark or new column."""
    yield from (_words(cell) or cell for cell in _TABLE_TAG.split(table) if "<" in cell)
    headers, *rows = _rows(table) or [[]]
    fresh, prose = new.cells, new.prose
    # A comparison has a column for each line that is paid. Those of catalog games can be looked up.
    is_a_comparison = bool({"Table", "Line"} & {*headers, *fresh})
    entries = {cell for row in (headers, *rows) for cell in row} & {*catalog_names()}
    of_entries = " ".join(map(catalog_text, entries)).replace("_", " ")
    for header in (header for header in headers if header not in fresh and header not in _CELLS):
        is_a_name = _LABEL.fullmatch(header) and new.could_write(header, of_entries)
        if not (is_a_name if is_a_comparison else _OF_FIGURES.fullmatch(header)):
            yield header
    gone = {_ENDINGS.sub("", cell) for cell in fresh if fresh.issuperset(headers)}
    gone -= {_ENDINGS.sub("", cell) for row in rows for cell in row}
    yield from _renamed(headers, rows, new)
    for row in rows:
        if len(row) > 1 and not any(row[1:]):
            yield row[0]
        yield from _typed_over(row, new.rows)
        for header, cell in zip([*headers, *[""] * len(row)], row, strict=False):
            if cell in fresh:
                continue
            if header in prose:
                is_ours = (row[0], header) not in new.blank and not _adds_words(cell, prose[header])
            else:
                is_ours = _is_written(header, cell, gone)
                is_ours &= header not in _OF_HANDS or not _has_a_remark(cell, new)
            yield from [] if is_ours else [cell]


def _renamed(headers: list[str], rows: list[list[str]], new: _Fresh) -> Iterator[str]:
    """Names that may have been typed over new ones, however stale their figures are."""
    for nth, header in enumerate(headers):
        if header in ("Hand", "Outcome", "Figure", "Line", "Table", "Name"):
            names = [row[nth] for row in rows if len(row) > nth]
            if new.names.get(header, set()).difference(names):
                yield from (name for name in names if not new.could_write(name))


def _typed_over(row: list[str], fresh_rows: list[list[str]]) -> Iterator[str]:
    """A row that is up to date but for one cell, which has no word of ours, was edited there."""
    for fresh in () if row in fresh_rows else (r for r in fresh_rows if len(r) == len(row) > 1):
        differing = [(was, now) for was, now in zip(row, fresh, strict=True) if was != now]
        if len(differing) == 1 and not _FIGURES.fullmatch(cell := differing[0][0]):
            ours = f"{_WORDS_OF_HANDS} {_WORDS_OF_RESULTS} {differing[0][1]}"
            words = _words_in(cell)
            is_a_name = cell in catalog_names() or _CARDS.fullmatch(cell)
            if words and words.isdisjoint(_words_in(ours)) and not is_a_name:
                yield cell


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"\b[^\W\d_]{2,}", text.lower()))


def _has_a_remark(cell: str, new: _Fresh) -> bool:
    """Whether it is a new cell, and then a comma and words that are not ours."""
    ends = (found.start() for found in re.finditer("[,;:]", cell[:200]))
    return any(_words_in(cell[end:]) - new.words for end in ends if cell[:end] in new.cells)


def _shape(text: str) -> str:
    """The text, with all numbers alike, and all the bars of a histogram."""
    return re.sub(r"[+-]?\d(?:[\d,./]*\d)?|#+", "0", text)


def _adds_words(cell: str, shapes: set[str]) -> bool:
    shape = _shape(cell)
    is_longer = shape not in shapes and shape.startswith(tuple(filter(None, shapes)))
    return is_longer or bool(_FOOTNOTE.search(cell))


def _is_written(header: str, cell: str, gone: set[str]) -> bool:
    """`gone` are new cells that the old table lacks. One of them with more words was edited."""
    if _FOOTNOTE.search(cell) or not _CELLS.get(header, _FIGURES).fullmatch(cell):
        return False
    is_named = header in ("Hand", "Outcome", "Figure", "Name", "Table")
    ends = (found.start() for found in re.finditer("[ ,:;*]", _ENDINGS.sub("", cell[:200])))
    return not (is_named and any(cell[:end] in gone and cell[0].isalnum() for end in ends))


def _rows(tables: str) -> list[list[str]]:
    rows = (re.split(r"<t[hd]\b[^>]*>", row)[1:] for row in re.split(r"<tr\b", tables)[1:])
    return [[_words(cell.partition("</t")[0]) for cell in row] for row in rows]


def _words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())
