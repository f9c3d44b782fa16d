"""Consent, partial erasure and suppression."""

from collections.abc import Iterable, Sequence

from ..model.base import now
from .database import Runner
from .values import key, micros, new_stamp


async def set_consent(runner: Runner, space_id: str, individual_ids: Iterable[str], opted_out: bool) -> None:
    keys = [key(space_id, id) for id in individual_ids]
    await runner.run("privacy/set_consent", keys=keys, optedOut=opted_out, now=micros(now()))


async def opted_out(runner: Runner, space_id: str, groups: Sequence[Sequence[str]]) -> list[bool]:
    found = await runner.run("privacy/consent", groups=[[key(space_id, id) for id in group] for group in groups])
    return [row["optedOut"] for row in found]


async def writers(runner: Runner, space_id: str, conversation_id: str) -> list[str]:
    """The conversation's owner, and every record with a session in it."""
    return [id for (ids,) in await runner.run("privacy/writers", key=key(space_id, conversation_id)) for id in ids]


async def erase_message(runner: Runner, message_key: str) -> tuple[int, int]:
    """The numbers of messages and insights removed."""
    found = await runner.run("privacy/erase_message", key=message_key, epoch=new_stamp(), now=micros(now()))
    return len(found), sum(row["insights"] for row in found)


async def announce_erasure(runner: Runner, space_id: str) -> None:
    await runner.run("privacy/announce", space=space_id, stamp=new_stamp())


async def suppress(runner: Runner, space_id: str, marks: Iterable[str], receipt: str) -> None:
    await runner.run(
        "privacy/suppress", space=space_id, keys=[key(space_id, mark) for mark in sorted(marks)], receipt=receipt
    )


async def suppressed(runner: Runner, space_id: str, marks: Iterable[str]) -> set[str]:
    found = await runner.run("privacy/suppressed", keys=[key(space_id, mark) for mark in marks])
    return {each.removeprefix(key(space_id, "")) for each in found[0]["keys"]}


async def lift(runner: Runner, space_id: str, receipt: str) -> bool:
    return bool((await runner.run("privacy/lift", prefix=key(space_id, ""), receipt=receipt))[0]["lifted"])
