"""What is asked of a person's memory, and what comes back."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from .base import Id, Model, Moment, Text
from .data_graphs import Fact
from .grounding import GroundingError
from .insights import Insight, InsightType
from .knowledge import KnowledgeStatus, Passage, Weights
from .turns import Role, Turn


class SourceType(StrEnum):
    PROFILE = "PROFILE"
    CONVERSATION = "CONVERSATION"
    DATA_GRAPH = "DATA_GRAPH"
    KNOWLEDGE = "KNOWLEDGE"


class ContextRequest(Model):
    conversation_id: Id | None = None
    query: Text | None = None
    token_budget: Annotated[int, Field(ge=1, le=1_000_000)] = 2000
    as_of: Moment | None = None
    # In place of those of the agent's grounding.
    collections: Weights | None = None


# Not frozen, as a context makes a hundred of them and freezing triples the cost.
@dataclass(slots=True)
class ContextItem:
    text: str
    source_type: SourceType
    message_ids: list[str]
    score: float
    # Why it is here, such as `critical`, `relevant` or `latest`.
    reason: str
    insight: Insight | None = None
    # The message that it quotes, as stored, if it is no insight.
    turn: Turn | None = None
    fact: Fact | None = field(default=None, kw_only=True)
    passage: Passage | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class Context:
    text: str
    tokens: int
    items: list[ContextItem]
    omitted: int
    # Under which the read was audited.
    id: str | None = None
    errors: tuple[GroundingError, ...] = ()
    # None if knowledge was not searched.
    knowledge: KnowledgeStatus | None = None


class SearchRequest(Model):
    """Filters narrow each other. Naming only `types` leaves out messages; naming only `roles` leaves out insights."""

    query: Text
    limit: Annotated[int, Field(ge=1, le=200)] = 10
    types: tuple[InsightType, ...] | None = None
    roles: tuple[Role, ...] | None = None
    conversation_id: Id | None = None
    since: Moment | None = None
    until: Moment | None = None
    as_of: Moment | None = None
    min_score: float | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    """A message or an insight."""

    score: float
    turn: Turn | None = None
    insight: Insight | None = None
