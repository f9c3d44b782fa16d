"""The doctor's checks inside the database. Each says what it found, or raises."""

from ...graph import migrations
from ...graph.database import Database
from ...model.errors import Conflict
from .monitor import backlogs


async def _server(database: Database) -> str:
    return f"Version {await migrations.server_version(database)} answers."


async def _format(database: Database) -> str:
    stored, latest = await migrations.stored_format(database), migrations.latest_format()
    return f"{stored}, the latest." if stored == latest else f"{stored}. The next command migrates it to {latest}."


async def _indexes(database: Database) -> str:
    expected = migrations.indexes(await migrations.stored_format(database))
    states = {row["name"]: row["state"] for row in await database.run("schema/indexes")}
    if faults := [name for name in expected if states.get(name) != "ONLINE"]:
        raise Conflict(
            "; ".join(f"{name} is {states.get(name, 'missing').lower()}" for name in faults) + ".",
            "Wait for one that is populating. Otherwise drop it if it is there, and run: "
            + "; ".join(expected[name] for name in faults),
        )
    return f"All {len(expected)} are online."


async def _backlog(database: Database) -> str:
    sizes = await backlogs(database)
    if failed := [f"{size.failed:,} in {name!r}" for name, size in sizes.items() if size.failed]:
        raise Conflict(
            f"Extraction failed for some messages: {', '.join(failed)}.",
            "`extractionBacklog` gives the reasons, and `replayFailedMessages` tries them again.",
        )
    waiting = sum(size.waiting for size in sizes.values())
    return f"{waiting:,} messages await extraction, which `kithgraph serve` does." if waiting else "Empty."


CHECKS = {"Neo4j": _server, "Format": _format, "Indexes": _indexes, "Backlog": _backlog}
