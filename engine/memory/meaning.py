"""A request's vector."""

import asyncio

from ...memory.embedding import Embedder


class Meaning:
    """Embeds the query at once, while Neo4j is asked whose memory it is: ranking seldom needs it reworded."""

    def __init__(self, embedder: Embedder, query: str | None) -> None:
        self._embedder = embedder
        self._begun = {query: self._begin(query)} if query and query.strip() else {}

    async def of(self, text: str | None) -> bytes | None:
        return None if text is None else (await (self._begun.get(text) or self._begin(text)))[0]

    def _begin(self, text: str) -> asyncio.Future[list[bytes]]:
        return asyncio.get_running_loop().run_in_executor(None, self._embedder.embed, [text])
