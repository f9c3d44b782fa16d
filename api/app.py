"""The HTTP application."""

import logging
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse
from starlette.routing import Route, WebSocketRoute

from ..engine.engine import Engine, open_engine
from ..engine.settings import Settings, load_settings
from ..model.errors import KithgraphError, Unavailable
from . import a2a, console, data360, foundry, mcp, oauth
from .graphql import graphiql
from .graphql.endpoint import endpoint
from .graphql.events.sockets import Sockets
from .http import metrics
from .http.guards import BodyGuard, SiteGuard
from .http.headers import SecurityHeaders
from .http.observer import Observer
from .http.refusals import refuse
from .http.workers import start_over

logger = logging.getLogger("kithgraph")


async def health(request: Request) -> JSONResponse:
    engine: Engine = request.state.engine
    ready = await engine.is_ready()
    return JSONResponse({"status": "ready" if ready else "Neo4j cannot be reached"}, 200 if ready else 503)


async def live(_: Request) -> JSONResponse:
    """Asks nothing of Neo4j, since restarting the server would not bring that back."""
    return JSONResponse({"status": "live"})


def _middleware(settings: Settings) -> list[Middleware]:
    origins = settings.allowed_origins
    exposed = ["Retry-After", "X-Request-Id"]
    cors = Middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"], expose_headers=exposed)
    return [
        Middleware(SecurityHeaders),
        Middleware(Observer),
        Middleware(SiteGuard, settings.allowed_hosts, origins),
        *([cors] if origins else []),
        Middleware(BodyGuard),
    ]


def create_app(settings: Settings | None = None) -> Starlette:
    settings = settings or load_settings()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncGenerator[dict[str, Engine]]:
        async with AsyncExitStack() as stack:
            try:
                engine = await stack.enter_async_context(open_engine(settings))
                await stack.enter_async_context(engine.serving())
            except Exception as error:
                # No customer has been heard yet, so our own words are safe to log.
                cause = error if isinstance(error, KithgraphError) else "kithgraph failed unexpectedly."
                logger.exception("The server did not start. %s", cause)
                if isinstance(error, Unavailable):
                    start_over()
                raise
            yield {"engine": engine}

    return Starlette(
        routes=[
            Route("/graphql", endpoint, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", Sockets()),
            Route("/graphiql/{name}", graphiql.asset),
            *oauth.routes,
            *console.routes,
            *data360.routes,
            *foundry.routes,
            *mcp.routes,
            *a2a.routes,
            Route("/health", health),
            Route("/health/live", live),
            Route("/metrics", metrics.scrape),
            Route("/", RedirectResponse("/console")),
        ],
        lifespan=lifespan,
        middleware=_middleware(settings),
        exception_handlers={KithgraphError: refuse},
    )
