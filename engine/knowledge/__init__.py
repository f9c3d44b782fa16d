"""Collections of documents, and search over them."""

import asyncio

from ...graph.catalogs import StaleCatalog
from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.errors import InvalidInput
from ...model.knowledge import Collection, KnowledgeAnswer, KnowledgeQuery
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import reads
from ..memory.analyst import Analyst
from .collections import Collections, named
from .documents import Documents
from .editing import Editing
from .indexer import Indexer
from .loading import Loading
from .retriever import Retriever


class Knowledge:
    def __init__(self, database: Database, catalogs: Catalogs, definitions: Definitions, analyst: Analyst) -> None:
        self._database = database
        self._catalogs = catalogs
        self._analyst = analyst
        self._indexer = Indexer(database, analyst)
        self.collections = Collections(database, catalogs, definitions, self._indexer)
        self.documents = Documents(database, catalogs)
        self.editing = Editing(database, catalogs, analyst, self._indexer)
        self.loading = Loading(self.documents, self.editing)
        self.retriever = Retriever(database, analyst)

    async def run(self) -> None:
        """The background work, until cancelled."""
        await self._indexer.run()

    @reads(Scope.KNOWLEDGE_READ)
    async def search(self, caller: Caller, query: KnowledgeQuery) -> KnowledgeAnswer:
        if not query.query.strip():
            raise InvalidInput("The query is blank.", "Ask a question, or give some words.", "query")
        embedder = self._analyst.embedder
        vector = asyncio.ensure_future(asyncio.to_thread(lambda: embedder.embed([query.query])[0]))

        async def search(catalog: Catalog) -> KnowledgeAnswer:
            if query.collections is None:
                chosen = [(each, 1.0) for each in catalog.all(Collection).values() if each.admits(caller)]
            else:
                chosen = named(caller, catalog, query.collections)
            if not chosen and (await self._catalogs.current(caller.space.id)).stamp != catalog.stamp:
                raise StaleCatalog
            return KnowledgeAnswer(await self.retriever.find(caller.space.id, catalog.stamp, chosen, query, vector))

        return await self._catalogs.using(caller, search)
