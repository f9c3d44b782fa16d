"""What an agent's context holds beside memories: facts from data graphs, and passages of knowledge."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from .base import Id, Model
from .conditions import Condition
from .data_graphs import Fact
from .definitions import Definition
from .knowledge import Days, Passage, Weights

DEFAULT_PASSAGES = 5


class Requirement(Model):
    # A value, or an object that holds some, without positions in lists: `orders.total`.
    path: Id
    max_age_days: Days | None = None

    def covers(self, fact: Fact) -> bool:
        unnumbered = ".".join(part for part in fact.path.split(".") if not part.isdecimal())
        return any(f"{path}.".startswith(f"{self.path}.") for path in (unnumbered, fact.path))

    def is_too_old(self, fact: Fact, at: datetime) -> bool:
        """A value with no date cannot be shown to be fresh."""
        if self.max_age_days is None:
            return False
        return fact.as_of is None or at - fact.as_of > timedelta(days=self.max_age_days)


class AttachedGraph(Model):
    name: Id
    required: Annotated[tuple[Requirement, ...], Field(max_length=50)] = ()


class Grounding(Definition):
    """It has its agent's name."""

    kind = "grounding"
    noun = "grounding"
    saved_by = "saveGrounding"

    graphs: Annotated[tuple[AttachedGraph, ...], Field(max_length=10)] = ()
    collections: Weights = ()
    filter: Condition | None = None
    max_passages: Annotated[int, Field(ge=1, le=50)] = DEFAULT_PASSAGES


class GroundingFault(StrEnum):
    MISSING = "MISSING"
    TOO_OLD = "TOO_OLD"
    NO_ROOM = "NO_ROOM"


@dataclass(frozen=True, slots=True)
class GroundingError:
    """A required value that the context does not hold."""

    code: GroundingFault
    graph: str
    path: str
    age_days: float | None = None
    max_age_days: float | None = None


@dataclass(frozen=True, slots=True)
class Met:
    """A requirement, with the facts that meet it."""

    graph: str
    path: str
    facts: list[Fact]


@dataclass(frozen=True, slots=True)
class Grounds:
    """What is on offer to one context."""

    facts: list[Fact] = field(default_factory=list[Fact])
    met: list[Met] = field(default_factory=list[Met])
    errors: list[GroundingError] = field(default_factory=list[GroundingError])
    # None if knowledge was not searched.
    passages: list[Passage] | None = None
