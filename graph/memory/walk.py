"""Reads one level of the walk for many parents at once, each in a single statement."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from ...model.conversations import Conversation, Interaction, Message, Participant, Session, Step
from ...model.paging import Page, Paging
from ...model.writing import ParticipantRole
from ..database import Runner
from ..values import SEPARATOR, key, moment
from . import rows

T = TypeVar("T")

Cutoffs = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Sight:
    """The stores that may be read, and a participant that a conversation must have. None narrows nothing."""

    stores: list[str] | None = None
    party: str | None = None


async def find_conversations(
    runner: Runner, space_id: str, wanted: Sequence[tuple[str, str | None]], sight: Sight
) -> list[Conversation | None]:
    """For each conversation id, and the record that it is seen from."""
    places = [{"key": key(space_id, id), "viewer": viewer and key(space_id, viewer)} for id, viewer in wanted]
    found = await runner.run("walk/conversation", space=space_id, wanted=places, **asdict(sight))
    return [rows.conversation(row, members) if row and members[0] else None for row, members in found] or [None] * len(
        wanted
    )


async def find_session(
    runner: Runner, space_id: str, conversation_id: str, session_id: str, sight: Sight
) -> Session | None:
    found = await runner.run("walk/session", key=key(space_id, conversation_id, session_id), **asdict(sight))
    return rows.session(found[0]["session"]) if found else None


async def find_messages(runner: Runner, keys: Iterable[str]) -> dict[str, Message]:
    return {row["key"]: rows.message(row) for (row,) in await runner.run("walk/messages", keys=list(keys))}


async def find_writers(runner: Runner, keys: Iterable[str]) -> dict[str, str]:
    """The record that wrote each session, by the key of the session or of an interaction in it."""
    sessions = {each: SEPARATOR.join(each.split(SEPARATOR)[:3]) for each in keys}
    writers = {row["key"]: row["id"] for row in await runner.run("walk/writers", sessions=list(sessions.values()))}
    return {each: writers[session] for each, session in sessions.items() if session in writers}


async def find_voices(runner: Runner, space_id: str, groups: Sequence[Sequence[str]]) -> list[set[str]]:
    found = await runner.run("walk/voices", groups=[[key(space_id, id) for id in group] for group in groups])
    return [set(row["voices"]) for row in found]


async def conversations(
    runner: Runner, space_id: str, groups: Sequence[Sequence[str]], paging: Paging, sight: Sight
) -> list[Page[Conversation]]:
    parents = [[key(space_id, id) for id in group] for group in groups]
    found = await runner.run(
        "walk/conversations", parents=parents, after=paging.after or "", limit=paging.first + 1, **asdict(sight)
    )
    return [
        paging.page(nodes, lambda row: row["place"], total).map(lambda row, group=group: rows.conversation(row, group))
        for group, (total, nodes) in zip(groups, found, strict=True)
    ]


async def sessions(
    runner: Runner, parents: Sequence[tuple[str, Sequence[str]]], paging: Paging, sight: Sight
) -> list[Page[Session]]:
    seen_by = [{"key": key, "members": list(members)} for key, members in parents]
    return await _numbered(runner, "walk/sessions", seen_by, paging, rows.session, stores=sight.stores)


async def participants(runner: Runner, parents: Sequence[Session]) -> list[list[Participant]]:
    found = await runner.run("walk/participants", parents=[session.key for session in parents])
    return [_participants(session, joined) for session, (joined,) in zip(parents, found, strict=True)]


async def interactions(runner: Runner, keys: Sequence[str], paging: Paging) -> list[Page[Interaction]]:
    return await _numbered(runner, "walk/interactions", keys, paging, rows.interaction)


async def session_messages(
    runner: Runner, keys: Sequence[str], paging: Paging, cutoffs: Cutoffs
) -> list[Page[Message]]:
    return await _numbered(runner, "walk/session_messages", keys, paging, rows.message, "number", cutoffs=cutoffs)


async def interaction_messages(
    runner: Runner, keys: Sequence[str], paging: Paging, cutoffs: Cutoffs
) -> list[Page[Message]]:
    return await _numbered(runner, "walk/interaction_messages", keys, paging, rows.message, "number", cutoffs=cutoffs)


async def steps(runner: Runner, keys: Sequence[str], paging: Paging, cutoffs: Cutoffs) -> list[Page[Step]]:
    return await _numbered(runner, "walk/steps", keys, paging, rows.step, cutoffs=cutoffs)


async def _numbered(
    runner: Runner,
    statement: str,
    parents: Sequence[object],
    paging: Paging,
    model: Callable[[Any], T],
    order: str = "position",
    **parameters: object,
) -> list[Page[T]]:
    found = await runner.run(
        statement, parents=list(parents), after=paging.after_number, limit=paging.first + 1, **parameters
    )
    return [paging.page(nodes, lambda row: row[order], total).map(model) for total, nodes in found]


def _participants(session: Session, joined: Sequence[Any]) -> list[Participant]:
    """The owner and the agent are read from the session, so that they stay right when a record changes its id."""
    owner_type = "employee" if session.owner_kind == "EMPLOYEE" else "individual"
    everyone = [
        Participant(session.owner_id, owner_type, ParticipantRole.OWNER, session.started_at),
        Participant(session.agent, "agent", ParticipantRole.PARTICIPANT, session.started_at),
    ]
    present = {(each.id, each.type) for each in everyone}
    return everyone + [
        Participant(row["id"], row["type"], ParticipantRole.PARTICIPANT, moment(row["joinedAt"]))
        for row in joined
        if (row["id"], row["type"]) not in present
    ]
