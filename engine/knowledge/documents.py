"""Reading what a collection holds."""

from ...graph.database import Database
from ...graph.knowledge import documents
from ...graph.knowledge.documents import Contents, Stored
from ...graph.knowledge.shelves import Shelf
from ...model.access import Caller, Scope
from ...model.base import now, parse_id
from ...model.knowledge import Collection, Document, DocumentState
from ...model.paging import Page, Paging
from ..catalogs import Catalogs
from ..guard import reads
from .collections import readable


def is_editor(caller: Caller) -> bool:
    """Only they see what has not been published, and who wrote it."""
    return not caller.scopes.isdisjoint((Scope.KNOWLEDGE_WRITE, Scope.KNOWLEDGE_APPROVE))


def shown(caller: Caller, collection: Collection, stored: Stored) -> Document:
    live = stored.live
    stale = live is not None and collection.is_stale(live.updated_at, now())
    if is_editor(caller):
        return Document(collection.name, stored.id, stored.state, live, stored.pending, stale)
    unsigned = live and live.model_copy(update={"saved_by": None, "approved_by": None})
    return Document(collection.name, stored.id, DocumentState.CURRENT, unsigned, None, stale)


class Documents:
    def __init__(self, database: Database, catalogs: Catalogs) -> None:
        self._database = database
        self._catalogs = catalogs

    @reads(Scope.KNOWLEDGE_READ)
    async def page(self, caller: Caller, name: str, state: DocumentState | None, paging: Paging) -> Page[Document]:
        """By id."""
        collection, shelf = await self._open(caller, name)
        if not is_editor(caller):
            if state not in (None, DocumentState.CURRENT):
                return paging.page([], lambda each: each.id, 0)
            state = None
        found = await documents.page(self._database, shelf, state, paging, live_only=not is_editor(caller))
        return found.map(lambda each: shown(caller, collection, each))

    @reads(Scope.KNOWLEDGE_READ)
    async def one(self, caller: Caller, name: str, id: str) -> Document | None:
        collection = (await self._catalogs.current(caller.space.id)).all(Collection).get(name)
        if collection is None or not collection.admits(caller):
            return None
        found = await documents.find(self._database, Shelf(caller.space.id, collection.shelf), [parse_id(id, "id")])
        return shown(caller, collection, found[id]) if found and (found[id].live or is_editor(caller)) else None

    @reads(Scope.KNOWLEDGE_READ)
    async def contents(self, caller: Caller, document: Document, *, pending: bool) -> Contents | None:
        """None if that version has been replaced meanwhile."""
        edition, (_, shelf) = (
            document.pending if pending else document.live,
            await self._open(caller, document.collection),
        )
        return edition and await documents.contents(
            self._database, shelf, document.id, edition.version, pending=pending
        )

    async def _open(self, caller: Caller, name: str) -> tuple[Collection, Shelf]:
        collection = readable(caller, await self._catalogs.current(caller.space.id), name)
        return collection, Shelf(caller.space.id, collection.shelf)
