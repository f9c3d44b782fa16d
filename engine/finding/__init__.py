"""Profile search, the timeline and the inbox."""

from collections.abc import Sequence
from dataclasses import replace

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.conversations import Conversation
from ...model.errors import Forbidden
from ...model.finding import InboxFilter, Lookup, ProfileHit, TimelineEntry, TimelineFilter
from ...model.paging import Page, Paging
from ...model.profiles import Profile
from ...model.records import Kind
from ..catalogs import Catalogs
from ..engagements import Engagements
from ..guard import reads
from ..identity import Identity
from ..memory.walk import Walk
from .holders import Holders
from .inbox import Inbox
from .search import Search
from .timeline import Timeline


def _require_unconfined(caller: Caller) -> None:
    if caller.person:
        raise Forbidden("This looks across people, and this call is for one person.", "Read their profile instead.")


class Finding:
    def __init__(
        self, database: Database, catalogs: Catalogs, identity: Identity, walk: Walk, engagements: Engagements
    ) -> None:
        self._database = database
        self._identity = identity
        self._timeline = Timeline(walk, engagements)
        self._search = Search(database, identity)
        self._holders = Holders(database, identity)
        self._inbox = Inbox(database, catalogs, walk)

    @reads(Scope.PEOPLE_LIST)
    async def search(self, caller: Caller, text: str, paging: Paging) -> Page[ProfileHit]:
        """The best match first."""
        _require_unconfined(caller)
        return await self._search.profiles(caller, text, paging)

    @reads(Scope.PROFILES_READ)
    async def holder(self, caller: Caller, lookup: Lookup, kind: Kind) -> Profile | None:
        """The one customer or employee who has the value. Raises Conflict if several do."""
        return await self._holders.one(caller, lookup, kind)

    @reads(Scope.PROFILES_READ)
    async def timeline(self, caller: Caller, id: str, wanted: TimelineFilter, paging: Paging) -> Page[TimelineEntry]:
        """For a unified id or any member's, the latest first. An unknown person's is empty."""
        (profile,) = await self._identity.profiles.unified(caller, [id])
        if profile is None:
            return paging.page([], str, 0)
        return (await self.timelines(caller, [profile.individual_ids], wanted, paging))[0]

    @reads(Scope.PROFILES_READ)
    async def timelines(
        self, caller: Caller, groups: Sequence[Sequence[str]], wanted: TimelineFilter, paging: Paging
    ) -> list[Page[TimelineEntry]]:
        """For the records of profiles that this caller has read."""
        return await self._timeline.pages(caller, groups, wanted, paging)

    @reads(Scope.PEOPLE_LIST)
    async def inbox(self, caller: Caller, wanted: InboxFilter, paging: Paging) -> Page[Conversation]:
        """The latest written in first."""
        _require_unconfined(caller)
        page = await self._inbox.page(caller, wanted, paging)
        return replace(page, total_count=await self._inbox.count(caller, wanted) if paging.counted else 0)
