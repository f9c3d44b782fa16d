"""Saving, removing and approving documents."""

from collections.abc import Sequence

from ...graph.database import Database
from ...graph.knowledge import documents, queue, shelves
from ...graph.knowledge.documents import Proposal, Stored
from ...graph.knowledge.shelves import Shelf
from ...model.access import Caller, Scope
from ...model.base import now, parse_id
from ...model.errors import Conflict, Forbidden, InvalidInput, LimitExceeded, NotFound
from ...model.knowledge import MAX_DOCUMENTS, Chunk, Collection, Details, Edition, SavedDocument, Submission
from ...model.knowledge import DocumentState as State
from ..catalogs import Catalogs
from ..guard import after_commit, note, verbatim, writes
from ..memory.analyst import Analyst
from . import analysis
from .collections import readable
from .indexer import Indexer

Read = tuple[Details, list[Chunk]]


def _distinct(ids: Sequence[str], field: str) -> list[str]:
    if len(ids) > MAX_DOCUMENTS:
        raise LimitExceeded(f"One write takes at most {MAX_DOCUMENTS} documents.", "Send them in parts.", field)
    if len(set(ids)) < len(ids):
        raise InvalidInput("Two documents have the same id.", "Name each once.", field)
    return [parse_id(id, field) for id in ids]


def _is_live(stored: Stored | None, version: str) -> bool:
    return bool(stored and stored.live and stored.live.version == version)


def _is_pending(stored: Stored | None, version: str, collection: Collection) -> bool:
    """Sending it again starts afresh only if it failed, or waits for an approval that is no longer required."""
    if not (stored and stored.pending and stored.pending.version == version):
        return False
    return stored.state is State.INDEXING or (stored.state is State.AWAITING_APPROVAL and collection.requires_approval)


def _edition(caller: Caller, sent: Submission, details: Details, chunks: int) -> Edition:
    at = now()
    return Edition(
        title=details.title,
        url=details.url,
        updated_at=details.updated_at or at,
        metadata=details.metadata,
        version=sent.version,
        format=sent.format,
        chunk_count=chunks,
        saved_at=at,
        saved_by=caller.name,
        author=caller.id,
    )


def _removal(caller: Caller, live: Edition) -> Edition:
    signed = {"saved_at": now(), "saved_by": caller.name, "author": caller.id, "approved_by": None}
    return live.model_copy(update={"version": f"{live.version}-removal", "removal": True, "chunk_count": 0, **signed})


