"""The routes. They move bytes, and leave all else to the workers."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote

import anyio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from analyzer.errors import InputError
from analyzer.reading.files import MAX_BYTES
from analyzer.web import jobs
from analyzer.web.drawing import sentence
from analyzer.web.jobs import Reply
from analyzer.web.workers import KilledError, StoppedError, Workers

MAX_REQUEST = 2_000_000  # bytes, of all but a file
MAX_UPLOADS = 4  # that are held in memory at once
SENDING = 60  # seconds that a request may take to arrive
GRACE = 1.5  # seconds that unwanted work may go on: a new worker would cost more than that
REFUSALS = (InputError, KilledError, StoppedError)
KILLED = (
    "The server's worker was killed before it could answer, perhaps for lack of memory on its "
    "machine. This says nothing about your game. Try again."
)


def app_for(opening: str, workers: Workers) -> Starlette:
    """`opening` is the address of the game that the page opens on."""
    uploads, pages = anyio.CapacityLimiter(MAX_UPLOADS), list[Reply]()

    async def page(request: Request) -> Response:
        if not pages:
            pages.append(await workers.run(jobs.page, opening))
        return _response(pages[0])

    def posted(job: jobs.Job) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            body = await _body(request)
            return await _while_wanted(request, workers.run(job, body, is_slow=job is jobs.report))

        return endpoint

    async def upload(request: Request) -> Response:
        async with uploads:
            asked, data = request.query_params.get("asked", "").encode(), await _body(request)
            return await _while_wanted(request, workers.run(jobs.read, asked, data))

    async def warm_up() -> None:
        with suppress(*REFUSALS):
            await workers.run(jobs.warm_up)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            for _ in range(2):  # one may still be busy with the keystroke before
                tasks.start_soon(warm_up)
            yield
            tasks.cancel_scope.cancel()

    routes = [
        Route("/", page),
        Mount("/static", StaticFiles(packages=[("analyzer.web", "static")])),
        Route("/upload", upload, methods=["POST"], max_body_size=MAX_BYTES),
        *(
            Route(f"/{job.__name__}", posted(job), methods=["POST"], max_body_size=MAX_REQUEST)
            for job in jobs.POSTED
        ),
    ]
    handlers = dict.fromkeys((*REFUSALS, ClientDisconnect, TimeoutError), _refused)
    return Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)


async def _body(request: Request) -> bytes:
    with anyio.fail_after(SENDING):
        return await request.body()


async def _while_wanted(request: Request, work: Awaitable[Reply]) -> Response:
    """The browser drops a request when a newer one takes its place, and then its work ends too."""
    started, response = time.perf_counter(), Response(status_code=408)

    async def watch() -> None:
        await anyio.sleep(GRACE)
        await request.receive()  # after the body, all that can come is word that the client left
        tasks.cancel_scope.cancel()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(watch)
        try:
            response = _response(await work)
        except REFUSALS as error:
            response = _refused(request, error)
        tasks.cancel_scope.cancel()
    response.headers["Server-Timing"] = f"work;dur={1000 * (time.perf_counter() - started):.1f}"
    return response


def _response(reply: Reply) -> Response:
    saved = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(reply.file)}"}
    return Response(reply.body, headers=saved if reply.file else {}, media_type=reply.media_type)


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        return PlainTextResponse(sentence(str(error)), 400)
    if isinstance(error, KilledError):
        return PlainTextResponse(KILLED, 500)
    if isinstance(error, StoppedError):
        return PlainTextResponse("The server is stopping.", 503)
    return PlainTextResponse("The request did not arrive whole. Try again.", 408)
