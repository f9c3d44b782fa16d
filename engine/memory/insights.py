"""Reading insights and summaries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ...graph.database import Database
from ...graph.memory import rows
from ...graph.memory.statements import Held, load_statements
from ...memory.fold import fold
from ...memory.summaries import conversation_summary
from ...model.access import Caller, Scope
from ...model.base import now
from ...model.editing import InsightFilter
from ...model.insights import Insight, InsightType, Statement
from ...model.paging import Page, Paging
from ...model.selections import EVERY, Selection
from ...model.walk import INSIGHT
from ..catalogs import Catalogs
from ..guard import note, reads, sight
from .viewer import Viewer, is_shown, veiled


def _fold_by_store(held: Sequence[Held], at: datetime, store: str | None = None) -> list[Insight]:
    by_store: defaultdict[str, list[Statement]] = defaultdict(list)
    for each in held:
        if store in (None, each.store):
            by_store[each.store].append(each.statement)
    return [insight for statements in by_store.values() for insight in fold(statements, at)]


def _place(insight: Insight) -> str:
    return f"{insight.valid_from.isoformat(timespec='microseconds')}{insight.id}"


class Insights:
    def __init__(self, database: Database, catalogs: Catalogs, viewer: Viewer) -> None:
        self._database = database
        self._catalogs = catalogs
        self._viewer = viewer

    @reads(Scope.MEMORY_READ)
    async def of(
        self,
        caller: Caller,
        groups: Sequence[Sequence[str]],
        wanted: InsightFilter,
        paging: Paging,
        selection: Selection = EVERY,
    ) -> list[Page[Insight]]:
        """For each group of records, oldest first."""

        def shown(held: Sequence[Held]) -> list[Insight]:
            insights = _fold_by_store(held, wanted.as_of or now(), wanted.store)
            types = wanted.types or tuple(InsightType)
            return [each for each in insights if (each.active or wanted.history) and each.statement.type in types]

        note(*(id for group in groups for id in group))
        if sight.party(caller):
            return [paging.cut([], _place) for _ in groups]
        lists = [shown(held) for held in await self._held(caller, groups, wanted.everything)]
        return selection.cut(INSIGHT, lists, _place, paging)

    @reads(Scope.MEMORY_READ)
    async def summaries(
        self, caller: Caller, wanted: Sequence[tuple[tuple[str, ...], str, str | None]]
    ) -> list[str | None]:
        """For each group of records and conversation id: one session's summary, or with None the rolling one."""
        groups = list({group for group, _, _ in wanted})
        current = {
            group: [each for each in _fold_by_store(held, now()) if each.active]
            for group, held in zip(groups, await self._held(caller, groups), strict=True)
        }
        of_session = {
            (group, each.statement.conversation_id, each.statement.session_id): each.statement.text
            for group, insights in current.items()
            for each in insights
            if each.statement.type is InsightType.SUMMARY
        }
        return [
            of_session.get((group, id, session_id)) if session_id else conversation_summary(current[group], id)
            for group, id, session_id in wanted
        ]

    async def _held(
        self, caller: Caller, groups: Sequence[Sequence[str]], everything: bool = False
    ) -> list[list[Held]]:
        catalog = await self._catalogs.current(caller.space.id)
        in_sight = sight.visible_stores(caller, catalog)
        stores = {name for name, store in catalog.stores.items() if store.enabled or everything}
        stores = stores if in_sight is None else stores & set(in_sight)
        people = await self._viewer.people(caller, [group[0] for group in groups])
        found = await load_statements(
            self._database,
            caller.space.id,
            groups,
            rows.cutoffs(catalog, now()),
            confined=people is not None,
            despite_opt_out=everything,
        )
        veils = [people[group[0]].veil if people else None for group in groups]
        return [
            [
                replace(each, statement=veiled(each.statement, veil)) if veil else each
                for each in held
                if each.store in stores and is_shown(caller.policy, each.statement)
            ]
            for veil, held in zip(veils, found, strict=True)
        ]
