"""Work is done in other processes, so that it can be cut short and holds up no other request."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import NamedTuple

from anyio import BrokenWorkerProcess, CancelScope, CapacityLimiter, fail_after, to_process
from pydantic import ValidationError

from analyzer.errors import InputError, advice_as
from analyzer.paste.grids.process import limit_memory
from analyzer.web.jobs import Job, Reply
from analyzer.web.words import on_the_page

MAX_MEMORY = 1000 * 2**20  # bytes for one worker, where the system can hold it to that
# No module is taken from the folder that the server was started in, and numpy starts no threads.
ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}
TRIES = 3  # each with another worker, if the last one died

_ran_out_of_memory = Event()  # in a worker


class Lane(NamedTuple):
    workers: int
    seconds: float


QUICK, SLOW = Lane(workers=4, seconds=4), Lane(workers=2, seconds=120)


class StoppedError(Exception):
    """The server is on its way down."""


class KilledError(Exception):
    """A worker died, and not because of what it was asked."""


class Workers:
    """Work that outlasts the quick lane starts again in the slow one, and waits its turn there."""

    def __init__(self, quick: Lane = QUICK, slow: Lane = SLOW) -> None:
        os.environ.update(ENVIRONMENT)
        self._lanes = [(CapacityLimiter(lane.workers), lane.seconds) for lane in (quick, slow)]
        self._all = CapacityLimiter(quick.workers + slow.workers)
        self._running: set[CancelScope] = set()

    async def run(self, job: Job, *arguments: object, is_slow: bool = False) -> Reply:
        # Ctrl+C reaches the workers too, and comes back from them as an exception.
        with CancelScope() as running, suppress(KeyboardInterrupt):
            self._running.add(running)
            try:
                return await self._in_lanes(job, arguments, is_slow)
            finally:
                self._running.remove(running)
        raise StoppedError

    def stop(self) -> None:
        for running in self._running:
            running.cancel()

    async def _in_lanes(self, job: Job, arguments: tuple[object, ...], is_slow: bool) -> Reply:
        for turn, seconds in self._lanes[1:] if is_slow else self._lanes:
            async with turn:
                try:
                    return await self._in_a_worker(job, arguments, seconds)
                except TimeoutError:
                    limit = f"{seconds:g} seconds"
                except MemoryError:
                    limit = f"{MAX_MEMORY >> 20:,} MB"
        raise InputError(
            f"this takes more than the page allows: {limit}. Simplify it, or use the command "
            "line, which has no such limit."
        )

    async def _in_a_worker(self, job: Job, arguments: tuple[object, ...], seconds: float) -> Reply:
        for _ in range(TRIES):
            with fail_after(seconds), suppress(BrokenWorkerProcess, ProcessLookupError):
                return await to_process.run_sync(
                    _work, job, arguments, seconds, cancellable=True, limiter=self._all
                )
        raise KilledError


def _work(job: Job, arguments: tuple[object, ...], seconds: float) -> Reply:
    if _ran_out_of_memory.is_set():
        os._exit(0)  # its caches may be what filled it, so a new worker takes the job
    gc.set_threshold(100_000, 100)  # as for the command, and for the same reason
    try:
        with _held_to(seconds), advice_as(on_the_page, has_terminal=False):
            return job(*arguments)
    except ValidationError:
        raise InputError("this is no request of this page. Load the page again.") from None
    except InputError as error:
        raise InputError(str(error)) from None  # only the plain kind can be sent back
    except MemoryError:
        _ran_out_of_memory.set()
    raise MemoryError  # a new one, since the traceback of the first holds all that memory


@contextmanager
def _held_to(seconds: float) -> Iterator[None]:
    """The alarm ends a worker whose server was killed, and so can no longer end it."""
    if sys.platform != "linux":
        yield
        return
    limit_memory(MAX_MEMORY)
    signal.alarm(int(seconds) + 2)
    try:
        yield
    finally:
        signal.alarm(0)
