"""Tying a visitor's conversations to a known person."""

from ...graph import audit
from ...graph.database import Database
from ...graph.tokens import revoke_person_tokens
from ...model.access import Caller, Scope
from ...model.profiles import Profile
from ...model.writing import Proof
from ..access import Access
from ..catalogs import Catalogs
from ..guard import after_commit, by_id, note, sight, writes
from ..identity import Identity

_PROFILE = by_id("_profile")


class Visitors:
    def __init__(self, database: Database, catalogs: Catalogs, identity: Identity, access: Access) -> None:
        self._access = access
        self._database = database
        self._catalogs = catalogs
        self._identity = identity

    @writes(Scope.IDENTIFY, replay=_PROFILE)
    async def identify(self, caller: Caller, agent_name: str, visitor_id: str, proof: Proof) -> Profile | None:
        if caller.person or caller.policy.sources is not None or caller.policy.records_with:
            sight.require_all_people(caller)
        agent = sight.acting_as(caller, await self._catalogs.current(caller.space.id), agent_name)
        visitor = agent.individual_id(visitor_id, "visitorId")
        if proof.owner_id:
            known = agent.individual_id(proof.owner_id)
        elif proof.individual_id:
            known = agent.model_copy(update={"source": None}).individual_id(proof.individual_id, "individualId")
        else:
            known = await self._identity.profiles.sole_holder(caller, phone=proof.phone, email=proof.email)
        if known is None:
            return None
        note(known, agent=agent.name)
        profile = await self._identity.records.identify(caller, visitor, known)
        # The id is free for the next person, so nothing that was minted for the last one may open it.
        await revoke_person_tokens(self._database, caller.space.id, [visitor])
        await audit.forget(self._database, caller.space.id, [visitor])
        after_commit(self._access.refresh)
        return profile

    async def _profile(self, caller: Caller, id: str) -> Profile | None:
        return (await self._identity.profiles.unified(caller, [id]))[0]
