"""Brings a database up to this release's format."""

from ..cypher import FOLDER
from ..model.errors import Conflict
from .database import Database

OLDEST_SERVER = (5, 26)


async def migrate(database: Database) -> None:
    """Every step can be run twice, so a crash or a second process starting alongside does no harm."""
    server = (await database.run("schema/server"))[0]["version"]
    if tuple(int(part) for part in server.partition("-")[0].split(".")[:2]) < OLDEST_SERVER:
        raise Conflict(f"Neo4j {server} is too old.", "Use 5.26 LTS or later.")

    migrations = {int(path.stem.partition("_")[0]): path for path in (FOLDER / "migrations").glob("*.cypher")}
    stored = (await database.run("schema/format"))[0]["format"]
    if stored > max(migrations):
        raise Conflict(
            f"The data is in format {stored}, and this kithgraph reads up to format {max(migrations)}.",
            "Upgrade kithgraph.",
        )
    for number in sorted(number for number in migrations if number > stored):
        for step in migrations[number].read_text("utf-8").split(";\n"):
            if step.strip():
                await database.run_text(step)
        await database.run("schema/await_indexes")
        await database.run("schema/set_format", format=number)
