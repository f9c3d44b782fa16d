"""Writes what a new ruleset changes, for the next version, reading no more than the change calls for."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any

import polars as pl

from ...graph.database import Database
from ...graph.events import append_events, discard_staged_events
from ...graph.identity import keys, scans
from ...graph.identity.links import Linker
from ...graph.identity.locks import lock_neighbourhood
from ...graph.identity.rows import Tie
from ...graph.identity.rulesets import begin_staging
from ...model.decisions import Decision
from ...model.events import Cause, EventKind
from ...model.stewardship import Progress
from ...resolution.changes import RuleChange
from ...resolution.frames import FrameInput
from ...resolution.matcher import Matcher
from .regrouping import count, regroup
from .survey import Report, Survey, all_records, frame_of, joined
from .ties import ties_of

BATCH_SIZE = 5_000


class Staging:
    """Readers see nothing of what this writes until the version moves. A spare key only widens a neighbourhood."""

    def __init__(self, database: Database, space_id: str, version: int, before: Matcher, after: Matcher) -> None:
        self._database, self._space_id, self._matcher = database, space_id, after
        self._change = RuleChange(before, after)
        self._linker = Linker(database, space_id, version, since=version + 1)
        # Kept only if they had to be read.
        self._records: pl.DataFrame | None = None
        self.marked: set[str] = set()
        self.overused: set[str] = set()
        self.merges = self.splits = 0

    async def stage(self, report: Report) -> None:
        database, space_id, linker = self._database, self._space_id, self._linker
        if await begin_staging(database, space_id):
            await discard_staged_events(database, space_id, linker.version)
            async for page in scans.scan_records(database, space_id):
                await linker.clear_leftovers([each.id for each in page])
        if self._change.moves_nobody:
            return
        self.overused = self.marked = set(await keys.overused_keys(database, space_id))
        found, before = await self._surroundings(await self._concerned(report), report)
        report(Progress("Resolving", 0, len(found.placements)))

        def resolve():
            resolution = self._matcher.resolve(found.frame, found.decisions, self.overused)
            return regroup(resolution.groups, found.placements, Cause.RULES), ties_of(resolution, found.decisions)

        regrouping, ties = await asyncio.to_thread(resolve)
        self.merges = count(regrouping.changes, EventKind.PROFILES_MERGED)
        self.splits = count(regrouping.changes, EventKind.PROFILE_SPLIT)
        untied = list(before - ties)
        await _in_batches(
            "Writing changes",
            report,
            # What earlier versions left on a record goes when it changes again, so it never piles up.
            (linker.clear_leftovers, list({*regrouping.unlinked, *(tie.left for tie in untied)})),
            (linker.unlink, regrouping.unlinked),
            (partial(linker.link, joined=()), regrouping.founded),
            (partial(linker.link, ()), regrouping.joined),
            (linker.untie, untied),
            (linker.tie, list(ties - before)),
            (partial(append_events, database, space_id, since=linker.since), regrouping.changes),
        )

    async def drop_stale_keys(self, report: Report) -> None:
        if (records := self._records) is not None:
            await self._write_keys("Dropping old keys", records, self._change.lost_keys, keys.drop_keys, report)

    async def _concerned(self, report: Report) -> list[str]:
        decisions = await scans.decisions_in_force(self._database, self._space_id)
        if (rules := self._change.weakened()) is not None:
            return [*await self._linker.contested(rules), *(id for made in decisions for id in made.individual_ids)]
        records = await all_records(self._database, self._space_id, report)
        if records.is_empty():
            return []
        self._records = records
        report(Progress("Matching", 0, records.height))
        rows, self.overused = await asyncio.to_thread(self._change.concerned, records, decisions, self.marked)
        await self._write_keys("Adding new keys", records, self._change.gained_keys, keys.add_keys, report)
        return FrameInput(records).ids(rows)

    async def _surroundings(self, seeds: list[str], report: Report) -> tuple[Survey, set[Tie]]:
        """All that must be resolved with these records, and the stored edges among them."""
        found, frames = Survey(self._linker.version), list[pl.DataFrame]()
        ties, decisions = set[Tie](), dict[str, Decision]()
        for start in range(0, len(seeds), BATCH_SIZE):
            wanted = {id for id in seeds[start : start + BATCH_SIZE] if id not in found.placements}
            near = await lock_neighbourhood(self._database, self._space_id, found.version, wanted)
            members = {id: member for id, member in near.members.items() if id not in found.placements}
            frames.append(await asyncio.to_thread(frame_of, [member.individual for member in members.values()]))
            found.placements.update((id, member.placement) for id, member in members.items())
            ties.update(*(member.ties for member in members.values()))
            decisions.update((made.id, made) for made in near.decisions())
            report(Progress("Reading profiles", min(start + BATCH_SIZE, len(seeds)), len(seeds)))
        found.frame, found.decisions = joined(frames), list(decisions.values())
        return found, {tie for tie in ties if tie.right in found.placements}

    async def _write_keys(
        self,
        stage: str,
        records: pl.DataFrame,
        find: Callable[[pl.DataFrame], Iterator[pl.DataFrame]],
        write: Callable[[Database, str, dict[str, set[int]]], Awaitable[None]],
        report: Report,
    ) -> None:
        async def write_batch(batch: pl.DataFrame) -> None:
            hashes: dict[str, set[int]] = {}
            for id, value in zip(FrameInput(records).ids(batch["row"].to_numpy()), batch["key"], strict=True):
                hashes.setdefault(id, set()).add(keys.hash_of(self._space_id, value))
            await write(self._database, self._space_id, hashes)

        recipes = find(records)
        while (held := await asyncio.to_thread(next, recipes, None)) is not None:
            await _in_batches(stage, report, (write_batch, held))


async def _in_batches(
    stage: str,
    report: Report,
    *steps: tuple[Callable[[Any], Awaitable[None]], Sequence[Any] | pl.DataFrame],
) -> None:
    done, total = 0, sum(len(rows) for _, rows in steps)
    for write, rows in steps:
        for start in range(0, len(rows), BATCH_SIZE):
            await write(batch := rows[start : start + BATCH_SIZE])
            done += len(batch)
            report(Progress(stage, done, total))
