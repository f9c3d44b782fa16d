"""Counts a data space's profiles, and keeps the count."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from ..model.base import now
from ..model.errors import NotFound
from ..model.overview import Census
from ..model.stewardship import Doubt
from .database import Runner
from .identity import rows
from .values import micros

PAGE_SIZE = 10_000
LEASE_MICROS = 60_000_000


class Shape(NamedTuple):
    """Profiles that are made alike: each record's source, blank for an anonymous one, and each link's rule."""

    sources: list[str]
    rules: list[str]
    profiles: int
    examples: list[str]


class Stored(NamedTuple):
    version: int
    census: Census | None
    counting: bool
    small: bool


def _range(space_id: str) -> dict[str, str]:
    return {"prefix": rows.prefix(space_id), "end": rows.end(space_id)}


async def stored(runner: Runner, space_id: str, few: int) -> Stored:
    found = await runner.run("overview/stored", space=space_id, few=few, now=micros(now()), **_range(space_id))
    for version, census, counting, small in found:
        return Stored(version, Census.model_validate_json(census) if census else None, counting, small)
    raise NotFound("The data space has been deleted.", "Use a key of another space.")


async def shapes(runner: Runner, space_id: str, version: int, examples: int) -> AsyncIterator[list[Shape]]:
    after = rows.prefix(space_id)
    while after:
        ((page, last),) = await runner.run(
            "overview/shapes", after=after, end=rows.end(space_id), limit=PAGE_SIZE, version=version, examples=examples
        )
        found = [Shape(*shape) for shape in page]
        yield found
        after = last if sum(shape.profiles for shape in found) == PAGE_SIZE else None


async def claim(runner: Runner, space_id: str) -> bool:
    at = micros(now())
    return bool(await runner.run("overview/claim", prefix=rows.prefix(space_id), now=at, lease=at + LEASE_MICROS))


async def save(runner: Runner, space_id: str, census: Census | None) -> None:
    """Without a census, only keeps the claim."""
    body, lease = (census.model_dump_json(), 0) if census else (None, micros(now()) + LEASE_MICROS)
    await runner.run("overview/save", prefix=rows.prefix(space_id), census=body, lease=lease)


async def doubts(runner: Runner, space_id: str, version: int) -> tuple[dict[Doubt, int], int]:
    """The review queue by kind, and the number of refusals."""
    ((by_kind, refusals),) = await runner.run("overview/doubts", version=version, **_range(space_id))
    return {kind: dict(by_kind).get(kind.value, 0) for kind in Doubt}, refusals
