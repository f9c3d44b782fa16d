"""Backing up and restoring every data space at once."""

from pathlib import Path

from ...graph import migrations
from ...graph.address import Address
from ...graph.backup import archive
from ...graph.backup.connection import connect
from ...graph.backup.dump import dump
from ...graph.backup.restore import restore
from ...graph.backup.tally import Tally
from ...graph.visit import visit
from ...model.errors import NotFound
from ..audit.seal import Seal
from ..neo4j import has_store, neo4j_address
from ..settings import Settings


def nothing_stored() -> NotFound:
    return NotFound("There is no kithgraph data here.", "Check KITHGRAPH_HOME and KITHGRAPH_NEO4J_URI.")


def back_up(settings: Settings, file: Path) -> Tally:
    if not (settings.neo4j_uri or has_store(settings)):
        raise nothing_stored()
    with neo4j_address(settings) as address:
        return write_backup(address, file)


def write_backup(address: Address, file: Path) -> Tally:
    """Migrates nothing, so a backup made just after an upgrade still suits the earlier release."""
    format = visit(address, migrations.stored_format)
    if not format:
        raise nothing_stored()
    with connect(address) as connection:
        return dump(connection, format, file)


def restore_backup(settings: Settings, file: Path) -> Tally:
    format = migrations.check_format(archive.verify(file))
    with neo4j_address(settings) as address:
        return restore(address, format, file, Seal(settings).drop_anchors)
