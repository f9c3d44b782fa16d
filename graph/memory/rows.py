"""Rows to models."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import orjson

from ...model.agents import Catalog
from ...model.conversations import Conversation, Extraction, Interaction, Message, Session, Status, Step
from ...model.turns import Role, Turn
from ...model.writing import ConversationDetails, StepType
from ..values import SEPARATOR, micros, moment

# A conversation's place is a time of this many digits, and then its id. The offset keeps times before 1970 in order.
TIME_DIGITS = 18
_OFFSET = 10**17


def time_place(at: int) -> str:
    return f"{at + _OFFSET:0{TIME_DIGITS}d}"


def cutoffs(catalog: Catalog, at: datetime) -> dict[str, int]:
    """For each store with a retention, the time before which its memory has expired."""
    stores = catalog.stores.values()
    return {store.name: micros(at - timedelta(days=store.retention_days)) for store in stores if store.retention_days}


def _json(text: str | None) -> Any:
    return text and orjson.loads(text)


def _ended(row: Any) -> datetime | None:
    return moment(row["endedAt"]) if row.get("endedAt") else None


def conversation(row: Any, individual_ids: Sequence[str]) -> Conversation:
    owned = row["ownerId"] in individual_ids
    details = {"name": row.get("name"), "channel": _json(row.get("channel")), "metadata": _json(row.get("metadata"))}
    return Conversation(
        key=row["key"],
        id=row["id"],
        individual_ids=tuple(individual_ids),
        owner_id=row["ownerId"] if owned else None,
        details=ConversationDetails.model_validate(details if owned else {}),
        status=Status(row["status"]),
        started_at=moment(row["startedAt"]),
        ended_at=_ended(row),
        active_at=moment(int((row["activity"] or row["place"])[:TIME_DIGITS]) - _OFFSET),
        agent=row["agent"] if owned else None,
    )


def session(row: Any) -> Session:
    return Session(
        key=row["key"],
        id=row["id"],
        conversation_id=row["conversationId"],
        position=row["position"],
        owner_id=row["ownerId"],
        owner_kind=row["ownerKind"],
        agent=row["agent"],
        store=row["store"],
        restricted=bool(row.get("restricted")),
        status=Status(row["status"]),
        started_at=moment(row["startedAt"]),
        ended_at=_ended(row),
    )


def interaction(row: Any) -> Interaction:
    return Interaction(row["key"], row["id"], row["position"], moment(row["at"]))


def message(row: Any) -> Message:
    _, conversation_id, id = row["key"].split(SEPARATOR)
    settled = Extraction.FAILED if row["failure"] else Extraction.DONE
    return Message(
        key=row["key"],
        session_key=row["session"],
        id=id,
        conversation_id=conversation_id,
        session_id=row["session"].rpartition(SEPARATOR)[2],
        number=row["number"],
        role=Role(row["role"]),
        content=row["content"],
        timestamp=moment(row["stated"] or row["at"]),
        participant_id=row["participantId"],
        metadata=_json(row["metadata"]),
        extraction=Extraction.WAITING if row["waiting"] else settled,
        failure=row["failure"],
        seen=tuple(row["seen"] or ()),
    )


def step(row: Any) -> Step:
    body = _json(row["body"])
    timestamp = moment(row.get("stated") or row["at"])
    return Step(row["id"], row["position"], StepType(body.pop("type")), timestamp, tuple(row["seen"]), **body)


def turn(
    key: str, position: int, session_id: str, role: str, agent: str, text: str, at: int, vector: Any = None
) -> Turn:
    _, conversation_id, id = key.split(SEPARATOR)
    return Turn(key, id, conversation_id, session_id, position, Role(role), agent, text, moment(at), vector or None)
