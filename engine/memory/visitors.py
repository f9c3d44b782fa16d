"""Tying a visitor's conversations to a known person."""

from ...model.access import Caller
from ...model.profiles import Profile
from ...model.writing import Proof
from ..catalogs import Catalogs
from ..identity import Identity


class Visitors:
    def __init__(self, catalogs: Catalogs, identity: Identity) -> None:
        self._catalogs = catalogs
        self._identity = identity

    async def identify(self, caller: Caller, agent_name: str, visitor_id: str, proof: Proof) -> Profile | None:
        agent = (await self._catalogs.current(caller.space.id)).agent(agent_name)
        visitor = agent.individual_id(visitor_id, "visitorId")
        if proof.owner_id:
            known = agent.individual_id(proof.owner_id)
        elif proof.individual_id:
            known = agent.model_copy(update={"source": None}).individual_id(proof.individual_id, "individualId")
        else:
            known = await self._identity.profiles.sole_holder(caller, phone=proof.phone, email=proof.email)
        return await self._identity.records.identify(caller, visitor, known) if known else None
