"""What the feed says. An event stores no id that a caller chose, as those can be personal: they are read with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from .base import Id, Model
from .errors import InvalidInput


class EventKind(StrEnum):
    PROFILE_CHANGED = "PROFILE_CHANGED"
    PROFILES_MERGED = "PROFILES_MERGED"
    PROFILE_SPLIT = "PROFILE_SPLIT"
    PROFILE_REMOVED = "PROFILE_REMOVED"
    PROFILE_ERASED = "PROFILE_ERASED"
    DECISION_MADE = "DECISION_MADE"
    DECISION_UNDONE = "DECISION_UNDONE"
    MESSAGE_ADDED = "MESSAGE_ADDED"
    HANDOFF = "HANDOFF"
    SESSION_CLOSED = "SESSION_CLOSED"
    INSIGHT_CHANGED = "INSIGHT_CHANGED"
    MEMORY_ERASED = "MEMORY_ERASED"
    ENGAGEMENT_ADDED = "ENGAGEMENT_ADDED"
    ENGAGEMENT_REMOVED = "ENGAGEMENT_REMOVED"
    SEGMENT_ENTERED = "SEGMENT_ENTERED"
    SEGMENT_LEFT = "SEGMENT_LEFT"


class Cause(StrEnum):
    RECORD = "RECORD"
    OVERUSED_VALUE = "OVERUSED_VALUE"
    DECISION = "DECISION"
    SIGN_IN = "SIGN_IN"
    DELETION = "DELETION"
    ERASURE = "ERASURE"
    RULES = "RULES"
    IMPORT = "IMPORT"


class CursorExpired(InvalidInput):
    code = "CURSOR_EXPIRED"


@dataclass(frozen=True, slots=True)
class Change:
    """An event to append. What were the unified ids `previous_ids` are now `ids`."""

    kind: EventKind
    cause: Cause | None = None
    ids: Sequence[str] = ()
    previous_ids: Sequence[str] = ()
    # The records that it concerns. With `previous_ids`, those that founded the unified ids count too.
    individual_ids: Sequence[str] = ()
    # Of the engagement type, segment or memory store.
    name: str | None = None
    engagement_keys: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Sitting:
    """The session in which something happened, with what decides who may know of it."""

    conversation_id: str
    session_id: str
    agent: str
    stores: list[str]
    parties: list[str]
    # The unified id of whoever owns the conversation.
    owner: str | None


@dataclass(frozen=True, slots=True)
class Event:
    position: int
    kind: EventKind
    cause: Cause | None
    at: datetime
    name: str | None
    # As they were written.
    stored_ids: list[str]
    previous_ids: list[str]
    # Each record that it concerns, with its unified id at the time of reading.
    profiles: dict[str, str]
    sitting: Sitting | None = None
    message_ids: list[str] = field(default_factory=list[str])
    # Each engagement's id, with its source.
    engagements: list[tuple[str, str | None]] = field(default_factory=list[tuple[str, str | None]])
    is_of_summaries: bool = False

    @property
    def ids(self) -> list[str]:
        if self.previous_ids:
            return self.stored_ids
        return list(dict.fromkeys([*self.stored_ids, *self.profiles.values()]))

    @property
    def individual_ids(self) -> list[str]:
        return sorted(self.profiles)

    @property
    def conversation_id(self) -> str | None:
        return self.sitting and self.sitting.conversation_id

    @property
    def session_id(self) -> str | None:
        return self.sitting and self.sitting.session_id

    @property
    def agent(self) -> str | None:
        return self.sitting and self.sitting.agent

    @property
    def engagement_ids(self) -> list[str]:
        return [id for id, _ in self.engagements]


class EventFilter(Model):
    kinds: frozenset[EventKind] | None = None
    # A record's id or a unified one. It stands for the profile as that is at the time of reading.
    person: Id | None = None
    conversation_id: Id | None = None


@dataclass(frozen=True, slots=True)
class Stretch:
    """What was wanted of the events after one position, up to and including `end`."""

    events: list[Event]
    after: int
    end: int
    # The feed's last position.
    latest: int

    @property
    def has_more(self) -> bool:
        return self.end < self.latest
