"""What calls give back. Each class's fields are also the GraphQL selection that fills it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from pydantic.alias_generators import to_camel


@dataclass(frozen=True, slots=True)
class Gap:
    """A fact that the agent requires, and that is missing or too old."""

    code: str
    graph: str
    path: str
    age_days: float | None


@dataclass(frozen=True, slots=True)
class Context:
    id: str
    # Ready for a prompt.
    text: str
    tokens: int
    omitted: int
    errors: list[Gap]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    conversation_id: str
    agent: str
    status: str
    restricted: bool


@dataclass(frozen=True, slots=True)
class Insight:
    id: str
    type: str
    text: str
    value: str | None
    confidence: float
    pinned: bool
    critical: bool
    valid_from: datetime
    valid_to: datetime | None


@dataclass(frozen=True, slots=True)
class Spoken:
    id: str
    conversation_id: str
    session_id: str
    role: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Hit:
    text: str
    score: float
    insight: Insight | None
    said: Spoken | None


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    kind: str
    first_name: str | None
    last_name: str | None
    birth_date: str | None
    emails: list[str]
    phones: list[str]
    attributes: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Individual:
    id: str
    unified_individual: Profile


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    source: str | None
    store: str


@dataclass(frozen=True, slots=True)
class UserToken:
    token: str
    individual_id: str
    expires_at: datetime | None


@dataclass(frozen=True, slots=True)
class Erasure:
    individuals: int
    messages: int
    insights: int
    receipt: str


@dataclass(frozen=True, slots=True)
class StoredItem:
    namespace: list[str]
    key: str
    value: dict[str, Any]
    created_at: datetime
    updated_at: datetime
    expires_at: datetime | None
    score: float | None


@dataclass(frozen=True, slots=True)
class Citation:
    # The document and section, to cite.
    label: str
    collection: str
    document_id: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    score: float
    stale: bool
    citation: Citation


@dataclass(frozen=True, slots=True)
class KnowledgeAnswer:
    status: str
    hits: list[Passage]


def _inner(kind: Any) -> Any:
    """Of `list[T]` or `T | None`."""
    return get_args(kind)[0] if get_origin(kind) in (list, UnionType) else None


@cache
def selection(kind: Any) -> str:
    if inner := _inner(kind):
        return selection(inner)
    if not is_dataclass(kind):
        return ""
    return "{ " + " ".join(f"{to_camel(each.name)} {selection(each.type)}".strip() for each in fields(kind)) + " }"


@cache
def reader(kind: Any) -> Callable[[Any], Any]:
    """Turns an answer's JSON into that type."""
    if inner := _inner(kind):
        read = reader(inner)
        if get_origin(kind) is list:
            return lambda values: [*map(read, values)]
        return lambda value: None if value is None else read(value)
    if isinstance(kind, type) and is_dataclass(kind):
        parts = [(to_camel(each.name), reader(each.type)) for each in fields(kind)]
        return lambda value: kind(*(read(value[name]) for name, read in parts))
    return datetime.fromisoformat if kind is datetime else lambda value: value
