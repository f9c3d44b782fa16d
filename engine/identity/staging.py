"""Writes what a new ruleset changes, for the next version."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from ...graph.database import Database
from ...graph.events import append_events, discard_staged_events
from ...graph.identity import keys
from ...graph.identity.links import Linker
from ...graph.identity.rows import Tie
from ...graph.identity.scans import Scanned
from ...model.events import Cause, EventKind
from ...model.stewardship import Progress
from ...resolution.matcher import Matcher
from .regrouping import count, regroup
from .survey import Report, survey
from .ties import ties_of

BATCH_SIZE = 5_000


class Staging:
    """Readers see nothing of what this writes until the version moves. A spare key only widens a neighbourhood."""

    def __init__(self, database: Database, space_id: str, version: int, matcher: Matcher) -> None:
        self._database, self._space_id, self._matcher = database, space_id, matcher
        self._linker = Linker(database, space_id, version, since=version + 1)
        self._ties: set[Tie] = set()
        self._stale_keys: list[tuple[str, list[int]]] = []
        self.overused: set[str] = set()
        self.merges = self.splits = 0

    async def stage(self, report: Report) -> None:
        linker = self._linker
        await discard_staged_events(self._database, self._space_id, linker.version)
        found = await survey(self._database, self._space_id, report, self._visit)
        report(Progress("Resolving", 0, len(found.placements)))

        def resolve():
            resolution = self._matcher.resolve(found.frame, found.decisions)
            self.overused = set(resolution.overused)
            return regroup(resolution.groups, found.placements, Cause.RULES), ties_of(resolution, found.decisions)

        regrouping, ties = await asyncio.to_thread(resolve)
        self.merges = count(regrouping.changes, EventKind.PROFILES_MERGED)
        self.splits = count(regrouping.changes, EventKind.PROFILE_SPLIT)
        await _in_batches(
            "Writing changes",
            report,
            (linker.unlink, regrouping.unlinked),
            (partial(linker.link, joined=()), regrouping.founded),
            (partial(linker.link, ()), regrouping.joined),
            (linker.untie, list(self._ties - ties)),
            (linker.tie, list(ties - self._ties)),
            (partial(append_events, self._database, self._space_id, since=linker.since), regrouping.changes),
        )

    async def drop_stale_keys(self, report: Report) -> None:
        async def drop(batch: Sequence[tuple[str, list[int]]]) -> None:
            await keys.drop_keys(self._database, self._space_id, dict(batch))

        await _in_batches("Dropping old keys", report, (drop, self._stale_keys))

    async def _visit(self, page: list[Scanned]) -> None:
        await self._linker.clear_leftovers([each.member.individual.id for each in page if each.has_leftovers])
        values = await asyncio.to_thread(lambda: self._matcher.keys([each.member.individual.record for each in page]))
        gained: dict[str, set[int]] = {}
        for (member, held, _), own in zip(page, values, strict=True):
            wanted = {keys.hash_of(self._space_id, value) for value in own}
            gained[member.individual.id] = wanted.difference(held)
            if stale := [hash for hash in held if hash not in wanted]:
                self._stale_keys.append((member.individual.id, stale))
            self._ties.update(member.ties)
        await keys.add_keys(self._database, self._space_id, gained)


async def _in_batches(
    stage: str,
    report: Report,
    *steps: tuple[Callable[[Any], Awaitable[None]], Sequence[Any]],
) -> None:
    done, total = 0, sum(len(rows) for _, rows in steps)
    for write, rows in steps:
        for start in range(0, len(rows), BATCH_SIZE):
            await write(batch := rows[start : start + BATCH_SIZE])
            done += len(batch)
            report(Progress(stage, done, total))
