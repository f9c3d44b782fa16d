"""The call in progress, on which a use case notes whom it concerned."""

import secrets
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import JsonValue

from ...model.access import Caller
from ...model.audit import AuditEntry, pseudonym
from ...model.base import now


@dataclass(slots=True)
class Operation:
    caller: Caller
    action: str
    # Work on a whole data space is logged once, not for each person.
    itemised: bool = True
    # Starts with the time, so that entries sort by it.
    id: str = field(default_factory=lambda: f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}")
    at: datetime = field(default_factory=now)
    subjects: dict[str, dict[str, JsonValue]] = field(default_factory=dict[str, dict[str, JsonValue]])
    details: dict[str, JsonValue] = field(default_factory=dict[str, JsonValue])
    # Details of the first entry that are costly to spell out, and can wait until it is flushed.
    later: Callable[[], dict[str, JsonValue]] | None = None
    after_commit: list[Callable[[], Awaitable[object]]] = field(default_factory=list[Callable[[], Awaitable[object]]])

    def entries(self) -> list[AuditEntry]:
        caller, details = self.caller, self.details
        if self.later:
            next(iter(self.subjects.values()), details).update(self.later())
        who = self.id, self.at, caller.id, caller.name, caller.role.value, self.action
        return [
            AuditEntry(*who, pseudonym(caller.space.id, id), details | own, id) for id, own in self.subjects.items()
        ] or [AuditEntry(*who, None, details)]


running = ContextVar[Operation | None]("running", default=None)


def operation() -> Operation:
    current = running.get()
    assert current, "only a guarded use case has an operation"
    return current


def note(*individual_ids: str, **details: JsonValue) -> None:
    """Names the records that this call read or changed. Details are counts, settings' names and ids of our own."""
    if current := running.get():
        for id in individual_ids if current.itemised else ():
            current.subjects.setdefault(id, {}).update(details)
        if not individual_ids:
            current.details.update(details)


def after_commit(work: Callable[[], Awaitable[object]]) -> None:
    """Runs `work` before the call answers, but once its transaction has committed."""
    operation().after_commit.append(work)
