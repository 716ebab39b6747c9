"""A document as LaTeX that needs no package, and fits the page of the standard classes."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil

from analyzer.output.document import Block, Code, Heading, Paragraph, Table
from analyzer.output.text import GAP, Widths, fitted, printable

# The width of a page of `article`, counted in digits: at the normal size, and at \footnotesize.
NORMAL, SMALL = 62, 76
LINES = 32  # of a table on one page, since `tabular` cannot break

_SUITS = {"spade": "♠♤", "heart": "♥♡", "diamond": "♦♢", "club": "♣♧"}
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {sign: rf"$\{suit}suit$" for suit, signs in _SUITS.items() for sign in signs}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "\ufe0e": "",  # these two choose how a suit sign is drawn
        "\ufe0f": "",
    }
)
# What pdfLaTeX can set in its default fonts: most accented Latin letters, and a few signs.
_SETTABLE = "\u00a0ßæÆøØœŒłŁ€£¥¢°×÷±–—‘’“”…§©®™·¿¡" + "".join(
    letter
    for letter in map(chr, range(0xC0, 0x180))
    if re.fullmatch("[A-Za-z][^\u0328]", unicodedata.normalize("NFD", letter))
)


def escape_latex(text: str) -> str:
    r"""
    >>> print(escape_latex('A♠ pays "5%"'))
    A$\spadesuit$ pays ``5\%''
    """
    words = unicodedata.normalize("NFC", printable(text)).split(" ")
    text = " ".join(r"\allowbreak{}".join(map(_signs, _pieces(word))) for word in words)
    text = re.sub(r"-(?=-)", "-{}", text)
    return re.sub(r'(?<![^\s(])"', "``", text).replace('"', "''")


def _pieces(word: str) -> list[str]:
    """TeX does not break an address or a long name unless it is told where it may."""
    return re.findall(r".{1,20}[/_,.=]|.{1,20}", word) if len(word) > 25 else [word]


def _signs(text: str) -> str:
    def by_engine(letter: re.Match[str]) -> str:
        """XeLaTeX and LuaLaTeX take any letter. pdfLaTeX would stop, so it gets the code point."""
        return rf"\ifdefined\Umathcode {letter[0]}\else U+{ord(letter[0]):04X}\fi\allowbreak{{}}"

    return re.sub(f"[^ -~{_SETTABLE}]", by_engine, text.translate(_ESCAPES))


def as_command(text: str) -> str:
    """A command. Its quotes stay straight, so that it can be copied."""
    quotes = {"'": r"\textquotesingle{}", '"': r"\symbol{34}"}
    pieces = (quotes.get(piece) or escape_latex(piece) for piece in re.split("(['\"])", text))
    return rf"\texttt{{{''.join(pieces)}}}"


def ragged(latex: str) -> str:
    """For a command or a formula, which has too few spaces to be justified."""
    return rf"\begin{{flushleft}}{latex}\end{{flushleft}}"


def latex_block(block: Block, places: int | None) -> str | None:
    match block:
        case Heading(words, level):
            return rf"\{'sub' * (level - 1)}section*{{\raggedright {escape_latex(words)}}}"
        case Paragraph(words):  # names and addresses do not hyphenate, so spaces must stretch
            return rf"\begin{{sloppypar}}{escape_latex(words)}\end{{sloppypar}}"
        case Code(words, math):  # only inline mathematics breaks across lines
            return ragged(rf"$\displaystyle {math}$" if math else as_command(words))
        case Table():
            return "\n\n".join(_tables(block, places))
    return None


def _digits_wide(text: str) -> int:
    """About how wide a text is set. A digit is half an em."""
    kinds = (("[mwMW%@&#]", 19), ("[A-Z+<>=]", 15), ("[ ,.:;'()fijlrt-]", 7), ("[ -~]", 10))
    tenths = 0
    for letters, width in kinds:
        text, count = re.subn(letters, "", text)
        tenths += count * width
    return ceil(tenths / 10) + sum(2 if letter in _SETTABLE else 8 for letter in text)


def _tables(table: Table, places: int | None) -> Iterator[str]:
    rows = table.texts(places)
    parts = fitted(table.headers, rows, SMALL, _digits_wide, gap=1)
    if parts[1:] and table.narrow:
        yield from _tables(table.narrow, places)
        return
    for part in parts:
        is_wide = sum(part.values()) + GAP * (len(part) - 1) > NORMAL
        size = r"\renewcommand{\arraystretch}{1.15}"
        if is_wide:  # the columns share the room that is left
            room = (SMALL + 1 - sum(part.values())) / max(len(part) - 1, 1)
            size += rf"\footnotesize\setlength{{\tabcolsep}}{{{min(room / 4, 0.6):.2f}em}}"
        for page in _pages(rows, part):
            yield "\n".join(
                (rf"\begin{{center}}{size}", *_tabular(table, page, part), r"\end{center}")
            )


def _pages(rows: list[list[str]], part: Widths) -> list[list[list[str]]]:
    pages, room = [list[list[str]]()], LINES
    for row in rows:
        lines = max(ceil(_digits_wide(row[i]) / width) for i, width in part.items())
        if lines > room and pages[-1]:
            pages.append([])
            room = LINES
        pages[-1].append(row)
        room -= lines
    return pages


def _tabular(table: Table, rows: Sequence[Sequence[str]], part: Widths) -> Iterator[str]:
    wrapping = {i for i in part if any(_digits_wide(row[i]) > part[i] for row in rows)}
    sides = ["r" if is_numeric else "l" for is_numeric in table.numeric]

    def heading(i: int) -> str:
        if _digits_wide(words := table.headers[i]) <= part[i] or i in wrapping:
            return cell(i, words)
        lines = textwrap.wrap(
            words, part[i] * len(words) // _digits_wide(words) or 1, break_long_words=False
        )
        return rf"\shortstack[{sides[i]}]{{" + r"\\".join(map(escape_latex, lines)) + "}"

    def cell(i: int, words: str) -> str:
        return (r"\raggedright " if i in wrapping else "") + escape_latex(words)

    spec = "".join(f"p{{{part[i] / 2}em}}" if i in wrapping else sides[i] for i in part)
    end = r" \tabularnewline" if max(part) in wrapping else r" \\"  # \raggedright takes over \\
    yield from (rf"\begin{{tabular}}{{@{{}}{spec}@{{}}}}", r"\hline")
    yield from (" & ".join(map(heading, part)) + end, r"\hline")
    yield from (" & ".join(cell(i, row[i]) for i in part) + end for row in rows)
    yield from (r"\hline", r"\end{tabular}")
