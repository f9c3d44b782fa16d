"""Engagements and calculated insights, as objects of a data graph."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from ...model.calculations import Calculated, Problem
from ...model.engagements import Engagement, EngagementType
from ...model.objects import (
    ANYTHING,
    BOOLEAN,
    NUMBER,
    TEXT,
    TIME,
    Field,
    Form,
    Object,
    Origin,
    as_json,
    fields,
    made_of,
    one_of,
)
from ...model.scalars import FieldType

_FORMS = {
    FieldType.TEXT: TEXT,
    FieldType.NUMBER: NUMBER,
    FieldType.MONEY: made_of(amount=TEXT, currency=TEXT),
    FieldType.BOOLEAN: BOOLEAN,
    FieldType.DATE: Form({"type": "string", "format": "date"}),
    FieldType.TIME: TIME,
    FieldType.ANY: ANYTHING,
}
_OWN = {
    **fields(id=TEXT, type=TEXT, source=TEXT, source_id=TEXT, owner_id=TEXT.or_null, parent_id=TEXT.or_null),
    **fields(occurred_at=TIME, changed_at=TIME),
}


def _origin(engagement: Engagement, *_: object) -> Origin:
    return engagement.source, engagement.changed_at


@dataclass(frozen=True)
class EngagementObject(Object):
    # None for any type.
    declared: EngagementType | None = None
    parent: EngagementType | None = None

    @cached_property
    def types(self) -> Mapping[str, FieldType]:
        return (self.declared or EngagementType(name="any")).field_types(self.parent)


def _of_any_type(noun: str, **related: Object) -> Object:
    return EngagementObject(noun, _OWN | fields(fields=Form({"type": "object"})), _origin, related)


ENGAGEMENT = _of_any_type("engagement", parts=_of_any_type("part", parts=_of_any_type("part")))


def typed(declared: EngagementType, types: Mapping[str, EngagementType]) -> Object:
    """A field may be null even if it is required: it may be newer than the engagement, or hidden by a policy."""
    own = {
        each.name: Field(_FORMS[each.type].or_null, lambda engagement, name=each.name: engagement.fields.get(name))
        for each in declared.fields
    }
    parts = {
        each.relation: typed(each, types) for each in types.values() if each.relation and each.parent == declared.name
    }
    return EngagementObject(declared.name, _OWN | own, _origin, parts, declared, types.get(declared.parent or ""))


CALCULATED = made_of(
    value=ANYTHING,
    band=TEXT.or_null,
    groups=made_of(dimensions=Form({"type": "object"}), value=ANYTHING).many,
    problem=one_of(Problem).or_null,
    sources=TEXT.many,
    changed_at=TIME.or_null,
).or_null


def calculated_json(calculated: Calculated) -> JsonValue:
    return {
        "value": calculated.value,
        "band": calculated.band,
        "groups": as_json(calculated.groups),
        "problem": as_json(calculated.problem),
        "sources": [*calculated.sources],
        "changedAt": as_json(calculated.changed_at),
    }
