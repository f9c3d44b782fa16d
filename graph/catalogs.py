"""A data space's agents, stores and policies."""

from ..model.agents import Agent, Catalog
from ..model.errors import NotFound
from ..model.policies import Protection
from ..model.stores import DEFAULT_STORE, Store
from .database import Runner
from .values import key, new_stamp

_SAVING = {Agent: "agents/save_agent", Store: "agents/save_store", Protection: "agents/save_protection"}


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
    rows = await runner.run(
        _SAVING[type(entry)],
        space=space_id,
        stamp=catalog.stamp,
        next=new_stamp(),
        key=None if isinstance(entry, Protection) else key(space_id, entry.name),
        body=entry.model_dump_json(),
        days=entry.audit_retention_days if isinstance(entry, Protection) else None,
        expires=isinstance(entry, Store) and entry.retention_days is not None,
    )
    if not rows:
        raise StaleCatalog
