"""What a caller adds to a conversation."""

import secrets
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from .base import Id, Json, JsonObject, Model, Moment, Text, Value
from .records import Kind
from .turns import Role

MAX_ENTRIES = 5_000


def new_id() -> str:
    return secrets.token_hex(12)


class ChannelType(StrEnum):
    WEB = "WEB"
    CHAT = "CHAT"
    VOICE = "VOICE"
    SMS = "SMS"
    EMAIL = "EMAIL"
    OTHER = "OTHER"


class ParticipantRole(StrEnum):
    OWNER = "OWNER"
    PARTICIPANT = "PARTICIPANT"


class StepType(StrEnum):
    LLM = "LLM"
    REASONING = "REASONING"
    TOOL_CALL = "TOOL_CALL"
    TOOL_RESULT = "TOOL_RESULT"
    OTHER = "OTHER"


class Channel(Model):
    type: ChannelType
    id: Id | None = None


class ConversationDetails(Model):
    name: Value | None = None
    channel: Channel | None = None
    metadata: JsonObject | None = None


class NewParticipant(Model):
    id: Id
    type: Id


class Entry(Model):
    id: Id = Field(default_factory=new_id)
    interaction_id: Id | None = None
    timestamp: Moment | None = None


class NewMessage(Entry):
    role: Role
    content: Text
    participant_id: Id | None = None
    metadata: JsonObject | None = None

    @model_validator(mode="after")
    def _owner_speaks_as_user(self) -> Self:
        if self.role is Role.USER and self.participant_id:
            raise ValueError("a USER message is the owner's own words; send anyone else's with the role AGENT")
        return self


class NewStep(Entry):
    type: StepType
    name: Value | None = None
    input: Json = None
    output: Json = None
    error: Text | None = None
    duration_ms: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None


E = TypeVar("E", bound=Entry)


def _once_each(entries: Sequence[E]) -> tuple[E, ...]:
    distinct: dict[str, E] = {}
    for entry in entries:
        if distinct.setdefault(entry.id, entry) != entry:
            raise ValueError(f"the id {entry.id!r} comes twice, with different content")
    return tuple(distinct.values())


class Entries(Model):
    participants: Annotated[tuple[NewParticipant, ...], Field(max_length=100)] = ()
    messages: Annotated[tuple[NewMessage, ...], Field(max_length=MAX_ENTRIES), AfterValidator(_once_each)] = ()
    steps: Annotated[tuple[NewStep, ...], Field(max_length=MAX_ENTRIES), AfterValidator(_once_each)] = ()


class Owner(Model):
    """A person as one agent names them."""

    agent: Id
    owner_id: Id
    owner_kind: Kind = Kind.CUSTOMER


class Writing(Owner, Entries):
    conversation_id: Id
    # Without one, the owner's open session with this agent goes on.
    session_id: Id | None = None
    details: ConversationDetails = Field(default_factory=lambda: ConversationDetails())


class Handoff(Model):
    conversation_id: Id
    session_id: Id
    to_agent: Id | None = None
    to_employee: Id | None = None
    restricted: bool = False
    new_session_id: Id | None = None

    @model_validator(mode="after")
    def _has_receiver(self) -> Self:
        if not (self.to_agent or self.to_employee):
            raise ValueError("a handoff needs toAgent or toEmployee")
        return self


class Proof(Model):
    """The one thing, verified by the caller, that says who a visitor is."""

    owner_id: Id | None = None
    individual_id: Value | None = None
    phone: Id | None = None
    email: Id | None = None

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError("give exactly one of ownerId, individualId, phone and email")
        return self
