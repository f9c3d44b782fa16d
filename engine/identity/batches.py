"""A file, resolved once and stored in batches of whole profiles, so that no batch undoes what another linked.

People who meet nobody outside the file are written just as they were resolved. The rest go through the usual write.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from ...graph.database import Database
from ...graph.events import append_events
from ...graph.identity import keys, loads
from ...model.access import Caller
from ...model.events import Cause, Change
from ...model.frame import records_of
from ...model.profiles import Individual
from ...model.stewardship import Tally
from ...resolution.arrays import NONE, Ints, Mask, among, distinct
from ...resolution.components import Components
from ...resolution.matcher import Matcher
from ..suppression import suppressed
from .gates import BULK_GATES
from .news import news_of_writing
from .records import store
from .regrouping import regroup
from .settlement import Settlement
from .ties import ties_of
from .writer import Writer

BATCH_SIZE = 5_000
# After so many meetings with other writers' records, a batch is left to the usual write.
ATTEMPTS = 2


@dataclass(frozen=True, slots=True)
class _Prepared:
    individuals: list[Individual]
    holders: dict[int, list[int]]
    load: loads.Load
    news: list[Change]


class _Entangled(Exception):
    """Rolls a batch back, naming the places of the records that cannot be written as they were resolved."""

    def __init__(self, places: list[int]) -> None:
        self.places = places


class Batches:
    def __init__(
        self, database: Database, writer: Writer, caller: Caller, frame: pl.DataFrame, matcher: Matcher, version: int
    ) -> None:
        """Resolves the file, which takes a while."""
        self._database, self._writer, self._caller, self._space_id = database, writer, caller, caller.space.id
        self._frame, self._matcher, self._version = frame, matcher, version
        self._components = Components(matcher, frame, BATCH_SIZE)
        self.overused = self._components.overused
        self._presumed = {keys.hash_of(self._space_id, value): value for value in self.overused}
        self._load = loads.new_load()
        self.tally = Tally()

    async def store(self, known: Mask, among_others: bool, stored: Callable[[int], None]) -> None:
        """`known` marks the rows that are in the graph already, and `among_others` says whether anything is."""
        components = self._components
        waiting = components.loose | components.reached_from(known.nonzero()[0])

        async def as_resolved(rows: Ints) -> None:
            written = await self._write_as_resolved(rows, among_others)
            waiting[rows[~among(rows, written)]] = True
            self.tally.created += len(written)
            stored(len(written))

        async def as_usual(rows: Ints) -> None:
            sent = await asyncio.to_thread(self._individuals, rows)

            def write(settlement: Settlement):
                return store(settlement, sent, self.overused if settlement.version == self._version else ())

            self.tally.add((await self._writer.write(self._caller, [each.id for each in sent], write, BULK_GATES))[1])
            stored(len(rows))

        await _in_lanes(as_resolved, components.batches((~waiting).nonzero()[0], BATCH_SIZE))
        # Last, since the usual write takes this import's mark off every key that it locks.
        await _in_lanes(as_usual, components.batches(waiting.nonzero()[0], BATCH_SIZE))

    async def _write_as_resolved(self, rows: Ints, among_others: bool) -> Ints:
        """Returns those that it wrote."""
        if among_others:
            holders = await asyncio.to_thread(self._holders, rows)
            met = await loads.encounters(self._database, holders, self._load)
            rows = self._without(rows, self._entangled(holders, met))
        for _ in range(ATTEMPTS):
            if not len(rows):
                break
            batch = await asyncio.to_thread(self._prepare, rows)
            try:
                ids = [each.id for each in batch.individuals]
                await self._writer.write(self._caller, ids, partial(self._write, batch), BULK_GATES)
            except _Entangled as entangled:
                rows = self._without(rows, entangled.places)
            else:
                return rows
        return NONE

    async def _write(self, batch: _Prepared, settlement: Settlement) -> None:
        tx, individuals = settlement.tx, batch.individuals
        if settlement.version != self._version:
            raise _Entangled(list(range(len(individuals))))
        barred = await suppressed(tx, self._space_id, individuals) if settlement.suppresses else set[str]()
        if taken := barred | settlement.held.keys():
            raise _Entangled([place for place, each in enumerate(individuals) if each.id in taken])
        met = await batch.load.write(tx, self._version, self._load)
        if places := self._entangled(batch.holders, met):
            raise _Entangled(places)
        unmarked = (self._presumed.keys() & batch.holders.keys()).difference(met.marked)
        await keys.mark_keys(tx, self._space_id, map(self._presumed.__getitem__, unmarked), ())
        await append_events(tx, self._space_id, batch.news)

    def _entangled(self, holders: dict[int, list[int]], met: loads.Encounters) -> list[int]:
        """Those who may match someone from outside the file, or hold a value that only others have made overused."""
        hashes = [*met.foreign, *(hash for hash in met.marked if hash not in self._presumed)]
        return [place for hash in hashes for place in holders[hash]]

    def _without(self, rows: Ints, places: list[int]) -> Ints:
        labels = self._components.labels[rows]
        return rows[~among(labels, distinct(labels[np.array(places, np.int64)]))]

    def _prepare(self, rows: Ints) -> _Prepared:
        individuals, holders = self._individuals(rows), self._holders(rows)
        resolution = self._components.resolution(rows)
        regrouping = regroup(resolution.groups, {}, Cause.RECORD)
        links = [*regrouping.founded, *regrouping.joined]
        load = loads.Load(self._space_id, individuals, holders, links, ties_of(resolution, ()))
        return _Prepared(individuals, holders, load, news_of_writing(Cause.RECORD, resolution.ids, {}, regrouping))

    def _individuals(self, rows: Ints) -> list[Individual]:
        return [Individual.of(record) for record in records_of(self._frame[rows])]

    def _holders(self, rows: Ints) -> dict[int, list[int]]:
        """The places that hold each key, by its hash."""
        holders = defaultdict[str, list[int]](list)
        for places, values in self._matcher.key_columns(self._frame[rows]):
            for place, value in zip(places.tolist(), values, strict=True):
                holders[value].append(place)
        return {keys.hash_of(self._space_id, value): places for value, places in holders.items()}


async def _in_lanes(work: Callable[[Ints], Awaitable[None]], batches: Iterable[Ints]) -> None:
    """While one lane waits for Neo4j, another works in Python."""
    waiting = iter(batches)

    async def lane() -> None:
        for rows in waiting:
            await work(rows)

    lanes = [asyncio.create_task(lane()) for _ in BULK_GATES]
    try:
        await asyncio.gather(*lanes)
    finally:
        for task in lanes:
            task.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)
