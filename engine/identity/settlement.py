"""The one way in which records and decisions change profiles: resolve the neighbourhood, and write the difference."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ...graph.database import Transaction
from ...graph.events import append_events
from ...graph.events.appending import let_go
from ...graph.identity import keys, locks, records
from ...graph.identity.links import Linker
from ...graph.identity.locks import Held, Neighbourhood
from ...graph.identity.rows import Placement
from ...model.events import Cause, Change, EventKind
from ...model.profiles import Individual
from ...resolution.matcher import Matcher, Resolution
from ..guard import note
from .news import news_of_removal, news_of_writing
from .overuse import released_keys
from .regrouping import Regrouping, regroup
from .ties import ties_of

T = TypeVar("T")

# Up to this many records, matching is quicker than handing it to a thread.
SMALL = 200


async def compute(size: int, work: Callable[[], T]) -> T:
    return work() if size <= SMALL else await asyncio.to_thread(work)


def _note_moves(regrouping: Regrouping, placements: Mapping[str, Placement]) -> None:
    """Files each split and merge, for the audit log, under the records that were there before."""
    grown = {profile for _, profile in regrouping.joined}
    split = {id for each in regrouping.changes if each.kind is EventKind.PROFILE_SPLIT for id in each.previous_ids}
    moved = dict(regrouping.joined)
    for id, placement in placements.items():
        if placement.profile in split:
            note(id, split=placement.profile)
        elif (profile := moved.get(id, placement.profile)) in grown:
            note(id, merged=profile)


@dataclass(slots=True)
class Settlement:
    """One transaction that holds a gate."""

    tx: Transaction
    space_id: str
    version: int
    matcher: Matcher
    # The records locked so far, as they were before the write.
    held: dict[str, Held]
    suppresses: bool

    async def lock(self, ids: Iterable[str]) -> None:
        if more := set(ids) - self.held.keys():
            self.held |= (await locks.enter(self.tx, self.space_id, (), more)).held

    async def neighbourhood(self, ids: Iterable[str]) -> Neighbourhood:
        return await locks.lock_neighbourhood(self.tx, self.space_id, self.version, ids)

    async def settle(
        self,
        cause: Cause,
        written: Sequence[Individual] = (),
        touched: Collection[str] = (),
        removed: Mapping[str, str | None] | None = None,
        presumed: Collection[str] = (),
        doubted: Collection[str] = (),
    ) -> list[Change]:
        """Stores `written`, and resolves them again with the held records whose decisions were `touched`.

        Those to be `removed`, each with its survivor or None, must be written without a body. `presumed` keys are
        known to be overused once a running import has ended, and `doubted` ones are checked again.
        """
        removed = removed or {}
        created = [individual for individual in written if individual.id not in self.held]
        new_ids = {individual.id for individual in created}
        seeds = {*touched, *(individual.id for individual in written if individual.id in self.held)}
        table = self.matcher.table([each.record for each in written])
        values = await compute(len(written), lambda: self.matcher.keys(table))
        hashes = {value: keys.hash_of(self.space_id, value) for value in set[str]().union(*values)}
        old = {hash for id in seeds for hash in self.held[id].hashes}
        if doubted:
            still = (await keys.overused_keys(self.tx, self.space_id)).keys() & doubted
            old.update(keys.hash_of(self.space_id, value) for value in still)

        marked, holders = await locks.lock_keys(self.tx, old.union(hashes.values()))
        wanted = {each.id: {hashes[value] for value in own} for each, own in zip(written, values, strict=True)}
        await self._store(written, wanted)
        left = [value for value in marked if value not in presumed and keys.hash_of(self.space_id, value) in old]
        released = await released_keys(self.tx, self.space_id, self.matcher, left)
        seeds.update(holders, *released.values())
        foreseen = {value for value in presumed if value in hashes}

        async def resolve() -> tuple[Neighbourhood, Resolution, set[str]]:
            found = await self.neighbourhood(seeds - new_ids)
            members = [member for id, member in found.members.items() if id not in removed]
            everyone = [*(each.record for each in created), *(member.individual.record for member in members)]
            decisions = found.decisions(without=removed)
            overused = (marked | found.overused) - released.keys()
            # Records that meet nobody are normalised already.
            given = table if not members and len(created) == len(written) else everyone
            resolution = await compute(
                len(everyone), lambda: self.matcher.resolve(given, decisions, overused | foreseen)
            )
            return found, resolution, set(resolution.overused) - overused

        found, resolution, crowded = await resolve()
        # A value that starts or stops being evidence changes its holders, and so concerns whoever they may meet.
        turned = await self._holders_among(found, crowded | released.keys())
        theirs = {keys.hash_of(self.space_id, value) for own in turned.values() for value in own}
        if others := (await locks.lock_keys(self.tx, theirs))[1] - found.members.keys() - new_ids:
            seeds |= others
            found, resolution, crowded = await resolve()
        await keys.mark_keys(self.tx, self.space_id, crowded, released.keys() - crowded)

        guarded = {found.members[id].placement.profile for id in turned} if cause is Cause.RECORD else set[str]()
        orphaned = await let_go(self.tx, self.space_id, removed)
        placements = {id: member.placement for id, member in found.members.items()}
        regrouping = regroup(resolution.groups, placements, cause, removed)
        await self._write(found, resolution, regrouping, removed)
        _note_moves(regrouping, placements)
        changes = [
            change if guarded.isdisjoint(change.previous_ids) else replace(change, cause=Cause.OVERUSED_VALUE)
            for change in regrouping.changes
        ]
        stayed = [each.id for each in written if each.id not in removed]
        news = [
            *news_of_writing(cause, stayed, placements, regrouping),
            *news_of_removal(cause, removed, orphaned, placements, regrouping),
        ]
        await append_events(self.tx, self.space_id, [*changes, *news])
        return changes

    async def _store(self, written: Sequence[Individual], hashes: dict[str, set[int]]) -> None:
        updated = [individual for individual in written if individual.id in self.held]
        before = {each.id: set(self.held[each.id].hashes) for each in updated}
        await records.create_records(self.tx, self.space_id, [new for new in written if new.id not in before], hashes)
        await records.update_records(self.tx, self.space_id, updated)
        await keys.add_keys(self.tx, self.space_id, {id: hashes[id] - old for id, old in before.items()})
        await keys.drop_keys(self.tx, self.space_id, {id: old - hashes[id] for id, old in before.items()})

    async def _holders_among(self, found: Neighbourhood, wanted: set[str]) -> dict[str, set[str]]:
        """The members that hold any of the keys, each with all its keys."""
        if not wanted or not found.members:
            return {}
        stored = [member.individual.record for member in found.members.values()]
        values = await compute(len(stored), lambda: self.matcher.keys(stored))
        return {id: own for id, own in zip(found.members, values, strict=True) if own & wanted}

    async def _write(
        self, found: Neighbourhood, resolution: Resolution, regrouping: Regrouping, removed: Mapping[str, str | None]
    ) -> None:
        ties = ties_of(resolution, found.decisions(without=removed))
        inside = found.members.keys() - removed.keys()
        before = {tie for id in inside for tie in found.members[id].ties if tie.right in inside}

        linker = Linker(self.tx, self.space_id, self.version, since=self.version)
        await linker.unlink(regrouping.unlinked)
        await linker.untie(list(before - ties))
        await records.remove_records(self.tx, self.space_id, removed)
        await linker.link(regrouping.founded, regrouping.joined)
        await linker.tie(list(ties - before))
