"""Writing conversations: remembering, handing over and closing."""

from collections.abc import Sequence

from ...graph.database import Database, Runner, Transaction
from ...graph.memory import appending, walk
from ...graph.memory.appending import Append, Appended
from ...memory.claims import digest
from ...model.access import Caller
from ...model.agents import Catalog
from ...model.conversations import Conversation, Session
from ...model.errors import NotFound, Unavailable
from ...model.records import Kind
from ...model.writing import Entries, Handoff, NewParticipant, Writing
from ..catalogs import Catalogs
from .worker import Worker


def continuing(session: Session, entries: Entries, agent: str | None = None, session_id: str | None = None) -> Writing:
    return Writing.model_construct(
        agent=agent or session.agent,
        owner_id=session.owner_id,
        owner_kind=Kind(session.owner_kind),
        conversation_id=session.conversation_id,
        session_id=session_id or session.id,
        **dict(entries),
    )


class Conversations:
    def __init__(self, database: Database, catalogs: Catalogs, worker: Worker) -> None:
        self._database = database
        self._catalogs = catalogs
        self._worker = worker

    async def remember(self, caller: Caller, writing: Writing, *, wait: bool = False) -> Session:
        return await self._write(caller, writing, None, wait=wait)

    async def add(
        self, caller: Caller, conversation_id: str, session_id: str, entries: Entries, *, wait: bool = False
    ) -> Session:
        """A session already says who is talking to which agent."""
        session = await self.session(caller, conversation_id, session_id)
        return await self._write(caller, continuing(session, entries), session.owner_id, wait=wait)

    async def create(self, caller: Caller, writing: Writing) -> Conversation:
        """Creating it again is harmless, and updates the details that are given."""

        async def create(catalog: Catalog) -> None:
            agent = catalog.agent(writing.agent)
            append = Append(writing, agent, agent.individual_id(writing.owner_id), opens_session=False)
            await _append_one(self._database, caller, catalog, append)

        await self._catalogs.using(caller, create)
        return await self._conversation(caller, writing.conversation_id)

    async def hand_off(self, caller: Caller, handoff: Handoff) -> Session:
        """Ends one session and opens the next, for the same record, with the receiver in it."""
        giving = await self.session(caller, handoff.conversation_id, handoff.session_id)
        joining = (NewParticipant(id=handoff.to_employee, type="employee"),) if handoff.to_employee else ()
        # The id follows from the request, so that a retry finds the session that it opened.
        session_id = handoff.new_session_id or digest(giving.id, handoff.to_agent, handoff.to_employee)
        writing = continuing(giving, Entries(participants=joining), handoff.to_agent, session_id)

        async def hand_over(transaction: Transaction, catalog: Catalog) -> None:
            append = Append(writing, catalog.agent(writing.agent, "toAgent"), giving.owner_id)
            receiving = _session_of(await _append_one(transaction, caller, catalog, append))
            await appending.hand_off(transaction, receiving, handoff.to_agent, handoff.restricted)
            await appending.close(transaction, caller.space.id, giving.conversation_id, giving.id)

        await self._catalogs.using(caller, lambda catalog: self._database.transact(lambda tx: hand_over(tx, catalog)))
        self._worker.wake()
        return await self.session(caller, giving.conversation_id, session_id)

    async def close_session(self, caller: Caller, conversation_id: str, session_id: str) -> Session:
        await self._finish(await appending.close(self._database, caller.space.id, conversation_id, session_id))
        return await self.session(caller, conversation_id, session_id)

    async def close_conversation(self, caller: Caller, conversation_id: str) -> Conversation:
        await self._finish(await appending.close(self._database, caller.space.id, conversation_id, None))
        return await self._conversation(caller, conversation_id)

    async def session(self, caller: Caller, conversation_id: str, session_id: str) -> Session:
        session = await walk.find_session(self._database, caller.space.id, conversation_id, session_id)
        if session is None:
            raise NotFound("The conversation has no such session.", "Check both ids, or open it first.", "sessionId")
        return session

    async def _conversation(self, caller: Caller, id: str) -> Conversation:
        (conversation,) = await walk.find_conversations(self._database, caller.space.id, [(id, None)])
        if conversation is None:
            raise NotFound("There is no such conversation.", "Check its id, or create it first.", "conversationId")
        return conversation

    async def _write(self, caller: Caller, writing: Writing, individual_id: str | None, *, wait: bool) -> Session:
        async def write(catalog: Catalog) -> Appended:
            agent = catalog.agent(writing.agent)
            owner = individual_id or agent.individual_id(writing.owner_id)
            append = Append(writing, agent, owner, lease_seconds=self._worker.lease_seconds if wait else 0)
            return await _append_one(self._database, caller, catalog, append)

        session = _session_of(await self._catalogs.using(caller, write))
        if wait:
            await self._finish([session.key])
        else:
            self._worker.wake()
        return session

    async def _finish(self, session_keys: Sequence[str]) -> None:
        try:
            await self._worker.finish(session_keys)
        except Unavailable as error:
            raise Unavailable(
                f"The write is stored, but its extraction must wait. {error.cause}",
                "It will finish by itself; to wait for it, send the same request, with the same ids, again.",
            ) from error


async def _append_one(runner: Runner, caller: Caller, catalog: Catalog, append: Append) -> Appended:
    (appended,) = await appending.append(runner, caller.space.id, catalog, [append])
    if appended.refusal:
        raise appended.refusal
    return appended


def _session_of(appended: Appended) -> Session:
    assert appended.session, "only a write that opens no session has none"
    return appended.session
