"""Runs named statements, alone or in a transaction, and retries the ones that lose a race."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

from neo4j import AsyncGraphDatabase, AsyncTransaction, NotificationMinimumSeverity, Record
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    ConnectionPoolError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
    TransientError,
)

from ..cypher import statement
from ..model.errors import InvalidInput, Unavailable
from .address import Address

T = TypeVar("T")

ATTEMPTS = 12
# Two writers made the same node or waited for each other, or one deleted what the other had just found.
RACES = {
    "Neo.ClientError.Schema.ConstraintValidationFailed",
    "Neo.ClientError.Statement.EntityNotFound",
    "Neo.TransientError.Transaction.DeadlockDetected",
    "Neo.TransientError.Transaction.Outdated",
}


class Runner(Protocol):
    async def run(self, statement_name: str, /, **parameters: Any) -> list[Record]: ...


class Transaction:
    def __init__(self, transaction: AsyncTransaction) -> None:
        self._transaction = transaction

    async def run(self, statement_name: str, /, **parameters: Any) -> list[Record]:
        result = await self._transaction.run(statement(statement_name), parameters)
        return [row async for row in result]


class Database:
    def __init__(self, address: Address) -> None:
        self._address = address
        try:
            self._driver = AsyncGraphDatabase.driver(  # pyright: ignore[reportUnknownMemberType]
                address.uri,
                auth=(address.user, address.password),
                telemetry_disabled=True,
                notifications_min_severity=NotificationMinimumSeverity.OFF,
                connection_timeout=5,
                fetch_size=-1,
            )
        except (ConfigurationError, ValueError) as error:
            raise InvalidInput(
                f"KITHGRAPH_NEO4J_URI is not a Neo4j address: {error}.", "Write it as neo4j://host:7687."
            ) from None

    async def close(self) -> None:
        await self._driver.close()

    async def run(self, statement_name: str, /, **parameters: Any) -> list[Record]:
        """One statement as its own transaction, which saves two round trips."""
        return await self.run_text(statement(statement_name), parameters)

    async def run_text(self, text: Any, parameters: dict[str, Any] | None = None) -> list[Record]:
        async def attempt() -> list[Record]:
            async with self._session() as session:
                return [row async for row in await session.run(text, parameters)]

        return await self._retrying(attempt)

    async def transact(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Commits if `work` returns and rolls back if it raises. It may be called more than once."""

        async def attempt() -> T:
            async with self._session() as session, await session.begin_transaction() as transaction:
                return await work(Transaction(transaction))

        return await self._retrying(attempt)

    def _session(self):
        return self._driver.session(database=self._address.database)  # pyright: ignore[reportUnknownMemberType]

    async def _retrying(self, attempt: Callable[[], Awaitable[T]]) -> T:
        for tried in range(ATTEMPTS):
            try:
                return await attempt()
            except AuthError:
                raise Unavailable(
                    "Neo4j refused the user name or password.",
                    "Check KITHGRAPH_NEO4J_USER and KITHGRAPH_NEO4J_PASSWORD.",
                ) from None
            except (ServiceUnavailable, SessionExpired, ConnectionPoolError) as error:
                raise Unavailable(
                    "Neo4j cannot be reached.", "Try again shortly; if it lasts, check KITHGRAPH_NEO4J_URI."
                ) from error
            except Neo4jError as error:
                if error.code in RACES:
                    await asyncio.sleep(random.uniform(0, min(0.002 * 2**tried, 0.5)))
                elif isinstance(error, TransientError):
                    raise Unavailable(f"Neo4j cannot serve this now ({error.code}).", "Try again shortly.") from error
                else:
                    raise
        raise Unavailable("Too many writes are changing the same people at once.", "Try again shortly.")
