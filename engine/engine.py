"""Wires the use cases together. Every way in holds one Engine."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress

from ..graph.database import Database
from ..graph.migrations import migrate
from ..graph.spaces import ensure_space
from ..model.access import DEFAULT_SPACE
from ..model.errors import Unavailable
from .access import Access
from .audit.chain import Chain
from .audit.log import AuditLog
from .audit.seal import Seal
from .catalogs import Catalogs
from .chores import Chores
from .data_graphs import DataGraphs
from .definitions import Definitions
from .downloads import Downloads
from .engagements import Engagements
from .events import Events
from .finding import Finding
from .identity import Identity
from .knowledge import Knowledge
from .memory.analyst import Analyst
from .memory.backlog import Backlogs
from .memory.conversations import Conversations
from .memory.edits import Edits
from .memory.history import History
from .memory.insights import Insights
from .memory.recall import Recall
from .memory.shelf import Shelf
from .memory.standings import Standings
from .memory.viewer import Viewer
from .memory.visitors import Visitors
from .memory.walk import Walk
from .memory.worker import Worker
from .neo4j import neo4j_address
from .operations.monitor import Monitor
from .privacy import Privacy
from .settings import Settings


class Engine:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self.downloads = Downloads(settings)
        self._analyst = Analyst(settings)
        self.monitor = Monitor(database)
        self.catalogs = Catalogs(database)
        self.access = Access(database, settings, self.catalogs)
        self.identity = Identity(database)
        self.definitions = Definitions(database, self.catalogs)
        self.events = Events(database, settings, self.catalogs, self.definitions, self.identity, self.access)
        self.engagements = Engagements(database, self.catalogs, self.definitions, self.identity, self.events)
        self.knowledge = Knowledge(database, settings, self.catalogs, self.definitions, self._analyst)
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
        self.recall = Recall(database, self.catalogs, standings, shelf, self._analyst)
        self.insights = Insights(database, self.catalogs, viewer)
        self.edits = Edits(database, self.catalogs, standings, self.recall)
        self.history = History(database, self.catalogs, self.worker)
        self.data_graphs = DataGraphs(database, self.identity, self.walk, self.insights)
        self._chores = Chores(database, self.catalogs, self._analyst, self._chain, shelf)
        self.privacy = Privacy(
            database, self.catalogs, self.identity, standings, self.walk, self.data_graphs, self.access
        )
        self.audit = AuditLog(database, self._chain, seal, self.identity)

    async def is_ready(self) -> bool:
        try:
            await self._database.run("schema/format")
        except Unavailable:
            return False
        return True

    @asynccontextmanager
    async def serving(self) -> AsyncGenerator[None]:
        """Loads the models, and does the background work until the block ends."""
        self._analyst.embedder.embed(["ready"])
        parts = (self.worker, self._chores, self.events, self.engagements, self.knowledge)
        tasks = [asyncio.create_task(work) for work in (self._analyst.embedder_name(), *(part.run() for part in parts))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def close(self) -> None:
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
            await migrate(database)
            await ensure_space(database, DEFAULT_SPACE)
            yield engine
        finally:
            await engine.close()
