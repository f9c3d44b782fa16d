"""Adding to a session when each entry says who spoke, and nothing says who the owner is."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agentic import Utterance
from ...model.agents import Agent
from ...model.base import now, parse
from ...model.conversations import Session
from ...model.errors import NotFound, WrongOwner
from ...model.records import Kind
from ...model.turns import Role
from ...model.writing import Entries, NewMessage, NewParticipant, NewStep, Writing
from ..catalogs import Catalogs
from ..guard import sight, verbatim, writes
from ..memory.conversations import Conversations
from ..memory.walk import Walk

E = TypeVar("E", NewMessage, NewStep)


def _names_owner(id: str, agent: Agent, session: Session) -> bool:
    return id == (agent.owner_id(session.owner_id) or session.owner_id)


def _message(said: Utterance, session: Session, guests: set[str]) -> NewMessage:
    """Only the owner's words are the user's, so that nobody else's become the owner's memories."""
    if said.message.role is Role.USER and said.speaker not in guests:
        return said.message
    role = Role.AGENT if said.message.role is Role.USER else said.message.role
    speaker = None if said.speaker == session.agent else said.speaker
    return said.message.model_copy(update={"role": role, "participant_id": speaker})


def _in_order(entries: Sequence[NewMessage | NewStep]) -> Entries:
    """Messages and steps are stored apart, so their times keep the order that they came in."""
    # Both copies of a repeated entry get one time.
    at, places = now(), {each.id: place for place, each in enumerate(entries)}

    def timed(entry: E) -> E:
        assigned = at - timedelta(microseconds=len(entries) - places[entry.id])
        return entry.model_copy(update={"timestamp": entry.timestamp or assigned})

    messages = [timed(each) for each in entries if isinstance(each, NewMessage)]
    steps = [timed(each) for each in entries if isinstance(each, NewStep)]
    return parse(Entries, {"messages": messages, "steps": steps})


class SessionEntries:
    def __init__(self, database: Database, catalogs: Catalogs, walk: Walk, conversations: Conversations) -> None:
        self._database = database
        self._catalogs = catalogs
        self._walk = walk
        self._conversations = conversations

    @writes(Scope.MEMORY_WRITE, replay=verbatim(), commit="INLINE")
    async def add(
        self, caller: Caller, name: str | None, place: tuple[str, str], entries: Sequence[Utterance | NewStep]
    ) -> None:
        """`place` is a conversation's id and a session's. Without a name, the session's own agent writes."""
        session, agent = await self._open(caller, name, *place)
        users = {each.speaker for each in entries if isinstance(each, Utterance) and each.message.role is Role.USER}
        guests = {id for id in users if not _names_owner(id, agent, session)}
        if guests:
            (present,) = await self._walk.participants(caller, [session])
            guests &= {each.id for each in present[1:]}
        mixed = [_message(each, session, guests) if isinstance(each, Utterance) else each for each in entries]
        await self._write(caller, agent, session, users - guests, _in_order(mixed))

    @writes(Scope.MEMORY_WRITE, replay=verbatim(), commit="INLINE")
    async def join(
        self, caller: Caller, name: str | None, place: tuple[str, str], joining: list[NewParticipant], owners: list[str]
    ) -> None:
        """`owners` are those of them who are said to be the owner."""
        session, agent = await self._open(caller, name, *place)
        others = [each for each in joining if each.id not in owners and not _names_owner(each.id, agent, session)]
        await self._write(caller, agent, session, set(owners), parse(Entries, {"participants": others}))

    async def _open(self, caller: Caller, name: str | None, conversation_id: str, id: str) -> tuple[Session, Agent]:
        session = await self._walk.session_in_reach(caller, conversation_id, id)
        if session is None:
            raise NotFound("The conversation has no such session.", "Check both ids, or create it first.", "sessionId")
        catalog = await self._catalogs.current(caller.space.id)
        return session, sight.acting_as(caller, catalog, name or caller.agent or session.agent, "agent_id")

    async def _write(self, caller: Caller, agent: Agent, session: Session, owners: set[str], entries: Entries) -> None:
        """The write itself refuses a speaker who is not the owner, unless it is the owner after signing in."""
        stranger = WrongOwner(
            "A participant is neither the session's owner nor one who has joined it.",
            "Check the ids, or add the participant first.",
            "participantId",
        )
        named = {agent.individual_id(id, "participantId") for id in owners if not _names_owner(id, agent, session)}
        if len(named) > 1:
            raise stranger
        owner = agent.owner(min(named, default=session.owner_id), Kind(session.owner_kind))
        ids: dict[str, Any] = {"conversation_id": session.conversation_id, "session_id": session.id}
        try:
            await self._conversations.remember(caller, Writing.model_construct(**dict(owner) | dict(entries) | ids))
        except WrongOwner:
            if named:
                raise stranger from None
            raise
