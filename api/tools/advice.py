"""Errors for a reader that cannot look anything up: each says what to do next."""

from pydantic.alias_generators import to_snake

from ...model import errors
from ...model.errors import KithgraphError
from .tool import Answer

_NEXT: dict[type[KithgraphError], str] = {
    errors.InvalidInput: "Correct the arguments and call again.",
    errors.NotFound: "Call again with an id or a name that a tool returned. Do not guess one.",
    errors.Conflict: "The same call will fail again. Tell the user that it was not done.",
    errors.WrongOwner: "Do not try other ids. Go on without it, and report that the ids do not belong together.",
    errors.Forbidden: "Do not try other ids or tools for this. Go on without it, or hand over to a person.",
    errors.Unauthenticated: "No call can succeed. Tell the user that the connection needs a new key.",
    errors.RateLimited: "Wait, then make the same call again.",
    errors.Unavailable: "Wait a second, then make the same call again. Do not assume that it was done.",
    KithgraphError: "Do not assume that it was done. Go on without it, and say so.",
}


class Failure(Answer):
    code: str
    message: str
    field: str | None
    retryable: bool
    next: str

    @classmethod
    def of(cls, error: KithgraphError) -> "Failure":
        step = next(step for kind, step in _NEXT.items() if isinstance(error, kind))
        field = error.field and to_snake(error.field)
        # The engine spells arguments as GraphQL does.
        message = str(error).replace("ownerId", "owner_id").replace("conversationId", "conversation_id")
        return cls(code=error.code, message=message, field=field, retryable=error.retryable, next=step)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}\nNext: {self.next}"
