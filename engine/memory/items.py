"""A key-value store for agent frameworks. An item is a statement, so it merges, splits and is erased like any other."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace

from ...graph.database import Database
from ...graph.memory.items import load_vectors, mark
from ...graph.memory.statements import Held, save_statements, withdraw_statements
from ...memory import items
from ...memory.fold import fold
from ...memory.masking import mask, mask_json
from ...model.access import Caller, Scope
from ...model.errors import Conflict
from ...model.insights import Act, Statement
from ...model.items import Item, ItemSearch, NewItem, Place, StoredItem
from ...model.writing import Owner
from ..guard import note, reads, verbatim, writes
from .edits import Edits
from .holdings import Holdings
from .meaning import Meaning
from .recall import Recall
from .viewer import veiled


def _current(holdings: Holdings, places: Sequence[Place] | None = None) -> list[Statement]:
    """The statement that stands for each item in these places, or in all."""
    slots = None if places is None else set(map(items.slot_of, places))
    bearing = (
        each
        for each in (held.statement for held in holdings.held)
        if each.act is Act.DELETE or (each.item and (slots is None or each.slot in slots))
    )
    return [insight.statement for insight in fold(bearing, holdings.at) if insight.active]


def _versions(holdings: Holdings, slot: str) -> list[Held]:
    return [each for each in holdings.held if each.statement.item and each.statement.slot == slot]


def _shown(holdings: Holdings, statements: Sequence[Statement]) -> dict[str, StoredItem]:
    veil = holdings.person.seen.veil
    seen = (veiled(each, veil) for each in statements)
    return {
        each.id: StoredItem(item.namespace, item.key, item.value, item.created_at, item.updated_at, each.expires_at)
        for each in seen
        if (item := each.item)
    }


class Items:
    def __init__(self, database: Database, edits: Edits, recall: Recall) -> None:
        self._database = database
        self._edits = edits
        self._recall = recall

    @reads(Scope.MEMORY_READ)
    async def get(self, caller: Caller, owner: Owner, place: Place) -> StoredItem | None:
        holdings = await self._read(caller, owner)
        return next(iter(_shown(holdings, _current(holdings, [place])).values()), None)

    @reads(Scope.MEMORY_READ)
    async def search(self, caller: Caller, owner: Owner, search: ItemSearch) -> list[StoredItem]:
        """The nearest in meaning first, and otherwise the latest."""
        meaning = Meaning(self._recall.embedder, search.query)
        passes, holdings = items.passing(search.filter or {}), await self._read(caller, owner)
        current = _current(holdings)
        found = {
            id: item
            for id, item in _shown(holdings, current).items()
            if item.namespace[: len(search.prefix)] == search.prefix and passes(item.value)
        }
        if found and search.query:
            worded = [each for each in current if each.id in found and each.text]
            scores = await self._scores(caller, holdings, worded, meaning.of(search.query))
            found = {id: replace(item, score=scores.get(id)) for id, item in found.items()}
        ranked = sorted(found.values(), key=lambda it: (it.score is not None, it.score or 0, it.updated_at))
        return ranked[::-1][search.offset : search.offset + search.limit]

    @reads(Scope.MEMORY_READ)
    async def namespaces(self, caller: Caller, owner: Owner) -> list[tuple[str, ...]]:
        holdings = await self._read(caller, owner)
        return sorted({item.namespace for item in _shown(holdings, _current(holdings)).values()})

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def put(self, caller: Caller, owner: Owner, new: NewItem) -> None:
        holdings = await self._edits.holdings(caller, owner, lock=True)
        person, at = holdings.person, holdings.at
        if person.opted_out:
            raise Conflict("This person has opted out of memory.", "Keep nothing more until they opt in again.")
        masks, before = person.standing.catalog.protection.masks, next(iter(_current(holdings, [new])), None)
        old = before and before.item
        item = Item(
            namespace=new.namespace,
            key=new.key,
            value=mask_json(new.value, masks),
            created_at=old.created_at if old else at,
            updated_at=at,
            ttl_seconds=new.ttl_seconds,
        )
        text = items.words_of(item.value) if new.text is None else mask(new.text, masks)
        await self._replace(caller, holdings, person.individual_id, before, item, text)
        note(person.individual_id, agent=owner.agent)

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def refresh(self, caller: Caller, owner: Owner, places: Sequence[Place]) -> None:
        """Starts each item's time to live again."""
        holdings = await self._edits.holdings(caller, owner, lock=True)
        for before in _current(holdings, places):
            if before.item and before.item.ttl_seconds:
                (holder,) = holdings.holders(before.id)
                await self._replace(caller, holdings, holder, before, before.item, before.text)
                note(holder, agent=owner.agent)

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def delete(self, caller: Caller, owner: Owner, place: Place) -> bool:
        """From every record of the profile, or an older value would take its place."""
        versions = _versions(await self._edits.holdings(caller, owner, lock=True), items.slot_of(place))
        await self._withdraw(caller, versions)
        note(*(each.holder_id for each in versions), agent=owner.agent)
        return bool(versions)

    async def _read(self, caller: Caller, owner: Owner) -> Holdings:
        holdings = await self._edits.holdings(caller, owner, lock=False)
        note(holdings.person.individual_id, *{each.holder_id for each in holdings.held}, agent=owner.agent)
        return holdings

    async def _replace(
        self, caller: Caller, holdings: Holdings, holder: str, before: Statement | None, item: Item, text: str
    ) -> None:
        """A value that builds on another record's leaves the holder's own in place, to stand again after a split."""
        embedder, space_id = self._recall.embedder, caller.space.id
        derived = bool(before and before.item and (before.item.derived or holdings.holders(before.id) != [holder]))
        statement = items.stated(item.model_copy(update={"derived": derived}), text, holdings.at)
        (vector,) = (await asyncio.to_thread(embedder.embed_memories, [], [statement]))[1]
        held = Held(holder, holdings.store.name, statement, vector)
        await save_statements(self._database, [(space_id, held)], embedder.name)
        if derived or statement.expires_at:
            await mark(self._database, space_id, statement, before)
        own = (each for each in _versions(holdings, items.slot_of(item)) if each.holder_id == holder)
        await self._withdraw(caller, [each for each in own if not derived or _is_derived(each)])

    async def _withdraw(self, caller: Caller, versions: Sequence[Held]) -> None:
        if versions:
            ids = [each.statement.id for each in versions]
            await withdraw_statements(self._database, caller.space.id, ids, delete=True)

    async def _scores(
        self, caller: Caller, holdings: Holdings, statements: Sequence[Statement], query: Awaitable[bytes | None]
    ) -> dict[str, float]:
        embedder, veil = self._recall.embedder, holdings.person.seen.veil
        texts = {each.id: veil(each.text) if veil else each.text for each in statements}
        # A stored vector would let a query probe for the words that are hidden from this caller.
        whole = (each.id for each in statements if texts[each.id] == each.text)
        vectors = await load_vectors(self._database, caller.space.id, whole, embedder.name)
        missing = [id for id in texts if id not in vectors]
        made = await asyncio.to_thread(embedder.embed, [texts[id] for id in missing]) if missing else []
        return items.similarities(await query or b"", vectors | dict(zip(missing, made, strict=True)))


def _is_derived(held: Held) -> bool:
    return bool(held.statement.item and held.statement.item.derived)
