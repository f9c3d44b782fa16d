"""Writes to conversations."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...model.agents import Agent, Catalog
from ...model.audit import AuditEntry, pseudonym
from ...model.base import now
from ...model.conversations import Session
from ...model.errors import Conflict, Forbidden, KithgraphError, WrongOwner
from ...model.events import Cause
from ...model.turns import Role
from ...model.writing import Entry, Handoff, NewMessage, NewStep, Writing, new_id
from .. import audit
from ..catalogs import StaleCatalog
from ..database import Runner
from ..values import FOREVER, SEPARATOR, key, micros, new_stamp
from . import rows
from .ownership import anonymous, wrong_kind, wrong_owner

SECOND = 1_000_000


@dataclass(frozen=True, slots=True)
class Append:
    writing: Writing
    agent: Agent
    individual_id: str
    opens_session: bool = True
    # Keeps background workers off the session, because the caller is about to do its work.
    lease_seconds: float = 0
    # The session is from the past, so its summary need not wait for it to fall idle.
    is_history: bool = False
    # The only records whose conversations it may add to, and a participant that they must already have.
    within: Sequence[str] | None = None
    party: str | None = None
    # How the first message reads if the one before it asked for a secret, and whether the last one asks.
    if_asked: str | None = None
    asks_for_secret: bool = False


@dataclass(frozen=True, slots=True)
class Appended:
    session: Session | None
    stored: int
    refusal: KithgraphError | None


async def append(
    runner: Runner, space_id: str, catalog: Catalog, appends: Sequence[Append], entries: Sequence[AuditEntry] = ()
) -> list[Appended]:
    """With a single write, its audit entries may come along, to be written unless it is refused."""
    at = micros(now())
    results = await runner.run(
        "memory/append",
        space=space_id,
        stamp=catalog.stamp,
        writes=[_write(space_id, catalog, each, at) for each in appends],
        audit=audit.rows_of(space_id, entries),
        now=at,
        forever=FOREVER,
        separator=SEPARATOR,
    )
    if not results:
        raise StaleCatalog
    return [
        Appended(session and rows.session(session), 0 if problem else stored, problem and _refusal(problem, id))
        for problem, id, session, stored in results
    ]


async def close(runner: Runner, space_id: str, conversation_id: str, session_id: str | None) -> list[str]:
    """Gives the keys of the sessions whose extraction or summary is still to do."""
    results = await runner.run(
        "memory/close_sessions",
        conversation=key(space_id, conversation_id),
        session=None if session_id is None else key(space_id, conversation_id, session_id),
        now=micros(now()),
    )
    return results[0]["unfinished"] if results else []


async def hand_off(runner: Runner, giving: Session, receiving: Session, handoff: Handoff, *, may_widen: bool) -> bool:
    """Whether the receiver is restricted. Without `may_widen` it is whenever the giver was."""
    found = await runner.run(
        "memory/hand_off",
        session=receiving.key,
        giving=giving.key,
        agent=handoff.to_agent,
        restricted=handoff.restricted or (giving.restricted and not may_widen),
        giver=None if may_widen else giving.agent,
        store=giving.store,
        epoch=new_stamp(),
    )
    return found[0]["restricted"]


def _write(space_id: str, catalog: Catalog, append: Append, at: int) -> dict[str, Any]:
    writing, store = append.writing, catalog.store(append.agent.store)
    conversation_key, session_id = key(space_id, writing.conversation_id), writing.session_id or new_id()
    messages = _messages(conversation_key, writing.messages if store.enabled else (), append.agent, at)
    if messages and append.if_asked:
        messages[0]["wordings"].append(append.if_asked)
    steps = [_step(conversation_key, step, at) for step in writing.steps if store.enabled]
    oldest = min((entry["at"] for entry in messages + steps), default=at)
    newest = max((entry["at"] for entry in messages + steps), default=at)
    details = writing.details.model_dump(mode="json")
    due = at + int(store.debounce_seconds * SECOND)
    opened = {"status": "ACTIVE", "startedAt": oldest}
    session: dict[str, Any] = opened | {
        "key": key(conversation_key, session_id),
        "id": session_id,
        "ref": pseudonym(space_id, writing.conversation_id, session_id),
        "space": space_id,
        "conversationId": writing.conversation_id,
        "agent": append.agent.name,
        "store": store.name,
        "storeKey": key(space_id, store.name),
        "oldest": oldest,
        "numbered": 0,
        "kept": 0,
        "sharedWith": list[str](),
    }
    return anonymous(space_id, append.individual_id, writing.owner_kind) | {
        "conversation": opened
        | {
            "key": conversation_key,
            "id": writing.conversation_id,
            "space": space_id,
            "channelType": "NONE",
            # Sorts by start, and tells apart those that start together.
            "place": rows.time_place(oldest) + writing.conversation_id,
            "position": 0,
            "stores": [],
            "parties": [],
            "restrictedFor": [],
            # Until it has a session, through which retention reaches it.
            "storeKey": key(space_id, store.name),
            "emptySince": at,
        },
        "details": {name: value if name == "name" else json.dumps(value) for name, value in details.items() if value}
        | ({"channelType": writing.details.channel.type.value} if writing.details.channel else {}),
        "agent": append.agent.name,
        # Orders the inbox: when it was last written in, then the id.
        "activity": rows.time_place(newest) + writing.conversation_id,
        "cause": Cause.IMPORT.value if append.is_history else None,
        "session": session if append.opens_session else None,
        "store": store.name,
        "parties": list({append.agent.name, *(joining.id for joining in writing.participants)}),
        "within": append.within and list(append.within),
        "party": append.party,
        "asksForSecret": append.asks_for_secret or None,
        "named": writing.session_id is not None,
        "participants": [{"id": joining.id, "type": joining.type} for joining in writing.participants],
        "messages": messages,
        "steps": steps,
        "replies": bool(steps) or any(message["role"] != Role.USER for message in messages),
        "opening": new_id(),
        "oldest": oldest,
        "due": due,
        "summariseAt": due if append.is_history else max(due, at + int(store.idle_seconds * SECOND)),
        "lease": at + int(append.lease_seconds * SECOND) if append.lease_seconds else None,
    }


def _entry(key: str, entry: Entry, at: int) -> dict[str, Any]:
    # A sender's clock may run ahead. Its time is kept, but the words count from when they arrive.
    stated = micros(entry.timestamp) if entry.timestamp else at
    return {
        "key": key,
        "id": entry.id,
        "at": min(stated, at),
        "stated": stated if stated > at else None,
        "interaction": entry.interaction_id,
    }


def _messages(conversation_key: str, messages: Sequence[NewMessage], agent: Agent, at: int) -> list[dict[str, Any]]:
    """Unless told otherwise, a USER message opens an interaction that takes its id, and the replies join it."""
    interaction: str | None = None
    properties: list[dict[str, Any]] = []
    for message in messages:
        interaction = message.interaction_id or (message.id if message.role is Role.USER else interaction)
        properties.append(
            _entry(key(conversation_key, message.id), message, at)
            | {
                "interaction": interaction,
                "role": message.role.value,
                "wordings": [message.content],
                "agent": agent.name,
                "participantId": message.participant_id,
                "metadata": json.dumps(message.metadata) if message.metadata else None,
            }
        )
    return properties


def _step(conversation_key: str, step: NewStep, at: int) -> dict[str, Any]:
    body = json.dumps(step.model_dump(mode="json", exclude=set(Entry.model_fields)), sort_keys=True)
    return _entry(key(conversation_key, "step", step.id), step, at) | {"body": body}


def _refusal(problem: str, repeated_id: str | None) -> KithgraphError:
    new_session = "Use a new sessionId, or leave it out."
    return {
        "KIND": wrong_kind(),
        "OWNER": wrong_owner(),
        "PARTY": Forbidden("This key takes no part in the conversation.", "Have it handed over.", "conversationId"),
        "SESSION": WrongOwner("The session belongs to another record.", new_session, "sessionId"),
        "STORE": Conflict("The session is kept in another agent's memory store.", new_session, "sessionId"),
        "SESSION_CLOSED": Conflict("The session is closed.", new_session, "sessionId"),
        "CLOSED": Conflict("The conversation is closed.", "Use a new conversationId.", "conversationId"),
        "ID": Conflict(
            f"The id {repeated_id!r} is already used in this conversation, for other content or in another session.",
            "Give each new message or step its own id.",
            "messages",
        ),
    }[problem]
