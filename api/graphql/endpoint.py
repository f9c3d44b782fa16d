"""GraphQL over HTTP."""

from collections.abc import Mapping
from typing import Any, cast

import orjson
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse
from strawberry.types import ExecutionResult

from ...engine.engine import Engine
from ...model.access import Caller
from ...model.errors import KithgraphError
from ..http.refusals import refuse
from . import graphiql
from .errors import format_error
from .request import Request
from .schema import schema


def bearer(request: HttpRequest | WebSocket) -> str | None:
    return secret_in(request.headers)


def secret_in(headers: Mapping[str, str]) -> str | None:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def client_address(request: HttpRequest | WebSocket) -> str | None:
    return request.client.host if request.client else None


async def authenticate(request: HttpRequest | WebSocket) -> Caller:
    """For every route that takes a credential."""
    engine: Engine = request.state.engine
    return await engine.access.authenticate(
        bearer(request),
        address=client_address(request),
        on_behalf_of=request.headers.get("kithgraph-on-behalf-of"),
        idempotency_key=request.headers.get("idempotency-key"),
        space=request.headers.get("kithgraph-space"),
    )


class Endpoint(GraphQL[Request, None]):
    def __init__(self) -> None:
        super().__init__(schema)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HttpRequest(scope, receive)
        if request.method == "GET" and self.should_render_graphql_ide(self.request_adapter_class(request)):
            return await (await self.render_graphql_ide(request))(scope, receive, send)
        try:
            await super().__call__(scope, receive, send)
        except KithgraphError as error:
            await (await refuse(request, error))(scope, receive, send)

    async def render_graphql_ide(self, request: HttpRequest) -> Response:
        return HTMLResponse(graphiql.PAGE)

    async def get_context(self, request: HttpRequest | WebSocket, response: Response | WebSocket) -> Request:
        return Request(request.state.engine, await authenticate(request))

    async def process_result(self, request: HttpRequest, result: ExecutionResult) -> GraphQLHTTPResponse:
        response: dict[str, Any] = {"data": result.data}
        if result.errors:
            response["errors"] = [format_error(error) for error in result.errors[:20]]
        return cast(GraphQLHTTPResponse, response)

    def decode_json(self, data: str | bytes) -> object:
        return orjson.loads(data)

    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)
