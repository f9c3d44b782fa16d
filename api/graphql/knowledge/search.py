"""Searching knowledge."""

from datetime import datetime
from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from ....model import knowledge as model
from ....model.knowledge import KnowledgeStatus
from ..conditions import ConditionInput
from ..fields import about, argument, build, enum, input, output, resolver
from ..request import Info

enum(
    KnowledgeStatus,
    "Whether knowledge had an answer.",
    FOUND="At least one passage is relevant enough.",
    NO_RESULTS="None is. Say so, ask again or hand over, rather than guess.",
)


@output
class PassageCitation:
    """Where a passage comes from."""

    label: str = about("Its title, headings and page, on one line.")
    collection: str = about("The collection's name.")
    document_id: ID = about("The document's id.")
    version: ID = about("The document's version.")
    title: str = about("The document's title.")
    url: str | None = about("Where a reader finds the document.")
    headings: list[str] = about("The headings above the passage, the outermost first.")
    page: int | None = about("Its page in a PDF, from 1.")
    updated_at: datetime = about("When the document was last changed or checked.")


@output
class Passage:
    """A piece of a document that a search found."""

    id: ID = about("Stays the same while its words, its headings and the document's title do.")
    text: str = about("Its words.")
    score: float = about("What the hits are ordered by: `relevance` times the collection's weight.")
    relevance: float = about("From 0 to 1, by meaning and by words.")
    citation: PassageCitation = about("Where it comes from.")
    metadata: JSON = about("Its document's metadata.")
    stale: bool = about("Whether the document is older than its collection allows.")


@output
class KnowledgeAnswer:
    """What a search of knowledge found."""

    status: KnowledgeStatus = about("Whether it found anything.")
    hits: list[Passage] = about("The best first.")


@input
class WeightedCollectionInput:
    """A collection to search."""

    name: str = about("Its name.")
    weight: float = about("Multiplies its passages' scores.", default=1.0)


KnowledgeFilter = Annotated[ConditionInput | None, argument("Only documents whose metadata passes this.")]


@output
class KnowledgeSearchQuery:
    @resolver(KnowledgeAnswer)
    async def search_knowledge(
        self,
        info: Info,
        query: Annotated[str, argument("Plain text, matched by words and by meaning.")],
        collections: Annotated[
            list[WeightedCollectionInput] | None, argument("By default, all that the caller may read.")
        ] = None,
        filter: KnowledgeFilter = None,
        limit: Annotated[int, argument("How many hits, up to 100.")] = 5,
        min_score: Annotated[float | None, argument("The least relevance. By default, each collection's own.")] = None,
    ) -> model.KnowledgeAnswer:
        """The passages that answer a question, with their citations."""
        asked = build(
            model.KnowledgeQuery, query=query, collections=collections, filter=filter, limit=limit, min_score=min_score
        )
        info.context.spend(1_000)
        return await info.context.engine.knowledge.search(info.context.caller, asked)
