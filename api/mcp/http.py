"""Streamable HTTP, with no sessions."""

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from ..tools.binding import Binding
from .server import Context, create_server


async def _bind(context: Context) -> Binding:
    assert context.request
    return context.request.state.binding


_SERVER = create_server(_bind)


async def answer(scope: Scope, receive: Receive, send: Send) -> None:
    """With no sessions to keep, a manager need last no longer than its request."""
    manager = StreamableHTTPSessionManager(_SERVER, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, receive, send)
