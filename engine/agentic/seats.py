"""Finding out whom a context is for."""

from dataclasses import replace

from ...graph.agentic import find_seat
from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agentic import Seat
from ...model.agents import Agent, Catalog
from ...model.conversations import Session
from ...model.errors import NotFound
from ...model.policies import Subject
from ...model.records import Kind
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import reads, sight
from ..memory.viewer import Seen, Viewer
from ..memory.walk import Walk


class Seats:
    def __init__(self, database: Database, catalogs: Catalogs, viewer: Viewer, walk: Walk) -> None:
        self._database = database
        self._catalogs = catalogs
        self._viewer = viewer
        self._walk = walk

    @reads(Scope.MEMORY_READ)
    async def session_id(self, caller: Caller, owner: Owner, conversation_id: str) -> str | None:
        """The person's latest session in the conversation."""
        _, seat = await self._seat(caller, owner.agent, conversation_id, owner.owner_id)
        return seat and seat.session_id

    @reads(Scope.MEMORY_READ)
    async def speaker(self, caller: Caller, name: str, conversation_id: str) -> Owner | Session:
        """Whoever wrote the latest session, who after a split need not be the one who began the conversation."""
        agent, seat = await self._seat(caller, name, conversation_id, None)
        if seat and seat.session_id is None:
            return agent.owner(seat.individual_id, Kind(seat.kind))
        if seat and seat.session_id and (session := await self._walk.session(caller, conversation_id, seat.session_id)):
            return replace(session, agent=agent.name)
        raise NotFound("There is no such conversation.", "Check its id, or send owner_id too.", "conversation_id")

    async def _seat(self, caller: Caller, name: str, id: str, owner_id: str | None) -> tuple[Agent, Seat | None]:
        # An agent's store and source never change, so an old catalog is as good as a new one.
        async def find(catalog: Catalog) -> tuple[Agent, Seat | None]:
            agent = sight.acting_as(caller, catalog, name, "agent_id")
            viewer = owner_id and agent.individual_id(owner_id, "owner_id")
            return agent, await find_seat(self._database, caller.space.id, id, agent.store, sight.party(caller), viewer)

        agent, seat = await self._catalogs.using(caller, find)
        hidden = Subject.CONVERSATIONS in caller.policy.hidden_objects
        if seat is None or hidden or await self._viewer.person(caller, seat.individual_id) == Seen():
            return agent, None
        return agent, seat
