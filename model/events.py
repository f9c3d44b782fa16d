"""What the change feed says. Events hold ids only, and never a record's, which can be personal."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class EventKind(StrEnum):
    PROFILES_MERGED = "PROFILES_MERGED"
    PROFILE_SPLIT = "PROFILE_SPLIT"
    PROFILE_REMOVED = "PROFILE_REMOVED"
    DECISION_MADE = "DECISION_MADE"
    DECISION_UNDONE = "DECISION_UNDONE"


class Cause(StrEnum):
    RECORD = "RECORD"
    OVERUSED_VALUE = "OVERUSED_VALUE"
    DECISION = "DECISION"
    SIGN_IN = "SIGN_IN"
    DELETION = "DELETION"
    ERASURE = "ERASURE"
    RULES = "RULES"


@dataclass(frozen=True, slots=True)
class Change:
    """What were `previous_ids` are now `ids`."""

    kind: EventKind
    cause: Cause
    ids: list[str]
    previous_ids: list[str]


@dataclass(frozen=True, slots=True)
class Event(Change):
    position: int
    at: datetime
