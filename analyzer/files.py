"""The user's files: finding them, and reading their bytes and text."""

import codecs
import csv
import os
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import Any, BinaryIO

from analyzer.errors import InputError

File = str | os.PathLike[str]
STDIN = "-"
MAX_BYTES = 20_000_000  # a PDF or a saved page is mostly pictures, fonts and scripts
MAX_FILES = 10_000  # in a folder
_HIDDEN = r"(?is)\..*|~\$.*|thumbs\.db|desktop\.ini|__macosx"  # what systems and editors leave
MAX_TYPED = 1_000_000  # characters that are given in place of a file
ZIP = b"PK\x03\x04"  # how a workbook or a Word file begins
OLE = b"\xd0\xcf\x11\xe0"  # how those of Office 2003 begin
# Formats that are not read: how each begins, what it is, and what to do.
_TO_TYPE = "Type the table, or use text recognition (OCR)."
NOT_READ = {
    rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|BM....\0{4}": f"a picture or a scan. {_TO_TYPE}",
    rb"RIFF....WEBP": f"a WebP picture. {_TO_TYPE}",
    rb"....ftyp(?:hei|mif|avif)": f"a HEIC or AVIF picture. {_TO_TYPE}",
    rb"(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg": "an SVG drawing. Save it as PDF.",
    rb"\{\\rtf": "an RTF document. Save it as docx or PDF.",
    rb"(?i:(?:[\w-]+:[^\n]*\n|[ \t][^\n]*\n)*MIME-Version:)|bplist": (
        "an MHTML or other web archive, or an email. Save it as HTML or PDF."
    ),
    rb"<\?xml.*(?:<\?mso-application|<office:document)": (
        "an office document in flat XML. Save it as xlsx or docx."
    ),
}
# Left to choose among every encoding, chardet takes a short table for Cyrillic or Chinese.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SEPARATORS = "\t;|,"  # the comma last, since it also stands inside numbers and sentences


def place_of_file(path: str) -> str:
    return "standard input" if path == STDIN else path


def name_and_ending(path: str) -> tuple[str, str]:
    name, ending = os.path.splitext("input" if path == STDIN else os.path.basename(path))
    return name, ending.lower().lstrip(".")


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    try:
        if path == STDIN:
            yield sys.stdin.buffer
        else:
            with open(path, "rb") as file:
                yield file
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}. Check the path.") from None


def read_bytes(path: str, limit: int) -> bytes:
    with opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"it is over the limit of {limit:,} bytes. Keep only the part needed.")
    return data


def files_below(folder: str) -> list[str]:
    """Every file in a folder and its folders, in the order of their paths, but for hidden ones.

    A broken link or a closed folder stands in the list too, so that it is reported.
    """
    found = list(islice(_walk(folder, ()), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(f"it holds over {MAX_FILES:,} files, the limit. Name a smaller folder.")
    if not found:
        raise InputError("this folder has no file in it. Check the path.")
    return found


def _walk(path: str, above: tuple[str, ...]) -> Iterator[str]:
    if os.path.isdir(path) and os.access(path, os.R_OK):
        if (real := os.path.realpath(path)) not in above:  # a link may lead back up
            for name in sorted(
                name for name in os.listdir(path) if not re.fullmatch(_HIDDEN, name)
            ):
                yield from _walk(os.path.join(path, name), (*above, real))
    elif os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(path):
        yield path  # and not a pipe or a device, which could keep its reader waiting for ever


def short_paths(paths: Collection[str]) -> dict[str, str]:
    """Each path, without the folders that all of them share.

    >>> list(short_paths(["sites/aria/felt.txt", "sites/wynn/felt.txt"]).values())
    ['aria/felt.txt', 'wynn/felt.txt']
    """
    parts = {path: os.path.abspath(path).split(os.sep) for path in paths}
    levels = zip(*(own[:-1] for own in parts.values()), strict=False)
    shared = len([*takewhile(lambda folders: len(set(folders)) == 1, levels)])
    return {path: "/".join(own[shared:]) for path, own in parts.items()}


def content_of(data: bytes) -> bytes | str:
    """The text of a file, unless it is a workbook, a Word file or a PDF."""
    if data.startswith((ZIP, OLE)) or data[:1024].lstrip().startswith(b"%PDF-"):
        return data
    for start, what in NOT_READ.items():
        if re.match(start, data[:2000].removeprefix(codecs.BOM_UTF8), re.DOTALL):
            raise InputError(f"it is {what}")
    return decode(data)


def encoding_of(data: bytes) -> str:
    import chardet

    name = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    return name if name and name != "ascii" else "utf-8"


def decode(data: bytes) -> str:
    """The text of a file, however it was saved, with plain line ends."""
    return _plain(data.decode(encoding_of(data), errors="replace"))


def typed_text(text: str) -> str:
    """Text that was given in place of a file, as `decode` would have given it."""
    if len(text) > MAX_TYPED:
        raise InputError(f"it is over the limit of {MAX_TYPED:,} characters. Shorten it.")
    return _plain(text.removeprefix("\ufeff"))


def _plain(text: str) -> str:
    check_text(text)
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def check_text(text: str) -> None:
    head = text[:2000]
    odd = sum(char == "\ufffd" or (char < " " and char not in "\t\n\v\f\r\x1b") for char in head)
    if "\0" in text or odd > max(2, len(head) // 20):
        raise InputError("it is binary, not text. Save it as text or CSV, or paste its words.")
    if not text.strip():
        raise InputError("it is empty. Put something in it, or check the path.")


def separator_of(lines: Sequence[str]) -> str:
    """The separator that cuts the most lines into the same number of cells.

    >>> separator_of(["Hand;Pays", "Flush;4,5", "Pair;1,5"])
    ';'
    """

    def agreement(separator: str) -> int:
        widths = Counter(len(cells_of(line, separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=agreement)


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of one line, as far as the csv module will read a field."""
    return next(csv_reader([line[: csv.field_size_limit()]], separator), [])


def csv_reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    """A space after a separator is padding, but one after a tab is part of the cell."""
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=separator != "\t")


def shipped(name: str) -> str:
    """A folder that comes with the package. A checkout keeps it beside the package."""
    package = os.path.dirname(os.path.abspath(__file__))
    inside = os.path.join(package, name)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), name)
