"""Whom the server answers, and what a browser may do with the answer."""

import ipaddress
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
