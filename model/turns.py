"""A message as extraction and recall see it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Role(StrEnum):
    USER = "USER"
    AGENT = "AGENT"
    SYSTEM = "SYSTEM"
    TOOL = "TOOL"


@dataclass(frozen=True, slots=True)
class Turn:
    # Unique in the database, where `id` is unique only in its conversation.
    key: str
    id: str
    conversation_id: str
    session_id: str
    # The order of arrival in the conversation.
    position: int
    role: Role
    # The name of the agent that ran the session. USER turns are always the owner's own words.
    agent: str
    text: str
    at: datetime
    # None until the background work has embedded it.
    vector: bytes | None = None
