"""Declares types and fields, taking each description from the docstring."""

import dataclasses
from collections.abc import Callable
from enum import Enum
from inspect import getdoc
from typing import Annotated, Any, TypeVar, cast, dataclass_transform

import strawberry

from ...model.base import parse

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


def about(description: str, *, default: object = dataclasses.MISSING) -> Any:
    """A field that is read from the model's attribute of the same name, or an input's field."""
    return strawberry.field(description=description, default=default)


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def resolver(graphql_type: Any, name: str | None = None) -> Callable[[Any], Any]:
    def declare(function: Any) -> Any:
        return strawberry.field(function, name=name, graphql_type=graphql_type, description=getdoc(function))

    return declare


def lazy(name: str, module: str) -> Any:
    """A type from a module that imports this one, such as `lazy("Individual", "identity.profiles")`."""
    return Annotated[name, strawberry.lazy(f"{__package__}.{module}")]  # pyright: ignore[reportInvalidTypeForm]


@dataclass_transform(kw_only_default=True)
def output(cls: type[T]) -> type[T]:
    return strawberry.type(cls, description=getdoc(cls))


@dataclass_transform(kw_only_default=True)
def input(cls: type[T]) -> type[T]:
    return strawberry.input(cls, description=getdoc(cls))


def enum(cls: type[E], description: str, **values: str) -> None:
    """Describes a model's enum and each of its values."""
    # Strawberry has defined it already if a module that uses it was imported first.
    defined: Any = cls if hasattr(cls, "__strawberry_definition__") else strawberry.enum(cls)
    defined.__strawberry_definition__.description = description
    for value in defined.__strawberry_definition__.values:
        value.description = values[value.name]


def given(value: object) -> Any:
    """An input as plain data, without the fields that were left out or null."""
    if isinstance(value, list):
        return [given(item) for item in cast(list[object], value)]
    if dataclasses.is_dataclass(value):
        return present(**vars(value))
    return value


def present(**values: object) -> dict[str, Any]:
    return {name: given(value) for name, value in values.items() if value is not None and value is not strawberry.UNSET}


def build(model: type[T], **arguments: object) -> T:
    """The checked model that a resolver's arguments stand for."""
    return parse(model, present(**arguments))
