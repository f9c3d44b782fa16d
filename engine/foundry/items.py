"""A store's items, which are the current insights of each scope's person."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from ...graph import foundry
from ...graph.database import Database
from ...memory.recall.tokens import tokens
from ...model.access import Caller, Scope
from ...model.editing import NewMemory
from ...model.errors import InvalidInput, NotFound
from ...model.foundry import Found, Item, MemoryKind, Usage
from ...model.insights import Insight, InsightType
from ...model.recall import SearchRequest
from ..catalogs import Catalogs
from ..guard import by_id, reads, verbatim, writes
from ..identity import Identity
from ..memory.edits import Edits
from ..memory.recall import Recall
from ..privacy import Privacy
from .places import Person, Place

T = TypeVar("T")

_FIND_AGAIN = by_id("one", arguments=1)
_EVERY_TYPE = tuple(InsightType)


def _no_item() -> NotFound:
    return NotFound("The store has no such memory.", "Take the id from a search or a list.", "memory_id")


def _item(person: Person, insight: Insight | None) -> Item:
    if insight is None:
        raise _no_item()
    return Item(person.scope, insight)


def _importance(item: Item) -> tuple[object, ...]:
    statement = item.insight.statement
    lasting = statement.type in (InsightType.FACT, InsightType.PREFERENCE)
    return statement.critical, item.insight.pinned, lasting, statement.said_at


def _new(place: Place, kind: MemoryKind, content: str) -> NewMemory:
    enabled, new = {
        MemoryKind.USER_PROFILE: (place.store.profile_extraction, NewMemory(text=content, type=InsightType.FACT)),
        MemoryKind.CHAT_SUMMARY: (place.store.summaries, NewMemory(text=content, type=InsightType.SUMMARY)),
        MemoryKind.PROCEDURAL: (not place.face or place.face.procedural, NewMemory(text=content, category=kind.value)),
    }[kind]
    if not enabled:
        raise InvalidInput(f"The store keeps no memories of the kind {kind}.", "Use another kind or store.", "kind")
    return new


class Items:
    def __init__(
        self, database: Database, catalogs: Catalogs, identity: Identity, recall: Recall, edits: Edits, privacy: Privacy
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity
        self._recall = recall
        self._edits = edits
        self._privacy = privacy

    @reads(Scope.MEMORY_READ)
    async def all(self, caller: Caller, name: str, scope: str) -> list[Item]:
        return await self._in(caller, name, lambda place: self._current(caller, place.person(scope)))

    @reads(Scope.MEMORY_READ)
    async def one(self, caller: Caller, name: str, id: str) -> Item:
        return (await self._located(caller, name, id))[1]

    @reads(Scope.MEMORY_READ)
    async def profile(self, caller: Caller, name: str, scope: str, limit: int) -> Found:
        """What is known of the person whatever the topic, the most important first."""
        standing = (each for each in await self.all(caller, name, scope) if each.kind is not MemoryKind.CHAT_SUMMARY)
        return self._found([(each, None) for each in sorted(standing, key=_importance, reverse=True)[:limit]], None)

    @reads(Scope.MEMORY_READ)
    async def search(
        self, caller: Caller, name: str, scope: str, query: str | None, earlier: Sequence[str], limit: int
    ) -> Found:
        """The `earlier` results, by id, take the places that the query leaves."""

        async def search(place: Place) -> Found:
            person = place.person(scope)
            request = query and SearchRequest(query=query, limit=limit, types=_EVERY_TYPE)
            hits = await self._recall.search(caller, person.owner, request) if request else []
            found: dict[str, tuple[Item, float | None]] = {
                hit.insight.id: (Item(person.scope, hit.insight), hit.score) for hit in hits if hit.insight
            }
            if len(found) < limit and (kept := [id for id in earlier if id not in found]):
                current = {each.id: each for each in await self._current(caller, person)}
                found |= {id: (current[id], None) for id in kept if id in current}
            return self._found(list(found.values())[:limit], query)

        return await self._in(caller, name, search)

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def create(self, caller: Caller, name: str, scope: str, kind: MemoryKind, content: str) -> Item:
        place = await self._place(caller, name)
        person = place.person(scope)
        return _item(person, await self._edits.add(caller, person.owner, _new(place, kind, content)))

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def update(self, caller: Caller, name: str, id: str, content: str) -> Item:
        person, _ = await self._located(caller, name, id)
        return _item(person, await self._edits.correct(caller, person.owner, id, content))

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def delete(self, caller: Caller, name: str, id: str) -> None:
        person, _ = await self._located(caller, name, id)
        await self._edits.delete(caller, person.owner, id)

    @writes(Scope.PRIVACY, replay=verbatim())
    async def delete_scope(self, caller: Caller, name: str, scope: str) -> None:
        owner = (await self._place(caller, name)).person(scope).owner
        await self._privacy.erase_scope(caller, str(owner.owner_id), name)

    async def _place(self, caller: Caller, name: str) -> Place:
        return Place.of(caller, await self._catalogs.current(caller.space.id), name)

    async def _in(self, caller: Caller, name: str, read: Callable[[Place], Awaitable[T]]) -> T:
        """Saves a statement: recall checks the catalog's stamp, and reads the agent's store and source afresh."""
        return await self._catalogs.using(caller, lambda catalog: read(Place.of(caller, catalog, name)))

    async def _current(self, caller: Caller, person: Person) -> list[Item]:
        return [Item(person.scope, each) for each in await self._recall.insights(caller, person.owner) if each.active]

    async def _located(self, caller: Caller, name: str, id: str) -> tuple[Person, Item]:
        """Someone else's item looks just like one that does not exist."""
        place = await self._place(caller, name)
        holder = await foundry.find_holder(self._database, caller.space.id, name, id)
        if holder and (person := await place.holder(self._identity, holder)):
            for item in await self._current(caller, person):
                if id in item.insight.statement_ids:
                    return person, item
        raise _no_item()

    def _found(self, items: list[tuple[Item, float | None]], query: str | None) -> Found:
        given = sum(tokens(item.insight.statement.text) for item, _ in items)
        return Found(items, Usage(self._recall.embedder.count(query) if query else 0, tokens(query or ""), given))
