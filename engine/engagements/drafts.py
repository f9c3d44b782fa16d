"""Checks what was sent against its declared type."""

from pydantic import JsonValue
from pydantic_core import to_json

from ...graph.engagements.writing import Draft
from ...graph.values import key
from ...model import scalars
from ...model.agents import Catalog
from ...model.base import MAX_ID_LENGTH, MAX_TEXT_LENGTH
from ...model.engagements import EngagementField, EngagementType, NewEngagement
from ...model.errors import InvalidInput
from ...model.records import UNIFIED_PREFIX
from ...model.scalars import READERS, FieldType, read_as
from ..identity.records import require_public


def _stored(field: EngagementField, value: JsonValue) -> JsonValue:
    is_bare = field.currency and read_as(FieldType.NUMBER, value) is not None
    typed = READERS[field.type]({"amount": value, "currency": field.currency} if is_bare else value)
    if isinstance(typed, str) and len(typed) > MAX_TEXT_LENGTH:
        raise ValueError(f"must be at most {MAX_TEXT_LENGTH:,} characters")
    stored = scalars.to_json(typed)
    if field.type is FieldType.NUMBER and typed == int(typed) and read_as(field.type, stored) != typed:
        raise ValueError("has more digits than a number keeps; declare such a field as TEXT")
    return stored


def _holder(space_id: str, declared: EngagementType, sent: NewEngagement) -> str:
    if declared.parent:
        if sent.owner_id or not sent.parent_id:
            raise ValueError(f"a {declared.name} needs a parentId and no ownerId, as it is part of a {declared.parent}")
        return key(space_id, declared.parent, f"{sent.source}:{sent.parent_id}")
    if sent.parent_id or not sent.owner_id:
        raise ValueError(f"a {declared.name} needs an ownerId and no parentId, as it is not part of anything")
    if sent.owner_id.startswith(UNIFIED_PREFIX):
        raise ValueError("ownerId must name a record, not a unified id, as profiles merge and split")
    source, _, source_id = sent.owner_id.partition(":")
    if not source.strip() or not source_id.strip() or len(source_id) > MAX_ID_LENGTH:
        raise ValueError("ownerId must be written as source:sourceId")
    return key(space_id, sent.owner_id)


def draft(space_id: str, catalog: Catalog, sent: NewEngagement, place: str) -> Draft:
    """Names every fault of its fields together."""
    declared = catalog.one(EngagementType, sent.type, f"{place}.type")
    require_public(sent.source)
    try:
        holder = _holder(space_id, declared, sent)
    except ValueError as error:
        raise InvalidInput(f"{place}: {error}.", "Correct it and try again.", place) from None
    fields: dict[str, JsonValue] = {}
    faults = dict.fromkeys(sorted(sent.fields.keys() - {each.name for each in declared.fields}), "is not declared")
    for field in declared.fields:
        try:
            if (value := sent.fields.get(field.name)) is not None:
                fields[field.name] = _stored(field, value)
            elif field.required:
                raise ValueError("is required")
        except ValueError as error:
            faults[field.name] = str(error)
    if faults:
        cause = "; ".join(f"{place}.fields.{name[:64]}: {fault}" for name, fault in [*faults.items()][:20])
        remedy = f"Correct it, or change the type {declared.name!r} with saveEngagementType."
        raise InvalidInput(f"{cause}.", remedy, f"{place}.fields.{next(iter(faults))[:64]}")
    body = to_json(dict(sorted(fields.items()))).decode()
    return Draft(sent, declared, body, key(space_id, sent.type, sent.id), holder)
