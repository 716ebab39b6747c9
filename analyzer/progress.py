"""How long work tells whoever is watching that it moves."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1
Watcher = Callable[[str], AbstractContextManager[Progress]]  # follows one piece of work, by name
T = TypeVar("T")


def silent(done: float) -> None:
    """The progress of work that nobody watches."""


# Any question may set off a long count, so the watcher is not handed down through each of them.
WATCHER: ContextVar[Watcher] = ContextVar("watcher", default=lambda work: nullcontext(silent))


def watched(work: str, steps: Collection[T]) -> Iterator[T]:
    with WATCHER.get()(work) as progress:
        for done, step in enumerate(steps):
            progress(done / len(steps))
            yield step
