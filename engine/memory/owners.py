"""For ways in that fix who is being talked to: the ids by which an agent knows them, and how much it may see."""

from ...graph.database import Database
from ...graph.memory.standing import load_standing
from ...model.access import Caller
from ...model.agents import Agent, Catalog
from ...model.errors import Forbidden
from ...model.records import Kind
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import operation, reads, sight
from ..identity import Identity


class Owners:
    def __init__(self, database: Database, catalogs: Catalogs, identity: Identity) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity

    @reads(None)
    async def record_of(self, caller: Caller, owner: Owner) -> str:
        return (await self._agent(caller, owner.agent)).individual_id(owner.owner_id)

    @reads(None)
    async def own(self, caller: Caller, agent_name: str) -> Owner:
        """The person to whom the caller is confined."""
        assert caller.person
        agent = await self._agent(caller, agent_name)
        (profile,) = await self._identity.profiles.unified(caller, [caller.person])
        # Nothing about them is given out here. The call that follows is the one to audit.
        operation().subjects.clear()
        for id in (caller.person, *(profile.individual_ids if profile else ())):
            source, _, source_id = id.partition(":")
            if agent.source in (None, source):
                owner_id, kind = source_id if agent.source else id, profile.kind if profile else Kind.CUSTOMER
                return Owner.model_construct(agent=agent.name, owner_id=owner_id, owner_kind=kind)
        raise Forbidden(
            f"The agent {agent.name!r} knows people by their ids in {agent.source!r}, and this person has none there.",
            "Use another agent, or a token for their record in that source.",
            "agent",
        )

    @reads(None)
    async def is_restricted(self, caller: Caller, conversation_id: str) -> bool:
        """Whether the caller's agent was handed this conversation and nothing else."""

        async def find(catalog: Catalog) -> bool:
            standing = await load_standing(self._database, caller.space.id, catalog, "", conversation_id)
            return caller.agent in standing.restricted_for

        return await self._catalogs.using(caller, find)

    async def _agent(self, caller: Caller, name: str) -> Agent:
        async def find(catalog: Catalog) -> Agent:
            return sight.acting_as(caller, catalog, name)

        return await self._catalogs.using(caller, find)
