"""Data spaces."""

from typing import Any

from ..cypher import FOLDER
from ..model.access import DataSpace
from ..model.base import now
from .database import Database, Runner
from .values import key, micros, moment, new_stamp


def space_of(node: Any) -> DataSpace:
    return DataSpace(node["id"], node["name"], moment(node["createdAt"]))


async def ensure_space(runner: Runner, name: str) -> tuple[DataSpace, bool]:
    """The space, and whether it is new."""
    id = new_stamp()[:10]
    rows = await runner.run("spaces/create", name=name, id=id, stamp=new_stamp(), now=micros(now()))
    space = space_of(rows[0]["space"])
    return space, space.id == id


async def find_space(runner: Runner, name: str) -> DataSpace | None:
    return next((space_of(row["space"]) for row in await runner.run("spaces/find", name=name)), None)


async def list_spaces(runner: Runner) -> list[DataSpace]:
    return [space_of(row["space"]) for row in await runner.run("spaces/list")]


async def retire_space(runner: Runner, name: str) -> bool:
    return bool(await runner.run("spaces/retire", name=name))


async def purge_retired_spaces(database: Database) -> None:
    for space in await database.run("spaces/retired"):
        for purge in sorted(f"{path.parent.name}/purge" for path in FOLDER.glob("*/purge.cypher")):
            while (await database.run(purge, space=space["id"], prefix=key(space["id"], "")))[0]["deleted"]:
                pass
        await database.run("spaces/forget", id=space["id"])
