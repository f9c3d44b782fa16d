"""Creates what a backup file holds: first the nodes, then the relationships between them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from ...model.errors import Conflict
from . import archive
from .connection import Connection
from .properties import unpack
from .tally import Tally


class _Ids:
    """Each node's new id by its old one, in a temporary file, since millions would not fit in memory."""

    def __init__(self) -> None:
        self._table = sqlite3.connect("")
        self._table.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._table.executemany("INSERT INTO ids VALUES (?, ?)", pairs)

    def find(self, olds: set[str]) -> dict[str, str]:
        query = "SELECT old, new FROM ids WHERE old IN (SELECT value FROM json_each(?))"
        return dict(self._table.execute(query, [json.dumps(list(olds))]))

    def close(self) -> None:
        self._table.close()


def load(connection: Connection, file: Path) -> Tally:
    with closing(_Ids()) as ids:
        nodes = sum(_load_nodes(connection, block, ids) for block in archive.blocks(file))
        return Tally(nodes, sum(_load_relationships(connection, block, ids) for block in archive.blocks(file)))


def _load_nodes(connection: Connection, block: bytes, ids: _Ids) -> int:
    kinds = defaultdict[tuple[str, ...], dict[str, Any]](dict)
    for id, labels, properties, _ in unpack(block):
        kinds[tuple(labels)][id] = properties
    for labels, nodes in kinds.items():
        (created,) = connection.run("backup/load_nodes", labels=list(labels), rows=list(nodes.values()))
        ids.add(zip(nodes, created["ids"], strict=True))
    return sum(map(len, kinds.values()))


def _load_relationships(connection: Connection, block: bytes, ids: _Ids) -> int:
    kinds = defaultdict[str, list[tuple[str, str, Any]]](list)
    for start, _, _, links in unpack(block):
        for end, type, properties in links:
            kinds[type].append((start, end, properties))
    new = ids.find({id for links in kinds.values() for link in links for id in link[:2]})
    for type, links in kinds.items():
        rows = [[new[start], new[end], properties] for start, end, properties in links]
        if connection.run("backup/load_relationships", type=type, rows=rows)[0]["loaded"] != len(rows):
            raise Conflict("Something else changed the database during the restore.", "Stop it, and restore again.")
    return sum(map(len, kinds.values()))
