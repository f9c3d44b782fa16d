"""Declares segments, says which a person is in, and lists their members."""

from collections.abc import Sequence

from ...graph.database import Database
from ...graph.engagements import members
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.errors import Unavailable
from ...model.paging import Page, Paging
from ...model.profiles import Profile
from ...model.segments import Census, Segment, SegmentStatus
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import note, reads, sight, verbatim, writes
from ..identity import Identity
from ..plans import plan_for
from .roster import Roster, print_of
from .sheets import reckon, used_by

# How many stored members that no longer belong one page may pass over.
MAX_PASSED_OVER = 5_000


class Segments:
    def __init__(
        self, database: Database, catalogs: Catalogs, definitions: Definitions, identity: Identity, roster: Roster
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._identity = identity
        self._roster = roster

    @reads(Scope.PROFILES_READ)
    async def all(self, caller: Caller) -> list[Segment]:
        plan = plan_for(caller, await self._catalogs.current(caller.space.id))
        return [rule.segment for rule in plan.rules.values()]

    @writes(Scope.STEWARD, replay=verbatim(Segment), everyone=True)
    async def save(self, caller: Caller, wanted: Segment) -> Segment:
        return await self._roster.after(caller, await self._definitions.save(caller, wanted))

    @writes(Scope.STEWARD, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        known = await self._definitions.delete(caller, Segment, name)
        return bool(known and await self._roster.after(caller, known))

    @reads(Scope.PROFILES_READ)
    async def of(
        self, caller: Caller, profiles: Sequence[Profile], names: Sequence[str] | None = None
    ) -> list[dict[str, bool]]:
        """Whether each profile that this caller has read is in each segment now. Hidden segments are left out."""

        async def read(catalog: Catalog) -> list[dict[str, bool]]:
            plan = plan_for(caller, catalog)
            asked = plan.rules if names is None else (catalog.one(Segment, name, "names").name for name in names)
            wanted = [name for name in asked if name in plan.rules]
            insights = used_by(plan, wanted)
            found = await reckon(self._database, caller, plan, profiles, insights, lambda sheet: sheet.segments(wanted))
            return [{name: name in own for name in wanted} for own in found]

        note(*(id for profile in profiles for id in profile.individual_ids))
        return await self._catalogs.using(caller, read)

    @reads(Scope.PEOPLE_LIST)
    async def censuses(self, caller: Caller, names: Sequence[str]) -> list[Census | None]:
        """None for one that is unknown or hidden."""
        sight.require_all_people(caller)
        plan = plan_for(caller, await self._catalogs.current(caller.space.id))
        version, stored = await members.censuses(self._database, caller.space.id)

        def census(name: str) -> Census:
            if not (own := stored.get(name)) or own.print != print_of(plan, name, version):
                return Census(size=own.size if own else 0)
            return Census(SegmentStatus.READY if own.cursor is None else SegmentStatus.BUILDING, own.size, own.checked)

        return [census(name) if name in plan.rules else None for name in names]

    @reads(Scope.PEOPLE_LIST)
    async def members(self, caller: Caller, name: str, paging: Paging) -> Page[Profile]:
        """In the order of their ids. Each is checked against today's values, so none is listed who has left."""
        (census,) = await self.censuses(caller, [name])
        found: list[Profile] = []
        after, looked_at, limit = paging.after or "", 0, paging.first + 1
        while census and len(found) <= paging.first:
            if looked_at > MAX_PASSED_OVER + paging.first:
                raise Unavailable("The segment's members are being worked out again.", "Try again once it is READY.")
            ids = await members.members(self._database, caller.space.id, name, after, limit)
            profiles = zip(ids, await self._identity.profiles.unified(caller, ids), strict=True)
            current = [profile for id, profile in profiles if profile and profile.id == id]
            answers = await self.of(caller, current, [name])
            found += (profile for profile, own in zip(current, answers, strict=True) if own.get(name))
            if len(ids) < limit:
                break
            after, looked_at, limit = ids[-1], looked_at + limit, min(2 * limit, 1_000)
        return paging.page(found, lambda profile: profile.id, census.size if census else 0)
