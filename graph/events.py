"""The change feed."""

from collections.abc import Sequence
from typing import Any

from ..model.base import now
from ..model.events import Cause, Change, Event, EventKind
from ..model.paging import Page, Paging
from .database import Database, Runner
from .values import micros, moment

BATCH_SIZE = 5_000


def _event(node: Any) -> Event:
    kind, cause = EventKind(node["kind"]), Cause(node["cause"])
    return Event(kind, cause, node["ids"], node["previousIds"], node["position"], moment(node["at"]))


async def append_events(runner: Runner, space_id: str, changes: Sequence[Change], since: int = 0) -> None:
    """They reach the feed once committed, and once ruleset version `since` is published."""
    if changes:
        events = [[change.kind.value, change.cause.value, change.ids, change.previous_ids] for change in changes]
        await runner.run("events/append", space=space_id, rows=events, since=since, now=micros(now()))


async def discard_staged_events(database: Database, space_id: str, version: int) -> None:
    while (await database.run("events/discard_staged", space=space_id, version=version))[0]["deleted"]:
        pass


async def read_events(database: Database, space_id: str, paging: Paging) -> Page[Event]:
    """Positions are given here, under the feed's lock, so that none can later appear behind a cursor."""
    after, numbered, length = paging.after_number, BATCH_SIZE, 0
    while numbered == BATCH_SIZE:
        found = await database.run("events/number", space=space_id, limit=BATCH_SIZE)
        numbered, length = (found[0]["numbered"], found[0]["length"]) if found else (0, 0)
    found = await database.run("events/read", space=space_id, after=after, last=min(length, after + paging.first + 1))
    return paging.page([_event(row["event"]) for row in found], lambda event: event.position, length)
