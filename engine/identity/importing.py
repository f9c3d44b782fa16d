"""Imports a file of records as a series of transactions, which is safe to run again."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from typing import cast

import numpy as np
import polars as pl

from ...graph.database import Database
from ...graph.identity import records
from ...graph.identity.profiles import find_links
from ...model.access import Caller, Scope
from ...model.base import parse
from ...model.events import Cause
from ...model.mapping import ColumnMapping, ReadOptions
from ...model.paging import Paging
from ...model.records import SourceName
from ...model.stewardship import Progress, Tally
from ...resolution.arrays import Mask
from ..files import RecordFile, Table, read_records
from ..guard import note, reads, writes
from .batches import BATCH_SIZE, Batches
from .gates import BULK_GATES
from .records import require_public
from .removal import Removal
from .rulesets import Rulesets
from .survey import Report, silent
from .writer import Writer


def ids_of(source: str, source_ids: Sequence[str]) -> list[str]:
    return [f"{source}:{id}" for id in source_ids]


class Importing:
    def __init__(self, database: Database, rulesets: Rulesets, writer: Writer, removal: Removal) -> None:
        self._database = database
        self._rulesets = rulesets
        self._writer = writer
        self._removal = removal

    @reads(Scope.RECORDS_WRITE, everyone=True)
    async def read(self, caller: Caller, table: Table, source: str, options: ReadOptions) -> RecordFile:
        """Reads the table as the source's last file was read, unless the options say otherwise. Writes nothing."""
        require_public(parse(cast(type[str], SourceName), source, "source"))
        remembered = await records.remembered_mapping(self._database, caller.space.id, source)
        mapping = ColumnMapping.model_validate_json(remembered) if remembered else None
        return await asyncio.to_thread(read_records, table, source, options, mapping)

    @reads(Scope.RECORDS_WRITE, everyone=True)
    async def absent(self, caller: Caller, source: str, file: RecordFile) -> list[str]:
        """The source's records that the file does not hold, not even in a rejected row."""
        present = set(ids_of(source, [*file.frame["source_id"], *file.rejected_ids]))
        return sorted(set(await records.source_ids(self._database, caller.space.id, source)) - present)

    @writes(Scope.RECORDS_WRITE, commit="SERIES", everyone=True)
    async def load(self, caller: Caller, source: str, file: RecordFile, report: Report = silent) -> Tally:
        frame, space_id, done = file.frame, caller.space.id, 0
        # Remembered first, so that a second run after an interruption gives the same ids.
        await records.remember_mapping(self._database, space_id, source, file.mapping.model_dump_json())
        report(Progress("Resolving", 0, frame.height))
        version = (await self._rulesets.current(caller)).version
        matcher = await self._rulesets.matcher(space_id, version)
        batches = await asyncio.to_thread(Batches, self._database, self._writer, caller, frame, matcher, version)

        def stored(count: int) -> None:
            nonlocal done
            done += count
            report(Progress("Storing", done, frame.height))

        # Both only save work: each transaction looks for itself.
        among_others = bool((await records.list_individuals(self._database, space_id, Paging(1, counted=False))).nodes)
        known = await self._known(space_id, source, frame) if among_others else np.zeros(frame.height, np.bool_)
        await batches.store(known, among_others, stored)
        tally, overused = batches.tally, batches.overused
        if tally.outdated and overused:
            # Rows that were not stored had counted towards the overuse of their values.
            await self._writer.write(caller, (), lambda each: each.settle(Cause.RECORD, doubted=overused), BULK_GATES)
        note(source=source, **asdict(tally))
        return tally

    @writes(Scope.RECORDS_WRITE, commit="SERIES", everyone=True)
    async def remove(self, caller: Caller, ids: Sequence[str], report: Report = silent) -> int:
        removed = 0
        for start in range(0, len(ids), BATCH_SIZE):
            removed += await self._removal.delete(caller, ids[start : start + BATCH_SIZE], BULK_GATES)
            report(Progress("Removing", removed, len(ids)))
        return removed

    @reads(Scope.RECORDS_WRITE, everyone=True)
    async def profile_ids(self, caller: Caller, source: str, file: RecordFile) -> list[str | None]:
        """The unified id of each of the file's records."""
        found: list[str | None] = []
        for part in file.frame.select("source_id").iter_slices(BATCH_SIZE):
            ids = ids_of(source, part["source_id"].to_list())
            found += map((await find_links(self._database, caller.space.id, ids)).get, ids)
        return found

    async def _known(self, space_id: str, source: str, frame: pl.DataFrame) -> Mask:
        known: list[bool] = []
        for part in frame.select("source_id").iter_slices(BATCH_SIZE):
            ids = ids_of(source, part["source_id"].to_list())
            known += map((await records.stored_ids(self._database, space_id, ids)).__contains__, ids)
        return np.array(known, np.bool_)
