"""A person's rights: consent, erasure and export."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..graph import audit, privacy, tokens
from ..graph.database import Database
from ..graph.events import append_events
from ..graph.memory import walk
from ..graph.memory.ownership import erase_memory, lock_holders
from ..graph.values import key
from ..model.access import Caller, Scope
from ..model.base import parse
from ..model.data_graphs import EVERYTHING
from ..model.decisions import Verdict
from ..model.errors import Forbidden
from ..model.events import Cause, Change, EventKind
from ..model.profiles import Erasure, Individual, Profile
from ..model.records import Kind, Record
from .access import Access
from .catalogs import Catalogs
from .data_graphs import DataGraphs
from .guard import after_commit, note, operation, reads, sight, verbatim, writes
from .identity import Identity
from .identity.profiles import require_record_id
from .memory.standings import Standings
from .memory.walk import Walk
from .suppression import marks_of

_RECEIPT = verbatim(Erasure)


def _with_visitors(profile: Profile, id: str) -> list[str]:
    """What someone said before they signed in belongs to the record that they signed in to."""
    sign_ins = (each for each in profile.decisions if each.verdict is Verdict.VERIFIED and each.other_id == id)
    visitors = {each.individual_id for each in sign_ins}
    return [id, *(each.id for each in profile.individuals if each.anonymous and each.id in visitors)]


class Privacy:
    def __init__(
        self,
        database: Database,
        catalogs: Catalogs,
        identity: Identity,
        standings: Standings,
        walk: Walk,
        data_graphs: DataGraphs,
        access: Access,
    ) -> None:
        self._access = access
        self._database = database
        self._catalogs = catalogs
        self._identity = identity
        self._standings = standings
        self._walk = walk
        self._data_graphs = data_graphs

    @writes(Scope.PRIVACY, replay=verbatim())
    async def set_consent(self, caller: Caller, id: str, opted_out: bool) -> bool:
        """An opt-out marks every record, so that it survives the loss of any one. It may come before the first word."""
        require_record_id(id, "individualId")
        await self._standings.writable(caller, id)
        profile = await self._profile(caller, id)
        ids = profile.individual_ids if profile else [id]
        if opted_out:
            source, _, source_id = id.partition(":")
            parse(Record, {"source": source, "source_id": source_id}, "individualId")
            await lock_holders(self._database, caller.space.id, [id], profile.kind if profile else Kind.CUSTOMER)
        await privacy.set_consent(self._database, caller.space.id, ids, opted_out)
        await append_events(self._database, caller.space.id, [Change(EventKind.PROFILE_CHANGED, individual_ids=ids)])
        note(*ids, optedOut=opted_out)
        return opted_out

    @reads(Scope.PROFILES_READ)
    async def opted_out(self, caller: Caller, groups: Sequence[Sequence[str]]) -> list[bool]:
        return await privacy.opted_out(self._database, caller.space.id, groups)

    @reads(Scope.PRIVACY)
    async def export(self, caller: Caller, id: str) -> dict[str, Any] | None:
        if (profile := await self._profile(caller, id)) is None:
            return None
        note(*profile.individual_ids)
        (opted_out,) = await self.opted_out(caller, [profile.individual_ids])
        return await self._data_graphs.document(caller, profile, EVERYTHING) | {"optedOut": opted_out}

    @writes(Scope.PRIVACY, replay=_RECEIPT)
    async def erase(self, caller: Caller, id: str, whole_profile: bool = False, suppress: bool = False) -> Erasure:
        """A unified id names the whole profile, and is accepted only when that is asked for."""
        if not whole_profile:
            require_record_id(id, "individualId")
        if caller.policy.stores is not None or sight.party(caller) or (caller.agent and not caller.person):
            raise Forbidden("Erasing a record reaches memory that this key may not see.", "Use eraseScope instead.")
        profile, space_id, is_narrowed = await self._profile(caller, id), caller.space.id, sight.narrows_people(caller)
        if profile:
            ids = list(profile.individual_ids) if whole_profile else _with_visitors(profile, id)
        elif is_narrowed:
            return await self._done(caller, (), Erasure())
        else:
            # A record that was deleted earlier may still be named in the audit log, and be on its way back.
            ids = [id]
        if suppress:
            whole = await self._identity.profiles.individuals(Caller(caller.space, caller.name), ids)
            known = (each or Individual(id, Kind.CUSTOMER, None) for id, each in zip(ids, whole, strict=True))
            marks = set[str]().union(*(marks_of(space_id, each) for each in known))
            await privacy.suppress(self._database, space_id, marks, operation().id)
        # The profile is read again under its lock, so that no record that has just joined it escapes.
        is_whole, receipt = whole_profile and not is_narrowed, operation().id if suppress else None
        erased, erasure = await self._identity.removal.erase(caller, ids, is_whole, receipt)
        ids = sorted({*ids, *erased})
        await tokens.revoke_person_tokens(self._database, space_id, ids)
        after_commit(self._access.refresh)
        await audit.forget(self._database, space_id, ids)
        return await self._done(caller, ids, erasure)

    @writes(Scope.PRIVACY, replay=verbatim(), everyone=True)
    async def lift_suppression(self, caller: Caller, receipt: str) -> bool:
        return await privacy.lift(self._database, caller.space.id, receipt)

    @writes(Scope.PRIVACY, replay=_RECEIPT)
    async def erase_scope(self, caller: Caller, id: str, store: str) -> Erasure:
        """One person's memory in one store. Their records stay."""
        catalog = await self._catalogs.current(caller.space.id)
        in_sight = sight.visible_stores(caller, catalog)
        if sight.party(caller) or (in_sight is not None and store not in in_sight):
            raise Forbidden("This key may not see all of that memory store.", "Use another key.", "store")
        profile = await self._profile(caller, id)
        ids = profile.individual_ids if profile else ()
        counts = await erase_memory(self._database, caller.space.id, ids, [catalog.store(store).name])
        return await self._done(caller, ids, Erasure(0, *counts), store)

    @writes(Scope.PRIVACY, replay=_RECEIPT)
    async def erase_conversation(self, caller: Caller, conversation_id: str) -> Erasure:
        """As much of it as the caller may see."""
        ids: Sequence[str] = await privacy.writers(self._database, caller.space.id, conversation_id)
        if caller.is_limited:
            (seen,) = await self._walk.conversation(caller, [(conversation_id, None)])
            ids = [id for id in ids if seen and id in seen.individual_ids]
        stores = sight.visible_stores(caller, await self._catalogs.current(caller.space.id))
        counts = await erase_memory(self._database, caller.space.id, ids, stores, conversation_id)
        return await self._done(caller, ids, Erasure(0, *counts))

    @writes(Scope.PRIVACY, replay=_RECEIPT)
    async def erase_message(self, caller: Caller, conversation_id: str, message_id: str) -> Erasure:
        found = await walk.find_messages(self._database, [key(caller.space.id, conversation_id, message_id)])
        for message in found.values():
            if session := await self._walk.session(caller, conversation_id, message.session_id):
                counts = await privacy.erase_message(self._database, message.key)
                return await self._done(caller, [session.owner_id], Erasure(0, *counts))
        return await self._done(caller, (), Erasure())

    async def _profile(self, caller: Caller, id: str) -> Profile | None:
        return (await self._identity.profiles.unified(caller, [id]))[0]

    async def _done(self, caller: Caller, ids: Sequence[str], erasure: Erasure, store: str | None = None) -> Erasure:
        note(*ids)
        note(individuals=erasure.individuals, messages=erasure.messages, insights=erasure.insights)
        note(engagements=erasure.engagements)
        if erasure != Erasure():
            await privacy.announce_erasure(self._database, caller.space.id)
            if not erasure.individuals:
                erased = Change(EventKind.MEMORY_ERASED, Cause.ERASURE, individual_ids=ids, name=store)
                await append_events(self._database, caller.space.id, [erased])
        return replace(erasure, receipt=operation().id)
