"""Blocking keys. The graph holds their hashes: a collision only makes a write read a little more."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import blake2b

from ...model.profiles import Individual
from ..database import Runner
from ..values import key
from . import rows


def hash_of(space_id: str, value: str) -> int:
    return int.from_bytes(blake2b(key(space_id, value).encode(), digest_size=8).digest(), signed=True)


async def add_keys(runner: Runner, space_id: str, hashes: Mapping[str, Collection[int]]) -> None:
    if gained := [[id, list(some)] for id, some in hashes.items() if some]:
        await runner.run("identity/add_keys", prefix=rows.prefix(space_id), rows=gained)


async def drop_keys(runner: Runner, space_id: str, hashes: Mapping[str, Collection[int]]) -> None:
    if lost := [[id, list(some)] for id, some in hashes.items() if some]:
        await runner.run("identity/drop_keys", prefix=rows.prefix(space_id), rows=lost)


async def mark_keys(runner: Runner, space_id: str, overused: Iterable[str], ordinary: Iterable[str]) -> None:
    marks = [[hash_of(space_id, value), value] for value in overused]
    marks += [[hash_of(space_id, value), None] for value in ordinary]
    if marks:
        await runner.run("identity/mark_keys", space=space_id, rows=marks)


async def some_holders(runner: Runner, space_id: str, value: str, limit: int) -> list[Individual]:
    found = await runner.run("identity/holders", hash=hash_of(space_id, value), limit=limit)
    return [rows.individual(row) for row in found[0]["individuals"] if row[0]]


async def overused_keys(runner: Runner, space_id: str) -> dict[str, int]:
    """Each with the number of its holders."""
    return {row["value"]: row["holders"] for row in await runner.run("identity/overused", space=space_id)}


async def find_holders(runner: Runner, space_id: str, values: Iterable[str]) -> list[str]:
    """The records that hold any of these keys, the overused ones aside."""
    hashes = [hash_of(space_id, value) for value in values]
    return (await runner.run("identity/key_holders", hashes=hashes))[0]["ids"]
