"""Reads a whole data space, a page at a time."""

from collections.abc import AsyncIterator

from ...model.decisions import Decision
from ...model.errors import NotFound
from ...model.profiles import Individual
from ..database import Row, Runner
from ..values import key
from . import rows
from .rows import Member

PAGE_SIZE = 5_000


async def measure(runner: Runner, space_id: str) -> tuple[int, int]:
    """The published version and the number of Individuals."""
    found = await runner.run("identity/count", space=space_id, prefix=rows.prefix(space_id))
    if not found:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    return found[0]["version"], found[0]["individuals"]


async def scan(runner: Runner, space_id: str, version: int) -> AsyncIterator[list[Member]]:
    """Without their edges."""
    after = ""
    while page := (await _page(runner, "identity/scan", space_id, after, version=version))["rows"]:
        members = [rows.member([*row, ()]) for row in page if row[0]]
        yield members
        after = members[-1].individual.id if members else after


async def scan_records(runner: Runner, space_id: str) -> AsyncIterator[list[Individual]]:
    """Several times quicker than `scan`, as it follows no relationship."""
    after = ""
    while page := (await _page(runner, "identity/bodies", space_id, after))["rows"]:
        individuals = [rows.individual(row) for row in page if row[0]]
        yield individuals
        after = individuals[-1].id if individuals else after


async def decisions_in_force(runner: Runner, space_id: str) -> list[Decision]:
    found = await runner.run("identity/decisions_in_force", prefix=rows.prefix(space_id))
    return [made for made in rows.decisions(found[0]["bodies"]) if made.in_force]


async def _page(runner: Runner, name: str, space_id: str, after: str, **more: object) -> Row:
    return (await runner.run(name, after=key(space_id, after), end=rows.end(space_id), limit=PAGE_SIZE, **more))[0]
