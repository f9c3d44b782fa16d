"""Tying a visitor's conversations to a known person."""

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.errors import Forbidden
from ...model.profiles import Profile
from ...model.writing import Proof
from ..catalogs import Catalogs
from ..guard import Replay, note, sight, writes
from ..identity import Identity

_PROFILE = Replay(lambda profile: profile and profile.id, lambda id, self, caller, *_: self._profile(caller, id))


class Visitors:
    def __init__(self, database: Database, catalogs: Catalogs, identity: Identity) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity

    @writes(Scope.IDENTIFY, replay=_PROFILE)
    async def identify(self, caller: Caller, agent_name: str, visitor_id: str, proof: Proof) -> Profile | None:
        if caller.person or caller.policy.sources is not None or caller.policy.records_with:
            raise Forbidden("Linking people needs a key that may see all of them.", "Use the backend's own key.")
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
        return await self._identity.records.identify(caller, visitor, known)

    async def _profile(self, caller: Caller, id: str | None) -> Profile | None:
        return (await self._identity.profiles.unified(caller, [id]))[0] if id else None
