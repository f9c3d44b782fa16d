"""GraphQL over HTTP."""

from typing import Any, cast

import orjson
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse
from strawberry.types import ExecutionResult

from ...engine.engine import Engine
from ...model.errors import KithgraphError, Unauthenticated
from . import graphiql
from .errors import describe, format_error
from .request import Request
from .schema import schema


def bearer(request: HttpRequest | WebSocket) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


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
            denied = isinstance(error, Unauthenticated)
            headers = {"WWW-Authenticate": "Bearer"} if denied else {"Retry-After": "1"}
            await JSONResponse({"errors": [describe(error)]}, 401 if denied else 503, headers)(scope, receive, send)

    async def render_graphql_ide(self, request: HttpRequest) -> Response:
        return HTMLResponse(graphiql.PAGE)

    async def get_context(self, request: HttpRequest | WebSocket, response: Response | WebSocket) -> Request:
        engine: Engine = request.state.engine
        return Request(engine, await engine.access.authenticate(bearer(request)))

    async def process_result(self, request: HttpRequest, result: ExecutionResult) -> GraphQLHTTPResponse:
        response: dict[str, Any] = {"data": result.data}
        if result.errors:
            response["errors"] = [format_error(error) for error in result.errors[:20]]
        return cast(GraphQLHTTPResponse, response)

    def decode_json(self, data: str | bytes) -> object:
        return orjson.loads(data)

    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)
