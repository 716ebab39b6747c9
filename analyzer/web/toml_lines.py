"""The lines of a user's game file: which holds an error, and which hold comments to be kept."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, Item, Table

from analyzer.english import key_of
from analyzer.errors import InputError
from analyzer.gamefiles.parse import as_toml, syntax_of


class Entry(NamedTuple):
    """A section's heading, a key, or a comment by itself."""

    line: int
    path: str | None
    comment: str


def line_of(error: InputError, text: str) -> int:
    """That of the error's key, or else of the nearest table that holds the key; or 0."""
    if not error.key:
        said = re.search(r"\bline (\d+),? column", str(error))  # as both parsers put it
        return int(said[1]) if said else 0
    wanted, entries = f"{_plain(error.key)}.", [entry for entry in _entries(text) if entry.path]
    around = [entry for entry in entries if wanted.startswith(f"{entry.path}.")]
    within = [entry for entry in entries if f"{entry.path}.".startswith(wanted)]
    return max(around).line if around else min(within).line if within else 0


def with_comments(fresh: str, old: str) -> str:
    r"""Each stays above or beside its key. One whose key is gone moves to the end.

    >>> print(with_comments("[a]\nx = 2\n", "# About\n[a]\nx = 1 # once 3\ny = 1 # gone"), end="")
    # About
    [a]
    x = 2  # once 3
    # gone
    """
    above: dict[str | None, list[str]] = {}
    beside: dict[str | None, str] = {}
    waiting: list[str] = []
    for _, place, comment in _entries(old):
        if place is None:
            waiting += filter(None, [comment])
        else:
            above.setdefault(place, []).extend(waiting)
            beside[place], waiting = f"{beside.get(place, '')} {comment}".strip(), []
    first = next(iter(above), None)
    lines, above[first] = above.get(first, []), []  # what opens the file is about all of it
    places = {number: place for number, place, _ in _entries(fresh)}
    for number, line in enumerate(fresh.rstrip("\n").split("\n"), 1):
        place = places.get(number)
        lines += [*above.pop(place, []), f"{line}  {beside.pop(place, '')}".rstrip()]
    left = [text for place in above for text in (*above[place], beside.get(place)) if text]
    return "\n".join([*lines, *left, *waiting]) + "\n"


def _entries(text: str) -> Iterator[Entry]:
    line = 1
    for path, item in _items(tomlkit.parse("" if syntax_of(text) == "json" else as_toml(text))):
        written = "" if isinstance(item, Table) else item.as_string()
        if path or isinstance(item, Comment):
            inner = re.findall("#.*", written) if isinstance(item, Array) else []
            yield Entry(line, path, " ".join([*inner, item.trivia.comment]).strip())
        line += written.count("\n") + (item.trivia.trail.count("\n") if path else 0)


def _items(table: Container, above: str = "") -> Iterator[tuple[str | None, Item]]:
    """All that was written, in its order."""
    for key, item in table.body:
        path = above + _plain(key.key) if key else None
        for one in item.body if isinstance(item, AoT) else [item]:
            if not (isinstance(one, Table) and one.is_super_table()):  # which has no heading
                yield path, one
            if isinstance(one, Table):
                yield from _items(one.value, f"{path}.")


def _plain(path: str) -> str:
    return ".".join(map(key_of, path.split(".")))
