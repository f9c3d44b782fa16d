"""The base model, and the values that Neo4j and its driver can hold."""

import json
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, JsonValue, StringConstraints, TypeAdapter, ValidationError

from .errors import InvalidInput

T = TypeVar("T")

MAX_ID_LENGTH = 256
MAX_VALUE_LENGTH = 2_000
MAX_TEXT_LENGTH = 100_000
MAX_JSON_BYTES = 256_000
MAX_JSON_DEPTH = 64


class Model(BaseModel):
    # Schemas are built on first use, which keeps commands quick to start.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _printable(value: str) -> str:
    if not value.strip():
        raise ValueError("must not be blank")
    if min(value) < " ":
        raise ValueError("must not hold control characters")
    return value


def _in_utc(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        raise ValueError("a time without an offset is ambiguous; end it with Z or an offset such as +09:00")
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("the time is outside the years 1 to 9999") from None


def _depth(value: JsonValue) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0


def _storable(value: JsonValue) -> JsonValue:
    if _depth(value) > MAX_JSON_DEPTH:
        raise ValueError(f"must nest at most {MAX_JSON_DEPTH} deep")
    if len(json.dumps(value, ensure_ascii=False, allow_nan=False).encode()) > MAX_JSON_BYTES:
        raise ValueError(f"must be at most {MAX_JSON_BYTES:,} bytes of JSON")
    return value


# A length constraint also makes pydantic refuse lone surrogates, which the driver cannot send.
Id = Annotated[str, StringConstraints(max_length=MAX_ID_LENGTH), AfterValidator(_printable)]
Value = Annotated[str, StringConstraints(max_length=MAX_VALUE_LENGTH)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_LENGTH)]
Moment = Annotated[datetime, AfterValidator(_in_utc)]
Json = Annotated[JsonValue, AfterValidator(_storable)]
JsonObject = Annotated[dict[str, JsonValue], AfterValidator(_storable)]


def now() -> datetime:
    return datetime.now(UTC)


def parse(kind: type[T], value: object, field: str | None = None) -> T:
    """Checks a caller's value. `field` names the argument that it came in."""
    try:
        return _adapter(kind).validate_python(value)
    except ValidationError as error:
        raise InvalidInput.of(error, within=field) from None


def parse_id(value: str, field: str) -> str:
    return parse(cast(type[str], Id), value, field)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
