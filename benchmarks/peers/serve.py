"""One peer behind kithgraph's HTTP server, with kithgraph's embedding model. It runs in the peers' environment."""

import asyncio
import json
import logging
import os
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from kithgraph.memory.embedding import Embedder

DIMENSIONS = 384


class Model:
    """Answers to the embedder interfaces of both peers."""

    dimensions = DIMENSIONS

    def __init__(self, folder):
        self._embedder = Embedder(folder)
        # The untimed load repeats its texts, and need not embed them again.
        self.remembering, self.vector = cache(self.fresh), self.fresh

    def fresh(self, text):
        values = np.frombuffer(self._embedder.embed([text])[0], np.int8).astype(np.float32)
        return (values / np.linalg.norm(values)).tolist()


class Mem0:
    def __init__(self, model, folder, postgres=None):
        # Its constructor makes an OpenAI client, which is never called.
        os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder), "OPENAI_API_KEY": "unused"}
        from mem0 import Memory

        store = {"provider": "qdrant", "config": {"path": str(folder / "qdrant"), "on_disk": True}}
        if postgres:
            store = {"provider": "pgvector", "config": {"connection_string": postgres, "hnsw": False}}
        store["config"]["embedding_model_dims"] = DIMENSIONS
        self._memory = Memory.from_config({"vector_store": store, "history_db_path": str(folder / "history.db")})
        self._memory.embedding_model.embed = lambda text, *_, **__: model.vector(text)
        if postgres:
            self._memory.search("Makes the table.", filters={"user_id": "nobody"})
            with self._memory.vector_store.connection_pool.connection() as connection:
                connection.execute("CREATE INDEX IF NOT EXISTS by_user ON mem0 ((payload->>'user_id'))")

    async def start(self):
        pass

    async def context(self, person, query, limit=20):
        found = self._memory.search(query, filters={"user_id": person}, top_k=limit)
        return [each["memory"] for each in found["results"]]

    async def add(self, person, messages):
        self._memory.add(messages, user_id=person, infer=False)

    async def load(self, people):
        """The rows that `add` makes, inserted at once and left out of Mem0's history table."""
        store = self._memory.vector_store
        with patch.object(store, "insert") as insert, patch.object(self._memory, "db"):
            for person, messages in people:
                await self.add(person, messages)
        rows = [call.kwargs for call in insert.call_args_list]
        store.insert(**{column: [row[column][0] for row in rows] for column in rows[0]})


class AgentMemory:
    def __init__(self, model, _, uri, password):
        from neo4j_agent_memory import MemoryClient, MemorySettings

        class Vectors:
            dimensions = DIMENSIONS

            async def embed(self, text):
                return model.vector(text)

            async def embed_batch(self, texts):
                return [model.vector(text) for text in texts]

        settings = MemorySettings(
            backend="bolt",
            neo4j={"uri": uri, "username": "neo4j", "password": password},
            embedding={"dimensions": DIMENSIONS},
            extraction={"extractor_type": "none", "enable_llm_fallback": False},
        )
        self._client = MemoryClient(settings, embedder=Vectors())

    async def start(self):
        await self._client.connect()

    async def context(self, person, query):
        return [await self._client.get_context(query, session_id=person)]

    async def add(self, person, messages):
        if len(messages) == 1:
            await self._client.short_term.add_message(person, **messages[0], extract_entities=False)
        else:
            await self._client.short_term.add_messages_batch(person, messages)

    async def load(self, people):
        """The statements that `add` sends for new people, in one transaction."""
        graph = self._client.short_term._client
        with patch.object(graph, "execute_read", return_value=[]), patch.object(graph, "execute_write") as write:
            for person, messages in people:
                await self.add(person, messages)
        async with graph._driver.session(fetch_size=1) as session, await session.begin_transaction() as transaction:
            for call in write.call_args_list:
                await (await transaction.run(*call.args)).consume()


async def serve(kind, port, embedding, folder, **options):
    model = Model(Path(embedding))
    peer = {"mem0": Mem0, "agent-memory": AgentMemory}[kind](model, Path(folder), **options)
    await peer.start()

    async def context(request):
        return JSONResponse(await peer.context(**await request.json()))

    async def add(request):
        return JSONResponse(await peer.add(**await request.json()))

    async def load(request):
        with patch.object(model, "vector", model.remembering):
            return JSONResponse(await peer.load(**await request.json()))

    app = Starlette(routes=[Route(f"/{call.__name__}", call, methods=["POST"]) for call in (context, add, load)])
    await uvicorn.Server(uvicorn.Config(app, port=port, log_level="warning", timeout_keep_alive=600)).serve()


if __name__ == "__main__":
    import uvloop

    logging.disable(logging.WARNING)
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(serve(**json.loads(os.environ["PEER"])))
