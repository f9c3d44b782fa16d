"""Data spaces and their keys."""

from typing import Any

from ..model.access import ApiKey, Caller, DataSpace
from ..model.base import now
from .database import Database, Runner
from .values import key, micros, moment, new_stamp


def _space(node: Any) -> DataSpace:
    return DataSpace(node["id"], node["name"], moment(node["createdAt"]))


def _api_key(node: Any) -> ApiKey:
    return ApiKey(node["id"], node["name"], moment(node["createdAt"]))


async def ensure_space(runner: Runner, name: str) -> tuple[DataSpace, bool]:
    """The space, and whether it is new."""
    id = new_stamp()[:10]
    rows = await runner.run("spaces/create", name=name, id=id, stamp=new_stamp(), now=micros(now()))
    space = _space(rows[0]["space"])
    return space, space.id == id


async def find_space(runner: Runner, name: str) -> DataSpace | None:
    return next((_space(row["space"]) for row in await runner.run("spaces/find", name=name)), None)


async def list_spaces(runner: Runner) -> list[DataSpace]:
    return [_space(row["space"]) for row in await runner.run("spaces/list")]


async def with_retention(runner: Runner) -> list[str]:
    """The ids of the spaces in which some memory expires."""
    return [row["id"] for row in await runner.run("spaces/with_retention")]


async def retire_space(runner: Runner, name: str) -> bool:
    return bool(await runner.run("spaces/retire", name=name))


async def purge_retired_spaces(database: Database) -> None:
    for space in await database.run("spaces/retired"):
        for purge in ("spaces/purge", "identity/purge_space"):
            while (await database.run(purge, space=space["id"], prefix=key(space["id"], "")))[0]["deleted"]:
                pass
        await database.run("spaces/forget", id=space["id"])


async def create_key(runner: Runner, space: DataSpace, name: str, hash: str) -> ApiKey:
    rows = await runner.run(
        "access/create_key", space=space.id, id=new_stamp(), name=name, hash=hash, now=micros(now())
    )
    return _api_key(rows[0]["apiKey"])


async def claim_first_key(runner: Runner) -> bool:
    return bool(await runner.run("access/claim_first_key"))


async def find_caller(runner: Runner, hash: str) -> Caller | None:
    rows = await runner.run("access/find_key", hash=hash)
    return next((Caller(_space(row["space"]), row["apiKey"]["name"]) for row in rows), None)


async def list_keys(runner: Runner, space: DataSpace) -> list[ApiKey]:
    return [_api_key(row["apiKey"]) for row in await runner.run("access/list_keys", space=space.id)]


async def revoke_key(runner: Runner, space: DataSpace, id: str) -> bool:
    return bool((await runner.run("access/revoke_key", space=space.id, id=id))[0]["revoked"])
