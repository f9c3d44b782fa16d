"""Holds writes back while a backup reads. The backup checks for itself that none slipped through."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import cache

from neo4j import Record

from ..cypher import statement
from ..model.errors import Unavailable

# How long a process writes on without asking again.
NOTICE_SECONDS = 1.0
# A short backup only delays a write; a long one refuses it.
PATIENCE_SECONDS = 3.0


@cache
def writes(statement_name: str) -> bool:
    # Taking a lock changes nothing.
    code = re.sub(r"//.*|SET \w+\.lock = true\s+REMOVE \w+\.lock\b(?!,)", "", statement(statement_name))
    return re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b", code) is not None


@cache
def only_reads(statement_name: str) -> bool:
    """Whether any member of a cluster can answer it. Locks, and the running transactions, are the leader's."""
    code = re.sub(r"//.*", "", statement(statement_name))
    return re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE|SHOW|dbms|awaitIndexes|clearQueryCaches)\b", code) is None


class Pause:
    def __init__(self, run: Callable[..., Awaitable[list[Record]]], database: str) -> None:
        self._run = run
        self._database = database
        self._ask_at = 0.0
        self._paused = False

    async def wait(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while await self._is_paused():
            if time.monotonic() > deadline:
                raise Unavailable("Writes are paused while a backup is taken.", "Try again shortly.")
            await asyncio.sleep(0.1)

    async def _is_paused(self) -> bool:
        if time.monotonic() >= self._ask_at:
            # Set first, so that one write pays for the question and the others go by the last answer.
            self._ask_at = time.monotonic() + NOTICE_SECONDS
            rows = await self._run("backup/claims", task="backup", database=self._database)
            self._paused = rows[0]["claims"] > 0
        return self._paused
