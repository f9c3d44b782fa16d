"""The objects of the walk, and the fields by which each can be filtered, ordered and put in a data graph."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, cast

from pydantic import BaseModel, JsonValue
from pydantic.alias_generators import to_camel
from pydantic_core import to_jsonable_python

from .filters import Getter
from .scalars import FieldType

JsonSchema = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Form:
    """What a field holds."""

    schema: JsonSchema
    type: FieldType = FieldType.ANY
    # What can be tested inside it. `*` stands for names that callers chose.
    parts: Mapping[str, FieldType] = field(default_factory=dict[str, FieldType])

    @property
    def or_null(self) -> "Form":
        return replace(self, schema={"anyOf": [self.schema, {"type": "null"}]})

    @property
    def many(self) -> "Form":
        return replace(self, schema={"type": "array", "items": self.schema})


def object_schema(properties: Mapping[str, JsonSchema]) -> JsonSchema:
    return {"type": "object", "properties": dict(properties), "required": [*properties], "additionalProperties": False}


def one_of(values: Iterable[str]) -> Form:
    return Form({"type": "string", "enum": [*map(str, values)]}, FieldType.TEXT)


def made_of(**parts: Form) -> Form:
    named = {to_camel(name): form for name, form in parts.items()}
    schema = object_schema({name: form.schema for name, form in named.items()})
    return Form(schema, parts={name: form.type for name, form in named.items()})


TEXT = Form({"type": "string"}, FieldType.TEXT)
NUMBER = Form({"type": "number"}, FieldType.NUMBER)
BOOLEAN = Form({"type": "boolean"}, FieldType.BOOLEAN)
TIME = Form({"type": "string", "format": "date-time"}, FieldType.TIME)
ANYTHING = Form({}, parts={"*": FieldType.ANY})


_PLAIN = {str, int, float, bool, type(None)}


def as_json(value: object) -> JsonValue:
    """Our own names are spelt as in GraphQL. A caller's, in metadata for instance, stay as they are."""
    # A large document holds thousands of these, for which pydantic is several times slower.
    kind = type(value)
    if kind in _PLAIN or (kind is dict and _PLAIN.issuperset(map(type, cast(dict[str, object], value).values()))):
        return cast(JsonValue, value)
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, BaseModel):
        return {to_camel(name): as_json(inner) for name, inner in value}
    if isinstance(value, list | tuple):
        return [as_json(inner) for inner in cast(Iterable[object], value)]
    return to_jsonable_python(value)


def dig(value: JsonValue, path: str) -> JsonValue:
    """A name that a caller chose may itself hold dots."""
    if isinstance(value, list):
        return [found for each in value if (found := dig(each, path)) is not None] or None
    if not isinstance(value, dict):
        return None
    name, _, rest = path.partition(".")
    return value[path] if path in value else dig(value.get(name), rest) if rest else None


@dataclass(frozen=True, slots=True)
class Field:
    form: Form
    read: Callable[[Any], object]


# Where a value came from, and when it last changed.
Origin = tuple[str | None, datetime | None]


@dataclass(frozen=True)
class Object:
    noun: str
    fields: Mapping[str, Field]
    # Of one node's value, given the field's path.
    origin: Callable[[Any, str, JsonValue], Origin] = lambda node, path, value: (None, None)
    related: Mapping[str, "Object"] = field(default_factory=dict[str, "Object"])

    @cached_property
    def types(self) -> Mapping[str, FieldType]:
        """What a condition or an order may name."""
        types: dict[str, FieldType] = {}
        for name, each in self.fields.items():
            types |= {name: each.form.type, **{f"{name}.{part}": kind for part, kind in each.form.parts.items()}}
        return types

    def value(self, node: object, path: str) -> JsonValue:
        name, _, rest = path.partition(".")
        value = as_json(self.fields[name].read(node))
        return dig(value, rest) if rest else value

    def getter(self, node: object) -> Getter:
        return lambda path: self.value(node, path)


def fields(within: str = "", /, **forms: Form) -> dict[str, Field]:
    """Fields that are read from the attributes of the same name, of the node or of what it has `within`."""
    return {to_camel(name): Field(form, attrgetter(f"{within}.{name}".lstrip("."))) for name, form in forms.items()}
