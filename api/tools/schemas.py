"""JSON Schemas as models read them best: flat, with no references, titles or nulls."""

from functools import cache
from typing import Any, cast

from ...model.base import Model

Schema = dict[str, Any]

# Whoever is not bound to them must give them.
_NAMING = ("agent", "owner_id")


@cache
def input_schema(arguments: type[Model], fixed: frozenset[str]) -> Schema:
    schema = output_schema(arguments)
    properties: Schema = {name: each for name, each in schema["properties"].items() if name not in fixed}
    naming = () if "profile_id" in properties else _NAMING
    needed = [*naming, *schema.get("required", ()), *getattr(arguments, "needs", ())]
    required = [name for name in needed if name in properties]
    return {**schema, "properties": properties, "required": required, "additionalProperties": False}


@cache
def output_schema(model: type[Model]) -> Schema:
    """Answers leave out what is null. They may gain fields, so theirs allows more."""
    schema = model.model_json_schema()
    return _flat(schema, schema.pop("$defs", {}))


def _flat(schema: Schema, definitions: Schema) -> Schema:
    if "$ref" in schema:
        target: Schema = definitions[schema["$ref"].rpartition("/")[2]]
        return _flat(target | _without(schema, "$ref"), definitions)
    if len(kinds := [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]) == 1:
        return _flat(kinds[0] | _without(schema, "anyOf"), definitions)
    flat = {name: value for name, value in _without(schema, "title").items() if value is not None}
    if "properties" in flat:
        inner = cast(dict[str, Schema], flat["properties"])
        flat = _without(flat, "additionalProperties")
        flat["properties"] = {name: _flat(each, definitions) for name, each in inner.items()}
    for part in ("items", "additionalProperties"):
        if isinstance(flat.get(part), dict):
            flat[part] = _flat(flat[part], definitions)
    return flat


def _without(schema: Schema, keyword: str) -> Schema:
    return {name: value for name, value in schema.items() if name != keyword}
