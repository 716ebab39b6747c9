"""How wide text is, and how wide each column of a table may be."""

import textwrap
from collections.abc import Callable, Sequence

GAP = 2  # between columns
NARROWEST = 14  # that a column of words is squeezed to

Widths = dict[int, int]  # the width of each column in one part of a table


def width_of(text: str) -> int:
    """In columns of a terminal, where a CJK character takes two and an accent none."""
    if text.isascii():
        return len(text)
    import wcwidth  # it is slow to import, and most text does without it

    return wcwidth.width(text)


def padded(text: str, width: int, *, right: bool) -> str:
    space = " " * (width - width_of(text))
    return space + text if right else text + space


def wrapped(text: str, width: int) -> list[str]:
    if width_of(text) <= width:
        return [text]
    if text.isascii():
        return textwrap.wrap(text, width, break_on_hyphens=False) or [""]
    import wcwidth

    return wcwidth.wrap(text, width, break_on_hyphens=False) or [""]


def fitted(
    headers: Sequence[str],
    rows: Sequence[Sequence[str]],
    width: int,
    measure: Callable[[str], int] = width_of,
    gap: int = GAP,
) -> list[Widths]:
    """Wrap headings, then words. What is still too wide goes on in a further part."""
    columns = range(len(headers))
    texts = [{row[i] for row in rows} for i in columns]
    cells = [max(map(measure, texts[i]), default=1) for i in columns]
    # A column is never narrower than its longest word, unless that alone fills the page.
    words = [
        max(measure(word) for text in (headers[i], *texts[i]) for word in text.split() or [" "])
        for i in columns
    ]
    floors = [
        min(max(words[i], min(cells[i], NARROWEST)), width - NARROWEST - gap) for i in columns
    ]
    parts = [[0]]
    for i in columns[1:]:
        if len(parts[-1]) > 1 and sum(floors[j] + gap for j in parts[-1]) + floors[i] > width:
            parts.append([0])
        parts[-1].append(i)

    def squeezed(part: list[int]) -> Widths:
        widths = {i: max(cells[i], measure(headers[i]), 1) for i in part}
        for _ in range(sum(widths.values()) + gap * (len(part) - 1) - width):
            slack = [i for i in part if widths[i] > floors[i]] or part
            widths[max(slack, key=lambda i: (widths[i] > cells[i], widths[i]))] -= 1
        return widths

    return [squeezed(part) for part in parts]
