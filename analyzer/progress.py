"""How long work tells whoever is watching that it moves, and warns them if it will be slow."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1
Watcher = Callable[[str], AbstractContextManager[Progress]]  # follows one piece of work, by name
T = TypeVar("T")

SLOW, PACE_KNOWN = 15, 1  # seconds


def silent(done: float) -> None:
    """The progress of work that nobody watches."""


def _log(note: str) -> None:
    import logging  # it is slow to import

    logging.getLogger("threecard").warning(note)


class SlowWarning:
    """Says once that a job will be slow, as soon as the pace of one of its steps shows that."""

    def __init__(self, say: Callable[[str], None] = _log) -> None:
        self._say, self._started, self._is_said = say, monotonic(), False

    def watching(self, work: str, progress: Progress = silent) -> Progress:
        began = monotonic()

        def watch(done: float) -> None:
            progress(done)
            if done and not self._is_said and (taken := monotonic() - began) > PACE_KNOWN:
                in_all = taken / done
                if began - self._started + in_all > SLOW:
                    self._is_said, left = True, max(round(in_all - taken), 1)
                    self._say(
                        f"this is slow work, and may take minutes. {work} needs about {left:,} s "
                        "more, and other steps may follow."
                    )

        return watch


# Any question may set off a long count, so the watcher is not handed down through each of them.
WATCHER: ContextVar[Watcher] = ContextVar(
    "watcher", default=lambda work: nullcontext(SlowWarning().watching(work))
)


def watched(work: str, steps: Collection[T]) -> Iterator[T]:
    with WATCHER.get()(work) as progress:
        for done, step in enumerate(steps):
            progress(done / len(steps))
            yield step
