"""The server: whom it answers, its routes, and listening until the user stops it."""

import errno
import ipaddress
import logging
import signal
import socket
import time
import urllib.parse
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from analyzer.errors import InputError, argument, quote
from analyzer.files import MAX_BYTES
from analyzer.web import jobs
from analyzer.web.jobs import Reply
from analyzer.web.rendering import sentence
from analyzer.web.state import State, WrittenGame
from analyzer.web.workers import KilledError, StoppedError, Workers

# Whom the server answers, and what a browser may do with the answer.

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# Another site's page cannot post these without asking first, and it is never told yes.
POSTED_TYPES = ("application/json", "application/octet-stream")


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str], any_address: bool) -> None:
        self._app, self._any_address = app, any_address
        self._names = {name.lower().strip("[]") for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        if not self._knows(headers.get("host", "")):
            return PlainTextResponse(
                "This server does not answer to that name. Open the address that it printed, or "
                "start it with --allow-host NAME.",
                400,
            )
        posted = headers.get("content-type", "").partition(";")[0]
        if scope["method"] == "POST" and posted not in POSTED_TYPES:
            return PlainTextResponse("Only this server's own page may post to it.", 415)
        return None

    def _knows(self, host: str) -> bool:
        """A stranger can point a name of their own at this machine, but not a number."""
        before, _, port = host.lower().rpartition(":")
        name = (before if port.isdigit() else host.lower()).strip("[]")
        try:
            return ipaddress.ip_address(name).is_loopback or self._any_address
        except ValueError:
            return name in self._names


# The routes. They move bytes, and leave all else to the workers.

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

    async def manual(request: Request) -> Response:
        return _response(await workers.run(jobs.manual_page, request.path_params["name"]))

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
        Route("/docs/{name}", manual),
        Mount("/static", StaticFiles(packages=[("analyzer.web", "static")])),
        Route("/upload", upload, methods=["POST"], max_body_size=MAX_BYTES),
        *(
            Route(f"/{path}", posted(job), methods=["POST"], max_body_size=MAX_REQUEST)
            for path, job in jobs.POSTED.items()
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
    saved = {
        "Content-Disposition": f"attachment; filename*=utf-8''{urllib.parse.quote(reply.file)}"
    }
    return Response(reply.body, headers=saved if reply.file else {}, media_type=reply.media_type)


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        return PlainTextResponse(sentence(str(error)), 400)
    if isinstance(error, KilledError):
        return PlainTextResponse(KILLED, 500)
    if isinstance(error, StoppedError):
        return PlainTextResponse("The server is stopping.", 503)
    return PlainTextResponse("The request did not arrive whole. Try again.", 408)


# Listening, until the user stops it.

MAX_CONNECTIONS = 250


class Server:
    """It listens from the start, so its address can be given out before it runs."""

    def __init__(
        self, opening: WrittenGame, host: str, port: int, names: Collection[str] = ()
    ) -> None:
        self._workers = Workers()
        app = app_for(State(written=opening).address(), self._workers)
        self._socket = _listening(host, port)
        bound, self._port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_shared = not address.is_loopback
        own = [name := socket.gethostname(), f"{name}.local"] if self.is_shared else []
        self._app = Guard(app, ["localhost", host, *own, *names], any_address=self.is_shared)
        self.address = self._at("localhost" if address.is_unspecified else host)
        self.address_for_others = self._at(own[0] if address.is_unspecified else host)

    def _at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self._port}/"

    def run(self) -> None:
        if hasattr(signal, "SIGPIPE"):  # a client that hangs up must not end the server
            signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        config = uvicorn.Config(
            self._app,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=3,
        )
        _Uvicorn(config, self._workers).run([self._socket])


class _Uvicorn(uvicorn.Server):
    """It ends the work in hand first, so that each request is answered and none is torn down."""

    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # asyncio may warn that it has missed the exit status of a worker that we end here.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        self._workers.stop()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        another = (
            f"Choose another with {argument('port', 'N')}, or {argument('port', '0')} for any."
        )
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use, perhaps by another threecard serve. {another}"
            ) from None
        if isinstance(error, PermissionError):
            raise InputError(f"port {port} is not open to this user. {another}") from None
        raise InputError(
            f"{quote(host)} is no address of this machine. Leave {argument('host')} out, or give "
            "0.0.0.0 for all of them."
        ) from None
