"""A person's insights, by category."""

from collections.abc import Sequence

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agentic import CATEGORIES, category_of
from ...model.editing import Correction, NewMemory
from ...model.errors import NotFound
from ...model.insights import Insight
from ...model.stores import Store
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import Replay, reads, sight, verbatim, writes
from ..memory.edits import Edits
from ..memory.recall import Recall


def _filed(new: NewMemory, store: Store) -> NewMemory:
    """A built-in category is a type of insight, and so is one of the store's parameters."""
    if new.category in CATEGORIES:
        return new.model_copy(update={"type": CATEGORIES[new.category], "category": None})
    if any(new.category == each.variable for each in store.parameters):
        return new.model_copy(update={"parameter": new.category, "category": None})
    return new


async def _again(ids: list[str], memories: "Memories", caller: Caller, owner: Owner, *_: object) -> list[Insight]:
    current = {id: each for each in await memories.all(caller, owner, None) for id in each.statement_ids}
    return [current[id] for id in ids if id in current]


class Memories:
    def __init__(self, database: Database, catalogs: Catalogs, recall: Recall, edits: Edits) -> None:
        self._database = database
        self._catalogs = catalogs
        self._recall = recall
        self._edits = edits

    @reads(Scope.MEMORY_READ)
    async def all(self, caller: Caller, owner: Owner, category: str | None) -> list[Insight]:
        insights = await self._recall.insights(caller, owner)
        return [each for each in insights if each.active and category in (None, category_of(each.statement))]

    @writes(Scope.MEMORY_EDIT, replay=Replay(lambda saved: [each.id for each in saved], _again))
    async def save(self, caller: Caller, owner: Owner, wanted: Sequence[NewMemory | Correction]) -> list[Insight]:
        catalog = await self._catalogs.current(caller.space.id)
        store = catalog.store(sight.acting_as(caller, catalog, owner.agent, "agent_id").store)
        filed = [_filed(each, store) if isinstance(each, NewMemory) else each for each in wanted]
        return await self._edits.save(caller, owner, filed)

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def delete(self, caller: Caller, owner: Owner, category: str | None, id: str | None) -> list[str]:
        """One memory, or without an id the whole category. Gives the ids of those that went."""
        ids = [each.id for each in await self.all(caller, owner, category) if id in (None, *each.statement_ids)]
        if ids:
            await self._edits.delete(caller, owner, *ids)
        elif id:
            raise NotFound("This person has no such memory.", "Take the id from GET /memory.", "memory_id")
        return ids
