"""Agents, their memory stores, and the stores' parameters."""

from starlette.responses import Response

from ....model.agents import Registration
from ....model.base import parse
from ....model.errors import NotFound
from ....model.stores import ParameterType, Store
from ..visit import Visit, action, page
from ..wording import href

_SWITCHES = ("enabled", "summaries", "profile_extraction")


async def agents(visit: Visit) -> Response:
    catalogs, caller = visit.engine.catalogs, visit.caller
    return visit.show(
        "settings/agents.html", agents=await catalogs.agents(caller), stores=await catalogs.stores(caller)
    )


async def register(visit: Visit) -> Response:
    wanted = parse(
        Registration, {name: visit.optional(name) for name in ("name", "label", "source", "store", "parent")}
    )
    await visit.engine.catalogs.register_agent(visit.caller, wanted)
    return visit.back("The agent is saved.")


async def _store(visit: Visit, name: str) -> tuple[Store | None, list[Store]]:
    found = await visit.engine.catalogs.stores(visit.caller)
    if name and all(each.name != name for each in found):
        raise NotFound(f"No memory store is named {name!r}.", "Choose one of the list.")
    return next((each for each in found if name in ("", each.name)), None), found


async def stores(visit: Visit) -> Response:
    store, found = await _store(visit, visit.raw("store"))
    return visit.show("settings/stores.html", store=store, stores=found, types=list(ParameterType))


async def create_store(visit: Visit) -> Response:
    store = await visit.engine.catalogs.create_store(visit.caller, visit.text("name"), {})
    return visit.go(href("/settings/stores", store=store.name), "The store is created.")


async def save_store(visit: Visit) -> Response:
    changes = {
        **{name: bool(visit.text(name)) for name in _SWITCHES},
        **{name: visit.optional(name) for name in ("retention_days", "debounce_seconds", "idle_seconds")},
        **{name: visit.items(name) for name in ("favoured_topics", "excluded_topics")},
    }
    await visit.engine.catalogs.save_store(visit.caller, visit.raw("store"), changes)
    return visit.back("The store is saved.")


async def save_parameter(visit: Visit) -> Response:
    """Takes the place of the one named `was`. With `remove`, nothing does."""
    store, _ = await _store(visit, visit.raw("store"))
    parameters: list[object] = [each for each in (store.parameters if store else ()) if each.name != visit.raw("was")]
    if not visit.text("remove"):
        given = {name: visit.text(name) for name in ("name", "type", "description", "consolidation")}
        parameters.append(given | {"allowed_values": visit.items("allowed_values")})
    await visit.engine.catalogs.save_store(visit.caller, visit.raw("store"), {"parameters": parameters})
    return visit.back("The parameters are saved.")


routes = [
    page("/settings", agents),
    action("/settings/agent", register),
    page("/settings/stores", stores),
    action("/settings/stores/create", create_store),
    action("/settings/stores/save", save_store),
    action("/settings/stores/parameter", save_parameter),
]
