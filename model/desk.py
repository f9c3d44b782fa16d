"""What a steward has in hand between two pages of the console."""

from datetime import datetime

from pydantic import Field

from .base import Model
from .mapping import Column, ReadOptions
from .stewardship import Preview, Progress, ScoreBand, Tally


class Fault(Model):
    cause: str
    remedy: str


class Job(Model):
    """Work that outlasts a request."""

    title: str
    # The page that shows its result.
    destination: str
    # When its worker last gave a sign of life.
    beat: datetime
    progress: Progress = Progress("Starting", 0, 0)
    done: bool = False
    outcome: str | None = None
    fault: Fault | None = None


class Upload(Model):
    id: str
    name: str
    source: str
    parts: int
    options: ReadOptions = ReadOptions()


class Inspection(Model):
    """How an upload would be read. With a `fault`, it cannot be read with these options."""

    upload: Upload
    fault: Fault | None = None
    columns: tuple[Column, ...] = ()
    samples: dict[str, list[str]] = Field(default_factory=dict[str, list[str]])
    date_order: str | None = None
    kind: str | None = None
    records: int = 0
    rejected: int = 0
    # The first few, each with its line.
    rejects: tuple[tuple[int, str], ...] = ()
    notes: tuple[str, ...] = ()


class Imported(Model):
    name: str
    source: str
    tally: Tally
    profiles: int
    records: int
    rejected: int


class Draft(Model):
    yaml: str
    note: str | None = None
    # How the learnt rule scored pairs of records, if it was learnt for this draft.
    scores: tuple[ScoreBand, ...] = ()


class Previewed(Model):
    draft: Draft
    preview: Preview
