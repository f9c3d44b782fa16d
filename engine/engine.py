"""Wires the use cases together. Every way in holds one Engine."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

from ..graph.database import Database
from ..graph.migrations import migrate
from ..graph.spaces import ensure_space
from ..model.access import DEFAULT_SPACE
from ..model.errors import Unavailable
from .access import Access
from .catalogs import Catalogs
from .identity import Identity
from .neo4j import neo4j_address
from .settings import Settings


class Engine:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.access = Access(database, settings)
        self.catalogs = Catalogs(database)
        self.identity = Identity(database)

    async def is_ready(self) -> bool:
        try:
            await self.database.run("schema/format")
        except Unavailable:
            return False
        return True

    @asynccontextmanager
    async def serving(self) -> AsyncGenerator[None]:
        yield


@asynccontextmanager
async def open_engine(settings: Settings) -> AsyncGenerator[Engine]:
    with neo4j_address(settings) as address:
        database = Database(address)
        try:
            await migrate(database)
            await ensure_space(database, DEFAULT_SPACE)
            yield Engine(database, settings)
        finally:
            await database.close()
