"""What the steward's verbs answer."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from .decisions import Decision
from .matching import Comparison, CriterionCheck, Outcome
from .paging import Page
from .profiles import Individual, Profile


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class RulesetVersion:
    version: int
    yaml: str
    author: str
    note: str | None
    published_at: datetime


@dataclass(frozen=True, slots=True)
class Publication:
    ruleset: RulesetVersion
    merges: int
    splits: int


@dataclass(frozen=True, slots=True)
class Match:
    """An edge between two records, with its reason in words."""

    left_id: str
    right_id: str
    outcome: Outcome
    rule: str
    reason: str | None
    score: float
    description: str

    def criteria_in(self, comparison: Comparison | None) -> list[CriterionCheck]:
        """Its own rule's part of the comparison. A learnt link between whole profiles shows the learnt rule's."""
        rules = {check.rule: check.criteria for check in comparison.rules} if comparison else {}
        return rules.get(self.rule) or rules.get(self.rule.removesuffix(" from profiles"), [])


class Doubt(StrEnum):
    NEAR_MISS = "NEAR_MISS"
    AMBIGUOUS = "AMBIGUOUS"
    WEAK_BRIDGE = "WEAK_BRIDGE"


@dataclass(frozen=True, slots=True)
class Suggestion:
    kind: Doubt
    priority: float
    match: Match


@dataclass(frozen=True, slots=True)
class ProfileExplanation:
    profile: Profile
    links: list[Match]
    refusals: list[Match]
    overused: list[str]
    # The review queue's entries about its records.
    doubts: list[Suggestion]


@dataclass(frozen=True, slots=True)
class MatchExplanation:
    same_profile: bool
    summary: str
    # From the first record to the second; empty if they are apart.
    path: list[Match]
    comparison: Comparison
    refusals: list[Match]
    decisions: list[Decision]
    overused: list[str]


@dataclass(frozen=True, slots=True)
class IgnoredValue:
    """An overused or junk value."""

    field: str
    value: str
    records: int

    @classmethod
    def of(cls, key: str, records: int) -> "IgnoredValue":
        """From the matcher's `field=value`."""
        field, _, value = key.partition("=")
        return cls(field, value, records)


@dataclass(frozen=True, slots=True)
class Consolidation:
    source: str | None
    records: int
    profiles_before: int
    profiles_after: int

    @property
    def rate_before(self) -> float:
        return 1 - self.profiles_before / self.records if self.records else 0

    @property
    def rate_after(self) -> float:
        return 1 - self.profiles_after / self.records if self.records else 0


@dataclass(frozen=True, slots=True)
class Example:
    """Records that are one profile on one side of a change, and these parts on the other. Long lists are cut."""

    size: int
    parts: list[list[str]]


@dataclass(frozen=True, slots=True)
class Preview:
    version: int
    merges: int
    splits: int
    # Merges that join the memories of two or more of today's profiles.
    shared_memories: int
    overall: Consolidation
    sources: list[Consolidation]
    largest: list[Example]
    merge_examples: list[Example]
    split_examples: list[Example]
    shared_memory_examples: list[Example]


class ScoreBand(NamedTuple):
    """How many compared pairs a learnt rule gave from `bits` up to the next band's."""

    bits: float
    pairs: int


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Over pairs of records."""

    precision: float
    recall: float
    f1: float
    # How many records had a truth, or how many decisions were used.
    cases: int


@dataclass(slots=True)
class Tally:
    """What became of the records of a write."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    # Older than the stored record, which stays.
    outdated: int = 0
    # Of people who were erased, and asked not to come back.
    suppressed: int = 0
    merges: int = 0
    splits: int = 0

    def add(self, other: "Tally") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


class ExportTable(StrEnum):
    PROFILES = "PROFILES"
    LINKS = "LINKS"


class ExportFormat(StrEnum):
    CSV = "CSV"
    PARQUET = "PARQUET"


@dataclass(frozen=True, slots=True)
class ExportPart:
    content: bytes
    rows: int
    # The records that it covers.
    page: Page[Individual]
