"""A data graph: the shape of one nested document."""

from enum import StrEnum

from .base import Model
from .paging import MAX_PAGE_SIZE


class Root(StrEnum):
    CUSTOMER = "CUSTOMER"
    EMPLOYEE = "EMPLOYEE"
    CONVERSATION = "CONVERSATION"


class Shape(Model):
    """The fields to take from an object, and the related objects to nest in it."""

    fields: tuple[str, ...]
    related: dict[str, "Shape"]
    limit: int = MAX_PAGE_SIZE


class DataGraph(Model):
    name: str
    root: Root
    shape: Shape


def _shape(fields: str, **related: Shape) -> Shape:
    return Shape(fields=tuple(fields.split()), related=related)


def _unlimited(shape: Shape) -> Shape:
    return Shape(
        fields=shape.fields, related={name: _unlimited(each) for name, each in shape.related.items()}, limit=2**31 - 2
    )


_SESSION = "id agent status started_at ended_at"
_CONVERSATION = "id name channel metadata status started_at ended_at"
_PERSON = _shape(
    "id first_name last_name birth_date emails phones addresses",
    individuals=_shape("id source source_id anonymous"),
    insights=_shape("id type text confidence valid_from valid_to conversation_id session_id"),
    conversations=_shape(_CONVERSATION, sessions=_shape(_SESSION)),
)
_TRANSCRIPT = _shape(
    f"{_CONVERSATION} owner_id",
    sessions=_shape(
        _SESSION,
        participants=_shape("id type role joined_at"),
        interactions=_shape(
            "id started_at",
            messages=_shape("id role content timestamp participant_id metadata"),
            steps=_shape("id type name input output error duration_ms timestamp"),
        ),
    ),
)

_INSIGHT_HISTORY = "id type text value confidence active pinned valid_from valid_to superseded_by conversation_id"

# All that is held on a person.
EVERYTHING = _unlimited(
    _shape(
        "id",
        individuals=_shape("id record"),
        decisions=_shape("id verdict individual_id other_id field value note made_at"),
        history=_shape(_INSIGHT_HISTORY),
        conversations=_TRANSCRIPT,
    )
)

BUILT_IN = {
    graph.name: graph
    for graph in (
        DataGraph(name="AgenticIndividual", root=Root.CUSTOMER, shape=_PERSON),
        DataGraph(name="AgenticUser", root=Root.EMPLOYEE, shape=_PERSON),
        DataGraph(name="AgenticConversation", root=Root.CONVERSATION, shape=_TRANSCRIPT),
    )
}
