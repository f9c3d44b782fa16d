"""The stored members of segments. They hold unified ids only."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from ...model.agents import Catalog
from ...model.errors import NotFound
from ..catalogs import StaleCatalog
from ..database import Runner
from ..identity import rows
from ..values import SEPARATOR, key, micros, moment

SWEEP_SIZE = 5_000

# A segment's name and a unified id.
Move = tuple[str, str]


class StoredCensus(NamedTuple):
    # Stands for the definitions and the ruleset under which its members were found.
    print: str | None
    size: int = 0
    # The last unified id that the running build has looked at; None if none runs.
    cursor: str | None = ""
    checked: int = 0


class Placing(NamedTuple):
    segments: Sequence[str] = ()
    # When time alone may next change them.
    due: datetime | None = None


def _id(stored_key: str) -> str:
    return stored_key.rpartition(SEPARATOR)[2]


async def censuses(runner: Runner, space_id: str) -> tuple[int, dict[str, StoredCensus]]:
    """With the version of the published ruleset."""
    found = await runner.run("engagements/censuses", space=space_id, prefix=rows.prefix(space_id))
    if not found:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    return found[0]["version"], {name: StoredCensus(*rest) for name, *rest in found[0]["censuses"] if name}


async def lock_censuses(runner: Runner, space_id: str) -> None:
    await runner.run("engagements/lock_censuses", prefix=rows.prefix(space_id))


async def save_censuses(runner: Runner, space_id: str, saved: Mapping[str, StoredCensus]) -> None:
    """All but their sizes."""
    if saved:
        changes = [[name, each.print, each.cursor, each.checked] for name, each in saved.items()]
        await runner.run("engagements/save_censuses", prefix=rows.prefix(space_id), rows=changes)


async def next_profiles(runner: Runner, space_id: str, after: str, limit: int) -> tuple[set[str], str | None]:
    """Unified ids, and where to go on from; None at the end."""
    found = await runner.run(
        "engagements/next_profiles", after=key(space_id, after), end=rows.end(space_id), limit=limit
    )
    keys, placed = found[0]
    return {*map(_id, keys), *map(_id, placed)}, _id(keys[-1]) if len(keys) == limit else None


async def next_due(runner: Runner, space_id: str, limit: int) -> dict[str, datetime]:
    found = await runner.run("engagements/due_profiles", space=space_id, limit=limit)
    return {_id(each): moment(due) for each, due in found[0]["due"]}


async def placings(runner: Runner, space_id: str, ids: Iterable[str]) -> dict[str, Placing]:
    found = (await runner.run("engagements/placings", keys=rows.keys(space_id, ids)))[0]["placings"]
    return {_id(each): Placing(tuple(segments), due and moment(due)) for each, segments, due in found}


async def place(
    runner: Runner, space_id: str, changed: Mapping[str, Placing], entered: Sequence[Move], left: Sequence[Move]
) -> None:
    growth = Counter(name for name, _ in entered)
    growth.subtract(name for name, _ in left)
    await runner.run(
        "engagements/place",
        space=space_id,
        placings=[
            [key(space_id, id), list(each.segments), each.due and micros(each.due)] for id, each in changed.items()
        ],
        entered=[key(space_id, *move) for move in entered],
        left=[key(space_id, *move) for move in left],
        growth=[[key(space_id, name), number] for name, number in growth.items()],
    )


async def members(runner: Runner, space_id: str, name: str, after: str, limit: int) -> list[str]:
    end = rows.end(key(space_id, name))
    found = await runner.run("engagements/members", after=key(space_id, name, after), end=end, limit=limit)
    return [_id(each) for each in found[0]["keys"] if each]


async def sweep(runner: Runner, space_id: str, name: str) -> None:
    prefix, own = rows.prefix(space_id), key(space_id, name, "")
    await runner.run("engagements/sweep", prefix=prefix, members=own, name=name, limit=SWEEP_SIZE)


async def clear_placings(runner: Runner, space_id: str) -> bool:
    """Whether there were any."""
    return bool((await runner.run("engagements/clear_placings", prefix=rows.prefix(space_id), limit=SWEEP_SIZE))[0][0])


async def lock_catalog(runner: Runner, space_id: str, catalog: Catalog) -> None:
    if not await runner.run("engagements/lock_catalog", space=space_id, stamp=catalog.stamp):
        raise StaleCatalog
