"""What is noted about the request in hand, for its log line and the metrics."""

from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(slots=True)
class Exchange:
    id: str
    # Until an answer starts, the usual status for a client that has gone.
    status: int = 499
    codes: set[str] = field(default_factory=set[str])


current = ContextVar[Exchange | None]("exchange", default=None)


def note_error(code: str) -> None:
    if exchange := current.get():
        exchange.codes.add(code)
