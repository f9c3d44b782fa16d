"""Collections, and who may read them."""

from collections.abc import Mapping

from ...graph.database import Database
from ...graph.knowledge import shelves
from ...graph.knowledge.shelves import Shelf
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import parse, parse_id
from ...model.errors import NotFound
from ...model.knowledge import Collection, Weights
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import after_commit, reads, verbatim, writes
from .indexer import Indexer


def readable(caller: Caller, catalog: Catalog, name: str, field: str = "collection") -> Collection:
    """One that the caller may not read looks as if it were not there."""
    collection = catalog.all(Collection).get(name)
    if collection is None or not collection.admits(caller):
        raise NotFound(
            f"No knowledge collection that this key may read is named {name!r}.",
            "Create it with saveCollection, or add this key's role to its readers.",
            field,
        )
    return collection


def named(caller: Caller, catalog: Catalog, weights: Weights) -> list[tuple[Collection, float]]:
    return [(readable(caller, catalog, each.name, "collections"), each.weight) for each in weights]


def _check_agents(catalog: Catalog) -> None:
    for collection in catalog.all(Collection).values():
        for name in collection.agents or ():
            catalog.agent(name, "agents")


class Collections:
    def __init__(self, database: Database, catalogs: Catalogs, definitions: Definitions, indexer: Indexer) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._indexer = indexer
        definitions.checks.append(_check_agents)

    @reads(Scope.KNOWLEDGE_READ)
    async def all(self, caller: Caller) -> list[Collection]:
        known = await self._definitions.all(caller, Collection)
        return [known[name] for name in sorted(known) if known[name].admits(caller)]

    @reads(None)
    async def sizes(self, caller: Caller, ids: list[str]) -> list[int]:
        """How many passages each shelf holds. The caller has its collection from another use case."""
        return await shelves.sizes(self._database, ids)

    @writes(Scope.CONFIGURE, replay=verbatim(Collection), everyone=True)
    async def save(self, caller: Caller, name: str, changes: Mapping[str, object]) -> Collection:
        """Creates it, or changes the given settings and keeps the rest. None brings back a default."""
        shelf = await shelves.open_shelf(self._database, caller.space.id, parse_id(name, "name"))
        known = (await self._definitions.all(caller, Collection)).get(name)
        settings = {**(known.model_dump() if known else {}), **changes, "name": name, "shelf": shelf}
        wanted = parse(Collection, {setting: value for setting, value in settings.items() if value is not None})
        return await self._definitions.save(caller, wanted)

    @writes(Scope.CONFIGURE, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        """Its documents are out of reach at once, and are cleared away in the background."""

        async def sweep() -> None:
            self._indexer.wake(sweep=True)

        shelf = await shelves.open_shelf(self._database, caller.space.id, parse_id(name, "name"))
        deleted = await self._definitions.delete(caller, Collection, name)
        await shelves.retire(self._database, Shelf(caller.space.id, shelf))
        after_commit(sweep)
        return deleted is not None
