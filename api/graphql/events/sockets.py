"""GraphQL over a WebSocket, by the graphql-transport-ws protocol."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from datetime import timedelta
from typing import Any

import orjson
from graphql import GraphQLError
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry import UNSET
from strawberry.asgi import ASGIWebSocketAdapter, GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types.execution import PreExecutionError

from ....engine.engine import Engine
from ....model.access import Caller
from ....model.errors import InvalidInput, KithgraphError
from ..endpoint import secret_in
from ..errors import format_error
from ..schema import schema
from .subscription import LiveRequest

GREETING_SECONDS = 10
MAX_OPERATIONS = 100


class Connection:
    """A socket lasts long, so it keeps the credential rather than the caller."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self.engine: Engine = socket.state.engine
        # Strawberry puts the payload of `connection_init` here. Browsers can set no headers, so they send them in it.
        self.connection_params: Mapping[str, object] = {}

    async def authenticate(self, *, counted: bool = True) -> Caller:
        sent = {name.lower(): value for name, value in self.connection_params.items() if isinstance(value, str)}
        headers: dict[str, str] = {**self._socket.headers, **sent}
        return await self.engine.access.authenticate(
            secret_in(headers),
            address=self._socket.client and self._socket.client.host,
            on_behalf_of=headers.get("kithgraph-on-behalf-of"),
            space=headers.get("kithgraph-space"),
            counted=counted,
        )


def _described(error: GraphQLError) -> GraphQLError:
    described = format_error(error)
    return GraphQLError(described["message"], error.nodes, path=error.path, extensions=described["extensions"])


class _Operations:
    """Stands in for the schema, so that each operation is a request of its own, with errors as they are over HTTP."""

    async def stream(self, query: object, *, context_value: Connection, **options: Any) -> AsyncGenerator[Any]:
        return self._results(query, context_value, options)

    async def _results(self, query: object, connection: Connection, options: dict[str, Any]) -> AsyncGenerator[Any]:
        try:
            if not (isinstance(query, str) and isinstance(options["variable_values"], dict | None)):
                raise InvalidInput("The payload is malformed.", "Send `query` as text and `variables` as an object.")
            caller = await connection.authenticate()
            request = LiveRequest(connection.engine, caller, lambda: connection.authenticate(counted=False))
            async with aclosing(await schema.stream(query, context_value=request, **options)) as results:
                async for result in results:
                    answer: Any = result
                    answer.errors = answer.errors and [_described(error) for error in answer.errors[:20]]
                    yield answer
        except KithgraphError as error:
            yield PreExecutionError(None, [_described(GraphQLError(str(error), original_error=error))])


class Sockets(GraphQL[Any, None]):
    def __init__(self) -> None:
        super().__init__(schema)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The site guard has checked the origin."""
        socket, operations = WebSocket(scope, receive, send), _Operations()
        if GRAPHQL_TRANSPORT_WS_PROTOCOL not in scope["subprotocols"]:
            await socket.accept()
            await socket.close(4406, f"Use the subprotocol {GRAPHQL_TRANSPORT_WS_PROTOCOL}.")
            return
        await socket.accept(GRAPHQL_TRANSPORT_WS_PROTOCOL)
        await self.graphql_transport_ws_handler_class(
            view=self,
            websocket=ASGIWebSocketAdapter(self, socket, socket),
            context=Connection(socket),
            root_value=None,
            schema=operations,  # pyright: ignore[reportArgumentType]
            connection_init_wait_timeout=timedelta(seconds=GREETING_SECONDS),
            max_subscriptions_per_connection=MAX_OPERATIONS,
        ).handle()

    async def on_ws_connect(self, context: Connection) -> Any:
        try:
            await context.authenticate()
        except KithgraphError:
            raise ConnectionRejectionError from None
        return UNSET

    def decode_json(self, data: str | bytes) -> object:
        message = orjson.loads(data)
        return message if _is_message(message) else {}

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()


def _is_message(sent: Any) -> bool:
    """Strawberry takes the shape on trust. What lacks it closes the socket as a bad request."""
    match sent:
        case {"type": "subscribe", "id": str(), "payload": dict()} | {"type": "complete", "id": str()}:
            return True
        case {"type": "connection_init" | "ping" | "pong"}:
            return True
        case _:
            return False
