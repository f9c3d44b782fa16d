"""Saves data graphs, and reads their documents, which are current on every read."""

import asyncio
from collections.abc import Sequence

from cachetools import LRUCache

from ...graph.catalogs import StaleCatalog
from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.conversations import Conversation
from ...model.data_graphs import BUILT_IN, DataGraph, Document, Fact, Root
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.finding import Lookup
from ...model.objects import JsonSchema
from ...model.profiles import Profile
from ...model.records import Kind
from ...model.walk import CONVERSATION, INSIGHT
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..engagements import Engagements
from ..finding import Finding
from ..guard import reads, require, verbatim, writes
from ..identity import Identity
from ..memory.insights import Insights
from ..memory.walk import Walk
from .facts import facts, has_path, without_transcripts
from .plan import Level, plan
from .reader import Reader
from .schema import json_schema
from .tree import Tree, document


def _named(catalog: Catalog, name: str) -> DataGraph:
    known = BUILT_IN | catalog.all(DataGraph)
    if name not in known:
        remedy = f"Use one of {', '.join([*known][:30])}, or create it with saveDataGraph."
        raise NotFound(f"No data graph is named {name!r}.", remedy, "name")
    return known[name]


def _require_custom(name: str) -> None:
    if name in BUILT_IN:
        raise Conflict(f"The data graph {name!r} is built in.", "Save your own under another name.", "name")


def _check(catalog: Catalog) -> None:
    for graph in catalog.all(DataGraph).values():
        plan(graph, catalog)


def _require_scopes(caller: Caller, graph: DataGraph, level: Level) -> None:
    require(caller, Scope.MEMORY_READ if graph.root is Root.CONVERSATION else Scope.PROFILES_READ)
    if any(each.level.kind is CONVERSATION or each.level.kind is INSIGHT for each in level.lists):
        require(caller, Scope.MEMORY_READ)


