"""Lists, counts and capitals, for any sentence."""

from collections.abc import Collection


def listing(words: Collection[str], joiner: str = "or") -> str:
    """
    >>> listing(["win", "push", "higher"])
    'win, push or higher'
    """
    *rest, last = words
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
