"""Builds the class archive, from what Neo4j loads in a short run on an empty store."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..database import Database
from ..migrations import migrate
from ..visit import visit
from ..warming import warm_up
from .installation import Installation
from .java import Java
from .server import managed_server


def rehearse(java: Java) -> None:
    java.archives.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=java.archives) as folder:
        class_list = Path(folder, "classes.txt")
        recording = replace(java, class_list=class_list)
        with managed_server(Installation(Path(folder, "neo4j"), recording, "512m", "64m")) as address:
            visit(address, _start_serving)
        java.build_archive(class_list)


async def _start_serving(database: Database) -> None:
    await migrate(database)
    await warm_up(database)
