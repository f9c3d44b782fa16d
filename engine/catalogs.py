"""Registers agents, stores and policies, and keeps each worker's copy of them honest."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from ..graph.catalogs import StaleCatalog, load_catalog, save_entry
from ..graph.database import Database
from ..model.access import Caller, Scope
from ..model.agents import Agent, Catalog, Registration
from ..model.base import parse
from ..model.errors import Conflict, InvalidInput, KithgraphError
from ..model.policies import Protection
from ..model.records import PRIVATE_SOURCE_PREFIX
from ..model.stores import DEFAULT_STORE, Store
from .guard import after_commit, note, reads, sight, verbatim, writes

T = TypeVar("T")


def _agent(wanted: Registration, catalog: Catalog) -> Agent:
    parent = catalog.agent(wanted.parent, "parent") if wanted.parent else None
    if parent and wanted.store not in (None, parent.store):
        raise InvalidInput("A child agent uses its parent's store.", "Leave out `store`.", "store")
    return Agent(
        name=wanted.name,
        label=wanted.label,
        parent=wanted.parent,
        source=wanted.source or (parent.source if parent else None),
        store=catalog.store(parent.store if parent else wanted.store or DEFAULT_STORE).name,
        private_source=parent.private_source if parent else PRIVATE_SOURCE_PREFIX + wanted.name,
    )


class Catalogs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._copies: dict[str, Catalog] = {}
        # Each drops what it has derived from the old policies.
        self.on_new_policies: list[Callable[[], Awaitable[None]]] = []

    async def current(self, space_id: str) -> Catalog:
        catalog = self._copies[space_id] = await load_catalog(self._database, space_id, self._copies.get(space_id))
        return catalog

    async def using(self, caller: Caller, work: Callable[[Catalog], Awaitable[T]]) -> T:
        """Runs `work` on this worker's copy, unchecked: the statement that `work` sends must compare the stamp."""
        catalog = self._copies.get(caller.space.id) or await self.current(caller.space.id)
        while True:
            try:
                return await work(catalog)
            except (StaleCatalog, KithgraphError) as error:
                # A refusal, too, may rest on an old copy: another worker can have just registered the agent.
                tried, catalog = catalog, await self.current(caller.space.id)
                if catalog.stamp == tried.stamp and isinstance(error, KithgraphError):
                    raise

    @reads(None)
    async def agents(self, caller: Caller) -> list[Agent]:
        catalog = await self.current(caller.space.id)
        stores = await self.stores(caller)
        return [agent for agent in catalog.agents.values() if catalog.store(agent.store) in stores]

    @reads(None)
    async def stores(self, caller: Caller) -> list[Store]:
        """An end user has no need of the settings."""
        catalog = await self.current(caller.space.id)
        seen = [] if caller.person and not caller.agent else sight.visible_stores(caller, catalog)
        return [store for store in catalog.stores.values() if seen is None or store.name in seen]

    @reads(Scope.ADMINISTER)
    async def protection(self, caller: Caller) -> Protection:
        return (await self.current(caller.space.id)).protection

    @writes(Scope.ADMINISTER, replay=verbatim(Protection), everyone=True)
    async def save_protection(self, caller: Caller, changes: Mapping[str, object]) -> Protection:
        """Replaces the given parts, and keeps the rest."""

        async def save(catalog: Catalog) -> Protection:
            protection = parse(Protection, {**dict(catalog.protection), **changes})
            await save_entry(self._database, caller.space.id, catalog, protection)
            return protection

        note(changed=[*changes])
        for refresh in self.on_new_policies:
            after_commit(refresh)
        return await self.using(caller, save)

    @writes(Scope.CONFIGURE, replay=verbatim(Agent), everyone=True)
    async def register_agent(self, caller: Caller, wanted: Registration) -> Agent:
        """Registering again is harmless, but may change only the label."""

        async def register(catalog: Catalog) -> Agent:
            agent = _agent(wanted, catalog)
            if known := catalog.agents.get(agent.name):
                for field in ("source", "store", "parent"):
                    if getattr(known, field) != getattr(agent, field):
                        raise Conflict(
                            f"The agent {agent.name!r} is registered with {field} {getattr(known, field)!r}, "
                            "and changing that would change whose memory it reads.",
                            f"Send the same {field}, or register another name.",
                            field,
                        )
                agent = agent.model_copy(update={"label": agent.label or known.label})
            # Saving renews the stamp, and so every cached copy in the space.
            if agent != known:
                await save_entry(self._database, caller.space.id, catalog, agent)
            return agent

        note(agent=wanted.name)
        return await self.using(caller, register)

    @writes(Scope.CONFIGURE, replay=verbatim(Store), everyone=True)
    async def save_store(self, caller: Caller, name: str, changes: Mapping[str, object]) -> Store:
        """Creates the store, or changes the given settings and keeps the rest."""

        async def save(catalog: Catalog) -> Store:
            known = catalog.stores.get(name)
            store = parse(Store, {**(known.model_dump() if known else {}), **changes, "name": name})
            await save_entry(self._database, caller.space.id, catalog, store)
            note(store=name, changed=[*changes])
            return store

        return await self.using(caller, save)

    @writes(Scope.CONFIGURE, replay=verbatim(Store), everyone=True)
    async def create_store(self, caller: Caller, name: str, settings: Mapping[str, object]) -> Store:
        async def create(catalog: Catalog) -> Store:
            if name in catalog.stores:
                raise Conflict(f"A memory store is already named {name!r}.", "Choose another name.", "name")
            store = parse(Store, {**settings, "name": name})
            await save_entry(self._database, caller.space.id, catalog, store)
            return store

        note(store=name)
        return await self.using(caller, create)
