"""Gives each request an id, and logs and measures it."""

import logging
import re
import secrets
import time

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...model.errors import KithgraphError
from . import metrics
from .exchange import Exchange, current
from .refusals import refusal

logger = logging.getLogger("kithgraph.http")

SANE_ID = re.compile(rb"[A-Za-z0-9_-]{8,64}")


def _request_id(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and SANE_ID.fullmatch(value):
            return value.decode()
    return secrets.token_hex(12)


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        exchange, started, answered = Exchange(_request_id(scope)), time.perf_counter(), False

        async def send_with_id(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, exchange.status = True, message["status"]
                headers = [*message.get("headers", ()), (b"x-request-id", exchange.id.encode())]
                message = {**message, "headers": headers}
            await send(message)

        before = current.set(exchange)
        try:
            await self._app(scope, receive, send_with_id)
        except ClientDisconnect:
            pass
        except Exception:
            logger.exception("A request failed")
            if not answered:
                fault = KithgraphError("kithgraph failed unexpectedly.", "The server's log has the details.")
                await refusal(fault, 500)(scope, receive, send_with_id)
        finally:
            _record(scope, exchange, time.perf_counter() - started)
            current.reset(before)


def _record(scope: Scope, exchange: Exchange, seconds: float) -> None:
    # The route's pattern, since the path itself is the caller's text.
    route: str = getattr(scope.get("route"), "path", "other")
    metrics.observe(route, exchange, seconds)
    level = logging.INFO if exchange.codes or exchange.status >= 400 else logging.DEBUG
    if logger.isEnabledFor(level):
        facts = {"route": route, "status": exchange.status, "ms": round(seconds * 1000, 1)}
        logger.log(level, "Request", extra={"facts": {**facts, "codes": sorted(exchange.codes)}})
