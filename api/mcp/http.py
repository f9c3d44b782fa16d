"""Streamable HTTP, with no sessions."""

from mcp import MCPError, types
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types.methods import serialize_server_result
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from ..http.guards import MAX_BODY_BYTES
from ..tools.binding import Binding
from .server import Context, create_server, result_of


async def _bind(context: Context) -> Binding:
    assert context.request
    return context.request.state.binding


_SERVER = create_server(_bind)


async def _older_call(request: Request) -> JSONResponse | None:
    """For an older client, the library sets a whole session up around each call, which adds a quarter to a read.

    So a well-formed call is answered here. Anything else is left to the library."""
    version = request.headers.get("mcp-protocol-version", "")
    if request.method != "POST" or version not in HANDSHAKE_PROTOCOL_VERSIONS:
        return None
    try:
        asked = types.JSONRPCRequest.model_validate_json(await request.body())
        if asked.method != "tools/call":
            return None
        result = await result_of(request.state.binding, types.CallToolRequestParams.model_validate(asked.params))
    except (ValidationError, MCPError):
        return None
    shaped = serialize_server_result(asked.method, version, result.model_dump(by_alias=True, exclude_none=True))
    return JSONResponse({"jsonrpc": "2.0", "id": asked.id, "result": shaped})


async def answer(scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope, receive)
    unread: list[Message] = [{"type": "http.request", "body": await request.body()}]
    if response := await _older_call(request):
        return await response(scope, receive, send)

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    # With no sessions to keep, a manager need last no longer than its request.
    manager = StreamableHTTPSessionManager(
        _SERVER, json_response=True, stateless=True, max_request_body_size=MAX_BODY_BYTES
    )
    async with manager.run():
        return await manager.handle_request(scope, receive_again, send)
