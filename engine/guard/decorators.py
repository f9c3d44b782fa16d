"""Wraps each use case in its scope check, time limit, audit entry and idempotency."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial, wraps
from typing import Any, Literal, TypeVar, cast

from ...graph import audit
from ...graph.database import Database, time_limit
from ...model.access import Caller, Scope
from ...model.errors import Conflict, Forbidden
from .idempotency import Replay, Ticket
from .operation import Operation, running

QUERY_SECONDS = 60

UseCase = TypeVar("UseCase", bound=Callable[..., Coroutine[Any, Any, Any]])
Call = Callable[[], Awaitable[Any]]
# ATOMIC: one transaction, opened here, that also holds the audit entry.
# INLINE: one statement, which writes `operation().entries()` itself and so saves three round trips.
# SERIES: many transactions. One entry is committed before the first, and another after the last.
Commit = Literal["ATOMIC", "INLINE", "SERIES"]


def require(caller: Caller, scope: Scope | None, *, everyone: bool = False) -> None:
    if scope and scope not in caller.scopes:
        raise Forbidden(f"This key lacks the scope {scope}.", "Use a key that has it.")
    if everyone and caller.is_limited:
        raise Forbidden(
            "This works on the whole data space, and this key may see only a part of it.",
            "Use a key that has no agent, and whose role has no policy.",
        )


def reads(scope: Scope | None, *, everyone: bool = False, bulk: bool = False) -> Callable[[UseCase], UseCase]:
    """`everyone` marks a use case that cannot honour a limited sight. It is always audited, and has no time limit.

    Any other read is audited if it notes somebody. A `bulk` read's entry names nobody."""

    async def read(database: Database, operation: Operation, call: Call, *_: object) -> Any:
        result = await call()
        if everyone or operation.subjects:
            database.defer(audit.APPEND, lambda: audit.rows_of(operation.caller.space.id, operation.entries()))
        return result

    return _guard(scope, everyone, None if everyone else QUERY_SECONDS, read, itemised=not bulk)


def writes(
    scope: Scope | None, *, replay: Replay | None = None, commit: Commit = "ATOMIC", everyone: bool = False
) -> Callable[[UseCase], UseCase]:
    """Without a `replay`, a repeat under the same idempotency key is told that the write has been done."""

    async def write(
        database: Database, operation: Operation, call: Call, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        caller = operation.caller
        ticket = Ticket(caller, operation.action, arguments[2:], options) if caller.idempotency_key else None

        async def once() -> Any:
            operation.subjects.clear()
            operation.after_commit.clear()
            if ticket and (done := await ticket.redeem(database)):
                if replay is None:
                    raise Conflict("This write has been done, and its answer is not kept.", "Read the result instead.")
                return await replay.again(*done, *arguments, **options)
            if commit == "SERIES":
                await audit.append(database, caller.space.id, operation.entries())
            result = await call()
            if commit == "ATOMIC":
                await audit.append(database, caller.space.id, operation.entries())
            elif commit == "SERIES":
                ended = Operation(caller, f"{operation.action}.done", details=operation.details)
                await audit.append(database, caller.space.id, ended.entries())
            if ticket:
                await ticket.keep(database, replay and replay.keep(result))
            return result

        enclosed = commit == "ATOMIC" or (commit == "INLINE" and ticket)
        result = await (database.atomically(once) if enclosed else once())
        for work in operation.after_commit:
            await work()
        return result

    return _guard(scope, everyone, None if commit == "SERIES" else QUERY_SECONDS, write, itemised=commit != "SERIES")


def _guard(
    scope: Scope | None, everyone: bool, seconds: float | None, run: Callable[..., Awaitable[Any]], *, itemised: bool
) -> Callable[[UseCase], UseCase]:
    def decorate(use_case: UseCase) -> UseCase:
        action = use_case.__qualname__.lower().replace("._", ".")

        @wraps(use_case)
        async def guarded(self: Any, caller: Caller, *arguments: Any, **options: Any) -> Any:
            call = partial(use_case, self, caller, *arguments, **options)
            # One use case may build on another. The outer one has been checked, and answers for both.
            if running.get():
                return await call()
            require(caller, scope, everyone=everyone)
            operation = Operation(caller, action, itemised)
            before = running.set(operation), time_limit.set(seconds)
            try:
                return await run(self._database, operation, call, (self, caller, *arguments), options)
            finally:
                running.reset(before[0])
                time_limit.reset(before[1])

        return cast(UseCase, guarded)

    return decorate
