"""Neo4j plans a statement for each caller who finds no plan, so a crowd after a start multiplies the work."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# The first run may itself be waiting for a lock that one of those behind it holds.
PATIENCE_SECONDS = 10


class FirstRuns:
    """Lets the first run of each statement go alone."""

    def __init__(self) -> None:
        self._ended: dict[str, asyncio.Event] = {}

    def forget(self) -> None:
        """Neo4j may have started again, with no plans."""
        self._ended = {}

    async def run(self, statement: str, send: Callable[[], Awaitable[T]]) -> T:
        if (ended := self._ended.get(statement)) is None:
            ended = self._ended[statement] = asyncio.Event()
            try:
                return await send()
            finally:
                ended.set()
        if not ended.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), PATIENCE_SECONDS)
        return await send()
