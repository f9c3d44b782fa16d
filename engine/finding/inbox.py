"""Conversations across people."""

from ...graph.database import Database
from ...graph.finding import inbox
from ...model.access import Caller, Scope
from ...model.conversations import Conversation
from ...model.finding import InboxFilter
from ...model.paging import Page, Paging
from ...model.policies import Subject
from ..catalogs import Catalogs
from ..guard import require
from ..memory.walk import Walk


class Inbox:
    def __init__(self, database: Database, catalogs: Catalogs, walk: Walk) -> None:
        self._database = database
        self._catalogs = catalogs
        self._walk = walk

    async def page(self, caller: Caller, wanted: InboxFilter, paging: Paging) -> Page[Conversation]:
        index, after = await self._index(caller, wanted), paging.after
        found: list[tuple[str, Conversation]] = []
        while missing := paging.first + 1 - len(found):
            places = await index.places(after, missing)
            # The walk has the last word on what the caller may see.
            seen = await self._walk.conversation(caller, [(inbox.conversation_id(each), None) for each in places])
            found += [(place, each) for place, each in zip(places, seen, strict=True) if each and each.owner_id]
            if len(places) < missing:
                break
            after = places[-1]
        return paging.page(found, lambda each: each[0], len(found)).map(lambda each: each[1])

    async def count(self, caller: Caller, wanted: InboxFilter) -> int:
        return await (await self._index(caller, wanted)).count()

    async def _index(self, caller: Caller, wanted: InboxFilter) -> inbox.Inbox:
        require(caller, Scope.MEMORY_READ)
        catalog, sight = await self._catalogs.current(caller.space.id), await self._walk.sight_of(caller)
        agents = [*catalog.agents]
        if wanted.agents is not None:
            stores = catalog.stores if sight.stores is None else sight.stores
            agents = [name for name in wanted.agents if catalog.agent(name, "agents").store in stores]
        if Subject.CONVERSATIONS in caller.policy.hidden_objects:
            agents = []
        named = wanted.model_copy(update={"agents": tuple(agents)})
        return inbox.Inbox(self._database, caller.space.id, named, sight, caller.policy)
