"""What a role may not see, and what a data space never stores."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from .base import Id, Model, Value
from .records import Record

DEFAULT_AUDIT_DAYS = 400

_HIDEABLE = [name for name in Record.model_fields if name not in ("source", "source_id", "kind")]


class Subject(StrEnum):
    CONVERSATIONS = "CONVERSATIONS"
    STEPS = "STEPS"
    INSIGHTS = "INSIGHTS"
    ENGAGEMENTS = "ENGAGEMENTS"
    CALCULATIONS = "CALCULATIONS"


class Mask(StrEnum):
    """Kinds of text that a data space may choose to mask. Cards, credentials and government ids always are."""

    EMAIL = "EMAIL"
    PHONE = "PHONE"
    BANK_ACCOUNT = "BANK_ACCOUNT"
    IP_ADDRESS = "IP_ADDRESS"


def _record_field(name: str) -> str:
    if name.startswith("attributes."):
        return name
    for field in _HIDEABLE:
        if field.replace("_", "") == name.replace("_", "").lower():
            return field
    raise ValueError(f"a record has no such field; use attributes.NAME or one of {', '.join(_HIDEABLE)}")


class AttributeFilter(Model):
    attribute: Id
    values: Annotated[tuple[Value, ...], Field(max_length=1_000)]


class Policy(Model):
    """The default hides nothing."""

    hidden_objects: tuple[Subject, ...] = ()
    hidden_fields: Annotated[tuple[Annotated[Id, AfterValidator(_record_field)], ...], Field(max_length=200)] = ()
    # Engagement types, or their fields as `type.field`.
    hidden_engagements: Annotated[tuple[Id, ...], Field(max_length=1_000)] = ()
    # Calculated insights and segments.
    hidden_calculations: Annotated[tuple[Id, ...], Field(max_length=1_000)] = ()
    sources: Annotated[tuple[Id, ...], Field(max_length=200)] | None = None
    records_with: Annotated[tuple[AttributeFilter, ...], Field(max_length=20)] = ()
    stores: Annotated[tuple[Id, ...], Field(max_length=200)] | None = None
    participation: bool = False

    @property
    def hides_anything(self) -> bool:
        narrowed = self.sources is not None or self.stores is not None
        hidden = self.hidden_objects or self.hidden_fields or self.hidden_engagements or self.hidden_calculations
        return narrowed or bool(hidden or self.records_with or self.participation)


class Protection(Model):
    """A data space's policies. An admin's sight is never limited."""

    steward: Policy = Field(default_factory=lambda: Policy())
    agent: Policy = Field(default_factory=lambda: Policy())
    reader: Policy = Field(default_factory=lambda: Policy())
    end_user: Policy = Field(default_factory=lambda: Policy(hidden_objects=(Subject.STEPS, Subject.CALCULATIONS)))
    masks: tuple[Mask, ...] = ()
    audit_retention_days: Annotated[float, Field(gt=0, le=36_500)] = DEFAULT_AUDIT_DAYS
