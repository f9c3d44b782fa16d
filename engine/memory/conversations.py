"""Writing conversations: remembering, handing over and closing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...graph.database import Database
from ...graph.memory import appending
from ...graph.memory.appending import Append
from ...memory.claims import digest
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.conversations import Conversation, Session
from ...model.errors import NotFound, Unavailable
from ...model.records import Kind
from ...model.writing import Entries, Handoff, NewParticipant, Writing, new_id
from .. import usage
from ..catalogs import Catalogs
from ..guard import after_commit, by_id, note, operation, sight, verbatim, writes
from .masking import masked
from .standings import Standings
from .walk import Walk
from .worker import Worker

_SESSION = verbatim(Session)
_CONVERSATION = by_id("_conversation")


def _continuing(session: Session, entries: Entries, agent: str | None = None, id: str | None = None) -> Writing:
    return Writing.model_construct(
        agent=agent or session.agent,
        owner_id=session.owner_id,
        owner_kind=Kind(session.owner_kind),
        conversation_id=session.conversation_id,
        session_id=id or session.id,
        **dict(entries),
    )


class Conversations:
    def __init__(
        self, database: Database, catalogs: Catalogs, standings: Standings, walk: Walk, worker: Worker
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._standings = standings
        self._walk = walk
        self._worker = worker

    @writes(Scope.MEMORY_WRITE, replay=_SESSION, commit="INLINE")
    async def remember(self, caller: Caller, writing: Writing, *, wait: bool = False) -> Session:
        return await self._write(caller, writing, None, wait=wait)

    @writes(Scope.MEMORY_WRITE, replay=_SESSION, commit="INLINE")
    async def open_session(self, caller: Caller, writing: Writing) -> Session:
        return await self._write(
            caller, writing.model_copy(update={"session_id": writing.session_id or new_id()}), None
        )

    @writes(Scope.MEMORY_WRITE, replay=_SESSION, commit="INLINE")
    async def add(
        self, caller: Caller, conversation_id: str, session_id: str, entries: Entries, *, wait: bool = False
    ) -> Session:
        """A session already says who is talking to which agent."""
        session = await self._session(caller, conversation_id, session_id)
        return await self._write(caller, _continuing(session, entries), session.owner_id, wait=wait)

    @writes(Scope.MEMORY_WRITE, replay=_CONVERSATION)
    async def create(self, caller: Caller, writing: Writing) -> Conversation | None:
        """Creating it again is harmless, and updates the details that are given."""

        async def create(catalog: Catalog) -> None:
            await self._append(
                caller, catalog, replace(await self._allowed(caller, catalog, writing), opens_session=False)
            )

        await self._catalogs.using(caller, create)
        return await self._conversation(caller, writing.conversation_id)

    @writes(Scope.MEMORY_WRITE, replay=_SESSION)
    async def hand_off(self, caller: Caller, handoff: Handoff) -> Session:
        """Ends one session and opens the next, for the same record, with the receiver in it."""
        giving = await self._session(caller, handoff.conversation_id, handoff.session_id)
        joining = (NewParticipant(id=handoff.to_employee, type="employee"),) if handoff.to_employee else ()
        # The id follows from the request, so that a retry finds the session that it opened.
        id = handoff.new_session_id or digest(giving.id, handoff.to_agent, handoff.to_employee)
        writing = _continuing(giving, Entries(participants=joining), handoff.to_agent, id)

        async def hand_over(catalog: Catalog) -> Session | None:
            append = Append(writing, catalog.agent(writing.agent, "toAgent"), giving.owner_id)
            return await self._append(caller, catalog, append)

        receiving = await self._catalogs.using(caller, hand_over)
        assert receiving
        # An agent's own key cannot widen what it was given by handing the conversation on.
        restricted = await appending.hand_off(self._database, giving, receiving, handoff, may_widen=not caller.agent)
        await appending.close(self._database, caller.space.id, giving.conversation_id, giving.id)
        after_commit(self._wake)
        return replace(receiving, restricted=restricted)

    @writes(Scope.MEMORY_WRITE, replay=_SESSION)
    async def close_session(self, caller: Caller, conversation_id: str, session_id: str) -> Session:
        await self._session(caller, conversation_id, session_id)
        await self._close(caller, conversation_id, session_id)
        return await self._session(caller, conversation_id, session_id)

    @writes(Scope.MEMORY_WRITE, replay=_CONVERSATION)
    async def close_conversation(self, caller: Caller, conversation_id: str) -> Conversation | None:
        conversation = await self._conversation(caller, conversation_id)
        if conversation is None or conversation.owner_id is None:
            raise NotFound("There is no such conversation.", "Check its id, or create it first.", "conversationId")
        await self._close(caller, conversation_id, None)
        return await self._conversation(caller, conversation_id)

    async def _session(self, caller: Caller, conversation_id: str, session_id: str) -> Session:
        session = await self._walk.session_in_reach(caller, conversation_id, session_id)
        if session is None:
            raise NotFound("The conversation has no such session.", "Check both ids, or open it first.", "sessionId")
        if caller.is_limited:
            sight.acting_as(caller, await self._catalogs.current(caller.space.id), session.agent, "sessionId")
        return session

    async def _conversation(self, caller: Caller, id: str) -> Conversation | None:
        return (await self._walk.conversation(caller, [(id, None)]))[0]

    async def _allowed(self, caller: Caller, catalog: Catalog, writing: Writing, owner: str | None = None) -> Append:
        agent = sight.acting_as(caller, catalog, writing.agent)
        owner = owner or agent.individual_id(writing.owner_id)
        return Append(
            writing, agent, owner, within=await self._standings.writable(caller, owner), party=sight.party(caller)
        )

    async def _write(self, caller: Caller, writing: Writing, owner: str | None, *, wait: bool = False) -> Session:
        async def write(catalog: Catalog) -> Session | None:
            append = await self._allowed(caller, catalog, writing, owner)
            append = replace(append, lease_seconds=self._worker.lease_seconds) if wait else append
            return await self._append(caller, catalog, append, with_audit=True)

        session = await self._catalogs.using(caller, write)
        assert session
        after_commit(partial(self._finish, [session.key]) if wait else self._wake)
        return session

    async def _append(
        self, caller: Caller, catalog: Catalog, append: Append, *, with_audit: bool = False
    ) -> Session | None:
        """Gives the session, unless the write opens none."""
        note(append.individual_id, agent=append.agent.name, messages=len(append.writing.messages))
        entries = operation().entries() if with_audit else ()
        (appended,) = await appending.append(
            self._database, caller.space.id, catalog, [masked(append, catalog)], entries
        )
        if appended.refusal:
            raise appended.refusal
        usage.count("messages", caller.space.name, append.agent.name, append.agent.store, appended.stored)
        return appended.session

    async def _close(self, caller: Caller, conversation_id: str, session_id: str | None) -> None:
        unfinished = await appending.close(self._database, caller.space.id, conversation_id, session_id)
        after_commit(partial(self._finish, unfinished))

    async def _wake(self) -> None:
        self._worker.wake()

    async def _finish(self, session_keys: Sequence[str]) -> None:
        try:
            await self._worker.finish(session_keys)
        except Unavailable as error:
            raise Unavailable(
                f"The write is stored, but its extraction must wait. {error.cause}",
                "It will finish by itself; to wait for it, send the same request, with the same ids, again.",
            ) from error
