"""The text of a log, a block at a time: gzipped or not, however it was saved."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from analyzer.errors import InputError
from analyzer.reading.files import ZIP, check_text, encoding_of

MAX_ROW = 100_000  # characters
HEAD = 1_000_000  # bytes that are looked at to settle the encoding


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return int(self._head.readinto(buffer) or self._rest.readinto(buffer))


def blocks_of(stream: BinaryIO) -> Iterator[str]:
    source: Any = stream
    try:
        if (head := source.read(HEAD)).startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=io.BufferedReader(_Rejoined(head, source)))
            head = source.read(HEAD)
        if head.startswith(ZIP):
            raise InputError("it is a workbook or a zip file. Save the log as CSV.")
        check_text(head.decode(encoding_of(head), "ignore"))
        # ASCII reads the same in UTF-8 and in Windows-1252, so it cannot show which this is.
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        while head.isascii() and b"\0" not in head and (more := source.read(HEAD)):
            yield from _in_blocks(line_ends.decode(head.decode("ascii")))
            head = more
        head += source.read(HEAD)  # so that its first character past ASCII is whole
        rest = io.BufferedReader(_Rejoined(head, source))
        text = io.TextIOWrapper(rest, encoding_of(head), "replace", newline="")
        while block := text.read(MAX_ROW):
            yield line_ends.decode(block.replace("\ufeff", ""))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip file is damaged or cut short. Export the log again.") from None


def _in_blocks(text: str) -> Iterator[str]:
    return (text[start : start + MAX_ROW] for start in range(0, len(text), MAX_ROW))


def in_lines(blocks: Iterable[str]) -> Iterator[Iterable[str]]:
    """The same blocks, each as the whole lines that end in it."""
    begun, done = "", 0
    for block in blocks:
        lines, end, begun = (begun + block).rpartition("\n")
        yield io.StringIO(lines + end)
        done += block.count("\n")
        if len(begun) > MAX_ROW:
            raise InputError(
                f"line {done + 1} has over {MAX_ROW:,} characters. Put each round on its own line."
            )
    yield io.StringIO(begun)
