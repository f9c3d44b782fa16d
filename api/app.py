"""The HTTP application."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse
from starlette.routing import Route

from ..engine.engine import Engine, open_engine
from ..engine.settings import Settings
from .graphql import graphiql
from .graphql.endpoint import Endpoint

MAX_BODY_BYTES = 16 * 2**20


async def health(request: Request) -> JSONResponse:
    engine: Engine = request.state.engine
    ready = await engine.is_ready()
    return JSONResponse({"status": "ready" if ready else "Neo4j cannot be reached"}, 200 if ready else 503)


def create_app(settings: Settings | None = None) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncGenerator[dict[str, Engine]]:
        async with open_engine(settings or Settings()) as engine, engine.serving():
            yield {"engine": engine}

    return Starlette(
        routes=[
            Route("/graphql", Endpoint()),
            Route("/graphiql/{name}", graphiql.asset),
            Route("/health", health),
            Route("/", RedirectResponse("/graphql")),
        ],
        lifespan=lifespan,
        max_body_size=MAX_BODY_BYTES,
    )
