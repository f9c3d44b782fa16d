"""Deletes old events, and keeps those that nobody reads from piling up in front of the first reader."""

from datetime import timedelta

from ...graph.database import Database
from ...graph.events import feed
from ...model.base import now

MAX_WAITING = 1_000


async def keep_up(database: Database, retention: timedelta) -> None:
    """Any number of workers may do it at once."""
    cutoff = now() - retention
    for space_id in await feed.neglected(database, cutoff, MAX_WAITING):
        await feed.number(database, space_id)
        while await feed.expire(database, space_id, cutoff):
            pass
