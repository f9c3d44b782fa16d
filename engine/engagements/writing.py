"""Stores and deletes engagements."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ...graph.database import Database
from ...graph.engagements import writing
from ...graph.engagements.writing import Draft, Held
from ...graph.events import append_events
from ...graph.memory.ownership import lock_holders
from ...graph.values import key, micros
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import now
from ...model.engagements import MAX_LEVELS, EngagementTally, EngagementType, NewEngagement
from ...model.errors import Forbidden, LimitExceeded
from ...model.events import Change, EventKind
from ...model.reckoning.schema import Schema
from ..catalogs import Catalogs
from ..guard import note, sight, verbatim, writes
from ..identity.settlement import compute
from ..plans import plan_for
from .drafts import draft

MAX_BATCH_SIZE = 5_000


def _require_batch(size: int, field: str) -> None:
    if size > MAX_BATCH_SIZE:
        raise LimitExceeded(
            f"One call takes at most {MAX_BATCH_SIZE:,} engagements.",
            "Send several batches, or use `kithgraph import --engagement`.",
            field,
        )


def require_whole(caller: Caller, catalog: Catalog, types: Iterable[str]) -> Schema:
    """What a write counts as unchanged would give away a hidden value, and it would replace one unseen."""
    sight.require_all_people(caller)
    plan, written = plan_for(caller, catalog), set(types)
    for name, lineage in plan.whole.lineage.items():
        if not written.isdisjoint(lineage) and plan.schema.types.get(name) != plan.whole.types[name]:
            raise Forbidden(
                "This needs a key that may see that type whole.", "Use a key whose role has no such policy."
            )
    return plan.whole


def _outcome(draft: Draft, old: Held, tally: EngagementTally) -> Held:
    sent = draft.sent
    updated_at = sent.updated_at and micros(sent.updated_at)
    if updated_at is not None and old.updated_at is not None and updated_at < old.updated_at:
        tally.outdated += 1
        return old
    at = sent.occurred_at and micros(sent.occurred_at)
    if at is None and not draft.declared.parent:
        at = micros(now()) if old.at is None else old.at
    new = Held(draft.holder, at, draft.body, updated_at, old.owner_id)
    tally.created += old.body is None
    tally.unchanged += new[:3] == old[:3]
    tally.updated += old.body is not None and new[:3] != old[:3]
    return new


class Writing:
    def __init__(self, database: Database, catalogs: Catalogs) -> None:
        self._database = database
        self._catalogs = catalogs

    @writes(Scope.RECORDS_WRITE, replay=verbatim(EngagementTally))
    async def upsert(self, caller: Caller, sent: Sequence[NewEngagement]) -> EngagementTally:
        """Replaces each one's fields and owner, unless the stored one is newer. An unknown owner is made, anonymous."""
        _require_batch(len(sent), "engagements")

        def check(catalog: Catalog) -> list[Draft]:
            return [draft(caller.space.id, catalog, each, f"engagements.{index}") for index, each in enumerate(sent)]

        async def upsert(catalog: Catalog) -> EngagementTally:
            require_whole(caller, catalog, (each.type for each in sent))
            return await self.store(caller, catalog, await compute(len(sent), lambda: check(catalog)))

        return await self._catalogs.using(caller, upsert)

    @writes(Scope.RECORDS_WRITE, replay=verbatim())
    async def delete(self, caller: Caller, type: str, ids: Collection[str]) -> int:
        """How many went, with their parts. Naming a parent that never arrived deletes the parts that wait for it."""
        _require_batch(len(ids), "ids")
        catalog = await self._catalogs.current(caller.space.id)
        require_whole(caller, catalog, [catalog.one(EngagementType, type, "type").name])
        return await self.remove(caller, {key(caller.space.id, type, id) for id in ids})

    async def store(self, caller: Caller, catalog: Catalog, drafts: Sequence[Draft]) -> EngagementTally:
        """In the caller's transaction."""
        database, space_id, tally = self._database, caller.space.id, EngagementTally()
        schema = plan_for(caller, catalog).whole
        known, suppresses = await writing.enter(database, space_id, catalog, _owner_ids(drafts))
        if suppresses:
            drafts = await self._admitted(space_id, schema, drafts, tally)
        parents = {each.holder for each in drafts if each.declared.parent}
        before = await writing.hold(database, parents.union(each.key for each in drafts))
        after, latest = dict(before), dict[str, Draft]()
        for each in drafts:
            if (new := _outcome(each, after[each.key], tally)) != after[each.key]:
                after[each.key], latest[each.key] = new, each

        unknown = {
            id: each.sent.owner_kind for each in latest.values() if (id := each.sent.owner_id) and id not in known
        }
        for kind in set(unknown.values()):
            await lock_holders(database, space_id, (id for id in unknown if unknown[id] is kind), kind)
        await writing.write(database, [(each, before[own], after[own]) for own, each in latest.items()])
        left = {old for own, each in latest.items() if each.declared.parent and (old := before[own].holder)}
        sent = {each.key for each in drafts}
        owners = await writing.settle(database, left | {own for own in parents if after[own].body is None}, sent)

        changed = [each for own, each in latest.items() if after[own][:3] != before[own][:3]]
        moved = [(before[each.key].owner_id, each.sent.type, owners.get(each.key)) for each in changed]
        await self._announce_removals(
            space_id,
            (
                (old, name)
                for old, type, new in moved
                if old != new
                for name in schema.types
                if type in schema.lineage[name]
            ),
        )
        await self._announce(space_id, changed, owners)
        tally.waiting, tally.new_owners = len(sent - owners.keys()), len(unknown)
        note(*owners.values())
        return tally

    async def remove(self, caller: Caller, keys: Collection[str]) -> int:
        """In the caller's transaction."""
        removed = await writing.remove(self._database, keys)
        await writing.settle(self._database, {each.parent_key for each in removed if each.parent_key})
        await self._announce_removals(caller.space.id, ((each.owner_id, each.type) for each in removed))
        return len(removed)

    async def _admitted(
        self, space_id: str, schema: Schema, drafts: Sequence[Draft], tally: EngagementTally
    ) -> list[Draft]:
        """Parents first, so that their suppression reaches the parts that came with them."""
        barred, parent_types = set[tuple[str, str]](), [name for name in schema.types if schema.relations[name]]
        for depth in range(1, MAX_LEVELS + 1):
            if level := [each for each in drafts if len(schema.lineage[each.sent.type]) == depth]:
                barred |= await writing.bar(self._database, space_id, level, parent_types)
        admitted = [each for each in drafts if (each.key, each.holder) not in barred]
        tally.suppressed = len(drafts) - len(admitted)
        return admitted

    async def _announce(self, space_id: str, changed: Sequence[Draft], owners: dict[str, str]) -> None:
        """One event for each owner, type and source. A part that waits is announced by its parent's arrival."""
        keys: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for each in changed:
            if owner_id := owners.get(each.key):
                keys[owner_id, each.sent.type, each.sent.source].append(each.key)
        changes = [
            Change(EventKind.ENGAGEMENT_ADDED, individual_ids=[owner_id], name=type, engagement_keys=own)
            for (owner_id, type, _), own in keys.items()
        ]
        await append_events(self._database, space_id, changes)

    async def _announce_removals(self, space_id: str, losses: Iterable[tuple[str | None, str]]) -> None:
        types: defaultdict[str, set[str]] = defaultdict(set)
        for owner_id, type in losses:
            if owner_id:
                types[owner_id].add(type)
        note(*types)
        await writing.mark_removals(self._database, space_id, types)
        removals = [(id, type) for id in types for type in sorted(types[id])]
        changes = [Change(EventKind.ENGAGEMENT_REMOVED, individual_ids=[id], name=type) for id, type in removals]
        await append_events(self._database, space_id, changes)


def _owner_ids(drafts: Iterable[Draft]) -> set[str]:
    return {each.sent.owner_id for each in drafts if each.sent.owner_id}
