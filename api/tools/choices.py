"""The names that an argument may take in this data space, so that a model need not guess them."""

from ...model.access import Scope
from ...model.data_graphs import Root
from .binding import Binding
from .schemas import Schema

# Past this many, a list would cost a model more than it helps.
MAX_CHOICES = 50

# By argument, each name with what it is for.
Choices = dict[str, dict[str, str | None]]


async def choices_of(binding: Binding) -> Choices:
    engine, caller = binding.engine, binding.caller
    agents = [] if binding.agent else await engine.catalogs.agents(caller)
    graphs = await engine.data_graphs.all(caller) if Scope.PROFILES_READ in caller.scopes else []
    collections = await engine.knowledge.collections.all(caller) if Scope.KNOWLEDGE_READ in caller.scopes else []
    return {
        "agent": {each.name: each.label for each in agents},
        "graph": {each.name: each.description for each in graphs if each.root is not Root.CONVERSATION},
        "collections": {each.name: each.description for each in collections},
    }


def offering(choices: Choices, schema: Schema) -> Schema:
    properties: dict[str, Schema] = dict(schema["properties"])
    for name in properties.keys() & choices.keys():
        if 0 < len(known := choices[name]) <= MAX_CHOICES:
            argument, listed = properties[name], {"enum": sorted(known)}
            uses = (f"{each}: {known[each]}" for each in sorted(known) if known[each])
            described = {"description": "\n".join([argument["description"], *uses])}
            is_list = "items" in argument
            properties[name] = argument | described | ({"items": argument["items"] | listed} if is_list else listed)
    return schema | {"properties": properties}
