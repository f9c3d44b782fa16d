"""Parcels: locked bytes that a console's session keeps for a short while."""

from datetime import datetime

from ..model.base import now
from .database import Runner
from .values import key, micros


async def put(runner: Runner, space_id: str, name: str, content: bytes, end: datetime, personal: bool) -> None:
    await runner.run(
        "console/put",
        space=space_id,
        key=key(space_id, name),
        content=content,
        expiresAt=micros(end),
        personal=personal,
    )


async def get(runner: Runner, space_id: str, name: str) -> bytes | None:
    found = await runner.run("console/get", space=space_id, key=key(space_id, name), now=micros(now()))
    return bytes(found[0]["content"]) if found else None


async def drop(runner: Runner, space_id: str, prefix: str) -> None:
    await runner.run("console/drop", prefix=key(space_id, prefix))


async def sweep(runner: Runner) -> None:
    """Deletes what `get` no longer gives."""
    await runner.run("console/sweep", now=micros(now()))
