"""Reads engagements, a level at a time."""

from collections.abc import Sequence
from dataclasses import replace

from ...graph.database import Database
from ...graph.engagements import reading
from ...graph.engagements.reading import Sought
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.clock import Clock
from ...model.engagements import Engagement, EngagementType, Selection
from ...model.errors import NotFound
from ...model.paging import Page, Paging
from ..catalogs import Catalogs
from ..guard import note, reads
from ..identity.settlement import compute
from ..memory.viewer import Seen, Viewer
from ..plans import plan_for
from .choice import Choice
from .screen import screened


class Records:
    def __init__(self, database: Database, catalogs: Catalogs, viewer: Viewer) -> None:
        self._database = database
        self._catalogs = catalogs
        self._viewer = viewer

    @reads(Scope.PROFILES_READ)
    async def of(
        self, caller: Caller, groups: Sequence[Sequence[str]], selection: Selection, paging: Paging
    ) -> list[Page[Engagement]]:
        """For each group of one person's records. A hidden type looks empty."""
        seen = await self._seen(caller, groups)

        async def read(catalog: Catalog) -> list[Page[Engagement]]:
            plan, types = plan_for(caller, catalog), selection.types
            types = plan.whole.roots if types is None else [catalog.one(EngagementType, t, "types").name for t in types]
            choice = Choice(plan, types, selection, paging, newest_first=True)
            since = {name: selection.since for name in types if name in plan.schema.types}
            sought = Sought(since, caller.policy.sources, selection.until, choice.newest_first)
            if choice.is_plain:
                sought = replace(sought, after=choice.after, limit=min(paging.first + 1, sought.limit))
            members = [each.individual_ids for each in seen]
            found = await reading.of_groups(self._database, caller.space.id, plan, members, sought)
            shown = [
                screened(caller, plan, each.engagements, own.withheld) for each, own in zip(found, seen, strict=True)
            ]
            if choice.is_plain:
                return [choice.as_cut(some, each.total) for some, each in zip(shown, found, strict=True)]
            return await _pages(choice, shown)

        note(*(id for each in seen for id in each.individual_ids))
        return await self._catalogs.using(caller, read)

    @reads(Scope.PROFILES_READ)
    async def related(
        self,
        caller: Caller,
        engagements: Sequence[Engagement],
        relation: str | None,
        selection: Selection,
        paging: Paging,
    ) -> list[Page[Engagement]]:
        """The parts of engagements that this caller has read: of one relation, or with None of them all."""
        seen = await self._seen(caller, [[each.owner_id] if each.owner_id else [] for each in engagements])

        async def read(catalog: Catalog) -> list[Page[Engagement]]:
            plan = plan_for(caller, catalog)
            named = [each for each in plan.whole.types.values() if each.parent and relation in (None, each.relation)]
            if relation is not None and not named:
                raise NotFound(f"No relation is named {relation!r}.", "Name one from engagementTypes.", "relation")
            types = [each.name for each in named if selection.types is None or each.name in selection.types]
            choice = Choice(plan, types, selection, paging, newest_first=False)
            visible = [name for name in types if name in plan.schema.types]
            found = await reading.parts(self._database, caller.space.id, plan, engagements, visible)
            return await _pages(
                choice, [screened(caller, plan, some, own.withheld) for some, own in zip(found, seen, strict=True)]
            )

        return await self._catalogs.using(caller, read)

    @reads(Scope.PROFILES_READ)
    async def one(self, caller: Caller, type: str, id: str) -> Engagement | None:
        catalog = await self._catalogs.current(caller.space.id)
        plan, sources = plan_for(caller, catalog), caller.policy.sources
        if catalog.one(EngagementType, type, "type").name not in plan.schema.types:
            return None
        found = await reading.find(self._database, caller.space.id, plan.schema, type, id)
        if found is None or (sources is not None and found.source not in sources):
            return None
        seen = await self._viewer.person(caller, found.owner_id or "")
        if seen and not seen.individual_ids:
            return None
        note(*filter(None, [found.owner_id]))
        return screened(caller, plan, [found], seen.withheld if seen else ())[0]

    async def _seen(self, caller: Caller, groups: Sequence[Sequence[str]]) -> list[Seen]:
        people = await self._viewer.people(caller, [id for group in groups for id in group])
        if people is None:
            return [Seen(tuple(group)) for group in groups]
        kept = [tuple(id for id in group if id in people[id].individual_ids) for group in groups]
        return [Seen(ids, tuple({value for id in ids for value in people[id].withheld})) for ids in kept]


async def _pages(choice: Choice, lists: Sequence[Sequence[Engagement]]) -> list[Page[Engagement]]:
    clock = Clock()
    return await compute(sum(map(len, lists)) // 10, lambda: [choice.page(each, clock) for each in lists])
