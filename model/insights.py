"""Statements are stored and never changed. Insights are what folding them gives."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from .base import Model, Moment


class InsightType(StrEnum):
    FACT = "FACT"
    PREFERENCE = "PREFERENCE"
    SUMMARY = "SUMMARY"
    MEMORY = "MEMORY"
    OPEN_INTENT = "OPEN_INTENT"
    PARAMETER = "PARAMETER"


class Act(StrEnum):
    ASSERT = "ASSERT"
    RETRACT = "RETRACT"
    CORRECT = "CORRECT"
    PIN = "PIN"
    UNPIN = "UNPIN"
    DELETE = "DELETE"


class Citation(Model):
    """The span of a message that a statement rests on."""

    turn_key: str
    start: int
    end: int


class Statement(Model):
    id: str
    act: Act = Act.ASSERT
    type: InsightType
    text: str
    # What it is about, such as `residence`, `name` or a parameter's name, and the value that it gives.
    slot: str | None = None
    value: str | None = None
    # For a preference, from -1 (hates) to 1 (loves).
    strength: float | None = None
    confidence: float = 1.0
    # Must never be missed, such as an allergy.
    critical: bool = False
    said_at: Moment
    # When the plan or event takes place.
    starts_at: Moment | None = None
    ends_at: Moment | None = None
    citations: tuple[Citation, ...] = ()
    conversation_id: str | None = None
    session_id: str | None = None
    # The extractor and its version; None for what a caller stated.
    extractor: str | None = None


@dataclass(frozen=True, slots=True)
class Insight:
    id: str
    # The statement whose words stand for it.
    statement: Statement
    # Every statement folded into it, edits included.
    statement_ids: tuple[str, ...]
    citations: tuple[Citation, ...]
    confidence: float
    active: bool
    pinned: bool
    valid_from: datetime
    valid_to: datetime | None = None
    superseded_by: str | None = None
