"""Conversations and their parts, as they are read."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pydantic import JsonValue

from .turns import Role
from .writing import Channel, ConversationDetails, ParticipantRole, StepType


class Status(StrEnum):
    ACTIVE = "ACTIVE"
    COMPLETED = "COMPLETED"


class Extraction(StrEnum):
    WAITING = "WAITING"
    DONE = "DONE"
    FAILED = "FAILED"


@dataclass(frozen=True, slots=True)
class Conversation:
    key: str
    id: str
    # The records whose sessions may be shown: a split can leave one conversation with two people.
    individual_ids: tuple[str, ...]
    # None, with empty details, when the owner is no longer in the viewer's profile.
    owner_id: str | None
    details: ConversationDetails
    status: Status
    started_at: datetime
    ended_at: datetime | None
    # When it was last written in, and by which agent. None for an agent that the viewer may not know of.
    active_at: datetime
    agent: str | None

    @property
    def name(self) -> str | None:
        return self.details.name

    @property
    def channel(self) -> Channel | None:
        return self.details.channel

    @property
    def metadata(self) -> JsonValue:
        return self.details.metadata


@dataclass(frozen=True, slots=True)
class Session:
    key: str
    id: str
    conversation_id: str
    position: int
    owner_id: str
    owner_kind: str
    agent: str
    store: str
    restricted: bool
    status: Status
    started_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class Participant:
    id: str
    type: str
    role: ParticipantRole
    joined_at: datetime


@dataclass(frozen=True, slots=True)
class Interaction:
    key: str
    id: str
    position: int
    started_at: datetime


@dataclass(frozen=True, slots=True)
class Message:
    key: str
    session_key: str
    id: str
    conversation_id: str
    session_id: str
    # Its place in the session, from 1.
    number: int
    role: Role
    content: str
    timestamp: datetime
    participant_id: str | None
    metadata: JsonValue
    extraction: Extraction
    failure: str | None
    # The voices of the other records that its writer could draw on.
    seen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    position: int
    type: StepType
    timestamp: datetime
    seen: tuple[str, ...]
    name: str | None = None
    input: JsonValue = None
    output: JsonValue = None
    error: str | None = None
    duration_ms: float | None = None


@dataclass(frozen=True, slots=True)
class Backlog:
    waiting: int
    failed: int
    # Sessions whose extraction or summary should have started by now.
    due: int
