"""Decisions, each tied to the records that it names."""

from collections.abc import Iterable, Sequence

from ...model.decisions import Decision
from ...model.paging import Page, Paging
from ..database import Runner
from ..values import key
from . import rows


async def save_decisions(runner: Runner, space_id: str, decisions: Sequence[Decision]) -> None:
    saved = [
        {"id": made.id, "body": made.model_dump_json(), "undone": not made.in_force, "about": made.individual_ids}
        for made in decisions
    ]
    if saved:
        await runner.run("identity/save_decisions", prefix=rows.prefix(space_id), rows=saved)


async def delete_decisions(runner: Runner, space_id: str, decisions: Sequence[Decision]) -> None:
    if decisions:
        await runner.run("identity/delete_decisions", keys=rows.keys(space_id, (made.id for made in decisions)))


async def find_decision(runner: Runner, space_id: str, id: str) -> Decision | None:
    found = await runner.run("identity/decision", key=key(space_id, id))
    return next(iter(rows.decisions(row["body"] for row in found)), None)


async def decisions_about(runner: Runner, space_id: str, ids: Iterable[str]) -> list[Decision]:
    """Undone ones too."""
    found = await runner.run("identity/decisions_about", keys=rows.keys(space_id, ids))
    return rows.decisions(row["body"] for row in found)


async def list_decisions(runner: Runner, space_id: str, paging: Paging, undone: bool) -> Page[Decision]:
    found = await runner.run(
        "identity/decisions",
        prefix=rows.prefix(space_id),
        after=key(space_id, paging.after or ""),
        end=rows.end(space_id),
        limit=paging.first + 1,
        undone=undone,
        counted=paging.counted,
    )
    bodies, total = found[0]["bodies"], found[0]["total"]
    return paging.page(rows.decisions(bodies), lambda decision: decision.id, total)