class DataGraphs:
    def __init__(
        self,
        database: Database,
        identity: Identity,
        walk: Walk,
        insights: Insights,
        catalogs: Catalogs,
        definitions: Definitions,
        engagements: Engagements,
        finding: Finding,
    ) -> None:
        self._database = database
        self._plans = LRUCache[tuple[str, str, int], Level](256)
        self._identity = identity
        self._walk = walk
        self._insights = insights
        self._catalogs = catalogs
        self._definitions = definitions
        self._engagements = engagements
        self._finding = finding
        definitions.checks.append(_check)

    @reads(Scope.PROFILES_READ)
    async def all(self, caller: Caller) -> list[DataGraph]:
        """The built-in ones first. An end user has no need of the definitions."""
        if caller.person and not caller.agent:
            return []
        saved = await self._definitions.all(caller, DataGraph)
        return [*BUILT_IN.values(), *(saved[name] for name in sorted(saved))]

    @reads(Scope.PROFILES_READ)
    async def versions(self, caller: Caller, name: str) -> list[DataGraph]:
        """The oldest first."""
        if caller.person and not caller.agent:
            return []
        return [BUILT_IN[name]] if name in BUILT_IN else await self._definitions.versions(caller, DataGraph, name)

    @writes(Scope.STEWARD, replay=verbatim(DataGraph), everyone=True)
    async def save(self, caller: Caller, graph: DataGraph) -> DataGraph:
        _require_custom(graph.name)
        return await self._definitions.save(caller, graph)

    @writes(Scope.STEWARD, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        _require_custom(name)
        return await self._definitions.delete(caller, DataGraph, name) is not None

    @reads(None)
    async def json_schema(self, caller: Caller, graph: DataGraph) -> JsonSchema | None:
        """For a definition that this caller has read. None for an older version that names something now gone."""
        catalog = await self._catalogs.current(caller.space.id)
        try:
            return json_schema(graph, plan(graph, catalog))
        except InvalidInput:
            return None

    @reads(None)
    async def read(self, caller: Caller, name: str, id: str | Lookup, version: int | None = None) -> Document | None:
        """An older version's shape holds today's data."""

        async def read(catalog: Catalog) -> Document | None:
            # The catalog has rarely changed, so it is checked beside the read, not before it.
            current, found = await asyncio.gather(
                self._catalogs.current(caller.space.id), self._read(caller, catalog, name, id, version)
            )
            if current.stamp != catalog.stamp:
                raise StaleCatalog
            return found

        return await self._catalogs.using(caller, read)

    def _planned(self, graph: DataGraph, catalog: Catalog) -> Level:
        """For a graph of the catalog, which its name and version identify."""
        place = catalog.stamp, graph.name, graph.version
        level = self._plans[place] = self._plans.get(place) or plan(graph, catalog)
        return level

    async def _read(
        self, caller: Caller, catalog: Catalog, name: str, id: str | Lookup, version: int | None
    ) -> Document | None:
        graph = _named(catalog, name)
        if version not in (None, graph.version):
            older = [
                each for each in await self._definitions.versions(caller, DataGraph, name) if each.version == version
            ]
            if not older:
                raise NotFound(f"The data graph has no version {version}.", f"Use 1 to {graph.version}.", "version")
            (graph,) = older
        level = self._planned(graph, catalog)
        _require_scopes(caller, graph, level)
        root = await self._root(caller, graph, id)
        return root and document(graph, level, await self._tree(caller, graph, level, root))

    @reads(Scope.MEMORY_READ)
    async def document(self, caller: Caller, root: Profile | Conversation, graph: DataGraph) -> Document:
        level = plan(graph, await self._catalogs.current(caller.space.id))
        return document(graph, level, await self._tree(caller, graph, level, root))

    @reads(Scope.MEMORY_READ)
    async def facts(self, caller: Caller, individual_id: str, names: Sequence[str]) -> list[Fact]:
        """In each graph: the profile's own values, what is calculated, and then its lists. No value is empty."""
        require(caller, Scope.PROFILES_READ)
        catalog = await self._catalogs.current(caller.space.id)
        (profile,) = await self._identity.profiles.unified(caller, [individual_id])
        found: list[Fact] = []
        for graph in (_named(catalog, name) for name in names):
            if profile and profile.kind.value == graph.root.value:
                level = without_transcripts(self._planned(graph, catalog))
                found += facts(graph, level, await self._tree(caller, graph, level, profile))
        return found

    @staticmethod
    def check_path(catalog: Catalog, name: str, path: str | None) -> None:
        """That a graph can give facts, and one with this path or below it. The path has no list positions."""
        graph = _named(catalog, name)
        if graph.root is Root.CONVERSATION:
            raise InvalidInput(f"The data graph {name!r} is of a conversation.", "Use one of a person.", "graphs")
        if path is not None and not has_path(graph, plan(graph, catalog), path):
            remedy = "Write it as in the document, without list positions. Messages and steps give no facts."
            raise InvalidInput(f"The data graph {name!r} has no path {path!r}.", remedy, "path")

    async def _root(self, caller: Caller, graph: DataGraph, id: str | Lookup) -> Profile | Conversation | None:
        if graph.root is Root.CONVERSATION:
            if isinstance(id, Lookup):
                raise InvalidInput("Only a person can be looked up by a value.", "Pass the conversation's id.", "by")
            return (await self._walk.conversation(caller, [(id, None)]))[0]
        if isinstance(id, Lookup):
            return await self._finding.holder(caller, id, Kind(graph.root.value))
        (profile,) = await self._identity.profiles.unified(caller, [id])
        return profile if profile and profile.kind.value == graph.root.value else None

    async def _tree(self, caller: Caller, graph: DataGraph, level: Level, root: Profile | Conversation) -> Tree:
        return await Reader(caller, self._walk, self._insights, self._engagements).tree(graph, level, root)
