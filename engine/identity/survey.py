"""A whole data space in memory, as columns."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import polars as pl

from ...graph.database import Database
from ...graph.identity.rows import Member, Placement
from ...graph.identity.scans import Scanned, measure, scan
from ...model.decisions import Decision
from ...model.frame import ATTRIBUTE, SCHEMA
from ...model.stewardship import Progress
from ...resolution.inputs import RecordInput

Report = Callable[[Progress], None]


def silent(progress: Progress) -> None:
    """Reports to nobody."""


def _frame(members: Sequence[Member]) -> pl.DataFrame:
    """What the matcher reads of them, in far less memory."""
    records = [member.individual.record for member in members]
    frame = pl.DataFrame([record.model_dump(exclude={"attributes"}) for record in records], schema=SCHEMA)
    given = RecordInput(records)
    columns = {name: given.column("attributes", name) for name in given.attributes()}
    return frame.with_columns(
        pl.Series(ATTRIBUTE + name, [value or None for value in column.values[column.codes]], pl.String)
        for name, column in columns.items()
    )


@dataclass(slots=True)
class Survey:
    version: int
    frame: pl.DataFrame = field(default_factory=SCHEMA.to_frame)
    # In the frame's order.
    placements: dict[str, Placement] = field(default_factory=dict[str, Placement])
    with_memory: set[str] = field(default_factory=set[str])
    decisions: list[Decision] = field(default_factory=list[Decision])


async def survey(
    database: Database,
    space_id: str,
    report: Report = silent,
    visit: Callable[[list[Scanned]], Awaitable[None]] | None = None,
) -> Survey:
    """`visit` sees each page with its edges and keys, which are not kept."""
    version, total = await measure(database, space_id)
    found = Survey(version)
    frames, decisions = [found.frame], dict[str, Decision]()
    async for page in scan(database, space_id, version, whole=visit is not None):
        members = [scanned.member for scanned in page]
        frames.append(await asyncio.to_thread(_frame, members))
        for member in members:
            found.placements[member.individual.id] = member.placement
            decisions.update((made.id, made) for made in member.decisions if made.in_force)
        found.with_memory.update(member.individual.id for member in members if member.individual.has_memory)
        if visit:
            await visit(page)
        report(Progress("Reading records", len(found.placements), max(total, len(found.placements))))
    found.frame, found.decisions = pl.concat(frames, how="diagonal"), list(decisions.values())
    return found
