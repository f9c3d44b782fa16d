"""A connection for reading or writing everything: it streams, and has no time limit."""

# The driver leaves its keyword options untyped.
# pyright: reportUnknownMemberType=false

import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from neo4j import Driver, GraphDatabase, NotificationMinimumSeverity, Query, Record
from neo4j.exceptions import DriverError, Neo4jError

from ...cypher import FOLDER, statement
from ...model.errors import Unavailable
from ..address import Address

NO_TIME_LIMIT = 0
ROWS_AT_ONCE = 1000


@cache
def own_labels() -> list[str]:
    """Those that any statement spells out. A database may hold other people's too."""
    texts = (path.read_text("utf-8") for path in FOLDER.rglob("*.cypher") if path.parent.name != "backup")
    return sorted({label for text in texts for label in re.findall(r"[:|&]([A-Z][a-z]\w*)", re.sub("//.*", "", text))})


class Connection:
    def __init__(self, driver: Driver, database: str) -> None:
        self._driver = driver
        self._database = database

    def stream(self, statement_name: str, /, **parameters: Any) -> Iterator[Record]:
        with self._driver.session(database=self._database, fetch_size=ROWS_AT_ONCE) as session:
            yield from session.run(Query(statement(statement_name), timeout=NO_TIME_LIMIT), parameters)

    def run(self, statement_name: str, /, **parameters: Any) -> list[Record]:
        return list(self.stream(statement_name, **parameters))

    @contextmanager
    def claim(self, task: str) -> Generator[int]:
        """Lets everyone see that the task is under way. Gives the number of others who are doing the same."""
        metadata = {"kithgraph": task, "database": self._database}
        with self._driver.session(database=self._database) as session:
            session.begin_transaction(metadata, NO_TIME_LIMIT)
            yield self.run("backup/claims", task=task, database=self._database)[0]["claims"] - 1


@contextmanager
def connect(address: Address) -> Generator[Connection]:
    quiet = NotificationMinimumSeverity.OFF
    try:
        with GraphDatabase.driver(
            address.uri,
            auth=(address.user, address.password),
            telemetry_disabled=True,
            notifications_min_severity=quiet,
        ) as driver:
            yield Connection(driver, address.database)
    except (DriverError, Neo4jError) as error:
        # Neo4j's own message may quote the data.
        cause = error.code if isinstance(error, Neo4jError) else type(error).__name__
        raise Unavailable(f"Neo4j failed part of the way ({cause}).", "Check Neo4j, then run this again.") from error
