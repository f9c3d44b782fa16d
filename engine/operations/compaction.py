"""Copies the managed store into a new one, which never held what was deleted."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from ...graph import migrations
from ...graph.backup.restore import restore
from ...graph.database import Database
from ...graph.managed.server import managed_server, reserved
from ...graph.managed.successor import Successor
from ...graph.spaces import purge_retired_spaces
from ...graph.visit import visit
from ...model.errors import Conflict, Unavailable
from ..neo4j import has_store, managed_installation
from ..settings import Settings
from .backups import nothing_stored, write_backup


@dataclass(frozen=True, slots=True)
class Compaction:
    bytes_before: int
    bytes_after: int


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


async def _tidy(database: Database) -> None:
    await migrations.migrate(database)
    await purge_retired_spaces(database)


def compact(settings: Settings) -> Compaction:
    if settings.neo4j_uri:
        raise Conflict(
            "Only the managed Neo4j can be compacted, and KITHGRAPH_NEO4J_URI names another.",
            "Make a backup, restore it into a new database, and delete the old one.",
        )
    if not has_store(settings):
        raise nothing_stored()
    old = managed_installation(settings)
    successor = Successor(old.folder)
    new, file = replace(old, folder=successor.folder), successor.workshop / "backup"
    try:
        with reserved(old):
            before = size_of(old.folder)
            try:
                new.create()
                shutil.copy(old.folder / "password", new.folder)
                with managed_server(old, is_reserved=True) as address:
                    visit(address, _tidy)
                    written = write_backup(address, file)
                with managed_server(new) as address:
                    if (loaded := restore(address, migrations.latest_format(), file)) != written:
                        raise Conflict(f"The copy has {loaded}, and the store {written}.", "The store is unchanged.")
                successor.choose()
            finally:
                successor.settle()
            return Compaction(before, size_of(old.folder))
    except OSError as error:
        raise Unavailable(
            f"Could not compact {old.folder}: {error.strerror or error}.",
            "No data is lost. Leave the disk room for the store twice more, and try again.",
        ) from error
