"""Conversations and memories."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic.alias_generators import to_camel

from .calling import call
from .connection import Arguments, Connection
from .exchange import Steps
from .results import Context, Hit, Insight, KnowledgeAnswer, Session

# A text is the person's own words. A mapping has `role` and `content`, and may have any other field of MessageInput.
Said = str | Mapping[str, Any]

_ROLES = {"ASSISTANT": "AGENT", "DEVELOPER": "SYSTEM"}


def _message(said: Said) -> dict[str, Any]:
    if isinstance(said, str):
        return {"role": "USER", "content": said}
    role = str(said.get("role")).upper()
    return {to_camel(name): value for name, value in said.items()} | {"role": _ROLES.get(role, role)}


def _within(session: Session) -> Arguments:
    return {"conversation_id": ("ID!", session.conversation_id), "session_id": ("ID!", session.id)}


class MemoryCalls(Connection):
    @call
    def remember(
        self,
        owner_id: str,
        conversation_id: str,
        messages: Said | Sequence[Said],
        *,
        session_id: str | None = None,
        wait: bool = False,
    ) -> Steps[Session]:
        """Adds messages to a conversation. With `wait`, facts have been drawn from them on return."""
        said: Sequence[Said] = [messages] if isinstance(messages, str | Mapping) else messages
        return self._call(
            "mutation remember",
            Session,
            **self._owner(owner_id),
            conversation_id=("ID!", conversation_id),
            session_id=("ID", session_id),
            messages=("[MessageInput!]!", [*map(_message, said)]),
            wait=("Boolean!", wait),
        )

    @call
    def context(
        self,
        owner_id: str,
        query: str | None = None,
        *,
        conversation_id: str | None = None,
        token_budget: int = 2000,
        as_of: datetime | None = None,
    ) -> Steps[Context]:
        """What an agent should know about the person now."""
        return self._call(
            "query context",
            Context,
            **self._owner(owner_id),
            query=("String", query),
            conversation_id=("ID", conversation_id),
            token_budget=("Int!", token_budget),
            as_of=("DateTime", as_of),
        )

    @call
    def search(
        self,
        owner_id: str,
        query: str,
        *,
        limit: int = 10,
        types: Sequence[str] | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Steps[list[Hit]]:
        """The person's messages and insights, the most relevant first."""
        return self._call(
            "query searchMemory",
            list[Hit],
            **self._owner(owner_id),
            query=("String!", query),
            limit=("Int!", limit),
            types=("[InsightType!]", types),
            since=("DateTime", since),
            until=("DateTime", until),
        )

    @call
    def search_knowledge(
        self, query: str, *, collections: Sequence[str] | None = None, limit: int = 5
    ) -> Steps[KnowledgeAnswer]:
        """Passages of the business's own documents, with their sources."""
        named = "[WeightedCollectionInput!]", None if collections is None else [{"name": each} for each in collections]
        asked = {"query": ("String!", query), "limit": ("Int!", limit)}
        return self._call("query searchKnowledge", KnowledgeAnswer, **asked, collections=named)

    @call
    def variables(self, owner_id: str, *, conversation_id: str | None = None) -> Steps[dict[str, Any]]:
        """The person's name, open intents, past summaries and the store's parameters, for a prompt's template."""
        return self._call("query variables", dict, **self._owner(owner_id), conversation_id=("ID", conversation_id))

    @call
    def add_memory(
        self, owner_id: str, text: str, *, type: str | None = None, expires_at: datetime | None = None
    ) -> Steps[Insight | None]:
        """Remembers something that no message says."""
        new = {"text": ("String!", text), "type": ("InsightType", type), "expires_at": ("DateTime", expires_at)}
        return self._call("mutation addMemory", Insight | None, **self._owner(owner_id), **new)

    @call
    def correct_memory(self, owner_id: str, id: str, text: str) -> Steps[Insight | None]:
        """Gives an insight new words."""
        person = self._owner(owner_id)
        return self._call("mutation correctMemory", Insight | None, **person, id=("ID!", id), text=("String!", text))

    @call
    def pin_memory(self, owner_id: str, id: str, pinned: bool = True) -> Steps[Insight | None]:
        """Puts an insight in every context."""
        person = self._owner(owner_id)
        return self._call("mutation pinMemory", Insight | None, **person, id=("ID!", id), pinned=("Boolean!", pinned))

    @call
    def forget(self, owner_id: str, id: str) -> Steps[bool]:
        """Deletes an insight for good."""
        return self._call("mutation deleteMemory", bool, **self._owner(owner_id), id=("ID!", id))

    @call
    def hand_off(
        self, session: Session, *, to_agent: str | None = None, to_employee: str | None = None, restricted: bool = False
    ) -> Steps[Session]:
        """Closes the session, and opens the next for another agent or an employee."""
        receiver = {"to_agent": ("String", to_agent), "to_employee": ("ID", to_employee)}
        return self._call(
            "mutation handOff", Session, **_within(session), **receiver, restricted=("Boolean!", restricted)
        )

    @call
    def close_session(self, session: Session) -> Steps[Session]:
        """Its summary and open intents are there on return."""
        return self._call("mutation closeSession", Session, **_within(session))
