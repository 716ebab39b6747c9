"""What a user is told of bad input: the one error, and helpers that word it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from analyzer.english import listing


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the fix."""

    key = ""  # of a game, if the error is in one; an editor can then point at it
    reason = ""  # the message without that key


class CallError(InputError, TypeError):
    """An argument of the wrong name or type. Python would raise a TypeError, so it is one too."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


@contextmanager
def at_key(key: str, *, names_it: bool = True) -> Iterator[None]:
    """The same for a key of a game, which the error keeps."""
    try:
        yield
    except InputError as error:
        placed = InputError(f"{key[:80]}: {error}" if names_it else str(error))
        placed.key, placed.reason = key, str(error)
        raise placed from None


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


class Alert(str):
    """A note that an answer carries in its own text, where it cannot be left behind."""


# The arguments of a question: taken apart, and named as the one who gave them would name them.
#
# An error tells a program to pass `stakes={"ante": 10}`, and a terminal to add `--stake ante=10`.

T = TypeVar("T")
Value = Mapping[str, object] | str | bool | None  # an example; None for the name alone
Spelling = Callable[[str, Value], str]
# Outside Python these are given once for each value, and so are named in the singular.
SINGULAR = {"settings": "set", "stakes": "stake", "claims": "claim"}
_OF_LOAD = ("pays", *SINGULAR, "pick", "read_as", "accept_rules")


def as_keyword(name: str, value: Value) -> str:
    """
    >>> print(as_keyword("seen", "Kc"), "or", as_keyword("stakes", {"ante": 10}))
    seen="Kc" or load(..., stakes={"ante": 10})
    """
    if value is None:
        return name
    keyword = f"{name}={value!r}".replace("'", '"')
    return f"load(..., {keyword})" if name in _OF_LOAD else keyword


def as_typed(value: Value) -> str:
    """A value as an option or a marker takes it."""
    if isinstance(value, Mapping):
        return " ".join(f"{key}={item}" for key, item in value.items())
    return value if isinstance(value, str) else ""


_SPELLING: ContextVar[tuple[Spelling, bool]] = ContextVar("spelling", default=(as_keyword, True))


@contextmanager
def advice_as(spelling: Spelling, *, has_terminal: bool = True) -> Iterator[None]:
    token = _SPELLING.set((spelling, has_terminal))
    try:
        yield
    finally:
        _SPELLING.reset(token)


def argument(name: str, value: Value = None) -> str:
    """`name` is the library's."""
    spelling, _ = _SPELLING.get()
    return spelling(name, value)


def in_advice(typed: str, name: str, value: Value = None) -> str:
    """Findings and notes say what to type, even to a program, unless there is no terminal.

    The page then puts its own control for `name`. If it has none, `name` is the words to use.
    """
    spelling, has_terminal = _SPELLING.get()
    return typed if has_terminal else spelling(name, value)


def field(key: str) -> str:
    """A key of a game file, or a [section]. The page names the field that stands for it."""
    return in_advice(key, "key", key)


def at_argument(name: str) -> AbstractContextManager[None]:
    return at(argument(name))


def each(texts: Iterable[str], name: str, example: Value) -> list[str]:
    """The texts of an argument. One text stands for a list of one, and not for its characters."""
    listed = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    if not all(isinstance(text, str) for text in listed):
        raise CallError(f"{argument(name)} takes text, as in {argument(name, example)}.")
    return listed


def assignments(
    given: Mapping[str, T] | Iterable[str], name: str, example: Mapping[str, object]
) -> list[tuple[str, T | str]]:
    """The keys and values of an argument: a mapping, or texts of the form `key=value`."""
    if isinstance(given, Mapping):
        return [(str(key), value) for key, value in given.items()]
    return [_assignment(text, argument(name, example)) for text in each(given, name, example)]


def _assignment(text: str, example: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise InputError(f"{quote(text)} needs a name and a value, as in {example}.")
    is_quoted = value[0] == value[-1] and value[0] in "\"'" and value.count(value[0]) == 2
    return key, value[1:-1] if is_quoted else value
