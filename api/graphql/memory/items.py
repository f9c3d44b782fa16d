"""Items: a key-value store on each person."""

from datetime import datetime
from typing import Annotated

from strawberry.scalars import JSON

from ....model import items as model
from ....model.items import ItemSearch, NewItem, Place
from ..agents import AgentName
from ..fields import about, argument, build, input, output, resolver
from ..request import Info
from .arguments import OwnerId, OwnerKind, owner

Namespace = Annotated[list[str], argument("The labels that it is kept under, like a path. There may be none.")]
Key = Annotated[str, argument("Unique in its namespace, for this person.")]


@output
class StoredItem:
    """A JSON object that an agent keeps about a person."""

    namespace: list[str] = about("The labels that it is kept under.")
    key: str = about("Unique in its namespace, for this person.")
    value: JSON = about("The object.")
    created_at: datetime = about("When the key was first put.")
    updated_at: datetime = about("When it was last put.")
    expires_at: datetime | None = about("When it will be deleted.")
    score: float | None = about("In a search with a query, the cosine of the two meanings.")


@input
class ItemPlaceInput:
    """Where an item is kept."""

    namespace: list[str] = about("Its labels.")
    key: str = about("Its key.")


@output
class ItemQuery:
    @resolver(StoredItem | None)
    async def stored_item(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        namespace: Namespace,
        key: Key,
        owner_kind: OwnerKind = None,
    ) -> model.StoredItem | None:
        """The latest value that any record of the person's profile holds under a key."""
        place = build(Place, namespace=namespace, key=key)
        return await info.context.engine.items.get(info.context.caller, owner(agent, owner_id, owner_kind), place)

    @resolver(list[StoredItem])
    async def stored_items(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        prefix: Annotated[list[str] | None, argument("Only namespaces that start with these labels.")] = None,
        filter: Annotated[JSON | None, argument("Fields' values, or $eq, $ne, $gt, $gte, $lt and $lte.")] = None,
        query: Annotated[str | None, argument("What to rank them against; by default the latest come first.")] = None,
        limit: Annotated[int, argument("How many, up to 1,000.")] = 10,
        offset: Annotated[int, argument("How many to skip.")] = 0,
        owner_kind: OwnerKind = None,
    ) -> list[model.StoredItem]:
        """Searches one person's items."""
        search = build(ItemSearch, prefix=prefix, filter=filter, query=query, limit=limit, offset=offset)
        return await info.context.engine.items.search(info.context.caller, owner(agent, owner_id, owner_kind), search)

    @resolver(list[list[str]])
    async def item_namespaces(
        self, info: Info, agent: AgentName, owner_id: OwnerId, owner_kind: OwnerKind = None
    ) -> list[tuple[str, ...]]:
        """The namespaces in which the person has items, in order."""
        return await info.context.engine.items.namespaces(info.context.caller, owner(agent, owner_id, owner_kind))


@output
class ItemMutation:
    @resolver(bool)
    async def put_item(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        namespace: Namespace,
        key: Key,
        value: Annotated[JSON, argument("An object of up to 64,000 bytes.")],
        text: Annotated[
            str | None, argument("Its words in a context: by default the value's. Empty keeps it out of recall.")
        ] = None,
        ttl_seconds: Annotated[float | None, argument("How long it lasts; by default for ever.")] = None,
        owner_kind: OwnerKind = None,
    ) -> bool:
        """Stores an object under a key, in place of the one before. It is a memory like any other."""
        new = build(NewItem, namespace=namespace, key=key, value=value, text=text, ttl_seconds=ttl_seconds)
        await info.context.engine.items.put(info.context.caller, owner(agent, owner_id, owner_kind), new)
        return True

    @resolver(bool)
    async def refresh_items(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        places: Annotated[list[ItemPlaceInput], argument("Up to 1,000 items. Unknown ones are passed over.")],
        owner_kind: OwnerKind = None,
    ) -> bool:
        """Starts the items' time to live again."""
        wanted = build(model.Places, places=places).places
        await info.context.engine.items.refresh(info.context.caller, owner(agent, owner_id, owner_kind), wanted)
        return True

    @resolver(bool)
    async def delete_item(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        namespace: Namespace,
        key: Key,
        owner_kind: OwnerKind = None,
    ) -> bool:
        """Deletes a key from every record of the person's profile. False if there was none."""
        place = build(Place, namespace=namespace, key=key)
        return await info.context.engine.items.delete(info.context.caller, owner(agent, owner_id, owner_kind), place)
