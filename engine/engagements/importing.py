"""Imports a file of engagements as a series of transactions, which is safe to run again."""

import asyncio
from dataclasses import asdict
from functools import partial
from typing import cast

import polars as pl

from ...graph.database import Database
from ...graph.engagements import reading
from ...graph.engagements.writing import Draft
from ...graph.values import key
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import parse
from ...model.engagements import EngagementTally, EngagementType
from ...model.errors import InvalidInput
from ...model.mapping import ReadOptions
from ...model.records import SourceName
from ...model.stewardship import Progress
from ..catalogs import Catalogs
from ..files import Table
from ..files.engagements.file import EngagementFile
from ..guard import note, reads, writes
from ..identity.records import require_public
from ..identity.survey import Report, silent
from .drafts import draft
from .writing import Writing

BATCH_SIZE = 2_000


class Importing:
    def __init__(self, database: Database, catalogs: Catalogs, writing: Writing) -> None:
        self._database = database
        self._catalogs = catalogs
        self._writing = writing

    @reads(Scope.RECORDS_WRITE, everyone=True)
    async def read(
        self,
        caller: Caller,
        table: Table,
        type: str,
        source: str,
        options: ReadOptions,
        *,
        owner_source: str | None = None,
        decimal: str | None = None,
    ) -> EngagementFile:
        """Writes nothing."""
        declared = (await self._catalogs.current(caller.space.id)).one(EngagementType, type, "engagement")
        require_public(parse(_SOURCE, source, "source"))
        if owner_source is not None:
            parse(_SOURCE, owner_source, "owner_source")
        if decimal not in (None, ".", ","):
            raise InvalidInput(f"{decimal!r} is not a decimal mark.", "Give . or , to --decimal.", "decimal")
        return await asyncio.to_thread(EngagementFile, table, declared, source, options, owner_source, decimal)

    @reads(Scope.RECORDS_WRITE, everyone=True)
    async def absent(self, caller: Caller, type: str, source: str, file: EngagementFile) -> list[str]:
        """The keys of the source's engagements that the file does not hold, not even in a rejected row."""
        stored = await reading.keys_of_type(self._database, caller.space.id, type, source=source)
        return sorted(set(stored) - {key(caller.space.id, type, f"{source}:{id}") for id in file.source_ids})

    @writes(Scope.RECORDS_WRITE, commit="SERIES", everyone=True)
    async def load(
        self, caller: Caller, file: EngagementFile, report: Report = silent
    ) -> tuple[EngagementTally, pl.DataFrame]:
        """With the rows that were rejected."""
        tally, refused = EngagementTally(), dict[int, str]()

        def drafts(catalog: Catalog, start: int) -> list[Draft]:
            checked: list[Draft] = []
            for row, sent in file.rows(start, BATCH_SIZE):
                try:
                    if isinstance(sent, str):
                        refused[row] = sent
                    else:
                        checked.append(draft(caller.space.id, catalog, sent, sent.type))
                except InvalidInput as error:
                    refused[row] = error.cause.rstrip(".")
            return checked

        async def store(start: int, catalog: Catalog) -> EngagementTally:
            checked = await asyncio.to_thread(drafts, catalog, start)
            return await self._database.atomically(partial(self._writing.store, caller, catalog, checked))

        for start in range(0, len(file), BATCH_SIZE):
            report(Progress("Storing", start, len(file)))
            tally.add(await self._catalogs.using(caller, partial(store, start)))
        note(**asdict(tally))
        return tally, file.rejects(refused)

    @writes(Scope.RECORDS_WRITE, commit="SERIES", everyone=True)
    async def remove(self, caller: Caller, keys: list[str], report: Report = silent) -> int:
        removed = 0
        for start in range(0, len(keys), BATCH_SIZE):
            report(Progress("Removing", start, len(keys)))
            some = keys[start : start + BATCH_SIZE]
            removed += await self._database.atomically(partial(self._writing.remove, caller, some))
        note(removed=removed)
        return removed


_SOURCE = cast(type[str], SourceName)
