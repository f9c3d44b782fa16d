"""Segments: named conditions on a person's attributes and calculated insights."""

from dataclasses import dataclass
from enum import StrEnum

from .base import Value
from .conditions import Condition
from .definitions import Definition
from .records import Kind


class Segment(Definition):
    kind = "segment"
    noun = "segment"
    saved_by = "saveSegment"

    description: Value | None = None
    where: Condition
    # Employees never stand in for customers.
    people: Kind = Kind.CUSTOMER


class SegmentStatus(StrEnum):
    BUILDING = "BUILDING"
    READY = "READY"


@dataclass(frozen=True, slots=True)
class Census:
    """How a segment's stored members stand."""

    status: SegmentStatus = SegmentStatus.BUILDING
    size: int = 0
    # How many profiles the running build has looked at.
    checked: int = 0
