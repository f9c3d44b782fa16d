"""Looking for people and conversations."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from .base import Id, Model, Moment, Value
from .conversations import Conversation, Status
from .engagements import Engagement
from .profiles import Profile
from .terms import Facet
from .writing import ChannelType


@dataclass(frozen=True, slots=True)
class Probe:
    """Terms of one facet that would do for a piece of a search."""

    facet: Facet
    text: str
    # Whether a term may go on after the text, and how many typing errors it may be away.
    prefix: bool = False
    edits: int = 0
    # Other names for the same name.
    variants: tuple[str, ...] = ()


# Any probe will do for a piece, and one record must have every piece of a reading.
Piece = tuple[Probe, ...]
Reading = tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Match:
    individual_id: str
    # As rules name it, or `id`.
    field: str
    value: str


@dataclass(frozen=True, slots=True)
class ProfileHit:
    profile: Profile
    # 1 when everything matched exactly.
    score: float
    matches: tuple[Match, ...]


class IdentifierValue(Model):
    type: Id
    value: Value


class Lookup(Model):
    """The one value that should name a person."""

    email: Id | None = None
    phone: Id | None = None
    identifier: IdentifierValue | None = None

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError("give exactly one of email, phone and identifier")
        return self


class InboxFilter(Model):
    status: Status | None = None
    channels: tuple[ChannelType, ...] | None = None
    # The agent that has the conversation now.
    agents: tuple[Id, ...] | None = None
    # By when it was last written in: from `since`, and before `until`.
    since: Moment | None = None
    until: Moment | None = None


class TimelineKind(StrEnum):
    CONVERSATION = "CONVERSATION"
    ENGAGEMENT = "ENGAGEMENT"


class TimelineFilter(Model):
    # By default both, or engagements alone if `types` is given.
    kinds: tuple[TimelineKind, ...] | None = None
    # Of engagements. By default, every type that has no parent.
    types: Annotated[tuple[Id, ...], Field(max_length=500)] | None = None
    since: Moment | None = None
    until: Moment | None = None

    def has(self, kind: TimelineKind) -> bool:
        if self.kinds is None:
            return kind is TimelineKind.ENGAGEMENT or self.types is None
        return kind in self.kinds


@dataclass(frozen=True, slots=True)
class TimelineEntry:
    kind: TimelineKind
    # When the conversation began, or the engagement occurred.
    at: datetime
    conversation: Conversation | None = None
    engagement: Engagement | None = None
