"""A data space's agents, stores and policies."""

from ..model.agents import Agent, Catalog
from ..model.errors import NotFound
from ..model.policies import Protection
from ..model.stores import DEFAULT_STORE, Store
from .database import Runner
from .values import key, new_stamp


class StaleCatalog(Exception):
    """The space's agents, stores or policies changed after the catalog was read. Nothing was written."""


async def load_catalog(runner: Runner, space_id: str, known: Catalog | None) -> Catalog:
    rows = await runner.run(
        "agents/catalog", space=space_id, prefix=key(space_id, ""), known=known.stamp if known else ""
    )
    if not rows:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    stamp, agents, stores, protection, definitions = rows[0]
    if known and stamp == known.stamp:
        return known
    return Catalog(
        stamp,
        {agent.name: agent for agent in map(Agent.model_validate_json, agents)},
        {store.name: store for store in (Store(name=DEFAULT_STORE), *map(Store.model_validate_json, stores))},
        Protection.model_validate_json(protection or "{}"),
        [(kind, body) for kind, body in definitions],
    )


async def save_entry(runner: Runner, space_id: str, catalog: Catalog, entry: Agent | Store | Protection) -> None:
    body = entry.model_dump_json()
    match entry:
        case Agent():
            await _save(runner, space_id, catalog, agents=[{"key": key(space_id, entry.name), "body": body}])
        case Store():
            expiry = {"space": space_id, "expires": entry.retention_days is not None}
            await _save(runner, space_id, catalog, stores=[{"key": key(space_id, entry.name), "body": body, **expiry}])
        case Protection():
            settings = {"protection": body, "auditDays": entry.audit_retention_days}
            await _save(runner, space_id, catalog, settings=settings)


async def delete_store(runner: Runner, space_id: str, catalog: Catalog, name: str) -> None:
    """With its agents."""
    agents = [{"key": key(space_id, agent.name)} for agent in catalog.agents.values() if agent.store == name]
    await _save(runner, space_id, catalog, agents=agents, stores=[{"key": key(space_id, name)}])


async def _save(runner: Runner, space_id: str, catalog: Catalog, **changes: object) -> None:
    parts: dict[str, object] = {"agents": [], "stores": [], "settings": {}, **changes}
    if not await runner.run("agents/save", space=space_id, stamp=catalog.stamp, next=new_stamp(), **parts):
        raise StaleCatalog
