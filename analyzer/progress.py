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
        first: tuple[float, float] | None = (
            None  # the pace is taken from here, after any setting up
        )

        def watch(done: float) -> None:
            nonlocal first
            progress(done)
            if done and not self._is_said:
                now = monotonic()
                began, done_then = first = first or (now, done)
                if now - began > PACE_KNOWN and done > done_then:
                    self._foresee(work, now, (now - began) * (1 - done) / (done - done_then))

        return watch

    def _foresee(self, work: str, now: float, seconds_left: float) -> None:
        if now + seconds_left - self._started > SLOW:
            self._is_said = True
            self._say(
                f"this is slow work, and may take minutes. {work} needs roughly "
                f"{max(round(seconds_left), 1):,} s more, and other steps may follow."
            )


# Any question may set off a long count, so the watcher is not handed down through each of them.
WATCHER: ContextVar[Watcher] = ContextVar(
    "watcher", default=lambda work: nullcontext(SlowWarning().watching(work))
)


def watched(work: str, steps: Collection[T]) -> Iterator[T]:
    with WATCHER.get()(work) as progress:
        for done, step in enumerate(steps):
            progress(done / len(steps))
            yield step
