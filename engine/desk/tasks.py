"""Work that goes on after the request that began it has been answered."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from ...model.errors import Unavailable

logger = logging.getLogger("kithgraph")


class Tasks:
    def __init__(self) -> None:
        self._running = set[asyncio.Task[None]]()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # In a context of its own, so that it joins neither the request's operation nor its transaction.
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Unavailable):
            logger.error("The console's background work failed", exc_info=error)
