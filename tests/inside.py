"""Runs an engine in the test's own process, on the server's Neo4j."""

import asyncio

from kithgraph.engine.engine import Engine
from kithgraph.engine.settings import Settings
from kithgraph.graph.database import Database


def inside(address, key, work, kind=Database):
    """What `await work(engine, caller)` gives."""

    async def run():
        engine = Engine(kind(address), Settings())
        try:
            return await work(engine, await engine.access.authenticate(key))
        finally:
            await engine.close()

    return asyncio.run(run())
