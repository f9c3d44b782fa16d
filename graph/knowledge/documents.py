"""Documents, each with the version that searches find and the one that is to replace it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ...model.knowledge import Chunk, DocumentState, Edition
from ...model.paging import Page, Paging
from ..database import Runner
from ..values import SEPARATOR, micros, new_stamp
from .shelves import Shelf


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    state: DocumentState
    live: Edition | None
    pending: Edition | None


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a document's pending version is to be. With no edition, it has none."""

    id: str
    state: DocumentState = DocumentState.CURRENT
    edition: Edition | None = None
    source: bytes | None = None
    chunks: Sequence[Chunk] = ()


@dataclass(frozen=True, slots=True)
class Contents:
    source: bytes | None
    chunks: list[Chunk]


def _edition(body: str | None) -> Edition | None:
    return Edition.model_validate_json(body) if body else None


def _stored(row: list[Any]) -> Stored:
    id, state, live, pending = row
    return Stored(id, DocumentState(state), _edition(live), _edition(pending))


def chunks_of(pending: str | None, live: list[Any]) -> list[Chunk]:
    return [Chunk(tuple(headings), text, page) for headings, text, page in (json.loads(pending) if pending else live)]


async def find(runner: Runner, shelf: Shelf, ids: Iterable[str]) -> dict[str, Stored]:
    (found,) = (await runner.run("knowledge/documents", keys=[*map(shelf.key, ids)]))[0]
    return {each.id: each for each in map(_stored, found)}


async def page(
    runner: Runner, shelf: Shelf, state: DocumentState | None, paging: Paging, *, live_only: bool
) -> Page[Stored]:
    rows = await runner.run(
        "knowledge/list_documents",
        prefix=shelf.key(),
        after=shelf.key(paging.after or ""),
        end=shelf.key()[:-1] + chr(ord(SEPARATOR) + 1),
        state=state and state.value,
        liveOnly=live_only,
        counted=paging.counted,
        limit=paging.first + 1,
    )
    return paging.page([*map(_stored, rows[0]["documents"])], lambda each: each.id, rows[0]["total"])


async def contents(runner: Runner, shelf: Shelf, id: str, version: str, *, pending: bool) -> Contents | None:
    for row in await runner.run("knowledge/contents", key=shelf.key(id), pending=pending):
        if (edition := _edition(row["pending" if pending else "live"])) and edition.version == version:
            return Contents(row["source"], chunks_of(row["chunks"], row["liveChunks"]))
    return None


async def propose(runner: Runner, shelf: Shelf, proposals: Sequence[Proposal], due: datetime | None = None) -> None:
    rows = [
        {
            "key": shelf.key(each.id),
            "id": each.id,
            "ref": shelf.ref(each.id),
            "state": each.state.value,
            "pending": each.edition and each.edition.model_dump_json(),
            "source": each.source,
            "chunks": json.dumps([(c.headings, c.text, c.page) for c in each.chunks]) if each.chunks else None,
            "due": micros(due) if due and each.state is DocumentState.INDEXING else None,
        }
        for each in proposals
    ]
    if rows:
        await runner.run("knowledge/propose", rows=rows)


async def approve(runner: Runner, shelf: Shelf, id: str, edition: Edition, due: datetime) -> None:
    await runner.run("knowledge/approve", key=shelf.key(id), pending=edition.model_dump_json(), due=micros(due))


async def delete(runner: Runner, shelf: Shelf, ids: Sequence[str]) -> None:
    if ids:
        keys = [*map(shelf.key, ids)]
        await runner.run("knowledge/delete_documents", shelf=shelf.id, keys=keys, stamp=new_stamp())
