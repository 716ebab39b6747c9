"""A user's text stays text in every format."""

import re
from html import escape

_FIGURE = re.compile(r"[+-]?[0-9][0-9,]*(?:\.[0-9]+)?%?")  # most cells, and none needs an escape


def printable(text: str) -> str:
    """On one line, with no character that could steer a terminal or turn the text round."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)
    return re.sub(
        r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "?", text
    )


def html(text: str) -> str:
    return escape(printable(text))


def markdown(text: str) -> str:
    r"""It suits MDX too, where braces hold code.

    >>> print(markdown("# <b>|*x* pair_plus {y} $5"))
    \# &lt;b&gt;\|\*x\* pair_plus \{y\} $5
    """
    if _FIGURE.fullmatch(text):
        return text
    text = escape(printable(text).strip(), quote=False)
    text = re.sub(r"[\\`*\[\]{}|#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    # Python-Markdown would show a backslash before these. A sum of money opens no mathematics.
    text = re.sub(r"~|\$(?!\d)", lambda sign: f"&#{ord(sign[0])};", text)
    return re.sub(r"^(\d*)([.)+-](?= |$)|-(?=-)|=)", r"\1\\\2", text)


def spreadsheet(text: str) -> str:
    """A leading quote keeps a spreadsheet from running text as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip()[:1] in tuple("=+-@") and text.strip("-") else text
