"""Who a call is about: the agent, the owner, and as much of the owner's profile as the caller may see."""

from dataclasses import dataclass, replace

from ...graph.database import Database
from ...graph.memory.ownership import wrong_kind, wrong_owner
from ...graph.memory.standing import Standing, load_standing
from ...model.access import Caller
from ...model.agents import Agent, Catalog
from ...model.conversations import Session
from ...model.errors import Forbidden
from ...model.writing import Owner
from ..guard import sight
from .viewer import Seen, Viewer


@dataclass(frozen=True, slots=True)
class Person:
    agent: Agent
    individual_id: str
    standing: Standing
    seen: Seen
    opted_out: bool


class Standings:
    def __init__(self, database: Database, viewer: Viewer) -> None:
        self._database = database
        self._viewer = viewer

    async def to_read(
        self, caller: Caller, catalog: Catalog, named: Owner | Session, conversation_id: str | None = None
    ) -> Person:
        """Someone out of sight has no members, just like someone unknown."""
        agent = sight.acting_as(caller, catalog, named.agent)
        id = named.owner_id if isinstance(named, Session) else agent.individual_id(named.owner_id)
        standing = await load_standing(self._database, caller.space.id, catalog, id, conversation_id)
        opted_out, seen = any(each.opted_out for each in standing.members), await self._viewer.person(caller, id)
        if seen:
            standing = replace(standing, members=[each for each in standing.members if each.id in seen.individual_ids])
        if standing.members and standing.kind != named.owner_kind:
            raise wrong_kind()
        # Refusing would tell a caller with a narrowed sight that the conversation exists.
        if not seen and standing.starter and all(each.id != standing.starter for each in standing.members):
            raise wrong_owner()
        return Person(agent, id, standing, seen or Seen(), opted_out)

    async def writable(self, caller: Caller, individual_id: str) -> tuple[str, ...] | None:
        """The records in whose conversations the caller may write for this owner; None for the whole profile."""
        sources = caller.policy.sources
        seen = await self._viewer.person(caller, individual_id)
        if seen is None or seen.individual_ids:
            return seen and seen.individual_ids
        is_new = caller.person in (None, individual_id) and not caller.policy.records_with
        if is_new and (sources is None or individual_id.partition(":")[0] in sources):
            return (individual_id,)
        raise Forbidden("This key may not write to that person's memory.", "Check ownerId.", "ownerId")
