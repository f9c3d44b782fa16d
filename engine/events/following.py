"""Hands each follower of a feed its next events, on one worker at a time, and keeps its cursor in the graph."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ...graph.database import Database
from ...graph.events import feed, followers
from ...graph.events.followers import Claim
from ...model.access import DataSpace
from ...model.base import now
from ...model.errors import NotFound, Unavailable
from ...model.events import Event, EventKind
from .reader import Reader

logger = logging.getLogger("kithgraph")

BATCH_SIZE = 200
LEASE_SECONDS = 15
MAX_REST_SECONDS = 60
MAX_TURNS = 200
# Between polls: for a while after any event, when followers exist but are idle, and when there are none.
BUSY_SECONDS, IDLE_SECONDS, ABSENT_SECONDS = 0.1, 0.5, 2
BUSY_FOR_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Batch:
    space: DataSpace
    # Tells apart one job's followers in a space.
    name: str
    # None of them, if the follower was only woken.
    events: list[Event]
    has_more: bool = False


# Gives the time at which it wants a turn even if nothing happens. If it raises, it is given the same events again.
Handler = Callable[[Batch], Awaitable[datetime | None]]


@dataclass(frozen=True, slots=True)
class Job:
    """What is done with the events of each space in which it has been started."""

    following: "Following"
    name: str
    handler: Handler
    kinds: Collection[EventKind]

    async def start(self, space_id: str, name: str = "") -> None:
        """From the feed's present end, and with a first turn at once. If it has started, this only gives it a turn."""
        await self.following.start(space_id, self.name, name)

    async def stop(self, space_id: str, name: str = "") -> None:
        await self.following.stop(space_id, self.name, name)


class Following:
    def __init__(self, database: Database, reader: Reader) -> None:
        self._database = database
        self._reader = reader
        self._jobs: dict[str, Job] = {}
        self._turns: dict[str, asyncio.Task[None]] = {}
        self._busy_until = 0.0
        self._woken = asyncio.Event()

    def follow(self, name: str, handler: Handler, kinds: Collection[EventKind] = EventKind) -> Job:
        job = self._jobs[name] = Job(self, name, handler, kinds)
        return job

    async def start(self, space_id: str, job: str, name: str) -> None:
        await followers.start(self._database, space_id, job, name, await feed.number(self._database, space_id))
        self._stir()
        self._woken.set()

    async def stop(self, space_id: str, job: str, name: str) -> None:
        await followers.stop(self._database, space_id, job, name)

    async def run(self) -> None:
        try:
            while True:
                seconds = ABSENT_SECONDS
                try:
                    seconds = await self._poll()
                except Unavailable:
                    pass
                except Exception:
                    logger.exception("Looking for followers of the feed failed, and will be tried again")
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._woken.wait()
                self._woken.clear()
        finally:
            for turn in (turns := list(self._turns.values())):
                turn.cancel()
            await asyncio.gather(*turns, return_exceptions=True)

    def _stir(self) -> None:
        self._busy_until = time.monotonic() + BUSY_FOR_SECONDS

    async def _poll(self) -> float:
        count, due = await followers.due(self._database, self._jobs)
        for key in [key for key in due if key not in self._turns][: MAX_TURNS - len(self._turns)]:
            self._turns[key] = asyncio.create_task(self._turn(key))
        return BUSY_SECONDS if time.monotonic() < self._busy_until else IDLE_SECONDS if count else ABSENT_SECONDS

    async def _turn(self, key: str) -> None:
        try:
            if claim := await followers.claim(self._database, key, LEASE_SECONDS):
                await self._hold(claim)
        except (Unavailable, NotFound):
            pass
        except Exception:
            logger.exception("A follower of the feed failed, and will be given the same events again")
        finally:
            del self._turns[key]

    async def _hold(self, claim: Claim) -> None:
        """Keeps the lease while the handler works, and stops the handler if the lease is lost."""
        work, rest = asyncio.create_task(self._work(claim)), 0
        try:
            while not (await asyncio.wait([work], timeout=LEASE_SECONDS / 3))[0]:
                if not await followers.claim(self._database, claim.key, LEASE_SECONDS, claim.holder):
                    return
            claim, has_more = work.result()
        except Exception:
            claim, rest = replace(claim, failures=claim.failures + 1), min(2**claim.failures, MAX_REST_SECONDS)
            raise
        finally:
            work.cancel()
            await asyncio.wait([work])
            await followers.release(self._database, claim, rest)
        if has_more or (claim.wake_at and claim.wake_at <= now()):
            self._woken.set()

    async def _work(self, claim: Claim) -> tuple[Claim, bool]:
        job, wake_at = self._jobs[claim.job], claim.wake_at
        head = await self._reader.head(claim.space.id)
        stretch = await self._reader.read(claim.space.id, claim.cursor, head.length, BATCH_SIZE, job.kinds)
        if stretch.events:
            self._stir()
        if stretch.events or (wake_at and wake_at <= now()):
            wake_at = await job.handler(Batch(claim.space, claim.name, stretch.events, stretch.has_more))
        return replace(claim, cursor=stretch.end, failures=0, wake_at=wake_at), stretch.has_more
