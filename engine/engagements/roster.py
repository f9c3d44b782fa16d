"""Keeps each segment's stored members true: after events, after a change of definition, and as time passes."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import TypeVar

from ...graph.database import Database
from ...graph.engagements import members
from ...graph.engagements.members import Move, Placing, StoredCensus
from ...graph.events import append_events
from ...model.access import Caller
from ...model.agents import Catalog
from ...model.audit import pseudonym
from ...model.base import now
from ...model.definitions import Definition
from ...model.events import Change, EventKind
from ...model.reckoning.plan import Plan
from ...model.reckoning.sheet import Sheet
from ...model.segments import Segment
from ..catalogs import Catalogs
from ..events import Events
from ..events.following import Batch
from ..guard import reads
from ..identity import Identity
from ..plans import plan_for
from .sheets import reckon, used_by

D = TypeVar("D", bound=Definition)

BATCH_SIZE = 250
# New rules can choose other values without any event, so their version is looked at this often.
LONGEST_REST = timedelta(seconds=10)
FOLLOWED = (
    *(EventKind.PROFILE_CHANGED, EventKind.PROFILES_MERGED, EventKind.PROFILE_SPLIT),
    *(EventKind.PROFILE_REMOVED, EventKind.PROFILE_ERASED, EventKind.DECISION_MADE, EventKind.DECISION_UNDONE),
    *(EventKind.ENGAGEMENT_ADDED, EventKind.ENGAGEMENT_REMOVED),
)


def print_of(plan: Plan, name: str, ruleset_version: int) -> str:
    """Changes with anything but data that decides who is in the segment."""
    insights = plan.reach(used_by(plan, [name]))
    definitions = [plan.rules[name].segment, *(plan.recipes[each].insight for each in sorted(insights))]
    bodies = [each.model_dump_json(exclude={"version", "description"}) for each in definitions]
    fields = (field for type in sorted(plan.spans(insights)) for field in plan.whole.types[type].fields)
    return pseudonym(str(ruleset_version), *bodies, *(each.name + each.currency for each in fields if each.currency))


class Roster:
    def __init__(self, database: Database, catalogs: Catalogs, identity: Identity, events: Events) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity
        self._job = events.follow("segments", self._handle, FOLLOWED)

    async def after(self, caller: Caller, changed: D) -> D:
        """Call in the transaction that changed the definition. A space with no segments has no follower."""
        if isinstance(changed, Segment) or (await members.censuses(self._database, caller.space.id))[1]:
            await self._job.start(caller.space.id)
        return changed

    async def _handle(self, batch: Batch) -> datetime | None:
        caller = Caller(batch.space, "segments")
        ids = {id for event in batch.events for id in (*event.ids, *event.previous_ids, *event.profiles.values())}
        await self._catalogs.current(batch.space.id)
        return await self._catalogs.using(caller, partial(self._turn, caller, ids))

    @reads(None, bulk=True)
    async def _turn(self, caller: Caller, ids: Collection[str], catalog: Catalog) -> datetime | None:
        """Does a bounded share of any build, so that events never wait long. Gives when to go on."""
        database, space_id, plan = self._database, caller.space.id, plan_for(caller, catalog)
        version, stored = await members.censuses(database, space_id)
        prints = {name: print_of(plan, name, version) for name in plan.rules}
        started = {name: StoredCensus(own) for name, own in prints.items() if stored.get(name, (None,))[0] != own}
        await members.save_censuses(database, space_id, started)
        for name in (gone := stored.keys() - prints.keys()):
            await members.sweep(database, space_id, name)
        if not prints:
            return (
                now() if gone or await members.clear_placings(database, space_id) else await self._stop(caller, catalog)
            )

        due = await members.next_due(database, space_id, BATCH_SIZE)
        waiting = iter(sorted({*ids, *(id for id, at in due.items() if at <= now())}))
        while some := [*islice(waiting, BATCH_SIZE)]:
            await database.atomically(partial(self._refresh, caller, plan, some))
        building = {
            name: each for name, each in (stored | started).items() if each.cursor is not None and name in prints
        }
        if building:
            await self._build(caller, plan, building)
        if building or gone:
            return now()
        return min([now() + LONGEST_REST, *(await members.next_due(database, space_id, 1)).values()])

    async def _stop(self, caller: Caller, catalog: Catalog) -> None:
        async def stop() -> None:
            await members.lock_catalog(self._database, caller.space.id, catalog)
            await self._job.stop(caller.space.id)

        await self._database.atomically(stop)

    async def _build(self, caller: Caller, plan: Plan, building: dict[str, StoredCensus]) -> None:
        """One pass serves them all. Those that are further on wait for the last to catch up."""
        after = min(each.cursor or "" for each in building.values())
        ids, last = await members.next_profiles(self._database, caller.space.id, after, BATCH_SIZE)
        await self._database.atomically(partial(self._refresh, caller, plan, ids))
        moved = {
            name: each._replace(cursor=last, checked=each.checked + len(ids))
            for name, each in building.items()
            if last is None or (each.cursor or "") < last
        }
        await members.save_censuses(self._database, caller.space.id, moved)

    async def _refresh(self, caller: Caller, plan: Plan, ids: Collection[str]) -> None:
        database, space_id = self._database, caller.space.id
        await members.lock_censuses(database, space_id)
        asked = dict(zip(ids, await self._identity.profiles.unified(caller, list(ids)), strict=True))
        profiles = {each.id: each for each in asked.values() if each}

        def placing(sheet: Sheet) -> Placing:
            return Placing(tuple(sheet.segments(plan.rules)), sheet.clock.next_change)

        found = await reckon(database, caller, plan, [*profiles.values()], used_by(plan, plan.rules), placing)
        after = dict.fromkeys(ids, Placing()) | dict(zip(profiles, found, strict=True))
        before = dict.fromkeys(after, Placing()) | await members.placings(database, space_id, after)
        changed = {id: each for id, each in after.items() if each != before[id]}
        entered = [
            (name, id) for id, each in changed.items() for name in each.segments if name not in before[id].segments
        ]
        left = [(name, id) for id, each in changed.items() for name in before[id].segments if name not in each.segments]
        if changed:
            await members.place(database, space_id, changed, entered, left)

        def has_left(move: Move) -> bool:
            """Someone whose id was merged into a member's has not. Of someone who is gone, no segment is told."""
            name, successor = move[0], asked.get(move[1])
            return name in plan.rules and successor is not None and name not in after[successor.id].segments

        moves = {EventKind.SEGMENT_LEFT: filter(has_left, left), EventKind.SEGMENT_ENTERED: entered}
        records = {id: each.individual_ids for id, each in (asked | profiles).items() if each}
        changes = [
            Change(kind, ids=[id], individual_ids=records.get(id, ()), name=name)
            for kind, own in moves.items()
            for name, id in own
        ]
        await append_events(database, space_id, changes)
