"""GraphQL over HTTP. Strawberry's own view would cost as much as a look-up does."""

from collections.abc import Mapping
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, cast

import graphql
import orjson
from graphql import ExecutionResult, GraphQLError, OperationType, get_operation_ast
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket
from strawberry.execution.is_awaitable import optimized_is_awaitable

from ...engine.engine import Engine
from ...model.access import Caller
from ...model.base import parse
from ...model.errors import InvalidInput, KithgraphError
from . import graphiql
from .documents import checked
from .errors import format_error
from .executor import QuickExecutor
from .request import Request
from .schema import executable

_SHAPE = 'Send a JSON object such as {"query": "{ agents { name } }"}, as application/json.'


@dataclass(frozen=True, slots=True)
class Sent:
    query: str
    variables: dict[str, Any] | None = None
    operationName: str | None = None


def secret_in(headers: Mapping[str, str]) -> str | None:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def client_address(request: HttpRequest | WebSocket) -> str | None:
    return request.client.host if request.client else None


async def authenticate(request: HttpRequest | WebSocket) -> Caller:
    """For every route that takes a credential."""
    engine: Engine = request.state.engine
    # A header's first value, as `request.headers` gives it, but without a search and an exception for each.
    headers = dict(reversed(request.headers.items()))
    return await engine.access.authenticate(
        secret_in(headers),
        address=client_address(request),
        on_behalf_of=headers.get("kithgraph-on-behalf-of"),
        idempotency_key=headers.get("idempotency-key"),
        space=headers.get("kithgraph-space"),
    )


async def endpoint(request: HttpRequest) -> Response:
    if request.method != "POST" and _wants_page(request):
        return HTMLResponse(graphiql.PAGE)
    context = Request(request.state.engine, await authenticate(request))
    result = await _run(await _read(request), context, may_write=request.method == "POST")
    answer: dict[str, Any] = {"data": result.data}
    if result.errors:
        answer["errors"] = [format_error(error) for error in result.errors[:20]]
    return Response(orjson.dumps(answer), media_type="application/json")


def _wants_page(request: HttpRequest) -> bool:
    accepted = request.headers.get("accept", "")
    return "query" not in request.query_params and ("text/html" in accepted or "*/*" in accepted)


async def _read(request: HttpRequest) -> Sent:
    try:
        if request.method != "POST":
            given = request.query_params
            return parse(Sent, {**given, "variables": orjson.loads(given.get("variables") or "null")})
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise InvalidInput("The body's content type is not JSON.", _SHAPE)
        return parse(Sent, orjson.loads(await request.body()), "body")
    except orjson.JSONDecodeError as error:
        raise InvalidInput(f"The request is not valid JSON: {error.msg}.", _SHAPE) from None


async def _run(sent: Sent, context: Request, *, may_write: bool) -> ExecutionResult:
    try:
        document, errors = checked(sent.query, sent.variables, executable)
    except GraphQLError as error:
        return ExecutionResult(None, [error])
    except KithgraphError as error:
        return ExecutionResult(None, [GraphQLError(str(error), original_error=error)])
    if errors:
        return ExecutionResult(None, errors)
    operation = get_operation_ast(document, sent.operationName)
    if operation and operation.operation is OperationType.SUBSCRIPTION:
        raise InvalidInput("A subscription needs a WebSocket.", "Open one at this address, with graphql-transport-ws.")
    if operation and operation.operation is OperationType.MUTATION and not may_write:
        raise InvalidInput("A mutation cannot be sent by GET.", "Send it by POST.")
    result: Any = graphql.execute(  # pyright: ignore[reportUnknownMemberType]
        executable,
        document,
        context_value=context,
        variable_values=sent.variables,
        operation_name=sent.operationName,
        executor_class=QuickExecutor,
        is_awaitable=cast(Any, optimized_is_awaitable),
    )
    return await result if isawaitable(result) else result
