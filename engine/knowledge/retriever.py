"""Finds the passages that answer a question."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Sequence

from cachetools import LRUCache

from ...graph.database import Database
from ...graph.knowledge import search
from ...graph.knowledge.search import Among, Candidate, Group, Groups
from ...graph.knowledge.shelves import Shelf
from ...memory.knowledge.relevance import asked_terms, relevance
from ...memory.recall.terms import Analyser
from ...model.base import now
from ...model.conditions import Condition
from ...model.filters import Clock, Test, compile_condition
from ...model.knowledge import Citation, Collection, KnowledgeQuery, Passage
from ...model.scalars import FieldType
from ..memory.analyst import Analyst

# From each index, at least.
CANDIDATES = 30
MAX_QUESTION = 2_000
# A worker keeps the metadata of this many documents.
CACHED_DOCUMENTS = 200_000

Chosen = Sequence[tuple[Collection, float]]


def metadata_test(filter: Condition | None) -> Test:
    return compile_condition(filter, {"*": FieldType.ANY}, place="filter")


def _documents(groups: Groups) -> int:
    return min(1 + sum(len(each.documents) for each in groups.groups), CACHED_DOCUMENTS)


class Retriever:
    def __init__(self, database: Database, analyst: Analyst) -> None:
        self._database = database
        self._analyst = analyst
        self._analyse = Analyser()
        self._groups = LRUCache[str, Groups](CACHED_DOCUMENTS, _documents)

    async def find(
        self, space_id: str, stamp: str, chosen: Chosen, query: KnowledgeQuery, vector: Awaitable[bytes]
    ) -> list[Passage]:
        """In collections that the catalog at `stamp` lets the caller read. Words are sought while `vector` is made."""
        terms = asked_terms(query.query[:MAX_QUESTION], self._analyse)
        collections = {each.shelf: (each, weight) for each, weight in chosen}
        floors = {each.shelf: each.min_score if query.min_score is None else query.min_score for each, _ in chosen}
        # Each weight has candidates of its own, or a large collection would crowd out a small one that counts more.
        tiers = defaultdict[float, list[Shelf]](list)
        for collection, weight in chosen:
            tiers[weight].append(Shelf(space_id, collection.shelf))

        async def candidates(shelves: list[Shelf]) -> list[Candidate]:
            among, limit = await self._among(shelves, query.filter), max(CANDIDATES, 2 * query.limit)
            census, worded = await search.by_words(self._database, stamp, among, terms, limit)
            floor = min(floors[each.id] for each in shelves)
            return [*worded, *await search.by_meaning(self._database, among, census, await vector, limit, floor)]

        pools = await asyncio.gather(*map(candidates, tiers.values()))
        pool = {candidate[0]: candidate for each in pools for candidate in each}
        found = relevance(terms, await vector, [each[1] for each in pool.values()], [each[2] for each in pool.values()])
        ranked = sorted(
            (-score * collections[shelf][1], key, score, shelf)
            for key, score in zip(pool, found, strict=True)
            if score >= floors[shelf := Shelf.of(key).id]
        )[: query.limit]
        stored, at, hits = await search.passages(self._database, [each[1] for each in ranked]), now(), list[Passage]()
        # One may have been replaced since the indexes answered.
        for weighted, key, score, shelf in (each for each in ranked if each[1] in stored):
            (chunk, id, live), collection = stored[key], collections[shelf][0]
            place = chunk.headings, chunk.page
            citation = Citation(collection.name, id, live.version, live.title, live.url, *place, live.updated_at)
            stale = collection.is_stale(live.updated_at, at)
            hits.append(Passage(search.passage_id(key), chunk.text, -weighted, score, citation, live.metadata, stale))
        return hits

    async def _among(self, shelves: list[Shelf], filter: Condition | None) -> Among:
        embedder = self._analyst.embedder.name
        if filter is None:
            return Among(shelves, embedder)
        test, clock, groups = metadata_test(filter), Clock(), list[Group]()
        for shelf in shelves:
            known = self._groups[shelf.id] = await search.groups(self._database, shelf, self._groups.get(shelf.id))
            groups += known.groups
        passing = [each for each in groups if test(each.metadata.get, clock)]
        if len(passing) == len(groups):
            return Among(shelves, embedder)
        documents = [document for each in passing for document in each.documents]
        return Among(shelves, embedder, documents, sum(each.chunks for each in passing))
