"""Conversations and sessions as they are answered."""

from datetime import datetime

from pydantic import JsonValue

from ...model import conversations as model
from ...model.agentic import Sitting
from .entries import Entry
from .wire import Camel, OwnerType


class Attendee(Camel):
    id: str
    type: str
    role: str
    start_time: datetime


class Session(Camel):
    session_id: str
    conversation_id: str | None = None
    agent_id: str | None = None
    status: model.Status | None = None
    start_time: datetime | None = None
    end_time: datetime | None = None
    participants: list[Attendee] | None = None


class SessionWithEntries(Session):
    entries: list[Entry]


class Conversation(Camel):
    conversation_id: str
    conversation_owner_id: str | None = None
    owner_type: OwnerType | None = None
    name: str | None = None
    channel: dict[str, str] | None = None
    metadata: JsonValue = None
    status: model.Status | None = None
    start_time: datetime | None = None
    end_time: datetime | None = None


class Transcript(Conversation):
    sessions: list[SessionWithEntries]


class Conversations(Camel):
    conversations: list[Conversation]
    next_page_token: str | None = None


class Sessions(Camel):
    sessions: list[Session]
    next_page_token: str | None = None


def conversation_of(found: model.Conversation, owner_type: OwnerType) -> Conversation:
    channel = found.channel
    return Conversation(
        conversation_id=found.id,
        conversation_owner_id=found.owner_id,
        owner_type=owner_type,
        name=found.name,
        channel=channel and {"type": channel.type.lower()} | ({"id": channel.id} if channel.id else {}),
        metadata=found.metadata,
        status=found.status,
        start_time=found.started_at,
        end_time=found.ended_at,
    )


def session_of(sitting: Sitting) -> Session:
    found = sitting.session
    return Session(
        session_id=found.id,
        conversation_id=found.conversation_id,
        agent_id=found.agent,
        status=found.status,
        start_time=found.started_at,
        end_time=found.ended_at,
        participants=[
            Attendee(id=each.id, type=each.type, role=each.role.lower(), start_time=each.joined_at)
            for each in sitting.participants
        ],
    )
