"""Orders, cases, page views: any record of a declared type, with a time and fields."""

import keyword
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, StringConstraints, model_validator
from pydantic_core import from_json

from .base import Id, JsonObject, Model, Moment, Value
from .conditions import Condition, Orders
from .definitions import Definition
from .records import Kind, SourceName
from .scalars import FieldType, currency_code

MAX_FIELDS = 200
# An order, its items, and their parts. The statements in cypher/engagements spell this out.
MAX_LEVELS = 3
OCCURRED_AT = "occurredAt"
PARENT = "parent"

# What every engagement has: the name in a condition, the attribute, and the type.
OWN_FIELDS = {
    "id": ("id", FieldType.TEXT),
    "type": ("type", FieldType.TEXT),
    "source": ("source", FieldType.TEXT),
    "sourceId": ("source_id", FieldType.TEXT),
    "ownerId": ("owner_id", FieldType.TEXT),
    "parentId": ("parent_id", FieldType.TEXT),
    OCCURRED_AT: ("occurred_at", FieldType.TIME),
    "changedAt": ("changed_at", FieldType.TIME),
}
_RESERVED = {*OWN_FIELDS, PARENT, "updatedAt", "fields"}
# How much of an ISO date each part keeps.
_PERIODS = {"year": 4, "month": 7, "day": 10}


def _not_keyword(name: str) -> str:
    if keyword.iskeyword(name):
        raise ValueError(f"{name!r} is a word of formulas; choose another name")
    return name


def _not_reserved(name: str) -> str:
    if name in _RESERVED:
        raise ValueError(f"every engagement has its own {name!r}; choose another name")
    return name


Word = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
FormulaWord = Annotated[Word, AfterValidator(_not_keyword)]
FieldName = Annotated[Word, AfterValidator(_not_reserved)]


class EngagementField(Model):
    name: FieldName
    type: FieldType
    required: bool = False
    # For an amount that is sent without one.
    currency: Annotated[str, BeforeValidator(currency_code)] | None = None
    description: Value | None = None

    @model_validator(mode="after")
    def _is_typed(self) -> Self:
        if self.type is FieldType.ANY:
            raise ValueError("a field needs a definite type")
        if self.currency and self.type is not FieldType.MONEY:
            raise ValueError("only a MONEY field has a currency")
        return self


def _with_parts(name: str, kind: FieldType) -> Iterator[tuple[str, FieldType]]:
    yield name, kind
    if kind is FieldType.MONEY:
        yield from ((f"{name}.amount", FieldType.NUMBER), (f"{name}.currency", FieldType.TEXT))
    elif kind in (FieldType.DATE, FieldType.TIME):
        yield from ((f"{name}.{period}", FieldType.TEXT) for period in _PERIODS)


class EngagementType(Definition):
    kind = "engagement type"
    noun = "engagement type"
    saved_by = "saveEngagementType"

    name: Word
    description: Value | None = None
    fields: Annotated[tuple[EngagementField, ...], Field(max_length=MAX_FIELDS)] = ()
    # The type that each of these is a part of, and what that type calls them.
    parent: Word | None = None
    relation: FieldName | None = None

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if repeated := [name for name, times in Counter(each.name for each in self.fields).items() if times > 1]:
            raise ValueError(f"the field {repeated[0]!r} is declared twice")
        if bool(self.parent) != bool(self.relation):
            raise ValueError('parent and relation go together, as in parent "order" with relation "items"')
        return self

    def field_types(self, parent: "EngagementType | None" = None) -> dict[str, FieldType]:
        """All that a condition, an order or an aggregate may name."""
        named = [(each.name, each.type) for each in self.fields]
        named += [(name, kind) for name, (_, kind) in OWN_FIELDS.items()]
        named += [(f"{PARENT}.{each.name}", each.type) for each in (parent.fields if parent else ())]
        return dict(part for name, kind in named for part in _with_parts(name, kind))


class NewEngagement(Model):
    type: Word
    source: SourceName
    source_id: Id
    # A record's id. A part has none: it belongs to whoever owns its parent.
    owner_id: Id | None = None
    owner_kind: Kind = Kind.CUSTOMER
    # The parent's sourceId, in the same source.
    parent_id: Id | None = None
    occurred_at: Moment | None = None
    # The source's own date. An older version never replaces a newer.
    updated_at: Moment | None = None
    fields: JsonObject = Field(default_factory=dict)

    @property
    def id(self) -> str:
        return f"{self.source}:{self.source_id}"


@dataclass(eq=False)
class Engagement:
    # With only the fields that the caller may see.
    declared: EngagementType
    # source:sourceId, unique in its type.
    id: str
    # None for a part whose parent has not arrived.
    owner_id: str | None
    occurred_at: datetime
    # When it was last stored with other content, or under another owner.
    changed_at: datetime
    body: str
    parent_id: str | None = None
    parent_body: str | None = None

    @property
    def type(self) -> str:
        return self.declared.name

    @property
    def source(self) -> str:
        return self.id.partition(":")[0]

    @property
    def source_id(self) -> str:
        return self.id.partition(":")[2]

    @cached_property
    def fields(self) -> dict[str, JsonValue]:
        """Each declared field as JSON, null if it was not sent."""
        stored = from_json(self.body)
        return {each.name: stored.get(each.name) for each in self.declared.fields}

    def get(self, path: str) -> object:
        """The value of one of its type's `field_types`."""
        name, _, part = path.partition(".")
        value: Any
        if name == PARENT:
            name, _, part = part.partition(".")
            value = from_json(self.parent_body or "{}").get(name)
        else:
            value = getattr(self, OWN_FIELDS[name][0]) if name in OWN_FIELDS else self.fields.get(name)
        if not part or value is None:
            return value
        if part in _PERIODS:
            return str(value)[: _PERIODS[part]]
        return None if isinstance(value, str | int | float | datetime) else value.get(part)


class Selection(Model):
    """Which engagements, and in what order. It is hashable."""

    # By default, every type that has no parent.
    types: Annotated[tuple[Id, ...], Field(max_length=500)] | None = None
    where: Condition | None = None
    # By default a person's come newest first, and an engagement's parts oldest first.
    order_by: Orders = ()
    # From this moment on, and before that one.
    since: Moment | None = None
    until: Moment | None = None


@dataclass(slots=True)
class EngagementTally:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    # Older than what is stored.
    outdated: int = 0
    # Of people who were erased and suppressed.
    suppressed: int = 0
    # Of those sent: the parts whose parent has not arrived, and the owners that had no record.
    waiting: int = 0
    new_owners: int = 0

    def add(self, other: "EngagementTally") -> None:
        for name, count in asdict(other).items():
            setattr(self, name, getattr(self, name) + count)
