"""Collections of documents, and what a search of them finds."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field, JsonValue, StringConstraints, model_validator

from .access import AccessRole, Caller
from .base import Id, JsonObject, Model, Moment, Text, Value
from .conditions import Condition
from .definitions import Definition

MAX_TEXT_BYTES = 2 * 2**20
MAX_PDF_BYTES = 10 * 2**20
MAX_CHUNKS = 5_000
MAX_METADATA_LENGTH = 4_000
# In one write.
MAX_DOCUMENTS = 100
DEFAULT_MIN_SCORE = 0.35

Score = Annotated[float, Field(ge=0, le=1)]
Days = Annotated[float, Field(gt=0, le=36_500)]


class Collection(Definition):
    kind = "collection"
    noun = "knowledge collection"
    saved_by = "saveCollection"

    description: Value | None = None
    # An admin reads them all.
    readers: Annotated[tuple[AccessRole, ...], Field(max_length=20)] = (
        AccessRole.STEWARD,
        AccessRole.AGENT,
        AccessRole.READER,
    )
    # None for all of them.
    agents: Annotated[tuple[Id, ...], Field(max_length=200)] | None = None
    requires_approval: bool = False
    stale_after_days: Days | None = None
    min_score: Score = DEFAULT_MIN_SCORE
    # Where its documents lie. Random, so that a new collection with a deleted one's name inherits nothing.
    shelf: str = ""

    def admits(self, caller: Caller) -> bool:
        """An agent that acts on behalf of someone reads only what they could."""
        if caller.agent and not self.admits_agent(caller.agent):
            return False
        if caller.person and AccessRole.END_USER not in self.readers:
            return False
        return caller.role is AccessRole.ADMIN or caller.role in self.readers

    def admits_agent(self, name: str) -> bool:
        return AccessRole.AGENT in self.readers and (self.agents is None or name in self.agents)

    def is_stale(self, updated_at: datetime, at: datetime) -> bool:
        return self.stale_after_days is not None and at - updated_at > timedelta(days=self.stale_after_days)


class DocumentFormat(StrEnum):
    MARKDOWN = "MARKDOWN"
    HTML = "HTML"
    TEXT = "TEXT"
    PDF = "PDF"

    @property
    def max_bytes(self) -> int:
        return MAX_PDF_BYTES if self is DocumentFormat.PDF else MAX_TEXT_BYTES


def _flat(metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
    values = (each for value in metadata.values() for each in (value if isinstance(value, list) else [value]))
    if any(isinstance(each, dict | list) for each in values):
        raise ValueError("must hold only texts, numbers, flags and lists of them")
    if len(repr(metadata)) > MAX_METADATA_LENGTH:
        raise ValueError(f"must be at most {MAX_METADATA_LENGTH:,} characters")
    return dict(sorted(metadata.items()))


def _followable(url: str) -> str:
    if not url.lower().startswith(("https://", "http://", "/")):
        raise ValueError("must start with https://, http:// or /")
    return url


Metadata = Annotated[JsonObject, AfterValidator(_flat)]
# Pages make links of it.
Url = Annotated[Value, AfterValidator(_followable)]
Title = Annotated[str, StringConstraints(max_length=300)]


class Details(Model):
    title: Title
    url: Url | None
    updated_at: Moment | None
    metadata: Metadata


class Submission(Model):
    id: Id
    format: DocumentFormat = DocumentFormat.MARKDOWN
    content: bytes
    title: Title | None = None
    url: Url | None = None
    updated_at: Moment | None = None
    metadata: Metadata = Field(default_factory=dict)

    @model_validator(mode="after")
    def _within_limit(self) -> "Submission":
        if len(self.content) > self.format.max_bytes:
            raise ValueError(f"a {self.format} document must be at most {self.format.max_bytes >> 20} MiB")
        return self

    @property
    def version(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"content"}).encode() + self.content).hexdigest()[:24]


@dataclass(frozen=True, slots=True)
class Chunk:
    # The headings above it, the outermost first.
    headings: tuple[str, ...]
    text: str
    page: int | None = None


class Edition(Model):
    """One version of a document."""

    version: str
    format: DocumentFormat
    title: str
    url: str | None
    updated_at: datetime
    metadata: dict[str, JsonValue]
    chunk_count: int
    saved_at: datetime
    saved_by: str | None
    # The credential behind `saved_by`, which may not approve it.
    author: str
    approved_by: str | None = None
    # As a change that waits for approval: it asks for the document to go.
    removal: bool = False


class DocumentState(StrEnum):
    CURRENT = "CURRENT"
    INDEXING = "INDEXING"
    AWAITING_APPROVAL = "AWAITING_APPROVAL"
    FAILED = "FAILED"


@dataclass(frozen=True, slots=True)
class Document:
    collection: str
    id: str
    state: DocumentState
    # What searches find, and what is to replace it.
    live: Edition | None
    pending: Edition | None
    stale: bool


@dataclass(frozen=True, slots=True)
class SavedDocument:
    id: str
    version: str
    state: DocumentState
    changed: bool


class Weighted(Model):
    name: Id
    weight: Annotated[float, Field(gt=0, le=100)] = 1.0


def _each_once(collections: tuple[Weighted, ...]) -> tuple[Weighted, ...]:
    if len({each.name for each in collections}) < len(collections):
        raise ValueError("names a collection twice")
    return collections


Weights = Annotated[tuple[Weighted, ...], Field(max_length=20), AfterValidator(_each_once)]


class KnowledgeQuery(Model):
    query: Text
    # None for all that the caller may read.
    collections: Weights | None = None
    # On the documents' metadata.
    filter: Condition | None = None
    limit: Annotated[int, Field(ge=1, le=100)] = 5
    # None for each collection's own.
    min_score: Score | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    collection: str
    document_id: str
    version: str
    title: str
    url: str | None
    headings: tuple[str, ...]
    page: int | None
    updated_at: datetime

    @property
    def label(self) -> str:
        place = " > ".join(dict.fromkeys((self.title, *self.headings)))
        return f"{place}, page {self.page}" if self.page else place


@dataclass(frozen=True, slots=True)
class Passage:
    # Stays while its words, headings and document's title do.
    id: str
    text: str
    # `relevance`, times its collection's weight.
    score: float
    relevance: float
    citation: Citation
    metadata: dict[str, JsonValue]
    stale: bool


class KnowledgeStatus(StrEnum):
    FOUND = "FOUND"
    NO_RESULTS = "NO_RESULTS"


@dataclass(frozen=True, slots=True)
class KnowledgeAnswer:
    hits: list[Passage]

    @property
    def status(self) -> KnowledgeStatus:
        return KnowledgeStatus.FOUND if self.hits else KnowledgeStatus.NO_RESULTS
