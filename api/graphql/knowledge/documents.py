"""The documents of a collection."""

from base64 import b64decode
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import knowledge as model
from ....model.base import parse
from ....model.errors import InvalidInput
from ....model.knowledge import DocumentFormat, DocumentState
from ....model.paging import Page
from ..connections import After, Connection, First, counted_on_request
from ..fields import about, argument, enum, input, output, present, resolver
from ..request import Info
from .collections import CollectionName

enum(
    DocumentFormat,
    "How a document is written.",
    MARKDOWN="CommonMark with tables, and YAML front matter if any.",
    HTML="A page or a fragment.",
    TEXT="Plain text, with blank lines between its paragraphs.",
    PDF="A PDF that holds text.",
)
enum(
    DocumentState,
    "Whether a change to a document is under way.",
    CURRENT="Its latest version is searchable.",
    INDEXING="A new version is accepted, and will be searchable shortly.",
    AWAITING_APPROVAL="A new version, or its removal, waits for reviewDocument.",
    FAILED="A new version could not be indexed. Save it again.",
)

DocumentId = Annotated[ID, argument("The document's id.")]
Wait = Annotated[bool, argument("Whether to answer only once it is searchable.")]


@dataclass(frozen=True, slots=True)
class _Version:
    document: model.Document
    edition: model.Edition

    def __getattr__(self, name: str) -> Any:
        return getattr(self.edition, name)

    async def contents(self, info: Info):
        info.context.spend(1_000 + self.edition.chunk_count)
        documents, pending = info.context.engine.knowledge.documents, self.edition is self.document.pending
        return await documents.contents(info.context.caller, self.document, pending=pending)


@output
class DocumentPassage:
    """One of the pieces that a document is cut into."""

    headings: list[str] = about("The headings above it, the outermost first.")
    text: str = about("Its words.")
    page: int | None = about("Its page in a PDF, from 1.")


@output
class DocumentVersion:
    """One version of a document."""

    version: ID = about("Made from all that was sent, so the same document has the same version.")
    format: DocumentFormat = about("How it is written.")
    title: str = about("Its title.")
    url: str | None = about("Where a reader finds it.")
    updated_at: datetime = about("The date from which it grows stale.")
    metadata: JSON = about("What a search can filter by.")
    removal: bool = about("Whether this change asks for the document to be removed.")
    saved_at: datetime = about("When it was saved.")
    saved_by: str | None = about("The key that saved it. Shown to those who may write or approve.")
    approved_by: str | None = about("The key that approved it. Shown likewise.")

    @resolver(str | None)
    async def content(self, version: Parent[_Version], info: Info) -> str | None:
        """As it was sent. Null for a PDF."""
        found = None if version.edition.format is DocumentFormat.PDF else await version.contents(info)
        return found.source.decode() if found and found.source else None

    @resolver(list[DocumentPassage])
    async def passages(self, version: Parent[_Version], info: Info) -> list[model.Chunk]:
        """What searches find of it, in order."""
        return found.chunks if (found := await version.contents(info)) else []


@output
class KnowledgeDocument:
    """A document in a collection."""

    collection: str = about("The collection's name.")
    id: ID = about("Its id, unique in the collection.")
    state: DocumentState = about("Whether a change is under way.")
    stale: bool = about("Whether the live version is older than the collection allows.")

    @resolver(DocumentVersion | None)
    def live(self, document: Parent[model.Document]) -> _Version | None:
        """The version that searches find."""
        return document.live and _Version(document, document.live)

    @resolver(DocumentVersion | None)
    def pending(self, document: Parent[model.Document]) -> _Version | None:
        """The version that is to replace it. Shown to those who may write or approve."""
        return document.pending and _Version(document, document.pending)


@output
class SavedDocument:
    """What became of a document that was sent."""

    id: ID = about("Its id.")
    version: ID = about("The version that was sent.")
    state: DocumentState = about("Whether it is searchable yet.")
    changed: bool = about("False if it was the same as before.")


@input
class DocumentInput:
    """A document. It replaces the one with its id."""

    id: ID = about("Unique in the collection, such as a file's path.")
    format: DocumentFormat = about("How it is written.", default=DocumentFormat.MARKDOWN)
    content: str | None = about("Its text.", default=None)
    base64: str | None = about("Or else its bytes, as for a PDF.", default=None)
    title: str | None = about("By default its own title, its first heading or its id.", default=None)
    url: str | None = about("Where a reader finds it, for citations.", default=None)
    updated_at: datetime | None = about("When it was last changed or checked. By default, now.", default=None)
    metadata: JSON | None = about("An object of texts, numbers, flags and lists of them, to filter by.", default=None)


def _submission(document: DocumentInput, place: str) -> model.Submission:
    fields = present(**vars(document))
    text, encoded = fields.pop("content", None), fields.pop("base64", None)
    if (text is None) == (encoded is None):
        raise InvalidInput("A document has either `content` or `base64`.", "Give one of them.", place)
    try:
        content = text.encode() if text is not None else b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise InvalidInput("The document is not valid Unicode or base64.", "Encode it again.", place) from None
    return parse(model.Submission, {**fields, "content": content}, place)


@output
class DocumentQuery:
    @resolver(Connection[KnowledgeDocument])
    async def knowledge_documents(
        self,
        info: Info,
        collection: CollectionName,
        state: Annotated[DocumentState | None, argument("Only those in this state.")] = None,
        first: First = None,
        after: After = None,
    ) -> Page[model.Document]:
        """A collection's documents, by id."""
        documents = info.context.engine.knowledge.documents
        return await documents.page(info.context.caller, collection, state, counted_on_request(info, first, after))

    @resolver(KnowledgeDocument | None)
    async def knowledge_document(self, info: Info, collection: CollectionName, id: DocumentId) -> model.Document | None:
        """One document."""
        return await info.context.engine.knowledge.documents.one(info.context.caller, collection, id)


@output
class DocumentMutation:
    @resolver(list[SavedDocument])
    async def save_documents(
        self,
        info: Info,
        collection: CollectionName,
        documents: Annotated[list[DocumentInput], argument(f"Up to {model.MAX_DOCUMENTS}.")],
        wait: Wait = False,
    ) -> list[model.SavedDocument]:
        """Adds or replaces documents, all or none. Each one's old version stays searchable until the new one is."""
        sent = [_submission(each, f"documents.{at}") for at, each in enumerate(documents)]
        return await info.context.engine.knowledge.editing.save(info.context.caller, collection, sent, wait=wait)

    @resolver(int)
    async def remove_documents(
        self,
        info: Info,
        collection: CollectionName,
        ids: Annotated[list[ID], argument(f"Up to {model.MAX_DOCUMENTS}.")],
    ) -> int:
        """Removes documents, or asks to where approval is required. Gives how many of them there were."""
        return await info.context.engine.knowledge.editing.remove(info.context.caller, collection, ids)

    @resolver(bool)
    async def review_document(
        self,
        info: Info,
        collection: CollectionName,
        id: DocumentId,
        version: Annotated[ID, argument("The pending version that was read.")],
        approve: Annotated[bool, argument("False discards the change.")],
        wait: Wait = False,
    ) -> bool:
        """Approves or rejects a change that another key made. Gives `approve`."""
        editing = info.context.engine.knowledge.editing
        return await editing.review(info.context.caller, collection, id, version, approve=approve, wait=wait)
