"""Reading conversations. Each use case takes a whole level of parents, and answers in their order.

Sight is checked at the ways in: a person, a conversation or a session. What lies below one follows from it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ...graph.database import Database, Runner
from ...graph.memory import rows, walk
from ...graph.memory.walk import Cutoffs, Sight
from ...model.access import Caller, Scope
from ...model.base import now
from ...model.conversations import Conversation, Interaction, Message, Participant, Session, Step
from ...model.paging import Page, Paging
from ...model.policies import Subject
from ...model.selections import EVERY, Selection
from ...model.walk import CONVERSATION, INTERACTION, MESSAGE, SESSION, STEP
from ...model.writing import ConversationDetails
from ..catalogs import Catalogs
from ..guard import note, reads, sight
from .viewer import Screen, Seen, Viewer, veiled

T = TypeVar("T", Message, Step)


def _hides(caller: Caller, *subjects: Subject) -> bool:
    return any(subject in caller.policy.hidden_objects for subject in (Subject.CONVERSATIONS, *subjects))


class Walk:
    def __init__(self, database: Database, catalogs: Catalogs, viewer: Viewer) -> None:
        self._database = database
        self._catalogs = catalogs
        self._viewer = viewer

    @reads(Scope.MEMORY_READ)
    async def conversation(self, caller: Caller, wanted: Sequence[tuple[str, str | None]]) -> list[Conversation | None]:
        """For each conversation id, and the record that it is seen from: by default its owner."""
        if _hides(caller):
            return [None] * len(wanted)
        limits, wanted = await self.sight_of(caller), [(id, caller.person or viewer) for id, viewer in wanted]
        found = await walk.find_conversations(self._database, caller.space.id, wanted, limits)
        people = await self._viewer.people(caller, [each.individual_ids[0] for each in found if each])
        if people is not None:
            found = [each and _as_seen(each, people[each.individual_ids[0]]) for each in found]
            # Seen from another profile, it exists only if that profile has a session in it.
            foreign = [(each.key, each.individual_ids) for each in found if each and each.owner_id is None]
            pages = await walk.sessions(self._database, foreign, Paging(0), limits)
            unseen = {parent for parent, page in zip(foreign, pages, strict=True) if not page.total_count}
            found = [each if each and (each.key, each.individual_ids) not in unseen else None for each in found]
        note(*(each.individual_ids[0] for each in found if each))
        return found

    @reads(Scope.MEMORY_READ)
    async def session(self, caller: Caller, conversation_id: str, session_id: str) -> Session | None:
        return None if _hides(caller) else await self.session_in_reach(caller, conversation_id, session_id)

    @reads(Scope.MEMORY_WRITE)
    async def session_in_reach(self, caller: Caller, conversation_id: str, session_id: str) -> Session | None:
        """A role may be able to write to sessions that it may not read."""
        limits = await self.sight_of(caller)
        session = await walk.find_session(self._database, caller.space.id, conversation_id, session_id, limits)
        if session is None or await self._viewer.person(caller, session.owner_id) == Seen():
            return None
        note(session.owner_id)
        return session

    @reads(Scope.MEMORY_READ)
    async def conversations(
        self, caller: Caller, groups: Sequence[Sequence[str]], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Conversation]]:
        return await selection.read(CONVERSATION, partial(self._conversations, caller, groups), paging)

    async def _conversations(
        self, caller: Caller, groups: Sequence[Sequence[str]], paging: Paging
    ) -> list[Page[Conversation]]:
        if _hides(caller):
            return [paging.page([], str, 0) for _ in groups]
        note(*(id for group in groups for id in group))
        pages = await walk.conversations(self._database, caller.space.id, groups, paging, await self.sight_of(caller))
        if not caller.policy.hidden_fields:
            return pages
        people = await self._viewer.people(caller, [group[0] for group in groups]) or {}
        return [page.map(partial(veiled, veil=people[ids[0]].veil)) for ids, page in zip(groups, pages, strict=True)]

    @reads(Scope.MEMORY_READ)
    async def sessions(
        self, caller: Caller, parents: Sequence[tuple[str, Sequence[str]]], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Session]]:
        """For each conversation's key, and the records whose sessions may be shown."""
        if _hides(caller):
            return [paging.page([], str, 0) for _ in parents]
        fetch = partial(walk.sessions, self._database, parents, sight=await self.sight_of(caller))
        return await selection.read(SESSION, fetch, paging)

    @reads(Scope.MEMORY_READ)
    async def participants(self, caller: Caller, sessions: Sequence[Session]) -> list[list[Participant]]:
        return [[] for _ in sessions] if _hides(caller) else await walk.participants(self._database, sessions)

    @reads(Scope.MEMORY_READ)
    async def interactions(
        self, caller: Caller, keys: Sequence[str], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Interaction]]:
        if _hides(caller):
            return [paging.page([], str, 0) for _ in keys]
        return await selection.read(INTERACTION, partial(walk.interactions, self._database, keys), paging)

    @reads(Scope.MEMORY_READ)
    async def session_messages(
        self, caller: Caller, keys: Sequence[str], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Message]]:
        return await selection.read(MESSAGE, partial(self._entries, caller, walk.session_messages, keys), paging)

    @reads(Scope.MEMORY_READ)
    async def interaction_messages(
        self, caller: Caller, keys: Sequence[str], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Message]]:
        return await selection.read(MESSAGE, partial(self._entries, caller, walk.interaction_messages, keys), paging)

    @reads(Scope.MEMORY_READ)
    async def steps(
        self, caller: Caller, keys: Sequence[str], paging: Paging, selection: Selection = EVERY
    ) -> list[Page[Step]]:
        """For the keys of sessions or of interactions."""
        fetch = partial(self._entries, caller, walk.steps, keys, subject=Subject.STEPS)
        return await selection.read(STEP, fetch, paging)

    @reads(Scope.MEMORY_READ)
    async def messages(self, caller: Caller, cited: Sequence[Sequence[str]]) -> list[list[Message]]:
        """For each list of the message keys that an insight or a hit rests on, oldest first."""
        wanted = () if _hides(caller) else {key for keys in cited for key in keys}
        found = await walk.find_messages(self._database, wanted)
        screens = await self._screens(caller, [each.session_key for each in found.values()])
        found = {key: screens[each.session_key].show(each) for key, each in found.items()}
        return [
            sorted((found[key] for key in keys if key in found), key=lambda each: (each.timestamp, each.number))
            for keys in cited
        ]

    async def _entries(
        self,
        caller: Caller,
        read: Callable[[Runner, Sequence[str], Paging, Cutoffs], Awaitable[list[Page[T]]]],
        keys: Sequence[str],
        paging: Paging,
        subject: Subject = Subject.CONVERSATIONS,
    ) -> list[Page[T]]:
        if _hides(caller, subject):
            return [paging.page([], str, 0) for _ in keys]
        cutoffs = rows.cutoffs(await self._catalogs.current(caller.space.id), now())
        pages, screens = await read(self._database, keys, paging, cutoffs), await self._screens(caller, keys)
        return [page.map(screens[key].show) for key, page in zip(keys, pages, strict=True)]

    async def sight_of(self, caller: Caller) -> Sight:
        if not caller.is_limited:
            return Sight()
        return Sight(sight.visible_stores(caller, await self._catalogs.current(caller.space.id)), sight.party(caller))

    async def _screens(self, caller: Caller, keys: Sequence[str]) -> dict[str, Screen]:
        """By the key of a session or an interaction."""
        if not sight.narrows_people(caller):
            return dict.fromkeys(keys, Screen(caller))
        writers = await walk.find_writers(self._database, keys)
        people = await self._viewer.people(caller, writers.values()) or {}
        voices = await walk.find_voices(
            self._database, caller.space.id, [each.individual_ids for each in people.values()]
        )
        screens = {id: Screen(caller, seen.veil, own) for (id, seen), own in zip(people.items(), voices, strict=True)}
        return {key: screens[writers[key]] if key in writers else Screen(caller, None, set()) for key in keys}


def _as_seen(conversation: Conversation, seen: Seen) -> Conversation:
    if conversation.owner_id not in seen.individual_ids:
        conversation = replace(conversation, owner_id=None, details=ConversationDetails(), agent=None)
    return veiled(replace(conversation, individual_ids=seen.individual_ids), seen.veil)
