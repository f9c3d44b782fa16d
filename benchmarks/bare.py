"""The floor: uvicorn, Strawberry and one statement for each request, with no checks."""

import asyncio
import secrets
import sys

import numpy as np
import strawberry
import uvicorn
from neo4j import AsyncGraphDatabase
from strawberry.asgi import GraphQL
from strawberry.extensions import ParserCache, ValidationCache

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.memory.embedding import Embedder

SCHEMA = "CREATE CONSTRAINT bare_person IF NOT EXISTS FOR (n:BarePerson) REQUIRE n.id IS UNIQUE"
# The same people, messages and vectors as kithgraph holds, in the plainest graph.
COPY = """
MATCH (owner:Individual) WHERE owner.rev IS NOT NULL
CALL (owner) {
  CREATE (person:BarePerson {id: owner.id, stamp: 'first'})
  WITH owner, person
  MATCH (owner)-[:WROTE]->()-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(message)
  CREATE (person)-[:SAID]->(:BareMessage {content: message.content, vector: message.vector})
} IN TRANSACTIONS OF 200 ROWS
"""
STAMP = "MATCH (person:BarePerson {id: $id}) RETURN person.stamp"
LOAD = """MATCH (:BarePerson {id: $id})-[:SAID]->(message) WHERE message.vector IS NOT NULL
RETURN collect(message.content), collect(message.vector)"""
STORE = """MATCH (person:BarePerson {id: $id}) SET person.stamp = $stamp
CREATE (person)-[:SAID]->(:BareMessage {content: $content}), (:BareAudit {person: $id})"""


def serve(port, address):
    driver = AsyncGraphDatabase.driver(address.uri, auth=(address.user, address.password), telemetry_disabled=True)
    embedder, cache = Embedder(Downloads(Settings()).embedding_model()), {}

    async def run(statement, **parameters):
        async with driver.session(database=address.database) as session:
            return [row async for row in await session.run(statement, parameters)]

    @strawberry.type
    class Query:
        @strawberry.field
        async def context(self, id: str, query: str) -> str:
            ((stamp,),), (vector,) = await asyncio.gather(run(STAMP, id=id), asyncio.to_thread(embedder.embed, [query]))
            if cache.get(id, (None,))[0] != stamp:
                ((texts, vectors),) = await run(LOAD, id=id)
                matrix = np.frombuffer(b"".join(vectors), np.int8).reshape(len(texts), -1).astype(np.float32)
                cache[id] = stamp, texts, matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
            _, texts, matrix = cache[id]
            return "\n".join(texts[at] for at in np.argsort(-(matrix @ np.frombuffer(vector, np.int8)))[:20])

    @strawberry.type
    class Mutation:
        @strawberry.mutation
        async def store(self, id: str, content: str) -> bool:
            await run(STORE, id=id, content=content, stamp=secrets.token_hex(8))
            return True

    schema = strawberry.Schema(Query, Mutation, extensions=[lambda: ParserCache(256), lambda: ValidationCache(256)])
    uvicorn.run(GraphQL(schema), port=port, log_level="warning", lifespan="off", timeout_keep_alive=75)


if __name__ == "__main__":
    with neo4j_address(Settings()) as found:
        serve(int(sys.argv[1]), found)
