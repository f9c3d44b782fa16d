"""Reads a whole data space, a page at a time."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from ...model.errors import NotFound
from ..database import Runner
from ..values import FOREVER, key
from . import rows
from .rows import Member

PAGE_SIZE = 5_000


class Scanned(NamedTuple):
    member: Member
    hashes: list[int]
    has_leftovers: bool


async def measure(runner: Runner, space_id: str) -> tuple[int, int]:
    """The published version and the number of Individuals."""
    found = await runner.run("identity/count", space=space_id, prefix=rows.prefix(space_id))
    if not found:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    return found[0]["version"], found[0]["individuals"]


async def scan(runner: Runner, space_id: str, version: int, whole: bool = False) -> AsyncIterator[list[Scanned]]:
    """Edges, keys and leftovers are read only with `whole`."""
    after = ""
    while page := (
        await runner.run(
            "identity/scan",
            after=key(space_id, after),
            end=rows.end(space_id),
            limit=PAGE_SIZE,
            version=version,
            whole=whole,
            forever=FOREVER,
        )
    )[0]["rows"]:
        scanned = [Scanned(rows.member(row), row[8], row[9]) for row in page if row[0]]
        yield scanned
        after = scanned[-1].member.individual.id if scanned else after
