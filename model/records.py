"""A person as one source sent them."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from .base import Id, JsonObject, Model, Moment, Value

UNIFIED_PREFIX = "unified:"
# Sources that kithgraph names itself, such as the one private to an agent.
PRIVATE_SOURCE_PREFIX = "~"
MAX_VALUES_PER_FIELD = 100


def _source_name(name: str) -> str:
    if ":" in name:
        raise ValueError("a source's name must not hold a colon")
    if f"{name}:" == UNIFIED_PREFIX:
        raise ValueError(f"the source name {name!r} is reserved for unified ids")
    return name


SourceName = Annotated[Id, AfterValidator(_source_name)]


class Kind(StrEnum):
    CUSTOMER = "CUSTOMER"
    EMPLOYEE = "EMPLOYEE"


class Address(Model):
    """`line1` holds the whole address where the source does not split it."""

    line1: Value | None = None
    line2: Value | None = None
    city: Value | None = None
    region: Value | None = None
    postal_code: Value | None = None
    country: Value | None = None


class Identifier(Model):
    """A party identifier, such as a passport or a loyalty number."""

    type: Id
    value: Value
    issuer: Value | None = None


class Record(Model):
    source: SourceName
    source_id: Id
    kind: Kind = Kind.CUSTOMER
    first_name: Value | None = None
    middle_name: Value | None = None
    last_name: Value | None = None
    full_name: Value | None = None
    suffix: Value | None = None
    gender: Value | None = None
    # YYYY-MM-DD, as text: a mistyped date that is in no calendar is still evidence. An unknown part is zeros.
    birth_date: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")] | None = None
    emails: Annotated[tuple[Value, ...], Field(max_length=MAX_VALUES_PER_FIELD)] = ()
    phones: Annotated[tuple[Value, ...], Field(max_length=MAX_VALUES_PER_FIELD)] = ()
    devices: Annotated[tuple[Value, ...], Field(max_length=MAX_VALUES_PER_FIELD)] = ()
    addresses: Annotated[tuple[Address, ...], Field(max_length=MAX_VALUES_PER_FIELD)] = ()
    identifiers: Annotated[tuple[Identifier, ...], Field(max_length=MAX_VALUES_PER_FIELD)] = ()
    attributes: JsonObject = Field(default_factory=dict)
    # The source's own date. Arrival time decides nothing.
    updated_at: Moment | None = None

    @property
    def id(self) -> str:
        return f"{self.source}:{self.source_id}"
