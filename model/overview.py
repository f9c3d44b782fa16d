"""A data space in figures."""

from dataclasses import dataclass
from datetime import datetime

from .base import Model
from .conversations import Backlog
from .stewardship import Doubt


class Share(Model):
    """One bar of a chart, with some of the profiles behind it. Unified ids say nothing of a person."""

    name: str
    count: int
    examples: tuple[str, ...] = ()


class SourceFigures(Model):
    name: str
    records: int
    # The profiles that hold any of its records, and those of them that hold another source's too.
    profiles: int
    shared: int

    @property
    def rate(self) -> float:
        return 1 - self.profiles / self.records


class Census(Model):
    """What it takes a reading of every profile to know."""

    version: int
    taken_at: datetime
    seconds: float
    records: int
    profiles: int
    # Owners of memory that no source has sent a record for.
    anonymous: int
    sources: tuple[SourceFigures, ...]
    sizes: tuple[Share, ...]
    rules: tuple[Share, ...]

    @property
    def rate(self) -> float:
        return 1 - self.profiles / self.records if self.records else 0


@dataclass(frozen=True, slots=True)
class Figures:
    # None until a large space has been counted for the first time.
    census: Census | None
    counting: bool
    doubts: dict[Doubt, int]
    refusals: int
    backlog: Backlog
