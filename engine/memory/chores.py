"""Housekeeping, done by one worker at a time."""

import asyncio
import contextlib
import logging
import secrets

from ...graph import spaces
from ...graph.database import Database
from ...graph.memory import chores
from ...model.errors import NotFound, Unavailable
from ..catalogs import Catalogs
from . import analysis
from .analyst import Analyst
from .worker import CHUNK

logger = logging.getLogger("kithgraph")

INTERVAL_SECONDS = 10
LEASE_SECONDS = 30


class Chores:
    def __init__(self, database: Database, catalogs: Catalogs, analyst: Analyst) -> None:
        self._database = database
        self._catalogs = catalogs
        self._analyst = analyst
        self._name = secrets.token_hex(8)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        try:
            while True:
                self._woken.clear()
                try:
                    await self._round()
                except Unavailable:
                    pass
                except Exception:
                    logger.exception("Housekeeping failed, and will be tried again")
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), INTERVAL_SECONDS)
        finally:
            with contextlib.suppress(Unavailable):
                await chores.claim_chores(self._database, self._name, 0)

    async def _round(self) -> None:
        embedded_with = await self._claim()
        if embedded_with is None:
            return
        await spaces.purge_retired_spaces(self._database)
        for space_id in await spaces.with_retention(self._database):
            with contextlib.suppress(NotFound):
                while await chores.purge_expired(self._database, space_id, await self._catalogs.current(space_id)):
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
