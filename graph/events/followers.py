"""The stored cursors and leases of those who follow a feed."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from ...model.access import DataSpace
from ...model.base import now
from ..database import Runner
from ..spaces import space_of
from ..values import key, micros, moment, new_stamp


@dataclass(frozen=True, slots=True)
class Claim:
    key: str
    holder: str
    space: DataSpace
    job: str
    name: str
    cursor: int
    # How often it has been started or woken, and how many turns in a row have failed.
    calls: int
    failures: int
    wake_at: datetime | None


def _in(seconds: float) -> int:
    return micros(now()) + int(seconds * 1_000_000)


async def start(runner: Runner, space_id: str, job: str, name: str, cursor: int) -> None:
    follower = {"key": key(space_id, job, name), "space": space_id, "job": job, "name": name}
    await runner.run("events/start_follower", cursor=cursor, **follower)


async def stop(runner: Runner, space_id: str, job: str, name: str) -> None:
    await runner.run("events/stop_follower", key=key(space_id, job, name))


async def due(runner: Runner, jobs: Collection[str]) -> tuple[int, list[str]]:
    """How many followers there are, and the keys of those that need a turn."""
    followers, keys = (await runner.run("events/due_followers", jobs=list(jobs), now=_in(0)))[0]
    return followers, keys


async def claim(runner: Runner, key: str, seconds: float, held_by: str | None = None) -> Claim | None:
    """With `held_by`, it only renews that holder's lease."""
    holder = held_by or new_stamp()
    terms = {"holder": holder, "renewing": bool(held_by), "now": _in(0), "lease": _in(seconds)}
    for space, found in await runner.run("events/claim_follower", key=key, **terms):
        wake_at = found.pop("wakeAt")
        return Claim(key, holder, space_of(space), wake_at=None if wake_at is None else moment(wake_at), **found)
    return None


async def release(runner: Runner, claim: Claim, rest_seconds: float = 0) -> None:
    """Stores the claim's cursor, failures and time to wake, unless its lease has been taken over."""
    await runner.run(
        "events/release_follower",
        key=claim.key,
        holder=claim.holder,
        cursor=claim.cursor,
        calls=claim.calls,
        failures=claim.failures,
        wakeAt=claim.wake_at and micros(claim.wake_at),
        lease=_in(rest_seconds),
    )
