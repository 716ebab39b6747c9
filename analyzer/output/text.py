"""Plain text: escapes, widths, and a document that fits a terminal."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import chain, zip_longest
from typing import Any

from analyzer.output.document import Code, Document, Heading, Paragraph, Table

# A user's text stays text in every format.

_FIGURE = re.compile(r"[+-]?[0-9][0-9,]*(?:\.[0-9]+)?%?")  # most cells, and none needs an escape


def printable(text: str) -> str:
    """On one line, with no character that could steer a terminal or turn the text round."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)
    return re.sub(
        r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "?", text
    )


def escape_html(text: str) -> str:
    return escape(printable(text))


def escape_markdown(text: str) -> str:
    r"""It suits MDX too, where braces hold code.

    >>> print(escape_markdown("# <b>|*x* pair_plus {y} $5"))
    \# &lt;b&gt;\|\*x\* pair_plus \{y\} $5
    """
    if _FIGURE.fullmatch(text):
        return text
    text = escape(printable(text).strip(), quote=False)
    text = re.sub(r"[\\`*\[\]{}|#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    # Python-Markdown would show a backslash before these. A sum of money opens no mathematics.
    text = re.sub(r"~|\$(?!\d)", lambda sign: f"&#{ord(sign[0])};", text)
    return re.sub(r"^(\d*)([.)+-](?= |$)|-(?=-)|=)", r"\1\\\2", text)


def escape_formula(text: str) -> str:
    """A leading quote keeps a spreadsheet from running text as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip()[:1] in tuple("=+-@") and text.strip("-") else text


# How wide text is, and how wide each column of a table may be.

GAP = 2  # between columns
NARROWEST = 14  # that a column of words is squeezed to

Widths = dict[int, int]  # the width of each column in one part of a table


def width_of(text: str) -> int:
    """In columns of a terminal, where a CJK character takes two and an accent none."""
    if text.isascii():
        return len(text)
    import wcwidth  # it is slow to import, and most text does without it

    return wcwidth.width(text)


def wrapped(text: str, width: int) -> list[str]:
    if width_of(text) <= width:
        return [text]
    if text.isascii():
        return textwrap.wrap(text, width, break_on_hyphens=False) or [""]
    import wcwidth

    return wcwidth.wrap(text, width, break_on_hyphens=False) or [""]


def laid_out(rows: list[Any], numeric: list[bool], style: str, headers: Sequence[str] = ()) -> str:
    """Cells that are text already, in one of tabulate's styles. It must round nothing again."""
    from tabulate import tabulate  # it is slow to import, and JSON and CSV do without it

    sides = ["right" if is_numeric else "left" for is_numeric in numeric] if rows else None
    return tabulate(rows, headers, style, colalign=sides, disable_numparse=True)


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


WIDTH = 80  # of prose, however wide the terminal


def render_text(document: Document, places: int | None, width: int = WIDTH) -> str:
    parts, prose = [], min(width, WIDTH)
    for block in document.for_readers(places):
        if isinstance(block, Heading):
            lines = wrapped(printable(block.text), prose)
            rule = ["=-"[block.level - 1] * max(map(width_of, lines))] if block.level < 3 else []
            parts.append(lines + rule)
        elif isinstance(block, Paragraph):
            parts.append(wrapped(printable(block.text), prose))
        elif isinstance(block, Code):
            parts.append([f"  {line}" for line in wrapped(printable(block.text), prose - 2)])
        elif isinstance(block, Table):
            parts += _tables(block, places, width)
    return "\n\n".join(map("\n".join, parts)) + "\n"


def _tables(table: Table, places: int | None, width: int) -> Iterator[list[str]]:
    from tabulate import SEPARATING_LINE

    texts = [[*map(printable, row)] for row in (table.headers, *table.texts(places))]
    parts, numeric = fitted(texts[0], texts[1:], width), table.numeric
    if parts[1:] and table.narrow:
        yield from _tables(table.narrow, places, width)
        return
    for part in parts:
        cells = ([wrapped(row[i], most) for i, most in part.items()] for row in texts)
        header, *body = ([*zip_longest(*row, fillvalue="")] for row in cells)
        # tabulate pads real headers, for which a terminal has no room, so ours go in as rows. It
        # then draws a rule above and below the table, and those two are dropped.
        rows = [*header, SEPARATING_LINE, *chain.from_iterable(body)]
        yield laid_out(rows, [numeric[i] for i in part], "simple").splitlines()[1:-1]
