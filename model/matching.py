"""What the matcher says about pairs of records, and about a whole profile."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pydantic import JsonValue

from .records import Address, Identifier


class Outcome(StrEnum):
    LINKED = "LINKED"
    # Kept apart, but a change on either side can alter the other, so the two profiles are always resolved together.
    REFUSED = "REFUSED"
    # Only a suggestion for review: it has no effect on any group.
    NEAR_MISS = "NEAR_MISS"


class Edge(NamedTuple):
    """`left` is the smaller record id. `reason` is a stable code, and `score` runs from 0 to 1."""

    left: str
    right: str
    outcome: Outcome
    rule: str
    reason: str | None
    score: float


@dataclass(frozen=True, slots=True)
class CriterionCheck:
    field: str
    method: str
    left: str | None
    right: str | None
    passed: bool
    # Evidence in bits, for a learnt rule.
    weight: float | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class RuleCheck:
    rule: str
    passed: bool
    criteria: list[CriterionCheck]


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two records under every rule, and the vetoes between them in words."""

    left: str
    right: str
    rules: list[RuleCheck]
    vetoes: list[str]


@dataclass(frozen=True, slots=True)
class FieldValue:
    """A reconciled value. `field` is a Record field or `attributes.<name>`; `individual_id` is where it came from."""

    field: str
    value: JsonValue
    individual_id: str
    rule: str


@dataclass(frozen=True, slots=True)
class Reconciled:
    fields: dict[str, FieldValue]
    emails: list[str]
    phones: list[str]
    devices: list[str]
    addresses: list[Address]
    identifiers: list[Identifier]
