"""Housekeeping."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from ..graph import desk, receipts, spaces, tokens
from ..graph.database import Database
from ..graph.memory import chores, items
from ..model.base import now
from ..model.errors import NotFound, Unavailable
from ..model.policies import DEFAULT_AUDIT_DAYS
from .audit.chain import Chain
from .catalogs import Catalogs
from .events.upkeep import Upkeep
from .memory import analysis
from .memory.analyst import Analyst
from .memory.shelf import Shelf
from .memory.worker import CHUNK

logger = logging.getLogger("kithgraph")

LEASE_SECONDS = 30


async def _every(seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await chore()
        except Unavailable:
            pass
        except Exception:
            logger.exception("Housekeeping failed, and will be tried again")
        await asyncio.sleep(seconds)


class Chores:
    def __init__(
        self, database: Database, catalogs: Catalogs, analyst: Analyst, chain: Chain, shelf: Shelf, feed: Upkeep
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._analyst = analyst
        self._chain = chain
        self._shelf = shelf
        self._feed = feed
        self._name = secrets.token_hex(8)
        self._erasures: dict[str, str | None] = {}

    async def for_this_process(self) -> None:
        await asyncio.gather(_every(0.5, self._database.flush), _every(2, self._drop_erased_copies))

    async def run(self) -> None:
        try:
            await asyncio.gather(_every(2, self._chain.extend_all), _every(5, self._one_worker_only))
        finally:
            with suppress(Unavailable):
                await chores.claim_chores(self._database, self._name, 0)

    async def _drop_erased_copies(self) -> None:
        """No read would be served from such a copy, but its words should not stay in this process either."""
        stamps = await chores.erasure_stamps(self._database)
        self._shelf.keep_only(stamps)
        for space_id in (id for id, stamp in stamps.items() if stamp != self._erasures.get(id)):
            await self._shelf.drop_outdated(space_id)
        self._erasures = stamps

    async def _one_worker_only(self) -> None:
        embedded_with = await self._claim()
        if embedded_with is None:
            return
        await spaces.purge_retired_spaces(self._database)
        await receipts.expire(self._database)
        await tokens.purge_expired_tokens(self._database)
        await desk.sweep(self._database)
        await self._feed.round()
        while await items.purge_lapsed(self._database):
            await self._claim()
        for space_id in await chores.spaces_with_retention(self._database):
            with suppress(NotFound):
                while await chores.purge_expired(self._database, space_id, await self._catalogs.current(space_id)):
                    await self._claim()
        for space_id, days in await chores.spaces_with_old_audit(self._database, DEFAULT_AUDIT_DAYS):
            while await self._chain.expire(space_id, now() - timedelta(days=days)):
                await self._claim()
        if embedded_with != (embedder := await self._analyst.embedder_name()):
            await self._embed_again(embedder)
            await self._claim(embedded=embedder)

    async def _claim(self, embedded: str | None = None) -> str | None:
        return await chores.claim_chores(self._database, self._name, LEASE_SECONDS, embedded)

    async def _embed_again(self, embedder: str) -> None:
        """Until a person's turn comes, their memories are found by words alone."""
        after = ""
        while stale := await chores.next_stale_vectors(self._database, after, embedder):
            after, keys = stale.owner_key, list(stale.statements)
            await self._claim()
            for start in range(0, max(len(stale.turns), len(keys)), CHUNK):
                turns, some = stale.turns[start : start + CHUNK], keys[start : start + CHUNK]
                of_turns, of_statements = await self._analyst.run(
                    analysis.embed, turns, [stale.statements[key] for key in some]
                )
                await chores.save_vectors(
                    self._database,
                    stale.owner_key,
                    {turn.key: vector for turn, vector in zip(turns, of_turns, strict=True)},
                    dict(zip(some, of_statements, strict=True)),
                    embedder,
                )
                await self._claim()
