"""Statements are stored and never changed. Insights are what folding them gives."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from .base import Model, Moment
from .items import Item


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

    def overlaps(self, other: "Citation") -> bool:
        """Whether the two rest on the same words: they share at least half of the shorter one."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        shorter = min(self.end - self.start, other.end - other.start)
        return self.turn_key == other.turn_key and shared > 0 and 2 * shared >= shorter


class Statement(Model):
    id: str
    act: Act = Act.ASSERT
    type: InsightType
    text: str
    # What it is about, such as `residence`, `name` or a parameter's name, and the value that it gives.
    # A slot holds one value at a time. An intent's slot is only its kind.
    slot: str | None = None
    value: str | None = None
    # A caller's own label. The same words under two labels are two insights.
    category: str | None = None
    # The value does not hold, or no longer does.
    negated: bool = False
    # An entry of its own in an Append parameter's list.
    appended: bool = False
    # For a preference, from -1 (hates) to 1 (loves).
    strength: float | None = None
    confidence: float = 1.0
    # Must never be missed, such as an allergy.
    critical: bool = False
    said_at: Moment
    # Its message's position, which orders statements that share a time.
    position: int = 0
    # When the plan or event takes place.
    starts_at: Moment | None = None
    ends_at: Moment | None = None
    # When it lapses, if not at the end of its plan.
    expires_at: Moment | None = None
    citations: tuple[Citation, ...] = ()
    # What an edit applies to: statement ids and hashes of claims, and the spans that those rested on.
    targets: tuple[str, ...] = ()
    covers: tuple[Citation, ...] = ()
    conversation_id: str | None = None
    session_id: str | None = None
    # The extractor and its version; None for what a caller stated.
    extractor: str | None = None
    # A framework's key and JSON value, which the text stands for.
    item: Item | None = None

    @property
    def expiry(self) -> datetime | None:
        """A plan lapses when its time is over. An event that had already happened stays."""
        return self.expires_at or (self.ends_at if self.ends_at and self.ends_at > self.said_at else None)


@dataclass(frozen=True, slots=True)
class Insight:
    # The id of its earliest statement. Older evidence may arrive late, so look an id up in `statement_ids`.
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
