"""Listening, until the user stops it."""

import errno
import ipaddress
import signal
import socket
from collections.abc import Collection

import uvicorn

from analyzer.arguments import argument
from analyzer.errors import InputError, quote
from analyzer.web.app import app_for
from analyzer.web.guard import Guard
from analyzer.web.state import State, Written
from analyzer.web.workers import Workers

MAX_CONNECTIONS = 250


class Server:
    """It listens from the start, so its address can be given out before it runs."""

    def __init__(self, opening: Written, host: str, port: int, names: Collection[str] = ()) -> None:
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
