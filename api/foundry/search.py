"""Searching a scope's memories."""

from typing import Annotated

from pydantic import Field

from ...model.writing import new_id
from ..rest import Api, Call, Wire
from .messages import WithItems
from .wire import BASE, DIALECT, InStore, MemoryItem, Usage, item_of, usage_of

api = Api(DIALECT, BASE + "/{name}")

MAX_MEMORIES = 200
CONTEXTUAL_MEMORIES = 10
# A search's id lists this many of its results, so that any worker can go on from it with nothing stored.
CARRIED = 20


class SearchOptions(Wire):
    max_memories: Annotated[int, Field(ge=1)] | None = None
    """By default 10 with items, and the whole profile without. At most 200 come."""


class Search(WithItems):
    previous_search_id: Annotated[str, Field(pattern=r"^search_[0-9a-f.]+$", max_length=2_000)] | None = None
    """That search's results, if they still hold, take the places that this one leaves."""
    options: SearchOptions | None = None


class Match(Wire):
    memory_item: MemoryItem
    score: float | None = None
    """From 0 to 1, if the items found it."""


class SearchResult(Wire):
    search_id: str
    memories: list[Match]
    usage: Usage


@api.route("POST", ":search_memories")
async def search_memories(call: Call, given: InStore, body: Search) -> SearchResult:
    """With items, the memories and summaries that bear on them. With neither items nor an id, the profile."""
    items, query, earlier = call.engine.foundry.items, body.query, body.previous_search_id
    contextual = bool(query or earlier)
    wanted = (body.options and body.options.max_memories) or (CONTEXTUAL_MEMORIES if contextual else MAX_MEMORIES)
    limit = min(wanted, MAX_MEMORIES)
    if contextual:
        found = await items.search(call.caller, given.name, body.scope, query, (earlier or "").split(".")[1:], limit)
    else:
        found = await items.profile(call.caller, given.name, body.scope, limit)
    return SearchResult(
        search_id=".".join([f"search_{new_id()}", *(item.id for item, _ in found.items[:CARRIED])]),
        memories=[Match(memory_item=item_of(item), score=score) for item, score in found.items],
        usage=usage_of(found.usage),
    )
