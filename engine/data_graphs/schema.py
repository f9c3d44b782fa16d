"""The JSON Schema of a data graph's documents."""

from ...model.data_graphs import DataGraph
from ...model.objects import BOOLEAN, JsonSchema, object_schema
from .engagements import CALCULATED
from .plan import Level


def _properties(level: Level) -> dict[str, JsonSchema]:
    properties = {
        name: level.kind.fields[name].form.schema if keys is None else object_schema({key: {} for key in keys})
        for name, keys in level.picks.items()
    }
    for branch in level.lists:
        items = object_schema(_properties(branch.level))
        properties[branch.key] = {"type": "array", "items": items, "maxItems": branch.paging.first}
        properties[branch.count_key] = {"type": "integer", "minimum": 0}
    return properties


def json_schema(graph: DataGraph, level: Level) -> JsonSchema:
    properties = _properties(level)
    for key, names, form in (
        ("calculated", graph.calculated, CALCULATED),
        ("segments", graph.segments, BOOLEAN.or_null),
    ):
        if names:
            properties[key] = object_schema(dict.fromkeys(names, form.schema))
    about = {"title": graph.name} | ({"description": graph.description} if graph.description else {})
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **about, **object_schema(properties)}
