"""Numbers, reads and shortens a data space's feed."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from ...model.events import Cause, Event, EventKind, Sitting
from ..database import Runner
from ..values import key, micros, moment

BATCH_SIZE = 2_000


class Head(NamedTuple):
    # The last position that has been deleted for its age, and the last that has been given.
    expired: int
    length: int
    has_waiting: bool


async def heads(runner: Runner, space_ids: Collection[str]) -> dict[str, Head]:
    """Takes no lock, so the events up to `length` may not all be readable yet."""
    found = await runner.run("events/heads", spaces=list(space_ids))
    return {id: Head(*head) for id, *head in found[0]["heads"]}


async def number(runner: Runner, space_id: str) -> int:
    """Gives positions under the feed's lock, so that none can later appear behind a cursor. Returns the last."""
    while found := await runner.run("events/number", space=space_id, limit=BATCH_SIZE):
        if not found[0]["more"]:
            return found[0]["length"]
    return 0


async def select(
    runner: Runner,
    space_id: str,
    within: range,
    kinds: Collection[EventKind],
    limit: int,
    individual_ids: Collection[str] | None = None,
    conversation_id: str | None = None,
) -> list[int]:
    """The first positions of a conversation's events, or else of some records', or else of everyone's."""
    bounds = {"after": within.start - 1, "last": within.stop - 1, "kinds": [kind.value for kind in kinds]}
    if conversation_id is not None:
        found = await runner.run("events/of_conversation", key=key(space_id, conversation_id), limit=limit, **bounds)
    elif individual_ids is not None:
        prefix = key(space_id, "")
        found = await runner.run("events/of_records", prefix=prefix, ids=list(individual_ids), limit=limit, **bounds)
    elif len(kinds) < len(EventKind):
        found = await runner.run("events/of_kinds", space=space_id, limit=limit, **bounds)
    else:
        return list(within[:limit])
    return found[0]["positions"]


async def load(runner: Runner, space_id: str, positions: Sequence[int]) -> tuple[list[Event], int]:
    """Leaves out those whose subject has gone. Also gives the last position that has expired."""
    found = await runner.run("events/load", space=space_id, positions=list(positions))
    rows, expired = found[0] if found else ((), 0)
    events = sorted(map(_event, rows), key=lambda event: event.position)
    return [event for event in events if event.ids or event.previous_ids], expired


async def aliases(runner: Runner, space_id: str, individual_ids: Collection[str]) -> set[str]:
    found = await runner.run("events/aliases", space=space_id, prefix=key(space_id, ""), ids=list(individual_ids))
    return set(found[0]["aliases"])


async def neglected(runner: Runner, cutoff: datetime, many: int) -> list[str]:
    return (await runner.run("events/neglected", cutoff=micros(cutoff), many=many))[0]["spaces"]


async def expire(runner: Runner, space_id: str, cutoff: datetime) -> bool:
    """One batch; false once there is none. The beginning moves first, so that no reader misses events unawares."""
    batch = {"space": space_id, "limit": BATCH_SIZE}
    found = await runner.run("events/expire", prefix=key(space_id, ""), cutoff=micros(cutoff), **batch)
    expired = found[0]["expired"] if found else 0
    return bool((await runner.run("events/delete_expired", expired=expired, **batch))[0]["deleted"])


def _event(row: list[Any]) -> Event:
    position, kind, cause, at, name, ids, previous_ids, profiles, sitting, message_ids, engagements, summaries = row
    return Event(
        position,
        EventKind(kind),
        cause and Cause(cause),
        moment(at),
        name,
        ids or [],
        previous_ids or [],
        dict(profiles),
        sitting and Sitting(*sitting),
        message_ids,
        [(id, source) for id, source in engagements],
        summaries and kind == EventKind.INSIGHT_CHANGED,
    )
