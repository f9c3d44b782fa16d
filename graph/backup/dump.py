"""Writes the graph to a file as it stood at one instant.

Neo4j has no snapshots. But if two readings, one after the other, are the same, then nothing changed in between.
Writers pause so that this can be so; the check holds whether they do or not.
"""

import hashlib
import time
from collections.abc import Iterator
from pathlib import Path

from neo4j.exceptions import Neo4jError

from ...model.errors import Unavailable
from ..database import RACES
from ..pause import NOTICE_SECONDS
from . import archive
from .connection import Connection, own_labels
from .properties import packer
from .tally import Tally

ATTEMPTS = 3
# A block is restored in one transaction.
BLOCK_BYTES = 2**21


class _Reading:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._digest = hashlib.sha256()
        self.tally = Tally()

    def blocks(self) -> Iterator[bytes]:
        pack, block = packer().pack, bytearray()
        for record in self._connection.stream("backup/dump", labels=own_labels()):
            row = record["row"]
            packed = pack(row)
            self._digest.update(packed)
            self.tally.nodes += 1
            self.tally.relationships += len(row[3])
            block += packed
            if len(block) >= BLOCK_BYTES:
                yield bytes(block)
                block.clear()
        if block:
            yield bytes(block)

    def still_holds(self) -> bool:
        again = _Reading(self._connection)
        for _ in again.blocks():
            pass
        return again._digest.digest() == self._digest.digest()


def dump(connection: Connection, format: int, file: Path) -> Tally:
    with archive.replacing(file) as output, connection.claim("backup"):
        for attempt in range(ATTEMPTS):
            # For writers to notice the claim, and to finish what they had begun.
            time.sleep(NOTICE_SECONDS + 0.5 * 4**attempt)
            reading = _Reading(connection)
            try:
                archive.write(output, format, reading.blocks())
                if reading.still_holds():
                    return reading.tally
            except Neo4jError as error:
                if error.code not in RACES:
                    raise
        raise Unavailable(
            "The data kept changing, so no backup was written.",
            "Wait for any long write to end, stop other programs that change kithgraph's nodes, and try again.",
        )
