"""Single memories."""

from typing import Literal

from ...model.base import Id, Value
from ...model.foundry import MemoryKind
from ..rest import Api, Call, Wire
from .paging import Page, Paged
from .wire import BASE, DIALECT, InStore, MemoryItem, Scoped, item_of

api = Api(DIALECT, BASE + "/{name}")


class OneItem(InStore):
    memory_id: Id


class ItemListing(InStore, Paged):
    kind: MemoryKind | None = None


class Content(Wire):
    content: Value


class NewItem(Scoped, Content):
    kind: MemoryKind = MemoryKind.USER_PROFILE


class Items(Page):
    data: list[MemoryItem]


class ItemDeleted(Wire):
    object: Literal["memory_store.item.deleted"]
    memory_id: str
    deleted: bool


class ScopeDeleted(Wire):
    object: Literal["memory_store.scope.deleted"]
    name: str
    scope: str
    deleted: bool


@api.route("POST", "/items")
async def create_memory(call: Call, given: InStore, body: NewItem) -> MemoryItem:
    """Keeps the words as they are. The same memory twice is one item."""
    return item_of(await call.engine.foundry.items.create(call.caller, given.name, body.scope, body.kind, body.content))


@api.route("POST", "/items:list")
async def list_memories(call: Call, given: ItemListing, body: Scoped) -> Items:
    """A scope's current memories."""
    found = await call.engine.foundry.items.all(call.caller, given.name, body.scope)
    wanted = (each for each in found if given.kind in (None, each.kind))
    return Items(**given.page(wanted, lambda each: (each.insight.valid_from, each.id), item_of))


@api.route("GET", "/items/{memory_id}")
async def get_memory(call: Call, given: OneItem) -> MemoryItem:
    """One memory, if the caller may see its owner."""
    return item_of(await call.engine.foundry.items.one(call.caller, given.name, given.memory_id))


@api.route("POST", "/items/{memory_id}")
async def update_memory(call: Call, given: OneItem, body: Content) -> MemoryItem:
    """Rewords a memory, which keeps its id."""
    return item_of(await call.engine.foundry.items.update(call.caller, given.name, given.memory_id, body.content))


@api.route("DELETE", "/items/{memory_id}")
async def delete_memory(call: Call, given: OneItem) -> ItemDeleted:
    """It is never extracted again from old messages."""
    await call.engine.foundry.items.delete(call.caller, given.name, given.memory_id)
    return ItemDeleted(object="memory_store.item.deleted", memory_id=given.memory_id, deleted=True)


@api.route("POST", ":delete_scope")
async def delete_scope(call: Call, given: InStore, body: Scoped) -> ScopeDeleted:
    """Erases the person's messages, memories and waiting updates in this store."""
    await call.engine.foundry.items.delete_scope(call.caller, given.name, body.scope)
    return ScopeDeleted(object="memory_store.scope.deleted", name=given.name, scope=body.scope, deleted=True)
