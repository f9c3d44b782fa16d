"""A whole data space in memory, as columns."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import orjson
import polars as pl

from ...graph.database import Database
from ...graph.identity.rows import Placement
from ...graph.identity.scans import measure, scan, scan_records
from ...model.decisions import Decision
from ...model.frame import ATTRIBUTE, SCHEMA
from ...model.profiles import Individual
from ...model.stewardship import Progress
from ...resolution.inputs import attribute_text

Report = Callable[[Progress], None]

_MATCHED = pl.Struct({name: kind for name, kind in SCHEMA.items() if name != "updated_at"})


def silent(progress: Progress) -> None:
    """Reports to nobody."""


def frame_of(individuals: Sequence[Individual]) -> pl.DataFrame:
    """What the matcher reads of them, in far less memory, and with no model built for any."""
    bodies = [each.body or each.record.model_dump_json(exclude_defaults=True) for each in individuals]
    attributes = defaultdict[str, list[str | None]](lambda: [None] * len(bodies))
    for row, body in enumerate(bodies):
        if '"attributes":' in body:
            fields = json.loads(body)
            for name, value in fields.pop("attributes").items():
                attributes[ATTRIBUTE + name][row] = attribute_text(value) or None
            bodies[row] = orjson.dumps(fields).decode()
    frame = pl.Series(bodies, dtype=pl.String).str.json_decode(_MATCHED).struct.unnest()
    return frame.with_columns(pl.Series(name, values, pl.String) for name, values in attributes.items())


def joined(frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat([SCHEMA.to_frame(), *frames], how="diagonal", rechunk=True)


@dataclass(slots=True)
class Survey:
    version: int
    frame: pl.DataFrame = field(default_factory=SCHEMA.to_frame)
    # In the frame's order.
    placements: dict[str, Placement] = field(default_factory=dict[str, Placement])
    with_memory: set[str] = field(default_factory=set[str])
    decisions: list[Decision] = field(default_factory=list[Decision])


async def survey(database: Database, space_id: str, report: Report = silent) -> Survey:
    version, total = await measure(database, space_id)
    found, frames, decisions = Survey(version), list[pl.DataFrame](), dict[str, Decision]()
    async for members in scan(database, space_id, version):
        frames.append(await asyncio.to_thread(frame_of, [member.individual for member in members]))
        for member in members:
            found.placements[member.individual.id] = member.placement
            decisions.update((made.id, made) for made in member.decisions if made.in_force)
        found.with_memory.update(member.individual.id for member in members if member.individual.has_memory)
        report(Progress("Reading records", len(found.placements), max(total, len(found.placements))))
    found.frame, found.decisions = joined(frames), list(decisions.values())
    return found


async def all_records(database: Database, space_id: str, report: Report = silent) -> pl.DataFrame:
    _, total = await measure(database, space_id)
    frames, done = list[pl.DataFrame](), 0
    async for individuals in scan_records(database, space_id):
        frames.append(await asyncio.to_thread(frame_of, individuals))
        done += len(individuals)
        report(Progress("Reading records", done, max(total, done)))
    return joined(frames)
