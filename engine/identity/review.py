"""What a steward looks through: doubts, refusals and overused values."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ...graph.database import Database
from ...graph.identity.keys import overused_keys
from ...graph.identity.profiles import list_ties
from ...graph.identity.rows import Tie
from ...model.access import Caller, Scope
from ...model.paging import Page, Paging
from ...model.stewardship import Doubt, IgnoredValue, Match, Suggestion
from ..guard import reads
from .ties import edge_of, match_of

T = TypeVar("T")


class Review:
    def __init__(self, database: Database) -> None:
        self._database = database

    @reads(Scope.STEWARD, everyone=True)
    async def queue(self, caller: Caller, paging: Paging, kinds: Sequence[Doubt] | None = None) -> Page[Suggestion]:
        """The most valuable first."""

        def suggestion(tie: Tie) -> Suggestion:
            return Suggestion(Doubt(tie.kind), tie.priority or 0, match_of(edge_of(tie)))

        return await self._ties(caller, paging, [kind.value for kind in kinds or Doubt], suggestion)

    @reads(Scope.STEWARD, everyone=True)
    async def refusals(self, caller: Caller, paging: Paging) -> Page[Match]:
        return await self._ties(caller, paging, None, lambda tie: match_of(edge_of(tie)))

    @reads(Scope.STEWARD, everyone=True)
    async def overused(self, caller: Caller) -> list[IgnoredValue]:
        """The most widely held first."""
        found = sorted((await overused_keys(self._database, caller.space.id)).items(), key=lambda key: (-key[1], key))
        return [IgnoredValue.of(key, holders) for key, holders in found]

    async def _ties(
        self, caller: Caller, paging: Paging, kinds: list[str] | None, shown: Callable[[Tie], T]
    ) -> Page[T]:
        found, total = await list_ties(self._database, caller.space.id, paging, kinds)
        page = paging.page(found, lambda placed: placed[0], total)
        nodes = [shown(tie) for _, tie in page.nodes]
        return Page(nodes, page.places, total, page.has_next_page, page.has_previous_page)
