"""Runs named statements, alone or in a transaction, and retries the ones that lose a race."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextvars import ContextVar
from functools import partial
from typing import Any, Protocol, TypeVar

from neo4j import READ_ACCESS, AsyncGraphDatabase, AsyncTransaction, Bookmarks, NotificationMinimumSeverity, Query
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
from .convoy import Convoys
from .pause import Pause, only_reads, writes
from .planning import FirstRuns

T = TypeVar("T")
# A neo4j.Record: its columns unpack like a tuple, or are read by name.
Row = Any

ATTEMPTS = 12
# Two writers made the same node or waited for each other, or one deleted what the other had just found.
# Or a cluster chose another leader, or a replica is behind. In each case nothing was written.
RACES = {
    "Neo.ClientError.Cluster.NotALeader",
    "Neo.ClientError.General.ForbiddenOnReadOnlyDatabase",
    "Neo.TransientError.Transaction.BookmarkTimeout",
    "Neo.ClientError.Schema.ConstraintValidationFailed",
    "Neo.ClientError.Statement.EntityNotFound",
    "Neo.TransientError.Transaction.DeadlockDetected",
    "Neo.TransientError.Transaction.Outdated",
}


class Runner(Protocol):
    async def run(self, statement_name: str, /, **parameters: Any) -> list[Row]: ...


class Transaction:
    def __init__(self, transaction: AsyncTransaction, first_runs: FirstRuns) -> None:
        self._transaction = transaction
        self._first_runs = first_runs
        self._turn = asyncio.Lock()

    async def run(self, statement_name: str, /, **parameters: Any) -> list[Row]:
        text = statement(statement_name)

        async def send() -> list[Row]:
            return [row async for row in await self._transaction.run(text, parameters)]

        async with self._turn:
            return await self._first_runs.run(text, send)


# How many seconds Neo4j may spend on each transaction of the current task; None for no limit.
time_limit = ContextVar[float | None]("time_limit", default=None)
_enclosing = ContextVar[Transaction | None]("enclosing", default=None)


class Database:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._pause = Pause(self.run, address.database)
        self._convoys = Convoys()
        self._first_runs = FirstRuns()
        self._deferred: defaultdict[str, list[Callable[[], object]]] = defaultdict(list)
        try:
            self._driver = AsyncGraphDatabase.driver(  # pyright: ignore[reportUnknownMemberType]
                address.uri,
                auth=(address.user, address.password),
                telemetry_disabled=True,
                notifications_min_severity=NotificationMinimumSeverity.OFF,
                connection_timeout=5,
                connection_write_timeout=None if address.is_managed else 30,
                fetch_size=-1,
            )
        except (ConfigurationError, ValueError) as error:
            raise InvalidInput(
                f"KITHGRAPH_NEO4J_URI is not a Neo4j address: {error}.", "Write it as neo4j://host:7687."
            ) from None

    async def close(self) -> None:
        await self._driver.close()

    async def run(self, statement_name: str, /, **parameters: Any) -> list[Row]:
        """One statement as its own transaction, which saves two round trips."""
        if transaction := _enclosing.get():
            return await transaction.run(statement_name, **parameters)
        if writes(statement_name):
            await self._pause.wait()
        elif self._address.read_replicas and only_reads(statement_name):
            latest = (await self._convoys.read(None, ["leader"], self._latest))["leader"]
            return await self.run_text(
                statement(statement_name), parameters, default_access_mode=READ_ACCESS, bookmarks=latest
            )
        return await self.run_text(statement(statement_name), parameters)

    async def together(
        self,
        read: Callable[[Runner, str, Collection[str]], Awaitable[Mapping[str, T]]],
        space_id: str,
        ids: Collection[str],
    ) -> Mapping[str, T]:
        """`read(database, space_id, ids)`, sharing its statement with other requests' reads of the same kind."""
        load = partial(read, self, space_id)
        return await (load(ids) if _enclosing.get() else self._convoys.read((read, space_id), ids, load))

    async def run_text(self, text: Any, parameters: dict[str, Any] | None = None, **routing: Any) -> list[Row]:
        async def attempt() -> list[Row]:
            async with self._session(**routing) as session:
                return [row async for row in await session.run(Query(text, timeout=time_limit.get()), parameters)]

        return await self._retrying(partial(self._first_runs.run, text, attempt))

    async def transact(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Commits if `work` returns and rolls back if it raises. It may be called more than once."""
        if transaction := _enclosing.get():
            return await work(transaction)
        await self._pause.wait()

        async def attempt() -> T:
            async with self._session() as session, await session.begin_transaction(timeout=time_limit.get()) as begun:
                return await work(Transaction(begun, self._first_runs))

        return await self._retrying(attempt)

    async def atomically(self, work: Callable[[], Awaitable[T]]) -> T:
        """Like `transact`, but whatever `work` runs on this database, however deep, joins the one transaction."""

        async def enclose(transaction: Transaction) -> T:
            before = _enclosing.set(transaction)
            try:
                return await work()
            finally:
                _enclosing.reset(before)

        return await self.transact(enclose)

    def defer(self, statement_name: str, row: Callable[[], object]) -> None:
        """Keeps a row, not yet built, for the statement's `$rows` at the next flush."""
        self._deferred[statement_name].append(row)

    async def flush(self) -> None:
        for name in list(self._deferred):
            rows = self._deferred.pop(name, [])
            try:
                await self.run(name, rows=[row() for row in rows])
            except BaseException:
                self._deferred[name] += rows
                raise

    async def _latest(self, names: Collection[str]) -> dict[str, Bookmarks]:
        """A replica waits until it has all that the leader has now, so no read misses another server's split."""

        async def attempt() -> Bookmarks:
            async with self._session() as session:
                await session.run("RETURN 1")
                return await session.last_bookmarks()

        return dict.fromkeys(names, await self._retrying(attempt))

    def _session(self, **routing: Any):
        return self._driver.session(database=self._address.database, **routing)  # pyright: ignore[reportUnknownMemberType]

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
                self._first_runs.forget()
                raise Unavailable(
                    "Neo4j cannot be reached.", "Try again shortly; if it lasts, check KITHGRAPH_NEO4J_URI."
                ) from error
            except Neo4jError as error:
                if error.code in RACES:
                    await asyncio.sleep(random.uniform(0, min(0.002 * 2**tried, 0.5)))
                elif "TransactionTimedOut" in (error.code or ""):
                    raise Unavailable(
                        "The database took too long over this request.", "Try again, or ask for less at a time."
                    ) from error
                elif isinstance(error, TransientError) or (error.code or "").endswith(("ClientStopped", ".Terminated")):
                    raise Unavailable(f"Neo4j cannot serve this now ({error.code}).", "Try again shortly.") from error
                else:
                    raise
        raise Unavailable("Too many writes are changing the same people at once.", "Try again shortly.")
