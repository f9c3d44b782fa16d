"""Embeds the documents that are due, and makes them searchable."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from ...graph.database import Database
from ...graph.knowledge import queue, shelves
from ...graph.knowledge.queue import Indexed, Job
from ...model.errors import Unavailable
from ..memory.analyst import Analyst
from . import analysis

logger = logging.getLogger("kithgraph")

POLL_SECONDS = 2
SWEEP_SECONDS = 60
DOCUMENTS_A_ROUND = 16
# The analyst takes this many chunks at a time, so that a message is never far back in its line.
CHUNKS_AT_ONCE = 32
# Small documents share a transaction, up to this many chunks.
CHUNKS_A_TRANSACTION = 500


class Indexer:
    def __init__(self, database: Database, analyst: Analyst) -> None:
        self._database = database
        self._analyst = analyst
        self._woken = asyncio.Event()
        self._sweep_at = 0.0

    def wake(self, *, sweep: bool = False) -> None:
        if sweep:
            self._sweep_at = 0
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._sweep()
                if keys := await queue.claim(self._database, DOCUMENTS_A_ROUND):
                    await self.finish(keys)
                    continue
            except Unavailable:
                pass
            except Exception:
                logger.exception("Indexing knowledge failed, and will be tried again")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)

    async def finish(self, keys: Sequence[str]) -> None:
        """Indexes those that are due. Another worker doing the same does no harm."""
        embedder, renewed = await self._analyst.embedder_name(), time.monotonic()

        async def keep_lease() -> None:
            nonlocal renewed
            if time.monotonic() - renewed > queue.LEASE.total_seconds() / 3:
                renewed = time.monotonic()
                await queue.renew(self._database, keys)

        async def embed(job: Job) -> dict[str, Indexed]:
            vectors: list[Indexed] = []
            for start in range(0, len(job.wanted), CHUNKS_AT_ONCE):
                some = [(job.edition.title, job.chunks[key]) for key in job.wanted[start : start + CHUNKS_AT_ONCE]]
                vectors += await self._analyst.run(analysis.index, some)
                await keep_lease()
            return dict(zip(job.wanted, vectors, strict=True))

        jobs, made = list[Job](), dict[str, Indexed]()
        for key in keys:
            if job := await queue.load_job(self._database, key, embedder):
                try:
                    made |= await embed(job)
                    jobs.append(job)
                except Unavailable:
                    raise
                except Exception as error:
                    logger.error("A document could not be indexed, after %s", type(error).__name__)
                    await queue.fail(self._database, key)
            if jobs and (key == keys[-1] or sum(len(each.chunks) for each in jobs) >= CHUNKS_A_TRANSACTION):
                await queue.publish(self._database, jobs, made, embedder)
                jobs, made = [], {}

    async def _sweep(self) -> None:
        """Clears away deleted collections, and queues what another model embedded, which words alone now find."""
        if time.monotonic() >= self._sweep_at:
            self._sweep_at = time.monotonic() + SWEEP_SECONDS
            await shelves.purge_retired(self._database)
            await queue.queue_other_models(self._database, await self._analyst.embedder_name())
