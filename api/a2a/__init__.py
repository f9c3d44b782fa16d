"""The Agent2Agent protocol."""

import os

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from ...model.errors import KithgraphError
from ..graphql.endpoint import authenticate
from ..http.refusals import refusal
from ..tools.binding import Binding, Pins
from ..tools.loading import load


class NotInstalled(KithgraphError):
    code = "NOT_INSTALLED"


async def _without_library() -> Response | None:
    # Unless this is set before it loads, the library wraps every call in tracing.
    os.environ.setdefault("OTEL_INSTRUMENTATION_A2A_SDK_ENABLED", "false")
    try:
        await load(f"{__name__}.handler")
    except ModuleNotFoundError:
        return refusal(NotInstalled("A2A needs a further library.", "Run `pip install 'kithgraph[a2a]'`."), 501)
    return None


async def agent_card(request: Request) -> Response:
    if refused := await _without_library():
        return refused
    from .skills import card

    return JSONResponse(card(str(request.url_for("a2a"))))


async def a2a(request: Request) -> Response:
    request.state.binding = Binding(request.state.engine, await authenticate(request), Pins())
    if refused := await _without_library():
        return refused
    from .handler import dispatch

    # Read here, as the library would turn the refusal of too large a body into an error of its own.
    await request.body()
    return await dispatch(request)


routes: list[BaseRoute] = [
    Route("/.well-known/agent-card.json", agent_card),
    Route("/a2a", a2a, methods=["POST"]),
]
