"""What is kept of a write that came with an idempotency key."""

from datetime import timedelta

from ..model.base import now
from .database import Runner
from .values import key, micros

KEPT_FOR = timedelta(hours=24)


async def claim(runner: Runner, space_id: str, id: str, request: str) -> tuple[str, str | None]:
    """The fingerprint of the first request with this id, and its result if it finished."""
    found = await runner.run("guard/claim_receipt", key=key(space_id, id), request=request, now=micros(now()))
    return found[0]["request"], found[0]["result"]


async def save(runner: Runner, space_id: str, id: str, result: str) -> None:
    await runner.run("guard/save_receipt", key=key(space_id, id), result=result)


async def expire(runner: Runner) -> None:
    while (await runner.run("guard/expire_receipts", cutoff=micros(now() - KEPT_FOR)))[0]["purged"]:
        pass
