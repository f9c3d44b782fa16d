"""The Model Context Protocol."""

from starlette.requests import Request
from starlette.routing import BaseRoute, Route
from starlette.types import Receive, Scope, Send

from ...model.base import parse
from ..graphql.endpoint import authenticate
from ..tools.binding import Binding, Pins
from ..tools.loading import load

_PINS = {
    "agent": "kithgraph-agent",
    "owner_id": "kithgraph-owner",
    "owner_kind": "kithgraph-owner-kind",
    "conversation_id": "kithgraph-conversation",
}


class Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Authentication comes first: a stranger learns not even which tools there are."""
        request = Request(scope)
        caller = await authenticate(request)
        # Starlette reads a header's bytes as Latin-1, but clients send an id as UTF-8.
        given = ((name, request.headers.get(header)) for name, header in _PINS.items())
        pins = parse(Pins, {name: value.encode("latin-1") for name, value in given if value is not None})
        request.state.binding = Binding.of(request.state.engine, caller, pins)
        await load(f"{__name__}.http")
        from .http import answer

        await answer(scope, receive, send)


routes: list[BaseRoute] = [Route("/mcp", Endpoint())]
