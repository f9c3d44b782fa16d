"""Turns a typed handler into a route. Its `given` holds the path, query and headers, and its `body` the JSON."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...engine.engine import Engine
from ...model.access import Caller
from ...model.errors import InvalidInput, KithgraphError
from ..graphql.endpoint import authenticate
from ..http.exchange import note_error
from .statuses import headers_of, status_of

logger = logging.getLogger("kithgraph")

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[BaseModel]])


class Wire(BaseModel):
    """Fields that mean nothing here are let through, as clients of the original send them."""

    model_config = ConfigDict(defer_build=True, extra="ignore", use_attribute_docstrings=True)


@dataclass(slots=True)
class Call:
    request: Request
    engine: Engine
    caller: Caller
    # Of the answer.
    headers: dict[str, str] = field(default_factory=dict[str, str])


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one API words a refusal, and which headers stand for which parameters."""

    error: type[BaseModel]
    refusal: Callable[[KithgraphError], BaseModel]
    headers: Mapping[str, str] = field(default_factory=dict[str, str])


@dataclass(frozen=True, slots=True)
class Operation:
    dialect: Dialect
    method: str
    path: str
    status: int
    handler: Callable[..., Awaitable[BaseModel]]

    def model(self, part: str) -> type[BaseModel] | None:
        """That of `given`, `body` or `return`."""
        return self.handler.__annotations__.get(part)

    async def answer(self, request: Request) -> Response:
        try:
            call = Call(request, request.state.engine, await authenticate(request))
        except KithgraphError as error:
            return self._refuse(error)
        # Outside the block below, since the application answers for a body that is too large or cut short.
        body = await request.body() if self.model("body") else b""
        try:
            return _json(await self.handler(call, **self._parts(request, body)), self.status, call.headers)
        except KithgraphError as error:
            return self._refuse(error)
        except Exception:
            logger.exception("A request failed")
            return self._refuse(KithgraphError("kithgraph failed unexpectedly.", "The server's log has the details."))

    def _parts(self, request: Request, body: bytes) -> dict[str, BaseModel]:
        parts: dict[str, BaseModel] = {}
        try:
            if given := self.model("given"):
                sent = ((name, request.headers.get(header)) for header, name in self.dialect.headers.items())
                named = {name: value for name, value in sent if value}
                query = {name: value for name, value in request.query_params.items() if value}
                parts["given"] = given.model_validate(named | query | request.path_params)
            if model := self.model("body"):
                parts["body"] = model.model_validate_json(body or b"{}")
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        return parts

    def _refuse(self, error: KithgraphError) -> Response:
        note_error(error.code)
        return _json(self.dialect.refusal(error), status_of(error), headers_of(error))


def _json(content: BaseModel, status: int, headers: Mapping[str, str]) -> Response:
    return Response(content.model_dump_json(by_alias=True, exclude_none=True), status, headers, "application/json")


async def _dispatch(by_method: Mapping[str, Operation], request: Request) -> Response:
    return await by_method["GET" if request.method == "HEAD" else request.method].answer(request)


class Api:
    def __init__(self, dialect: Dialect, base: str) -> None:
        self._dialect = dialect
        self._base = base
        self.operations: list[Operation] = []

    def route(self, method: str, path: str = "", status: int = 200) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.operations.append(Operation(self._dialect, method, self._base + path, status, handler))
            return handler

        return add


def routes_of(operations: Sequence[Operation], prefix: str = "") -> list[Route]:
    by_path: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for operation in operations:
        by_path[prefix + operation.path][operation.method] = operation
    return [Route(path, partial(_dispatch, methods), methods=[*methods]) for path, methods in by_path.items()]
