"""What the Foundry memory store API needs beyond stores and insights."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from .agents import PublicSource
from .base import Model, Moment, Value
from .definitions import Definition
from .insights import Insight, InsightType, Statement
from .records import Kind
from .stores import Store

# As a scope, it stands for whoever is calling.
USER_ID = "{{$userId}}"

StoreName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=128)]
Metadata = Annotated[dict[Annotated[str, Field(max_length=64)], Value], Field(max_length=16)]


class MemoryKind(StrEnum):
    USER_PROFILE = "user_profile"
    CHAT_SUMMARY = "chat_summary"
    PROCEDURAL = "procedural"

    @classmethod
    def of(cls, statement: Statement) -> "MemoryKind":
        if statement.type is InsightType.SUMMARY:
            return cls.CHAT_SUMMARY
        return cls.PROCEDURAL if statement.category == cls.PROCEDURAL else cls.USER_PROFILE


class Scopes(Model):
    """What a store's scopes stand for. With no source, each is a person whom only this store knows."""

    scope_source: PublicSource | None = None
    scope_kind: Kind = Kind.CUSTOMER


class FoundryStore(Definition):
    """What this API keeps on a memory store of the same name."""

    kind = "foundryStore"
    noun = "memory store"
    saved_by = "POST /memory_stores"

    id: str
    created_at: Moment
    updated_at: Moment
    description: Value | None
    metadata: Metadata
    scopes: Scopes
    chat_model: Value
    embedding_model: Value
    user_profile_details: Value | None
    procedural: bool

    @property
    def agent(self) -> str:
        """The agent that it reads and writes as."""
        return f"foundry-{self.name}"


class NewStore(Model):
    name: StoreName
    description: Value | None
    metadata: Metadata
    chat_model: Value
    embedding_model: Value
    user_profile: bool
    user_profile_details: Value | None
    chat_summary: bool
    procedural: bool
    retention_days: float | None


class Listing(Model):
    face: FoundryStore
    store: Store


@dataclass(frozen=True, slots=True)
class Item:
    scope: str
    insight: Insight

    @property
    def id(self) -> str:
        return self.insight.id

    @property
    def kind(self) -> MemoryKind:
        return MemoryKind.of(self.insight.statement)


@dataclass(frozen=True, slots=True)
class Usage:
    """In tokens."""

    embedded: int
    read: int
    given: int


@dataclass(frozen=True, slots=True)
class Found:
    # Each with its score, if a query found it.
    items: list[tuple[Item, float | None]]
    usage: Usage


class UpdateStatus(StrEnum):
    QUEUED = "queued"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    FAILED = "failed"
    SUPERSEDED = "superseded"


class Effect(StrEnum):
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"


@dataclass(frozen=True, slots=True)
class Update:
    id: str
    status: UpdateStatus
    due: datetime
    superseded_by: str | None = None
    failure: str | None = None
    effects: tuple[tuple[Effect, Item], ...] = ()
    usage: Usage | None = None
