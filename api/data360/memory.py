"""Reading, adding, changing and deleting a person's memories."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from ...model.agentic import category_of
from ...model.base import Id, Moment, Value
from ...model.editing import Correction, NewMemory
from ...model.errors import InvalidInput
from ...model.insights import Insight
from ...model.writing import Owner
from ..rest import Api, Call
from .wire import BASE, DIALECT, AnyOwnerType, AsAgent, Camel, OwnerType

api = Api(DIALECT, f"{BASE}/memory")


class About(AsAgent):
    profile_id: Id | None = None
    """The person's id in the agent's source. It is needed, here or in the body."""
    profile_type: AnyOwnerType | None = None
    category: Id | None = None
    """sys_PROFILE_FACT, sys_PROFILE_PREFERENCES, sys_SESSION_SUMMARY, sys_OPEN_INTENT, sys_MEMORY or your own."""


class Subject(Camel):
    profile_id: Id | None = None
    profile_type: AnyOwnerType | None = None
    category: Id | None = None


class Stated(Camel):
    content: Value
    memory_id: Id | None = None
    """The memory that these words replace."""
    category: Id | None = None
    expires_at: Moment | None = None


class NewMemories(Subject):
    """One memory, or a list of them."""

    content: Value | None = None
    memory_id: Id | None = None
    expires_at: Moment | None = None
    memories: Annotated[tuple[Stated, ...], Field(max_length=100)] = ()


# A misspelt id would otherwise delete the whole category.
class DoomedInQuery(About):
    model_config = ConfigDict(extra="forbid")

    memory_id: Id | None = None


class Doomed(Subject):
    model_config = ConfigDict(extra="forbid")

    memory_id: Id | None = None


class Memory(Camel):
    memory_id: str
    content: str
    category: str
    confidence: float
    created_at: datetime
    updated_at: datetime
    valid_to: datetime | None = None
    conversation_id: str | None = None


class Memories(Camel):
    memories: list[Memory]


class Deleted(Camel):
    status_code: Literal["deleted"]
    memory_ids: list[str]


def _owner(call: Call, given: About, body: Subject) -> Owner:
    ids = {given.profile_id, body.profile_id} - {None}
    if len(ids) != 1 or not (id := ids.pop()):
        raise InvalidInput("The request must name one person.", "Send profile_id, once.", "profile_id")
    return given.owner(call, id, body.profile_type or given.profile_type or OwnerType.INDIVIDUAL)


def _memory(insight: Insight) -> Memory:
    statement = insight.statement
    return Memory(
        memory_id=insight.id,
        content=statement.text,
        category=category_of(statement),
        confidence=insight.confidence,
        created_at=insight.valid_from,
        updated_at=statement.said_at,
        valid_to=statement.expiry,
        conversation_id=statement.conversation_id,
    )


@api.route("GET")
async def get_memories(call: Call, given: About) -> Memories:
    """The current memories of the person's whole profile, oldest first."""
    found = await call.engine.agentic.memories.all(call.caller, _owner(call, given, Subject()), given.category)
    return Memories(memories=[_memory(each) for each in found])


@api.route("POST", status=201)
async def save_memories(call: Call, given: About, body: NewMemories) -> Memories:
    """Adds memories, and rewords those that have a memoryId; all or none."""
    single = [] if body.content is None else [Stated.model_validate(body, from_attributes=True)]
    if not (stated := [*single, *body.memories]):
        raise InvalidInput("The request holds no memory.", "Send content, or a list of memories.", "content")
    category = body.category or given.category
    wanted = [
        Correction(id=each.memory_id, text=each.content)
        if each.memory_id
        else NewMemory(text=each.content, category=each.category or category, expires_at=each.expires_at)
        for each in stated
    ]
    saved = await call.engine.agentic.memories.save(call.caller, _owner(call, given, body), wanted)
    return Memories(memories=[_memory(each) for each in saved])


@api.route("DELETE")
async def delete_memories(call: Call, given: DoomedInQuery, body: Doomed) -> Deleted:
    """Deletes one memory, or without an id all of a category. They are never extracted again from old messages."""
    category, id = body.category or given.category, body.memory_id or given.memory_id
    if not (category or id):
        raise InvalidInput("The request names nothing to delete.", "Send memory_id or category.", "memory_id")
    ids = await call.engine.agentic.memories.delete(call.caller, _owner(call, given, body), category, id)
    return Deleted(status_code="deleted", memory_ids=ids)
