"""Attaches data graphs and knowledge to an agent, and gathers them for its contexts."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime

from ..graph.database import Database
from ..memory.knowledge.requirements import examine
from ..model.access import Caller, Scope
from ..model.agents import Catalog
from ..model.errors import InvalidInput, KithgraphError
from ..model.grounding import Grounding, Grounds
from ..model.knowledge import Collection, KnowledgeQuery, Passage
from ..model.recall import ContextRequest
from .catalogs import Catalogs
from .data_graphs import DataGraphs
from .definitions import Definitions
from .guard import reads, require, verbatim, writes
from .knowledge import Knowledge
from .knowledge.collections import named
from .knowledge.retriever import metadata_test


@dataclass(frozen=True, slots=True)
class Occasion:
    """What one context is about."""

    agent: str
    # None when nothing about the person may be shown.
    individual_id: str | None
    at: datetime
    question: str | None
    vector: Callable[[], Awaitable[bytes]]


class Groundings:
    def __init__(
        self,
        database: Database,
        catalogs: Catalogs,
        definitions: Definitions,
        knowledge: Knowledge,
        data_graphs: DataGraphs,
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._knowledge = knowledge
        self._data_graphs = data_graphs
        definitions.checks.append(self._check)

    @reads(Scope.CONFIGURE, everyone=True)
    async def all(self, caller: Caller) -> list[Grounding]:
        known = await self._definitions.all(caller, Grounding)
        return [known[name] for name in sorted(known)]

    @writes(Scope.CONFIGURE, replay=verbatim(Grounding), everyone=True)
    async def save(self, caller: Caller, grounding: Grounding) -> Grounding:
        return await self._definitions.save(caller, grounding)

    @writes(Scope.CONFIGURE, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, agent: str) -> bool:
        return await self._definitions.delete(caller, Grounding, agent) is not None

    async def gather(self, caller: Caller, request: ContextRequest, occasion: Occasion) -> Grounds:
        """Within `Recall.context`. It goes into that agent's prompt, so it holds only what the agent may see too."""
        as_agent = replace(caller, agent=occasion.agent)

        async def gather(catalog: Catalog) -> Grounds:
            grounding = catalog.all(Grounding).get(occasion.agent) or Grounding(name=occasion.agent)
            grounds, passages = await asyncio.gather(
                self._facts(as_agent, grounding, request, occasion),
                self._passages(as_agent, catalog, grounding, request, occasion),
            )
            return replace(grounds, passages=passages)

        return await self._catalogs.using(caller, gather)

    async def _facts(
        self, caller: Caller, grounding: Grounding, request: ContextRequest, occasion: Occasion
    ) -> Grounds:
        names, id = [each.name for each in grounding.graphs], occasion.individual_id
        may_read = names and Scope.PROFILES_READ in caller.scopes
        facts = await self._data_graphs.facts(caller, id, names) if id and may_read else []
        if request.as_of:
            facts = [each for each in facts if each.as_of and each.as_of <= request.as_of]
        return examine(grounding.graphs, facts, request.as_of or occasion.at)

    async def _passages(
        self, caller: Caller, catalog: Catalog, grounding: Grounding, request: ContextRequest, occasion: Occasion
    ) -> list[Passage] | None:
        if request.collections is None:
            attached = ((catalog.one(Collection, each.name), each.weight) for each in grounding.collections)
            chosen = [each for each in attached if Scope.KNOWLEDGE_READ in caller.scopes and each[0].admits(caller)]
        else:
            require(caller, Scope.KNOWLEDGE_READ if request.collections else None)
            chosen = named(caller, catalog, request.collections)
        if not (chosen and occasion.question):
            return None
        query = KnowledgeQuery(query=occasion.question, filter=grounding.filter, limit=grounding.max_passages)
        vector = asyncio.ensure_future(occasion.vector())
        found = await self._knowledge.retriever.find(caller.space.id, catalog.stamp, chosen, query, vector)
        return [each for each in found if not request.as_of or each.citation.updated_at <= request.as_of]

    def _check(self, catalog: Catalog) -> None:
        for grounding in catalog.all(Grounding).values():
            try:
                self._check_one(catalog, grounding)
            except KithgraphError as error:
                raise InvalidInput(
                    f"The grounding of {grounding.name!r} would be broken. {error.cause}",
                    f"{error.remedy} Or change that grounding.",
                    error.field,
                ) from None

    def _check_one(self, catalog: Catalog, grounding: Grounding) -> None:
        catalog.agent(grounding.name)
        metadata_test(grounding.filter)
        if len({each.name for each in grounding.graphs}) < len(grounding.graphs):
            raise InvalidInput("It names a data graph twice.", "Name each once.", "graphs")
        for graph in grounding.graphs:
            for path in (None, *(each.path for each in graph.required)):
                self._data_graphs.check_path(catalog, graph.name, path)
        for each in grounding.collections:
            if not catalog.one(Collection, each.name, "collections").admits_agent(grounding.name):
                raise InvalidInput(
                    f"The collection {each.name!r} is closed to that agent.",
                    "Put AGENT among its readers, and the agent among its agents if it names any.",
                    "collections",
                )
