"""A data space in figures. A small one is counted on each read; a large one in the background."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta

from ..graph import overview
from ..graph.database import Database
from ..graph.identity.keys import some_holders
from ..graph.memory import queue
from ..graph.overview import Shape, Stored
from ..model.access import Caller, Scope
from ..model.base import now
from ..model.overview import Census, Figures, Share, SourceFigures
from .desk.tasks import Tasks
from .guard import note, reads

FEW_PROFILES = 2_000
EXAMPLES = 50
HOLDERS = 25
# Counting takes at most this share of the database's time, however often the page is opened.
DUTY = 0.05
FRESH_SECONDS = 30
# By their smallest size.
SIZES = {1: "1", 2: "2", 3: "3", 4: "4–5", 6: "6–10", 11: "11–50", 51: "51+"}


class _Shares:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._examples = defaultdict[str, list[str]](list)

    def add(self, name: str, count: int, examples: list[str]) -> None:
        self.counts[name] += count
        self._examples[name] += examples[: EXAMPLES - len(self._examples[name])]

    def named(self, names: Iterable[str]) -> tuple[Share, ...]:
        return tuple(Share(name=name, count=self.counts[name], examples=tuple(self._examples[name])) for name in names)


class _Count:
    def __init__(self) -> None:
        self._at, self._began, self._anonymous = now(), time.monotonic(), 0
        self._records, self._profiles, self._shared = Counter[str](), Counter[str](), Counter[str]()
        self._sizes, self._rules = _Shares(), _Shares()

    def add(self, shape: Shape) -> None:
        sources = Counter(shape.sources)
        self._anonymous += sources.pop("", 0) * shape.profiles
        for source, records in sources.items():
            self._records[source] += records * shape.profiles
            self._profiles[source] += shape.profiles
            self._shared[source] += shape.profiles * (len(sources) > 1)
        if size := sources.total():
            self._sizes.add(SIZES[max(least for least in SIZES if least <= size)], shape.profiles, shape.examples)
        for rule, links in Counter(shape.rules).items():
            self._rules.add(rule, links * shape.profiles, shape.examples)

    def census(self, version: int) -> Census:
        return Census(
            version=version,
            taken_at=self._at,
            seconds=time.monotonic() - self._began,
            records=self._records.total(),
            profiles=self._sizes.counts.total(),
            anonymous=self._anonymous,
            sources=tuple(
                SourceFigures(name=name, records=records, profiles=self._profiles[name], shared=self._shared[name])
                for name, records in self._records.most_common()
            ),
            sizes=self._sizes.named(SIZES.values()),
            rules=self._rules.named(name for name, _ in self._rules.counts.most_common()),
        )


def _is_stale(found: Stored) -> bool:
    if found.census is None or found.census.version != found.version:
        return True
    return now() - found.census.taken_at > timedelta(seconds=max(FRESH_SECONDS, found.census.seconds / DUTY))


class Overview:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks

    @reads(Scope.STEWARD, everyone=True)
    async def figures(self, caller: Caller) -> Figures:
        """The backlogs are always those of this moment."""
        found = await self._read(caller.space.id)
        doubts, refusals = await overview.doubts(self._database, caller.space.id, found.version)
        backlog = await queue.backlog(self._database, caller.space.id)
        return Figures(found.census, found.counting, doubts, refusals, backlog)

    @reads(Scope.STEWARD, everyone=True)
    async def census(self, caller: Caller, recount: bool = False) -> Census | None:
        return (await self._read(caller.space.id, recount)).census

    @reads(Scope.STEWARD, everyone=True)
    async def holders(self, caller: Caller, field: str, value: str) -> list[str]:
        """Some of the records that hold an overused value."""
        ids = [each.id for each in await some_holders(self._database, caller.space.id, f"{field}={value}", HOLDERS)]
        note(*ids)
        return ids

    async def _read(self, space_id: str, recount: bool = False) -> Stored:
        found = await overview.stored(self._database, space_id, FEW_PROFILES)
        if found.small:
            return found._replace(census=await self._count(space_id, found.version, keep=False), counting=False)
        if found.counting or not (recount or _is_stale(found)):
            return found
        self._tasks.start(self._refresh(space_id, found.version))
        return found._replace(counting=True)

    async def _refresh(self, space_id: str, version: int) -> None:
        if await overview.claim(self._database, space_id):
            await overview.save(self._database, space_id, await self._count(space_id, version, keep=True))

    async def _count(self, space_id: str, version: int, *, keep: bool) -> Census:
        count = _Count()
        async for page in overview.shapes(self._database, space_id, version, EXAMPLES):
            for shape in page:
                count.add(shape)
            if keep:
                await overview.save(self._database, space_id, None)
        return count.census(version)
