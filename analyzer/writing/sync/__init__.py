"""Marked figures and tables, kept true. No other byte of a file changes."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from analyzer.answer import brief
from analyzer.english import counted, listing
from analyzer.errors import InputError, at, quote
from analyzer.reading.files import MAX_BYTES, STDIN, File, encoding_of, read_bytes
from analyzer.writing.escapes import printable
from analyzer.writing.files import check_writable, write_file
from analyzer.writing.sync.code import LINE_END, Dialect
from analyzer.writing.sync.filler import Filler
from analyzer.writing.sync.markers import Marker, find_markers
from analyzer.writing.sync.replaceable import foreign_text, is_a_figure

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
        if text := self._foreign_text(old, new, marker):
            raise InputError(
                f"line {marker.line}: {quote(text)} stands between these markers, and is not what "
                "sync writes. Move it outside them, or delete it."
            )
        return Stale(self.path, marker.line, old, new)

    def _foreign_text(self, old: str, new: str, marker: Marker) -> str | None:
        bare = " ".join(self._lines(old, marker)).strip()
        if is_a_figure(bare):
            return None
        if "figure" in marker.keys:
            return bare
        # The definition of a link or a footnote is not shown, but it is text all the same.
        if definition := re.search(r"(?m)^[ \t>]*\[[^\]\n]+\]:.*", old):
            return definition[0]
        return next(foreign_text(self._as_seen(old, marker), self._as_seen(new, marker)), None)

    def _lines(self, body: str, marker: Marker) -> list[str]:
        """Without what keeps them in a list or a quotation."""
        return [line.removeprefix(marker.indent.rstrip()).strip() for line in LINE_END.split(body)]

    def _as_seen(self, body: str, marker: Marker) -> str:
        """What a reader gets of it, however a formatter has padded or wrapped it."""
        if self._format == "markdown" and "table" in marker.keys:
            body = MarkdownIt().enable("table").render("\n".join(self._lines(body, marker)))
        return re.sub(" ?([<>]) ?", r"\1", " ".join(body.split()))

    def mended(self) -> bytes:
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
            write_file(marked.path, marked.mended(), replacing=marked.found)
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
