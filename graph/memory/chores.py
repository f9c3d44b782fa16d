"""Housekeeping: deleting what has expired, and replacing another model's vectors."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import starmap

from ...model.agents import Catalog
from ...model.base import now
from ...model.insights import Statement
from ...model.turns import Turn
from ..database import Runner
from ..values import key, micros, new_stamp
from . import rows


@dataclass(frozen=True, slots=True)
class StaleVectors:
    owner_key: str
    turns: list[Turn]
    # By key.
    statements: dict[str, Statement]


async def claim_chores(runner: Runner, worker: str, lease_seconds: float, embedded: str | None = None) -> str | None:
    """None if another worker has them. Otherwise the model that everything was last embedded with, or ""."""
    at = now()
    lease = micros(at + timedelta(seconds=lease_seconds))
    found = await runner.run("work/claim_chores", worker=worker, now=micros(at), lease=lease, embedded=embedded)
    return found[0]["embedder"] or "" if found else None


async def erasure_stamps(runner: Runner) -> dict[str, str | None]:
    """By data space. Each changes with every erasure there."""
    return {row["id"]: row["stamp"] for row in await runner.run("work/erasure_stamps")}


async def spaces_with_retention(runner: Runner) -> list[str]:
    return [row["id"] for row in await runner.run("work/spaces_with_retention")]


async def spaces_with_old_audit(runner: Runner, default_days: float) -> list[tuple[str, float]]:
    """Those that are older than their audit log's retention, each with that retention."""
    found = await runner.run("work/spaces_with_old_audit", now=micros(now()), days=default_days)
    return [(id, days) for id, days in found]


async def purge_expired(runner: Runner, space_id: str, catalog: Catalog) -> bool:
    """Deletes one batch from each store. True while there may be more."""
    at, purged = now(), 0
    for store, cutoff in rows.cutoffs(catalog, at).items():
        for statement in ("work/expire_insights", "work/expire_sessions", "work/expire_conversations"):
            found = await runner.run(
                statement, store=key(space_id, store), cutoff=cutoff, epoch=new_stamp(), now=micros(at)
            )
            purged += found[0]["purged"]
    return purged > 0


async def next_stale_vectors(runner: Runner, after: str, embedder: str) -> StaleVectors | None:
    for owner, turns, statements in await runner.run("work/stale_vectors", after=after, embedder=embedder):
        parsed = {key: Statement.model_validate_json(body) for key, body in statements}
        return StaleVectors(owner, list(starmap(rows.turn, turns)), parsed)
    return None


async def save_vectors(
    runner: Runner, owner_key: str, turns: Mapping[str, bytes], statements: Mapping[str, bytes | None], embedder: str
) -> None:
    await runner.run(
        "work/save_vectors",
        owner=owner_key,
        messages=list(turns.items()),
        statements=list(statements.items()),
        embedder=embedder,
        epoch=new_stamp(),
    )