class Editing:
    def __init__(self, database: Database, catalogs: Catalogs, analyst: Analyst, indexer: Indexer) -> None:
        self._database = database
        self._catalogs = catalogs
        self._analyst = analyst
        self._indexer = indexer

    # A series, so that no transaction stays open while documents are read or embedded.
    @writes(Scope.KNOWLEDGE_WRITE, replay=verbatim(list[SavedDocument]), commit="SERIES")
    async def save(self, caller: Caller, name: str, sent: Sequence[Submission], *, wait: bool) -> list[SavedDocument]:
        """All of them, or none. One that is the same as before is not even read."""
        ids, versions = _distinct([each.id for each in sent], "documents"), {each.id: each.version for each in sent}
        read: dict[str, Read] = {}

        def new(collection: Collection, known: dict[str, Stored]) -> list[Submission]:
            return [
                each
                for each in sent
                if not _is_live(known.get(each.id), versions[each.id])
                and not _is_pending(known.get(each.id), versions[each.id], collection)
            ]

        async def propose() -> tuple[Shelf, list[Submission], list[Proposal]]:
            collection, shelf, known = await self._lock(caller, name, ids)
            if unread := [each for each in new(collection, known) if each.id not in read]:
                return shelf, unread, []
            state = State.AWAITING_APPROVAL if collection.requires_approval else State.INDEXING
            # Sending the live version again withdraws the change that was to replace it.
            proposals = [Proposal(id) for id, each in known.items() if each.pending and _is_live(each, versions[id])]
            for each in new(collection, known):
                details, chunks = read[each.id]
                edition = _edition(caller, each, details, len(chunks))
                proposals.append(Proposal(each.id, state, edition, each.content, chunks))
            await documents.propose(self._database, shelf, proposals, queue.lease() if wait else now())
            return shelf, [], proposals

        while True:
            shelf, unread, proposals = await self._database.atomically(propose)
            if not unread:
                break
            read |= {each.id: await self._analyst.run(analysis.read, each) for each in unread}
        changed = {each.id for each in proposals}
        note(collection=name, documents=[*sorted(changed)])
        states = await self._index(shelf, ids, wait)
        return [SavedDocument(id, versions[id], states.get(id, State.CURRENT), id in changed) for id in ids]

    @writes(Scope.KNOWLEDGE_WRITE, replay=verbatim())
    async def remove(self, caller: Caller, name: str, ids: Sequence[str]) -> int:
        """Gives how many there were. Where approval is required, a published one stays until it is given."""
        collection, shelf, known = await self._lock(caller, name, _distinct(ids, "ids"))
        staying = {id: each.live for id, each in known.items() if each.live and collection.requires_approval}
        await documents.delete(self._database, shelf, [id for id in known if id not in staying])
        asked = [Proposal(id, State.AWAITING_APPROVAL, _removal(caller, live)) for id, live in staying.items()]
        await documents.propose(self._database, shelf, asked)
        note(collection=name, documents=[*known])
        return len(known)

    @writes(Scope.KNOWLEDGE_APPROVE, replay=verbatim())
    async def review(self, caller: Caller, name: str, id: str, version: str, *, approve: bool, wait: bool) -> bool:
        """Of the very version that the reviewer read."""
        _, shelf, known = await self._lock(caller, name, [parse_id(id, "id")])
        stored = known.get(id)
        if not (stored and stored.state is State.AWAITING_APPROVAL and stored.pending):
            raise NotFound("No change to that document awaits approval.", "List them with knowledgeDocuments.", "id")
        if stored.pending.version != version:
            raise Conflict("Another version now awaits approval.", "Read that one, and name it.", "version")
        if approve and stored.pending.author == caller.id:
            raise Forbidden("A change cannot be approved by the key that made it.", "Ask another approver.")
        if stored.pending.removal if approve else not stored.live:
            await documents.delete(self._database, shelf, [id])
        elif approve:
            edition = stored.pending.model_copy(update={"approved_by": caller.name})
            await documents.approve(self._database, shelf, id, edition, queue.lease() if wait else now())
            after_commit(lambda: self._index(shelf, [id], wait))
        else:
            await documents.propose(self._database, shelf, [Proposal(id)])
        note(collection=name, documents=[id], version=version, approved=approve)
        return approve

    async def _lock(self, caller: Caller, name: str, ids: Sequence[str]) -> tuple[Collection, Shelf, dict[str, Stored]]:
        """The collection's settings cannot change while its shelf is locked."""
        while True:
            locked = readable(caller, await self._catalogs.current(caller.space.id), name).shelf
            await shelves.lock(self._database, [shelf := Shelf(caller.space.id, locked)])
            collection = readable(caller, await self._catalogs.current(caller.space.id), name)
            if collection.shelf == locked:
                return collection, shelf, await documents.find(self._database, shelf, ids)

    async def _index(self, shelf: Shelf, ids: Sequence[str], wait: bool) -> dict[str, State]:
        async def states() -> dict[str, State]:
            return {id: each.state for id, each in (await documents.find(self._database, shelf, ids)).items()}

        found = await states()
        if due := [shelf.key(id) for id, state in found.items() if state is State.INDEXING]:
            if wait:
                await self._indexer.finish(due)
                return await states()
            self._indexer.wake()
        return found
