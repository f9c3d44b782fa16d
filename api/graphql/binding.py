"""Has graphql-core call each resolver directly. Strawberry would work out its arguments' types again on every call."""

from collections.abc import Callable
from typing import Any, cast

from graphql import (
    GraphQLEnumType,
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLScalarType,
    GraphQLSchema,
)

_DECLARED = "strawberry-definition"
# Where a field keeps the function that gives its finished value, if that takes nothing but its parent.
PLAIN = "plain"


def bind_resolvers(schema: GraphQLSchema) -> None:
    for type in schema.type_map.values():
        if isinstance(type, GraphQLInputObjectType):
            cast(Any, type).out_type = _constructor(type.extensions[_DECLARED].origin)
            _use_python_names(type.fields)
        elif isinstance(type, GraphQLObjectType) and _DECLARED in type.extensions:
            for field in type.fields.values():
                _use_python_names(field.args)
                setattr(field, "subscribe" if field.subscribe else "resolve", _resolver(field))
                field.extensions[PLAIN] = _plain(field)


def _constructor(input: Callable[..., object]) -> Callable[[dict[str, Any]], object]:
    return lambda value: input(**value)


def _use_python_names(parts: dict[str, Any]) -> None:
    for part in parts.values():
        part.out_name = part.extensions[_DECLARED].python_name


def _plain(field: GraphQLField) -> Callable[[object], object] | None:
    declared: Any = field
    resolve, is_required = field.resolve, isinstance(declared.type, GraphQLNonNull)
    leaf = declared.type.of_type if is_required else declared.type
    resolver: Any = field.extensions[_DECLARED].base_resolver
    if not (resolve and isinstance(leaf, GraphQLScalarType | GraphQLEnumType)):
        return None
    if field.args or (resolver and (resolver.info_parameter or resolver.is_async)):
        return None

    def read(source: object) -> object:
        value = resolve(source, None)
        if value is None and is_required:
            raise TypeError
        return None if value is None else leaf.coerce_output_value(value)

    return read


def _resolver(field: GraphQLField) -> Callable[..., object]:
    declared: Any = field.extensions[_DECLARED]
    if not (resolver := declared.base_resolver):
        attribute: str = declared.python_name

        def read(source: object, _: object) -> object:
            return getattr(source, attribute)

        return read
    function, parent, info = resolver.wrapped_func, resolver.parent_parameter, resolver.info_parameter
    is_method = bool(resolver.self_parameter)

    def resolve(source: object, about: object, /, **arguments: object) -> object:
        if parent:
            arguments[parent.name] = source
        if info:
            arguments[info.name] = about
        return function(source, **arguments) if is_method else function(**arguments)

    return resolve
