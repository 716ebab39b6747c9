"""The one error that bad input raises, and helpers that word it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from analyzer.english import listing


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the fix."""


class CallError(InputError, TypeError):
    """An argument of the wrong name or type. Python would raise a TypeError, so it is one too."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quote(text: object, limit: int = 70) -> str:
    """A user's text, on one line and short enough for a message."""
    flat = " ".join(str(text)[: 20 * limit].split())
    return f'"{flat}"' if len(flat) <= limit else f'"{flat[: limit - 3]}..."'


def nearest(word: object, known: Collection[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the known word most like this one, or nothing."""
    from difflib import get_close_matches

    matches = get_close_matches(str(word)[:80], list(known), n=1, cutoff=cutoff)
    return f"Did you mean {matches[0]}? " if matches else ""


def unknown(what: str, word: object, known: Collection[str]) -> InputError:
    """
    >>> print(unknown("line", "flsh", ["flush", "pair"]))
    unknown line "flsh". Did you mean flush? Use flush or pair.
    """
    return InputError(f"unknown {what} {quote(word)}. {nearest(word, known)}Use {listing(known)}.")
