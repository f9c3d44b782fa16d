"""Refuses a request for another host, from another site's page, or with too large a body."""

from collections.abc import Sequence
from functools import lru_cache

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...model.errors import Forbidden, LimitExceeded
from .refusals import refusal

MAX_BODY_BYTES = 16 * 2**20
LOOPBACK = ("localhost", "127.0.0.1", "::1")


@lru_cache(256)
def _name(host: str) -> str:
    """Without its port or brackets."""
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


class SiteGuard:
    """Keeps pages on other sites from using a browser to reach the server, also under a name of their own."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], origins: Sequence[str]) -> None:
        self._app = app
        self._hosts = {*LOOPBACK, *hosts}
        self._suffixes = tuple(host[1:] for host in hosts if host.startswith("*"))
        self._origins = set(origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = None if scope["type"] == "lifespan" else self._check(scope)
        await (refused or self._app)(scope, receive, send)

    def _check(self, scope: Scope) -> Response | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name, (own_address, _) = _name(host), scope.get("server") or (None, None)
        if not (name in self._hosts or name == own_address or name.endswith(self._suffixes)):
            remedy = "Add the name to KITHGRAPH_ALLOWED_HOSTS, or give it to `kithgraph serve --allow-host`."
            return refusal(Forbidden(f"This server does not answer to the host {name[:253]!r}.", remedy), 403)
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        if origin and origin.partition("://")[2] != host and self._origins.isdisjoint((origin, "*")):
            remedy = "Add the origin to KITHGRAPH_ALLOWED_ORIGINS, or give it to `kithgraph serve --allow-origin`."
            return refusal(Forbidden(f"Pages from {origin[:300]!r} may not call this server.", remedy), 403)
        return None


class _TooLarge(Exception):
    """No KithgraphError, so that no route answers it in its own way."""


class BodyGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise _TooLarge
            return message

        try:
            if int(dict(scope["headers"]).get(b"content-length", 0)) > MAX_BODY_BYTES:
                raise _TooLarge
            await self._app(scope, receive_within_limit, send)
        except _TooLarge:
            error = LimitExceeded(f"The request's body is over {MAX_BODY_BYTES >> 20} MiB.", "Send less at a time.")
            await refusal(error, 413)(scope, receive, send)
