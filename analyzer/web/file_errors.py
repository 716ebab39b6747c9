"""What is wrong with the text of a game file, and on which line."""

import re
from bisect import bisect_left

from analyzer.errors import InputError
from analyzer.web.state import parsed


def error_in(text: str) -> str:
    try:
        parsed(text)
    except InputError as error:
        return str(error)
    return ""


def line_of(message: str, text: str) -> int:
    """The line with which the text, read from the top, first gives this error; or 0."""
    if said := re.search(r"\bline (\d+),? column", message):
        return int(said[1])
    lines = text.split("\n")
    counts = range(len(lines) + 1)
    line = bisect_left(counts, True, key=lambda n: error_in("\n".join(lines[:n])) == message)
    return line if line in counts else 0
