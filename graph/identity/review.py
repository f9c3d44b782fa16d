"""What a steward looks back on: the doubts about a few records, and the latest decisions."""

from collections.abc import Iterable

from ...model.decisions import Decision
from ...model.paging import Page, Paging
from ..database import Runner
from ..values import key
from . import rows
from .rows import Tie


async def doubts_about(runner: Runner, space_id: str, ids: Iterable[str]) -> list[Tie]:
    found = await runner.run("console/doubts", space=space_id, keys=rows.keys(space_id, ids))
    return sorted((Tie(*tie) for tie in found[0]["ties"]), key=lambda tie: tie[:3])


async def latest_decisions(runner: Runner, space_id: str, paging: Paging) -> Page[Decision]:
    prefix, end = rows.prefix(space_id), rows.end(space_id)
    before = prefix + paging.after if paging.after else end
    ((bodies, total),) = await runner.run(
        "console/latest_decisions", prefix=prefix, before=before, end=end, limit=paging.first + 1
    )
    return paging.page(rows.decisions(bodies), lambda decision: decision.id, total)


async def decisions_starting(runner: Runner, space_id: str, start: str) -> list[Decision]:
    """Those whose ids start so."""
    return rows.decisions((await runner.run("console/decisions_starting", prefix=key(space_id, start)))[0]["bodies"])
