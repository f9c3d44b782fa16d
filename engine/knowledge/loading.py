"""Loads many files, so that a bad one holds up no other."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from pydantic import JsonValue

from ...model.access import Caller
from ...model.errors import InvalidInput
from ...model.knowledge import MAX_DOCUMENTS, Document, SavedDocument, Submission
from ...model.paging import MAX_PAGE_SIZE, Paging
from .documents import Documents
from .editing import Editing
from .files import Listing, submission

BATCH_DOCUMENTS = 20
BATCH_BYTES = 2**19


class Loading:
    """Each step is a guarded use case of its own."""

    def __init__(self, documents: Documents, editing: Editing) -> None:
        self._documents = documents
        self._editing = editing

    async def add(
        self, caller: Caller, name: str, listing: Listing, metadata: dict[str, JsonValue], base_url: str | None
    ) -> AsyncIterator[SavedDocument | InvalidInput]:
        """One outcome for each file."""
        batch: list[Submission] = []
        for number, (id, file) in enumerate(listing.files.items(), 1):
            try:
                batch.append(submission(id, file, metadata, base_url))
            except InvalidInput as error:
                yield error
            full = len(batch) == BATCH_DOCUMENTS or sum(len(each.content) for each in batch) > BATCH_BYTES
            if batch and (full or number == len(listing.files)):
                for outcome in await self._save(caller, name, batch):
                    yield outcome
                batch = []

    async def prune(self, caller: Caller, name: str, listing: Listing) -> int:
        """Removes the folders' documents whose files have gone."""
        held = [each.id async for each in self.everything(caller, name)]
        return await self.remove(
            caller, name, [id for id in held if id.startswith(listing.prefixes) and id not in listing.files]
        )

    async def remove(self, caller: Caller, name: str, ids: Sequence[str]) -> int:
        starts = range(0, len(ids), MAX_DOCUMENTS)
        return sum([await self._editing.remove(caller, name, ids[at : at + MAX_DOCUMENTS]) for at in starts])

    async def everything(self, caller: Caller, name: str) -> AsyncIterator[Document]:
        paging = Paging(MAX_PAGE_SIZE, counted=False)
        while documents := (await self._documents.page(caller, name, None, paging)).nodes:
            for document in documents:
                yield document
            paging = replace(paging, after=documents[-1].id)

    async def _save(self, caller: Caller, name: str, batch: list[Submission]) -> list[SavedDocument | InvalidInput]:
        try:
            return [*await self._editing.save(caller, name, batch, wait=True)]
        except InvalidInput as error:
            return (
                [error]
                if len(batch) == 1
                else [one for each in batch for one in await self._save(caller, name, [each])]
            )
