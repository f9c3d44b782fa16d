"""Conversations and sessions as one agent sees them: in its store, and with its ids for people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agentic import Selection, Sitting
from ...model.agents import Agent, Catalog
from ...model.conversations import Conversation, Message, Session, Step
from ...model.errors import NotFound
from ...model.paging import Page, Paging
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import reads
from ..memory.standings import Standings
from ..memory.walk import Walk

# Filters are applied here, on lists whose length follows one person.
_WHOLE = Paging(2**31 - 2)


@dataclass(frozen=True, slots=True)
class _View:
    # Narrowed to the agent's store.
    caller: Caller
    agent: Agent
    # The owner's record first, then the rest of their profile.
    individual_ids: list[str]

    def named(self, individual_id: str) -> str:
        return self.agent.owner_id(individual_id) or individual_id

    def show(self, conversation: Conversation) -> Conversation:
        return replace(conversation, owner_id=conversation.owner_id and self.named(conversation.owner_id))


def _no_conversation() -> NotFound:
    return NotFound("This owner has no such conversation.", "Check its id and owner_id.", "conversationId")


def _place(each: Conversation | Session) -> str:
    return f"{each.started_at.isoformat(timespec='microseconds')}{each.id}"


def _attended(sitting: Sitting, participant_id: str | None) -> bool:
    return participant_id in (None, *(each.id for each in sitting.participants))


class Transcripts:
    def __init__(self, database: Database, catalogs: Catalogs, standings: Standings, walk: Walk) -> None:
        self._database = database
        self._catalogs = catalogs
        self._standings = standings
        self._walk = walk

    @reads(Scope.MEMORY_READ)
    async def conversations(
        self, caller: Caller, owner: Owner, wanted: Selection, paging: Paging
    ) -> Page[Conversation]:
        view = await self._view(caller, owner)
        if not view.individual_ids:
            return paging.cut([], _place)
        (page,) = await self._walk.conversations(view.caller, [view.individual_ids], _WHOLE)
        found = [each for each in page.nodes if wanted.takes(each.status, each.started_at)]
        if wanted.participant_id:
            sittings = await self._sittings(view, found)
            ids = {each.session.conversation_id for each in sittings if _attended(each, wanted.participant_id)}
            found = [each for each in found if each.id in ids]
        return paging.cut(found, _place).map(view.show)

    @reads(Scope.MEMORY_READ)
    async def sessions(self, caller: Caller, owner: Owner, id: str, wanted: Selection, paging: Paging) -> Page[Sitting]:
        view = await self._view(caller, owner)
        _, sittings = await self._conversation(view, id)
        taken = (each for each in sittings if wanted.takes(each.session.status, each.session.started_at))
        return paging.cut(
            (each for each in taken if _attended(each, wanted.participant_id)), lambda s: _place(s.session)
        )

    @reads(Scope.MEMORY_READ)
    async def conversation(
        self, caller: Caller, owner: Owner, id: str, session_id: str | None, *, messages: bool, steps: bool
    ) -> tuple[Conversation, list[Sitting]]:
        view = await self._view(caller, owner)
        conversation, sittings = await self._conversation(view, id)
        sittings = [each for each in sittings if session_id in (None, each.session.id)]
        if session_id and not sittings:
            raise NotFound("The conversation has no such session.", "Check session_id.", "session_id")
        pages = await self._walk.interactions(view.caller, [each.session.key for each in sittings], _WHOLE)
        keys = [interaction.key for page in pages for interaction in page.nodes]
        said = await self._walk.interaction_messages(view.caller, keys, _WHOLE if messages else Paging(0))
        done = await self._walk.steps(view.caller, keys, _WHOLE if steps else Paging(0))
        parts = zip(said, done, strict=True)
        for sitting, page in zip(sittings, pages, strict=True):
            for interaction, (own_messages, own_steps) in zip(page.nodes, islice(parts, len(page.nodes)), strict=True):
                entries: list[Message | Step] = [*own_messages.nodes, *own_steps.nodes]
                sitting.entries.extend((interaction.id, each) for each in entries)
            sitting.entries.sort(key=lambda each: each[1].timestamp)
        return view.show(conversation), sittings

    async def _view(self, caller: Caller, owner: Owner) -> _View:
        async def view(catalog: Catalog) -> _View:
            person = await self._standings.to_read(caller, catalog, owner)
            ids = sorted((each.id for each in person.standing.members), key=lambda id: id != person.individual_id)
            policy = caller.policy.model_copy(update={"stores": (person.agent.store,)})
            return _View(replace(caller, policy=policy), person.agent, ids)

        return await self._catalogs.using(caller, view)

    async def _conversation(self, view: _View, id: str) -> tuple[Conversation, list[Sitting]]:
        if not view.individual_ids:
            raise _no_conversation()
        (found,) = await self._walk.conversation(view.caller, [(id, view.individual_ids[0])])
        sittings = await self._sittings(view, [found]) if found else []
        if found is None or not (found.owner_id or sittings):
            raise _no_conversation()
        return found, sittings

    async def _sittings(self, view: _View, conversations: Sequence[Conversation]) -> list[Sitting]:
        parents = [(each.key, each.individual_ids) for each in conversations]
        sessions = [each for page in await self._walk.sessions(view.caller, parents, _WHOLE) for each in page.nodes]
        everyone = await self._walk.participants(view.caller, sessions)
        return [
            Sitting(session, [replace(owner, id=view.named(owner.id)), *others], [])
            for session, (owner, *others) in zip(sessions, everyone, strict=True)
        ]
