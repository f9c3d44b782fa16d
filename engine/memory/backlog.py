"""Seeing the queue, and putting messages back on it."""

from ...graph.database import Database
from ...graph.memory import queue
from ...model.access import Caller, Scope
from ...model.conversations import Backlog, Message
from ...model.errors import NotFound
from ...model.paging import Page, Paging
from ..catalogs import Catalogs
from ..guard import reads, require, verbatim, writes
from ..identity import Identity


class Backlogs:
    def __init__(self, database: Database, catalogs: Catalogs, identity: Identity) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity

    @reads(Scope.CONFIGURE)
    async def size(self, caller: Caller) -> Backlog:
        require(caller, None, everyone=True)
        return await queue.backlog(self._database, caller.space.id)

    @reads(Scope.MEMORY_READ, everyone=True)
    async def failed(self, caller: Caller, paging: Paging) -> Page[Message]:
        return await queue.failed_messages(self._database, caller.space.id, paging)

    @writes(Scope.CONFIGURE, replay=verbatim(), everyone=True)
    async def replay(self, caller: Caller) -> int:
        return await queue.requeue_failed(self._database, caller.space.id)

    @writes(Scope.CONFIGURE, replay=verbatim(), commit="SERIES", everyone=True)
    async def reextract(self, caller: Caller, store: str, person_id: str | None) -> int:
        """Queues a store's messages again, or one profile's in it. Gives their number."""
        (await self._catalogs.current(caller.space.id)).store(store)
        if person_id is None:
            return await queue.requeue_store(self._database, caller.space.id, store)
        (profile,) = await self._identity.profiles.unified(caller, [person_id])
        if profile is None:
            raise NotFound("There is no such person.", "Give a unified id, or source:sourceId.", "individualId")
        return await queue.requeue_owners(self._database, caller.space.id, store, profile.individual_ids)
