"""A data space's agents and stores."""

from ..model.agents import Agent, Catalog
from ..model.errors import NotFound
from ..model.stores import DEFAULT_STORE, Store
from .database import Runner
from .values import key, new_stamp


class StaleCatalog(Exception):
    """The space's agents or stores changed after the catalog was read. Nothing was written."""


async def load_catalog(runner: Runner, space_id: str, known: Catalog | None) -> Catalog:
    rows = await runner.run(
        "agents/catalog", space=space_id, prefix=key(space_id, ""), known=known.stamp if known else ""
    )
    if not rows:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    stamp, agents, stores = rows[0]
    if known and stamp == known.stamp:
        return known
    return Catalog(
        stamp,
        {agent.name: agent for agent in map(Agent.model_validate_json, agents)},
        {store.name: store for store in (Store(name=DEFAULT_STORE), *map(Store.model_validate_json, stores))},
    )


async def save_entry(runner: Runner, space_id: str, catalog: Catalog, entry: Agent | Store) -> None:
    rows = await runner.run(
        "agents/save_agent" if isinstance(entry, Agent) else "agents/save_store",
        space=space_id,
        stamp=catalog.stamp,
        next=new_stamp(),
        key=key(space_id, entry.name),
        body=entry.model_dump_json(),
        expires=isinstance(entry, Store) and entry.retention_days is not None,
    )
    if not rows:
        raise StaleCatalog
