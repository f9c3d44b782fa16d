"""Reading conversations. Each use case takes a whole level of parents, and answers in their order."""

from collections.abc import Sequence

from ...graph.database import Database
from ...graph.memory import rows, walk
from ...model.access import Caller
from ...model.base import now
from ...model.conversations import Conversation, Interaction, Message, Participant, Session, Step
from ...model.paging import Page, Paging
from ..catalogs import Catalogs


class Walk:
    def __init__(self, database: Database, catalogs: Catalogs) -> None:
        self._database = database
        self._catalogs = catalogs

    async def conversation(self, caller: Caller, wanted: Sequence[tuple[str, str | None]]) -> list[Conversation | None]:
        """For each conversation id, and the record that it is seen from: its owner if None."""
        return await walk.find_conversations(self._database, caller.space.id, wanted)

    async def conversations(
        self, caller: Caller, groups: Sequence[Sequence[str]], paging: Paging
    ) -> list[Page[Conversation]]:
        return await walk.conversations(self._database, caller.space.id, groups, paging)

    async def session(self, caller: Caller, conversation_id: str, session_id: str) -> Session | None:
        return await walk.find_session(self._database, caller.space.id, conversation_id, session_id)

    async def sessions(
        self, caller: Caller, parents: Sequence[tuple[str, Sequence[str]]], paging: Paging
    ) -> list[Page[Session]]:
        """For each conversation's key, and the records whose sessions may be shown."""
        return await walk.sessions(self._database, parents, paging)

    async def participants(self, caller: Caller, sessions: Sequence[Session]) -> list[list[Participant]]:
        return await walk.participants(self._database, sessions)

    async def interactions(self, caller: Caller, keys: Sequence[str], paging: Paging) -> list[Page[Interaction]]:
        return await walk.interactions(self._database, keys, paging)

    async def session_messages(self, caller: Caller, keys: Sequence[str], paging: Paging) -> list[Page[Message]]:
        return await walk.session_messages(self._database, keys, paging, await self._cutoffs(caller))

    async def interaction_messages(self, caller: Caller, keys: Sequence[str], paging: Paging) -> list[Page[Message]]:
        return await walk.interaction_messages(self._database, keys, paging, await self._cutoffs(caller))

    async def steps(self, caller: Caller, keys: Sequence[str], paging: Paging) -> list[Page[Step]]:
        """For the keys of sessions or of interactions."""
        return await walk.steps(self._database, keys, paging, await self._cutoffs(caller))

    async def messages(self, caller: Caller, cited: Sequence[Sequence[str]]) -> list[list[Message]]:
        """For each list of message keys, oldest first."""
        found = await walk.find_messages(self._database, {key for keys in cited for key in keys})
        return [
            sorted((found[key] for key in keys if key in found), key=lambda each: (each.timestamp, each.number))
            for keys in cited
        ]

    async def _cutoffs(self, caller: Caller) -> dict[str, int]:
        return rows.cutoffs(await self._catalogs.current(caller.space.id), now())
