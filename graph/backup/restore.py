"""Fills an empty database from a backup. Until the last step a mark keeps every other command out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from neo4j.exceptions import Forbidden

from ...model.errors import Conflict
from .. import migrations
from ..address import Address
from ..visit import visit
from .connection import Connection, connect, own_labels
from .load import load
from .tally import Tally


def restore(address: Address, format: int, file: Path, when_loaded: Callable[[], None] = lambda: None) -> Tally:
    visit(address, migrations.server_version)
    with connect(address) as connection, connection.claim("restore") as others:
        if others:
            raise Conflict("Another restore into this database is under way.", "Wait for it to finish.")
        if not connection.run("backup/unfinished")[0]["unfinished"]:
            if connection.run("backup/holds_data", labels=own_labels())[0]["found"]:
                raise Conflict(
                    "The database already holds kithgraph's data, or nodes with the labels that it uses.",
                    "Restore into a new KITHGRAPH_HOME, or into a Neo4j database that kithgraph has not yet used.",
                )
            connection.run("backup/begin_restore")
        # Once for what an interrupted restore left, and once for what the migrations create beside the indexes.
        _clear(connection)
        visit(address, partial(migrations.apply, after=0, up_to=format))
        _clear(connection)
        tally = load(connection, file)
        visit(address, partial(migrations.apply, after=format, up_to=migrations.latest_format()))
        # Only an administrator of Neo4j may ask for this.
        with suppress(Forbidden):
            connection.run("backup/replan")
        when_loaded()
        connection.run("backup/end_restore")
        return tally


def _clear(connection: Connection) -> None:
    for step in ("backup/clear_relationships", "backup/clear_nodes"):
        connection.run(step, labels=own_labels())
