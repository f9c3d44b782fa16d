"""Data graphs and knowledge."""

from datetime import datetime

from pydantic import Field, JsonValue

from ...model.access import Scope
from ...model.base import Id, Model, Text, parse
from ...model.data_graphs import Root
from ...model.errors import InvalidInput
from ...model.knowledge import KnowledgeQuery, Passage
from .binding import Binding
from .people import Someone
from .tool import Answer, tool


class ReadDataGraph(Someone):
    graph: Id = Field(default="AgenticIndividual", description="Which data graph to read.")


class Document(Answer):
    found: bool
    document: dict[str, JsonValue] | None = None


@tool(Scope.PROFILES_READ, Scope.MEMORY_READ, version=1)
async def read_data_graph(binding: Binding, asked: ReadDataGraph) -> Document:
    """One person's structured data as a nested document, in a shape that the business has defined: for instance their
    orders, cases and totals. Use it for exact figures and dates. A null or missing value is unknown: do not guess."""
    id = await binding.record(asked, asked.profile_id)
    # Such a graph would read the person's id as a conversation's, which may be anyone's.
    graphs = await binding.engine.data_graphs.all(binding.caller)
    if any(each.name == asked.graph and each.root is Root.CONVERSATION for each in graphs):
        raise InvalidInput("That data graph is of a conversation.", "Name one that is of a person.", "graph")
    document = await binding.engine.data_graphs.read(binding.caller, asked.graph, id)
    return Document(found=document is not None, document=document)


class SearchKnowledge(Model):
    query: Text = Field(description="The question, in plain words.")
    collections: list[Id] | None = Field(default=None, description="Where to look; by default everywhere allowed.")
    limit: int = Field(default=5, ge=1, le=100, description="The most passages to return.")


class Excerpt(Model):
    text: str
    source: str = Field(description="The document and section, to cite.")
    url: str | None = None
    collection: str
    document_id: str
    updated_at: datetime
    stale: bool = Field(description="Whether it is overdue for review. If so, say that it may be out of date.")
    score: float

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        cited = {name: getattr(passage.citation, name) for name in ("url", "collection", "document_id", "updated_at")}
        return cls(text=passage.text, source=passage.citation.label, stale=passage.stale, score=passage.score, **cited)


class Excerpts(Answer):
    found: bool
    passages: list[Excerpt]

    def __str__(self) -> str:
        return super().__str__() if self.found else "No document answers this. Say so, and do not make an answer up."


@tool(Scope.KNOWLEDGE_READ, version=1)
async def search_knowledge(binding: Binding, asked: SearchKnowledge) -> Excerpts:
    """Searches the business's own documents, such as policies and help articles, and gives passages with their sources.
    Answer from them, and cite them. It holds nothing about any one person."""
    collections = [{"name": name} for name in asked.collections] if asked.collections else None
    query = parse(KnowledgeQuery, {"query": asked.query, "collections": collections, "limit": asked.limit})
    answer = await binding.engine.knowledge.search(binding.caller, query)
    return Excerpts(found=bool(answer.hits), passages=[*map(Excerpt.of, answer.hits)])
