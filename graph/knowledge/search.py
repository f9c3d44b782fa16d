"""Candidates from the two indexes, which every data space shares."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from ...model.knowledge import Chunk, Edition
from ..catalogs import StaleCatalog
from ..database import Runner
from ..values import SEPARATOR
from .shelves import Shelf

# The vector index misses near neighbours unless it is asked for many more than are wanted.
WIDTH = 150
# Scoring this many chunks exactly takes as long as asking the index for one more.
EXACT_PER_NEIGHBOUR = 10

# A chunk's key, its terms, and its vector if that is this model's.
Candidate = tuple[str, str, bytes | None]


@dataclass(frozen=True, slots=True)
class Among:
    """The chunks that qualify."""

    shelves: list[Shelf]
    embedder: str
    # Under a filter, the documents that pass it and the number of their chunks.
    documents: list[str] | None = None
    size: int = 0

    @property
    def parameters(self) -> dict[str, Any]:
        return {"shelves": [each.id for each in self.shelves], "embedder": self.embedder, "documents": self.documents}


@dataclass(frozen=True, slots=True)
class Census:
    qualifying: int
    everywhere: int


@dataclass(frozen=True, slots=True)
class Group:
    """The documents of a shelf that have the same metadata."""

    metadata: dict[str, JsonValue]
    documents: list[str]
    chunks: int


@dataclass(frozen=True, slots=True)
class Groups:
    stamp: str
    groups: list[Group]


async def groups(runner: Runner, shelf: Shelf, known: Groups | None) -> Groups:
    rows = await runner.run(
        "knowledge/metadata", shelf=shelf.id, prefix=shelf.key(), known=known.stamp if known else ""
    )
    stamp, found = rows[0] if rows else ("", list[Any]())
    if known and known.stamp == stamp:
        return known
    return Groups(stamp, [Group(json.loads(metadata), documents, chunks) for metadata, documents, chunks in found])


async def by_words(
    runner: Runner, stamp: str, among: Among, terms: Sequence[str], limit: int
) -> tuple[Census, list[Candidate]]:
    """Also checks that the catalog is still the one at `stamp`."""
    quoted = " ".join('"' + term.replace("\\", "\\\\").replace('"', '\\"') + '"' for term in terms)
    rows = await runner.run(
        "knowledge/by_words",
        space=among.shelves[0].space_id,
        stamp=stamp,
        query=f"+shelf:({' '.join(each.id for each in among.shelves)})^0 +terms:({quoted})" if terms else None,
        options={"limit": limit} if among.documents is None else {},
        limit=limit,
        **among.parameters,
    )
    if not rows:
        raise StaleCatalog
    everywhere, here, candidates = rows[0]
    return Census(here if among.documents is None else among.size, everywhere), candidates


async def by_meaning(
    runner: Runner, among: Among, census: Census, vector: bytes, limit: int, floor: float
) -> list[Candidate]:
    """Widens until enough qualify or the rest lie below `floor`, and scores them all when that is the quicker."""
    if not census.qualifying or not any(vector):
        return []
    width = math.ceil(max(WIDTH, 2 * limit) * max(census.everywhere / census.qualifying, 1))
    while width * EXACT_PER_NEIGHBOUR < census.qualifying:
        rows = await runner.run("knowledge/by_meaning", width=width, vector=vector, limit=limit, **among.parameters)
        farthest, candidates = rows[0]
        if len(candidates) == limit or (candidates and farthest < floor):
            return candidates
        width *= 4
    rows = await runner.run(
        "knowledge/by_meaning_exactly",
        prefixes=[shelf.key() for shelf in among.shelves] if among.documents is None else [],
        documents=among.documents or [],
        embedder=among.embedder,
        vector=vector,
        limit=limit,
    )
    return rows[0]["candidates"]


def passage_id(chunk_key: str) -> str:
    return ".".join(chunk_key.split(SEPARATOR)[1:])


async def served_passages(runner: Runner, space_id: str, ids: Sequence[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """By the two parts of a passage's id, the words of those that are still there."""
    keys = {Shelf(space_id, shelf).key(chunk): (shelf, chunk) for shelf, chunk in ids}
    return {keys[key]: chunk.text for key, (chunk, _, _) in (await passages(runner, [*keys])).items()}


async def passages(runner: Runner, keys: Sequence[str]) -> dict[str, tuple[Chunk, str, Edition]]:
    """By key: the chunk, its document's id and that document's live version."""
    (found,) = (await runner.run("knowledge/passages", keys=[*keys]))[0] if keys else (list[Any](),)
    return {
        key: (Chunk(tuple(headings), text, page), id, Edition.model_validate_json(live))
        for key, headings, text, page, id, live in found
    }
