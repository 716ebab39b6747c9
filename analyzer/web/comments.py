"""A user's comments, kept when the form writes their game file anew."""

import re
from collections.abc import Iterator

from analyzer.english import key_of

Place = tuple[str, str]  # a section, and a key in it
_COMMENTED = re.compile(r"""((?:"(?:\\.|[^"\\])*+"|'[^']*+'|[^#"'])*+)(#.*)""")


def with_comments(fresh: str, old: str) -> str:
    r"""Each stays above or beside its key. One whose key is gone moves to the end.

    >>> print(with_comments("[a]\nx = 2\n", "# About\n[a]\nx = 1 # once 3\ny = 1 # gone"), end="")
    # About
    [a]
    x = 2  # once 3
    # gone
    """
    above: dict[Place | None, list[str]] = {}
    beside: dict[Place | None, str] = {}
    waiting: list[str] = []
    for place, _, comment in _lines(old):
        if place is None:
            waiting += filter(None, [comment])
        else:
            above.setdefault(place, []).extend(waiting)
            beside[place], waiting = f"{beside.get(place, '')} {comment}".strip(), []
    first = next(iter(above), None)
    lines, above[first] = above.get(first, []), []  # what opens the file is about all of it
    for place, line, _ in _lines(fresh.rstrip("\n")):
        lines += [*above.pop(place, []), f"{line}  {beside.pop(place, '')}".rstrip()]
    left = [text for place in above for text in (*above[place], beside.get(place)) if text]
    return "\n".join([*lines, *left, *waiting]) + "\n"


def _lines(text: str) -> Iterator[tuple[Place | None, str, str]]:
    section = ""
    for line in text.split("\n"):
        found = _COMMENTED.fullmatch(line)
        code, comment = (found[1].strip(), found[2].rstrip()) if found else (line.strip(), "")
        if is_header := code.startswith("["):
            section = key_of(code.strip("[]"))
        key = "" if is_header else key_of(code.partition("=")[0].replace('"', ""))
        yield (section, key) if code else None, line, comment
