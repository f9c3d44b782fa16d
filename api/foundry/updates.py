"""Updating memories from messages, as a long-running operation."""

import hashlib
import math
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...model import foundry
from ...model.access import Caller, Scope
from ...model.base import Id, now
from ...model.foundry import Effect, UpdateStatus
from ..rest import Api, Call, Wire
from .messages import WithItems
from .wire import BASE, DIALECT, Error, InStore, MemoryItem, Usage, item_of, usage_of

api = Api(DIALECT, BASE + "/{name}")

DEFAULT_DELAY_SECONDS = 300
# Without a hint, the stock client waits 30 seconds between polls.
SOONEST_POLL_MS = 200
LATEST_POLL_SECONDS = 5


class OneUpdate(InStore):
    update_id: Id


class NewUpdate(WithItems):
    previous_update_id: Id | None = None
    """An update of the same scope, whose conversation these items go on with."""
    update_delay: Annotated[float, Field(ge=0, le=86_400)] | None = DEFAULT_DELAY_SECONDS
    """Seconds of quiet before extraction. A newer update in that time takes this one's messages over."""


class MemoryOperation(Wire):
    kind: Effect
    memory_item: MemoryItem


class UpdateResult(Wire):
    memory_operations: list[MemoryOperation]
    usage: Usage


class Update(Wire):
    update_id: str
    status: UpdateStatus
    superseded_by: str | None = None
    error: Error | None = None
    result: UpdateResult | None = None


def _update(call: Call, found: foundry.Update) -> Update:
    if found.status in (UpdateStatus.QUEUED, UpdateStatus.IN_PROGRESS):
        seconds = min(math.floor((found.due - now()).total_seconds()), LATEST_POLL_SECONDS)
        call.headers |= {"Retry-After": str(seconds)} if seconds > 0 else {"retry-after-ms": str(SOONEST_POLL_MS)}
    operations = [MemoryOperation(kind=kind, memory_item=item_of(item)) for kind, item in found.effects]
    remedy = "The messages are kept; replayFailedMessages tries them again."
    return Update(
        update_id=found.id,
        status=found.status,
        superseded_by=found.superseded_by,
        error=Error(code="extraction_failed", message=f"{found.failure} {remedy}") if found.failure else None,
        result=found.usage and UpdateResult(memory_operations=operations, usage=usage_of(found.usage)),
    )


async def _retrying(call: Call) -> Caller:
    """The stock client retries a POST under one request id. Some callers give all their requests the same one."""
    request_id = call.request.headers.get("x-ms-client-request-id")
    if call.caller.idempotency_key or not request_id:
        return call.caller
    sent = f"{request_id}\n{call.request.path_params['name']}\n".encode() + await call.request.body()
    return replace(call.caller, idempotency_key=hashlib.sha256(sent).hexdigest())


@api.route("POST", ":update_memories", 202)
async def update_memories(call: Call, given: InStore, body: NewUpdate) -> Update:
    """Stores the messages at once, and extracts memories after the delay. With none, it usually answers completed."""
    updates, delay = (
        call.engine.foundry.updates,
        DEFAULT_DELAY_SECONDS if body.update_delay is None else body.update_delay,
    )
    id = await updates.begin(
        await _retrying(call), given.name, body.scope, body.messages, body.previous_update_id, delay
    )
    call.headers["Operation-Location"] = str(call.request.url).replace(":update_memories", f"/updates/{id}", 1)
    found = await updates.status(call.caller, given.name, id) if Scope.MEMORY_READ in call.caller.scopes else None
    # The stock client reports a failure only if it comes from a poll.
    if found is None or found.status is UpdateStatus.FAILED:
        return Update(update_id=id, status=UpdateStatus.QUEUED)
    return _update(call, found)


@api.route("GET", "/updates/{update_id}")
async def get_update(call: Call, given: OneUpdate) -> Update:
    """How far an update has come, and what it did."""
    return _update(call, await call.engine.foundry.updates.status(call.caller, given.name, given.update_id))
