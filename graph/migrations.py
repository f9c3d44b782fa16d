"""Brings a database up to this release's format."""

import asyncio
import re

from ..cypher import FOLDER
from ..model.errors import Conflict
from .database import Database

OLDEST_SERVER = (5, 26)


def _migrations() -> dict[int, list[str]]:
    """The steps of each, in order."""
    found: dict[int, list[str]] = {}
    for path in sorted((FOLDER / "migrations").glob("*.cypher")):
        steps = filter(str.strip, path.read_text("utf-8").split(";\n"))
        found.setdefault(int(path.stem.partition("_")[0]), []).extend(steps)
    return found


def latest_format() -> int:
    return max(_migrations())


def indexes(format: int) -> dict[str, str]:
    """The indexes and constraints of a format, by name, each with the step that creates it."""
    found: dict[str, str] = {}
    for step in (step for number, steps in _migrations().items() if number <= format for step in steps):
        if change := re.search(r"^(CREATE|DROP) (?:\w+ )?(?:INDEX|CONSTRAINT) (\w+).*", step, re.M | re.S):
            found[change[2]] = change[0]
    return {name: step for name, step in found.items() if step.startswith("CREATE")}


def check_format(format: int) -> int:
    if format > latest_format():
        raise Conflict(
            f"The data is in format {format}, and this kithgraph reads up to format {latest_format()}.",
            "Upgrade kithgraph.",
        )
    return format


async def server_version(database: Database) -> str:
    version = (await database.run("schema/server"))[0]["version"]
    if tuple(int(part) for part in version.partition("-")[0].split(".")[:2]) < OLDEST_SERVER:
        raise Conflict(f"Neo4j {version} is too old.", "Use 5.26 LTS or later.")
    return version


async def stored_format(database: Database) -> int:
    """Zero for a new database. Refuses one that this release must not touch."""
    restore, stored = await asyncio.gather(database.run("backup/unfinished"), database.run("schema/format"))
    if restore[0]["unfinished"]:
        raise Conflict(
            "The database holds only part of a backup, as a restore has not finished.",
            "Wait for it, or if it was interrupted, run `kithgraph restore` again.",
        )
    return check_format(stored[0]["format"])


async def migrate(database: Database) -> None:
    _, stored = await asyncio.gather(server_version(database), stored_format(database))
    await apply(database, stored, latest_format())


async def apply(database: Database, after: int, up_to: int) -> None:
    """Every step can be run twice, so a crash or a second process starting alongside does no harm."""
    for number, steps in _migrations().items():
        if after < number <= up_to:
            for step in steps:
                await database.run_text(step)
            await database.run("schema/await_indexes")
            await database.run("schema/set_format", format=number)
