"""Deletes old events, and keeps those that nobody reads from piling up in front of the first reader."""

from datetime import timedelta

from ...graph.database import Database
from ...graph.events import feed
from ...model.base import now

MAX_WAITING = 1_000
# A round must end well within the lease of the housekeeping.
MAX_BATCHES = 25


class Upkeep:
    def __init__(self, database: Database, retention: timedelta) -> None:
        self._database = database
        self._retention = retention

    async def round(self) -> None:
        cutoff = now() - self._retention
        for space_id in await feed.neglected(self._database, cutoff, MAX_WAITING):
            await feed.number(self._database, space_id)
            for _ in range(MAX_BATCHES):
                if not await feed.expire(self._database, space_id, cutoff):
                    break
