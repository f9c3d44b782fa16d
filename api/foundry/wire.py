"""The errors, paging and memory items that the whole Foundry API shares."""

from typing import TypeVar

from ...model import foundry
from ...model.base import Id
from ...model.errors import KithgraphError
from ...model.foundry import MemoryKind
from ..rest import Dialect, Wire, status_of

BASE = "/memory_stores"

T = TypeVar("T")
W = TypeVar("W", bound=Wire)


class Error(Wire):
    code: str
    message: str
    param: str | None = None
    type: str | None = None


class ErrorResponse(Wire):
    error: Error


def _refusal(error: KithgraphError) -> ErrorResponse:
    type = "server_error" if status_of(error) >= 500 else "invalid_request_error"
    return ErrorResponse(error=Error(code=error.code.lower(), message=str(error), param=error.field, type=type))


DIALECT = Dialect(ErrorResponse, _refusal)


class InStore(Wire):
    name: Id
    """The memory store's name."""


class Scoped(Wire):
    scope: Id
    """Whose memory. {{$userId}} stands for the caller."""


class MemoryItem(Wire):
    memory_id: str
    updated_at: int
    scope: str
    content: str
    kind: MemoryKind


def item_of(item: foundry.Item) -> MemoryItem:
    statement = item.insight.statement
    at = int(statement.said_at.timestamp())
    return MemoryItem(memory_id=item.id, updated_at=at, scope=item.scope, content=statement.text, kind=item.kind)


class Usage(Wire):
    embedding_tokens: int
    input_tokens: int
    input_tokens_details: dict[str, int]
    output_tokens: int
    output_tokens_details: dict[str, int]
    total_tokens: int


def usage_of(usage: foundry.Usage) -> Usage:
    return Usage(
        embedding_tokens=usage.embedded,
        input_tokens=usage.read,
        input_tokens_details={"cached_tokens": 0, "cache_write_tokens": 0},
        output_tokens=usage.given,
        output_tokens_details={"reasoning_tokens": 0},
        total_tokens=usage.read + usage.given,
    )
