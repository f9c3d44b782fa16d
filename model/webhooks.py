"""Where events are sent, and those that could not be."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, AnyHttpUrl, Field, TypeAdapter

from .base import MAX_VALUE_LENGTH, Id, Model, Value
from .events import EventKind

MAX_WAIT_SECONDS = 12 * 3_600


def _url(text: str) -> str:
    """As a browser would read it, which spells out hosts such as 0x7f.1."""
    url = TypeAdapter(AnyHttpUrl).validate_python(text)
    if url.username or url.password:
        raise ValueError("must hold no user name or password; the signature shows who is sending")
    if len(str(url)) > MAX_VALUE_LENGTH:
        raise ValueError(f"must be at most {MAX_VALUE_LENGTH:,} characters once encoded")
    return str(url)


class Target(Model):
    url: Annotated[Value, AfterValidator(_url)]
    kinds: tuple[EventKind, ...] | None = None
    max_attempts: Annotated[int, Field(ge=1, le=30)] = 12
    retry_seconds: Annotated[float, Field(ge=0.05, le=3_600)] = 5
    enabled: bool = True

    def wait_after(self, attempts: int) -> float:
        return min(self.retry_seconds * 3 ** (attempts - 1), MAX_WAIT_SECONDS)


class WebhookSettings(Target):
    person: Id | None = None
    conversation_id: Id | None = None


class Webhook(WebhookSettings):
    name: str
    # Random, so that a new webhook with a deleted one's name inherits nothing.
    id: str
    # Whether the person or conversation that it was for is gone.
    orphaned: bool = False
    waiting: int = 0
    dead: int = 0
    # Why the last attempt failed, if it did.
    failure: str | None = None
    # Only in the answer that made it.
    secret: str | None = Field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A webhook with what only its sender may know."""

    webhook: Webhook
    secrets: list[str] = field(repr=False)
    # The unified id that its person had when it was saved.
    known_as: str | None


@dataclass(frozen=True, slots=True)
class Delivery:
    """An event that has yet to reach a webhook."""

    position: int
    attempts: int = 0
    failure: str | None = None
    # None while it is simply waiting its turn.
    retry_at: datetime | None = None
    is_dead: bool = False


@dataclass(frozen=True, slots=True)
class DeadLetter:
    id: str
    position: int
    kind: EventKind
    attempts: int
    failure: str
    failed_at: datetime


def message_id(position: int, at_micros: int) -> str:
    """The time is in it because a restored backup gives out its later positions again."""
    return f"evt_{position}_{at_micros:x}"
