"""A data graph: the shape of one nested document."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, JsonValue, model_validator

from .base import Id, Model, Value
from .conditions import Condition, Orders
from .definitions import Definition
from .engagements import Word
from .paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE

MAX_LISTS = 50

Document = dict[str, Any]
Names = Annotated[tuple[Id, ...], Field(max_length=500)]


class Root(StrEnum):
    CUSTOMER = "CUSTOMER"
    EMPLOYEE = "EMPLOYEE"
    CONVERSATION = "CONVERSATION"


class Shape(Model):
    """The fields to take from an object, by default all of them, and the lists to nest in it."""

    fields: Names | None = None
    related: Annotated[tuple["Related", ...], Field(max_length=MAX_LISTS)] = ()

    def lists(self) -> Iterator["Related"]:
        for each in self.related:
            yield each
            yield from each.lists()


class Related(Shape):
    model_config = ConfigDict(validate_by_name=True)

    relation: Id
    # For engagements: only those of this type, whose own fields and relations can then be named.
    type: Id | None = None
    # Its key in the document; by default the relation.
    name: Word | None = None
    where: Condition | None = None
    order_by: Orders = Field(default=(), alias="orderBy")
    limit: Annotated[int, Field(ge=0, le=MAX_PAGE_SIZE)] = DEFAULT_PAGE_SIZE


class DataGraph(Definition, Shape):
    kind = "data graph"
    noun = "data graph"
    saved_by = "saveDataGraph"

    description: Value | None = None
    root: Root = Root.CUSTOMER
    calculated: Names = ()
    segments: Names = ()

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        if sum(1 for _ in self.lists()) > MAX_LISTS:
            raise ValueError(f"a data graph holds at most {MAX_LISTS} lists")
        return self

    @property
    def built_in(self) -> bool:
        return self.name in BUILT_IN

    @property
    def as_sent(self) -> Document:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"version"})


@dataclass(frozen=True, slots=True)
class Fact:
    """One value of a person's data graph."""

    graph: str
    # Such as `orders.0.total`.
    path: str
    value: JsonValue
    source: str | None
    # When it last changed, if that is known.
    as_of: datetime | None


def _list(relation: str, fields: str | None, *related: Related) -> Related:
    named = None if fields is None else tuple(fields.split())
    return Related(relation=relation, fields=named, related=related, limit=MAX_PAGE_SIZE)


def _graph(name: str, description: str, root: Root, fields: str, *related: Related) -> DataGraph:
    return DataGraph(
        name=name, version=1, description=description, root=root, fields=tuple(fields.split()), related=related
    )


_SESSION = "id agent status startedAt endedAt"
_CONVERSATION = "id name channel metadata status startedAt endedAt"
_PERSON = (
    "id firstName lastName birthDate emails phones addresses",
    _list("individuals", "id source sourceId anonymous"),
    _list("insights", "id type text confidence validFrom validTo conversationId sessionId"),
    _list("conversations", _CONVERSATION, _list("sessions", _SESSION)),
)
_TRANSCRIPT = (
    f"{_CONVERSATION} ownerId",
    _list(
        "sessions",
        _SESSION,
        _list("participants", None),
        _list("interactions", None, _list("messages", None), _list("steps", None)),
    ),
)

BUILT_IN = {
    graph.name: graph
    for graph in (
        _graph("AgenticIndividual", "A customer's records, insights and conversations.", Root.CUSTOMER, *_PERSON),
        _graph("AgenticUser", "An employee's records, insights and conversations.", Root.EMPLOYEE, *_PERSON),
        _graph("AgenticConversation", "A conversation, down to its messages.", Root.CONVERSATION, *_TRANSCRIPT),
    )
}

# Its lists are never cut, and it alone has `decisions` and `history`.
EVERYTHING = _graph(
    "Everything",
    "All that is held on a person.",
    Root.CUSTOMER,
    "id",
    _list("individuals", "id record"),
    _list("decisions", None),
    _list("history", None),
    _list("conversations", *_TRANSCRIPT),
    _list("engagements", None, _list("parts", None, _list("parts", None))),
)
