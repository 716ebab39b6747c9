"""Bytes from a file or standard input, and the text in them."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from analyzer.errors import InputError

MAX_BYTES = 1_000_000
STDIN = "-"
MARKS = {  # UTF-32 first: its little-endian mark starts like that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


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


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    with opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"it is over the limit of {limit:,} bytes. Keep only the part needed.")
    return data


def encoding_of(data: bytes, *, whole: bool = True) -> str:
    """A byte-order mark, then UTF-16 by its zero bytes, then strict UTF-8, then Windows-1252."""
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > 0.7 * len(zeros) and head.count(0) < 0.6 * len(head):
            return encoding
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data, final=whole)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a file, however it was saved, with plain line ends."""
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    check_text(text)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def check_text(text: str) -> None:
    head = text[:2000]
    odd = sum(char == "\ufffd" or (char < " " and not char.isspace()) for char in head)
    if "\0" in text or head.startswith("%PDF") or odd > max(2, len(head) // 20):
        raise InputError("it is binary, not text. Save it as text or CSV, or paste its words.")
    if not text.strip():
        raise InputError("it is empty. Put something in it, or check the path.")
