"""Documents that are due to be indexed."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ...model.audit import pseudonym
from ...model.base import now
from ...model.knowledge import Chunk, Edition
from ..database import Database, Runner, Transaction
from ..values import micros, new_stamp
from . import shelves
from .documents import chunks_of
from .shelves import Shelf

LEASE = timedelta(seconds=30)
RETRY = timedelta(seconds=2)
MAX_ATTEMPTS = 3

# A chunk's terms and its vector.
Indexed = tuple[str, bytes]


@dataclass(frozen=True, slots=True)
class Job:
    key: str
    # As stored, to tell whether it has changed since.
    body: str
    edition: Edition
    # By key, in the document's order.
    chunks: dict[str, Chunk]
    # The keys of those that have no vector of this model yet.
    wanted: list[str]


def lease() -> datetime:
    return now() + LEASE


async def claim(runner: Runner, limit: int) -> list[str]:
    return (await runner.run("knowledge/claim", now=micros(now()), limit=limit, lease=micros(lease())))[0]["keys"]


async def renew(runner: Runner, keys: Collection[str]) -> None:
    await runner.run("knowledge/renew", keys=[*keys], lease=micros(lease()))


async def fail(runner: Runner, key: str) -> None:
    await runner.run("knowledge/fail", key=key, attempts=MAX_ATTEMPTS, due=micros(now() + RETRY))


async def queue_other_models(runner: Runner, embedder: str) -> None:
    while (await runner.run("knowledge/queue_other_models", embedder=embedder, now=micros(now())))[0]["queued"]:
        pass


async def load_job(runner: Runner, key: str, embedder: str) -> Job | None:
    rows = await runner.run("knowledge/job", key=key, embedder=embedder)
    if not rows or not rows[0]["edition"]:
        return None
    body, pending, live, embedded = rows[0]
    edition, shelf, seen, chunks = Edition.model_validate_json(body), Shelf.of(key), Counter[str](), dict[str, Chunk]()
    for chunk in chunks_of(pending, live):
        # All that goes into its vector, so that a chunk with the same key can keep it.
        said = json.dumps([edition.title, chunk.headings, chunk.text])
        seen[said] += 1
        chunks[shelf.key(pseudonym(key, said, str(seen[said])))] = chunk
    kept = set(embedded)
    return Job(key, body, edition, chunks, [each for each in chunks if each not in kept])


async def publish(database: Database, jobs: Sequence[Job], made: Mapping[str, Indexed], embedder: str) -> None:
    """Each document's old version gives way to its new one at a stroke."""

    def new(key: str, chunk: Chunk) -> dict[str, object]:
        terms, vector = made[key]
        found_by = {"terms": terms, "vector": vector, "embedder": embedder, "shelf": Shelf.of(key).id}
        return {"text": chunk.text, "headings": [*chunk.headings], **found_by}

    def row(job: Job) -> dict[str, object]:
        return {
            "key": job.key,
            "shelf": Shelf.of(job.key).id,
            "edition": job.body,
            "metadata": json.dumps(job.edition.metadata),
            "kept": len(job.chunks) - len(job.wanted),
            "chunks": [
                {"key": key, "position": at, "page": chunk.page, "new": new(key, chunk) if key in made else None}
                for at, (key, chunk) in enumerate(job.chunks.items())
            ],
        }

    async def save(transaction: Transaction) -> None:
        standing = await shelves.lock(transaction, (Shelf.of(job.key) for job in jobs))
        rows = [row(job) for job in jobs if Shelf.of(job.key).id in standing]
        await transaction.run("knowledge/publish", rows=rows, embedder=embedder, stamp=new_stamp())

    await database.transact(save)
