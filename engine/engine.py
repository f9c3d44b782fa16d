"""Wires the use cases together. Every way in holds one Engine."""

import asyncio
from collections.abc import AsyncGenerator, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from typing import Any

from ..graph.database import Database
from ..graph.migrations import migrate
from ..graph.spaces import ensure_space, find_space
from ..graph.warming import warm_up
from ..model.access import DEFAULT_SPACE
from ..model.errors import Unavailable
from .access import Access
from .agentic import Agentic
from .audit.chain import Chain
from .audit.log import AuditLog
from .audit.seal import Seal
from .catalogs import Catalogs
from .chores import Chores
from .data_graphs import DataGraphs
from .definitions import Definitions
from .desk import Desks
from .downloads import Downloads
from .engagements import Engagements
from .events import Events
from .finding import Finding
from .foundry import Foundry
from .grounding import Groundings
from .identity import Identity
from .knowledge import Knowledge
from .memory.analyst import Analyst
from .memory.backlog import Backlogs
from .memory.conversations import Conversations
from .memory.edits import Edits
from .memory.history import History
from .memory.insights import Insights
from .memory.items import Items
from .memory.owners import Owners
from .memory.recall import Recall
from .memory.shelf import Shelf
from .memory.standings import Standings
from .memory.viewer import Viewer
from .memory.visitors import Visitors
from .memory.walk import Walk
from .memory.worker import Worker
from .neo4j import neo4j_address
from .operations.monitor import Monitor
from .overview import Overview
from .privacy import Privacy
from .settings import Settings

READY_SECONDS = 20


@asynccontextmanager
async def _running(*works: Coroutine[Any, Any, object]) -> AsyncGenerator[None]:
    tasks = [asyncio.create_task(work) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Engine:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self.downloads = Downloads(settings)
        self._analyst = Analyst(settings)
        self.monitor = Monitor(database)
        self.catalogs = Catalogs(database)
        self.access = Access(database, settings, self.catalogs)
        self.identity = Identity(database)
        self.desks = Desks(database, self.identity)
        self.overview = Overview(database, self.desks.tasks)
        self.definitions = Definitions(database, self.catalogs)
        self.events = Events(database, settings, self.catalogs, self.identity)
        self.engagements = Engagements(database, self.catalogs, self.definitions, self.identity, self.events)
        self.knowledge = Knowledge(database, self.catalogs, self.definitions, self._analyst)
        self.worker = Worker(database, self.catalogs, self._analyst, uses_llm=bool(settings.llm_url))
        seal = Seal(settings)
        self._chain = Chain(database, seal)
        self.backlog = Backlogs(database, self.catalogs, self.identity)
        viewer = Viewer(self.identity)
        standings, shelf = Standings(database, viewer), Shelf(database, self.identity)
        self.walk = Walk(database, self.catalogs, viewer)
        self.finding = Finding(database, self.catalogs, self.identity, self.walk, self.engagements)
        self.conversations = Conversations(database, self.catalogs, standings, self.walk, self.worker)
        self.visitors = Visitors(database, self.catalogs, self.identity, self.access)
        self.insights = Insights(database, self.catalogs, viewer)
        self.data_graphs = DataGraphs(
            database,
            self.identity,
            self.walk,
            self.insights,
            self.catalogs,
            self.definitions,
            self.engagements,
            self.finding,
        )
        self.groundings = Groundings(database, self.catalogs, self.definitions, self.knowledge, self.data_graphs)
        self.recall = Recall(database, self.catalogs, standings, shelf, self._analyst, self.groundings)
        self.edits = Edits(database, self.catalogs, standings, self.recall)
        self.items = Items(database, self.edits, self.recall)
        self.owners = Owners(database, self.catalogs, self.identity)
        self.history = History(database, self.catalogs, self.worker)
        self._chores = Chores(database, self.catalogs, self._analyst, self._chain, shelf, self.events.upkeep)
        self.privacy = Privacy(
            database, self.catalogs, self.identity, standings, self.walk, self.data_graphs, self.access
        )
        self.agentic = Agentic(
            database,
            settings,
            self.catalogs,
            self.definitions,
            viewer,
            standings,
            self.walk,
            self.conversations,
            self.recall,
            self.edits,
        )
        self.foundry = Foundry(
            database,
            self.catalogs,
            self.definitions,
            self.identity,
            standings,
            self.conversations,
            self.recall,
            self.edits,
            self.privacy,
        )
        self.audit = AuditLog(database, self._chain, seal, self.identity)

    async def is_ready(self) -> bool:
        try:
            async with asyncio.timeout(READY_SECONDS):
                await self._database.run("schema/format")
        except (Unavailable, TimeoutError):
            return False
        return True

    @asynccontextmanager
    async def serving(self) -> AsyncGenerator[None]:
        """Gets ready for requests, and unless that is left to `kithgraph worker`, does the background work too."""
        self._analyst.embedder.embed(["ready"])
        async with (
            _running(self._chores.for_this_process(), warm_up(self._database)),
            self.working() if self._settings.background else nullcontext(),
        ):
            yield

    def working(self) -> AbstractAsyncContextManager[None]:
        parts = (self.worker, self._chores, self.events, self.knowledge)
        return _running(self._analyst.embedder_name(), *(part.run() for part in parts))

    async def close(self) -> None:
        await self.desks.tasks.close()
        self._analyst.close()
        with suppress(Unavailable):
            await self._database.flush()
        await self._database.close()


@asynccontextmanager
async def open_engine(settings: Settings) -> AsyncGenerator[Engine]:
    with neo4j_address(settings) as address:
        database = Database(address)
        engine = Engine(database, settings)
        try:
            # A Neo4j that has just started plans slowly, so these are asked together.
            _, space = await asyncio.gather(migrate(database), find_space(database, DEFAULT_SPACE))
            if space is None:
                await ensure_space(database, DEFAULT_SPACE)
            yield engine
        finally:
            await engine.close()
