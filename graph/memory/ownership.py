"""Memory hangs on a record: making one to hold it, moving it to another, and erasing it."""

from collections.abc import Iterable
from typing import Any

from ...model.base import now
from ...model.errors import WrongOwner
from ...model.records import UNIFIED_PREFIX, Kind
from ..database import Runner
from ..values import FOREVER, key, micros, new_stamp


def anonymous(space_id: str, individual_id: str, kind: Kind) -> dict[str, Any]:
    """The properties of the record and profile that an unknown owner gets."""
    unified_id = UNIFIED_PREFIX + new_stamp() + new_stamp()
    source = individual_id.partition(":")[0]
    return {
        "owner": {
            "key": key(space_id, individual_id),
            "id": individual_id,
            "source": source,
            "kind": kind.value,
            "epoch": new_stamp(),
        },
        "profile": {"key": key(space_id, unified_id), "id": unified_id, "born": micros(now())},
    }


def wrong_kind() -> WrongOwner:
    return WrongOwner(
        "The owner is not of that kind: employees and customers never stand in for each other.",
        "Send the ownerKind that this id was first used with, or use another id.",
        "ownerKind",
    )


def wrong_owner() -> WrongOwner:
    return WrongOwner(
        "The conversation belongs to someone else.", "Check ownerId, or use a new conversationId.", "conversationId"
    )


async def lock_holders(runner: Runner, space_id: str, individual_ids: Iterable[str], kind: Kind) -> None:
    owners = [anonymous(space_id, id, kind) for id in sorted(set(individual_ids))]
    if any(row["kind"] != kind for row in await runner.run("memory/touch", owners=owners, forever=FOREVER)):
        raise wrong_kind()


async def erase_memory(
    runner: Runner,
    space_id: str,
    individual_ids: Iterable[str],
    stores: list[str] | None = None,
    conversation_id: str | None = None,
) -> tuple[int, int]:
    """The numbers of messages and insights removed. With nothing to narrow it, the records must be deleted next."""
    rows = await runner.run(
        "memory/erase",
        owners=[key(space_id, id) for id in individual_ids],
        stores=stores,
        conversation=None if conversation_id is None else key(space_id, conversation_id),
        epoch=new_stamp(),
    )
    return rows[0]["messages"], rows[0]["insights"]


async def hand_over_memory(runner: Runner, space_id: str, from_id: str, to_id: str) -> None:
    """Both records must be locked."""
    ends = {"from": key(space_id, from_id), "to": key(space_id, to_id)}
    await runner.run("memory/hand_over", **ends, epoch=new_stamp())
