"""Work is done in other processes, so that it can be cut short and holds up no other request."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import anyio
from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from pydantic import ValidationError

from analyzer.arguments import spelt
from analyzer.errors import InputError
from analyzer.web.fields import on_the_page
from analyzer.web.jobs import Job, Reply

MAX_MEMORY = 1000 * 2**20  # bytes for one worker, where the system can hold it to that
# No module is taken from the folder that the server was started in, and numpy starts no threads.
ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}


class Lane(NamedTuple):
    workers: int
    seconds: float


QUICK, SLOW = Lane(workers=4, seconds=4), Lane(workers=2, seconds=120)


class Workers:
    """Work that outlasts the quick lane starts again in the slow one, and waits its turn there."""

    def __init__(self, quick: Lane = QUICK, slow: Lane = SLOW) -> None:
        os.environ.update(ENVIRONMENT)
        self._lanes = [(CapacityLimiter(lane.workers), lane.seconds) for lane in (quick, slow)]
        self._all = CapacityLimiter(quick.workers + slow.workers)

    async def run(self, job: Job, *arguments: object, is_slow: bool = False) -> Reply:
        for turn, seconds in self._lanes[is_slow:]:
            async with turn:
                with anyio.move_on_after(seconds), suppress(BrokenWorkerProcess):
                    return await to_process.run_sync(
                        _work, job, arguments, cancellable=True, limiter=self._all
                    )
        raise InputError(
            f"this takes more than the page allows: {seconds:g} seconds, or {MAX_MEMORY >> 20:,} "
            "MB. Simplify it, or use the command line, which has no such limit."
        )


def _work(job: Job, arguments: tuple[object, ...]) -> Reply:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is for the server to end its workers
    gc.set_threshold(100_000, 100)  # as for the command, and for the same reason
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY or most > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        with spelt(on_the_page, has_terminal=False):
            return job(*arguments)
    except ValidationError:
        raise InputError("this is no request of this page. Load the page again.") from None
    except InputError as error:
        raise InputError(str(error)) from None  # only the plain kind can be sent back
    except MemoryError:
        os._exit(1)  # what it has cached goes with it
