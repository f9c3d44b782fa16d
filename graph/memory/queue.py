"""The work queue. A session is a job: it is due while it has messages to extract or a summary to make."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import starmap

from ...model.base import now
from ...model.conversations import Backlog, Message
from ...model.insights import Statement
from ...model.paging import Page, Paging
from ...model.turns import Turn
from ..database import Runner
from ..values import SEPARATOR, key, micros, new_stamp
from . import rows

PAGE = 200


def space_of(key: str) -> str:
    return key.partition(SEPARATOR)[0]


def _in(seconds: float) -> int:
    return micros(now() + timedelta(seconds=seconds))


@dataclass(frozen=True, slots=True)
class Job:
    session_key: str
    store: str
    # Each waiting message, with the one before it.
    turns: list[tuple[Turn, Turn | None]]
    summary_is_due: bool
    opted_out: bool


@dataclass(frozen=True, slots=True)
class Transcript:
    session_key: str
    store: str
    # Tells whether the session changed while its summary was being made.
    summarise_at: int | None
    turns: list[Turn]
    statements: list[Statement]


@dataclass(frozen=True, slots=True)
class Holder:
    id: str
    # Its deletions, each with its store.
    deletions: list[tuple[str, Statement]]


async def claim(runner: Runner, limit: int, lease_seconds: float) -> list[str]:
    return [row["key"] for row in await runner.run("work/claim", now=_in(0), lease=_in(lease_seconds), limit=limit)]


async def release(runner: Runner, sessions: Collection[str], failed: Collection[str], retry_seconds: float) -> None:
    await runner.run("work/release", sessions=list(sessions), failed=list(failed), retryAt=_in(retry_seconds))


async def load_jobs(runner: Runner, sessions: Collection[str], limit: int) -> list[Job]:
    found, at = await runner.run("work/awaited", sessions=list(sessions), limit=limit), _in(0)
    return [
        Job(
            key,
            store,
            [(rows.turn(*turn), rows.turn(*previous) if previous[0] else None) for turn, previous in messages],
            summarise_at is not None and summarise_at <= at,
            opted_out,
        )
        for key, store, summarise_at, messages, opted_out in found
    ]


async def load_transcripts(runner: Runner, sessions: Collection[str], embedder: str) -> list[Transcript]:
    found = await runner.run("work/transcript", sessions=list(sessions), embedder=embedder)
    return [
        Transcript(key, store, at, list(starmap(rows.turn, turns)), list(map(Statement.model_validate_json, bodies)))
        for key, store, at, turns, bodies in found
    ]


async def lock_owners(runner: Runner, sessions: Collection[str]) -> dict[str, Holder]:
    """By session key. A session that has been erased is left out."""
    holders: dict[str, Holder] = {}
    for id, keys, deletions in await runner.run("work/lock", sessions=list(sessions)):
        holder = Holder(id, [(store, Statement.model_validate_json(body)) for store, body in deletions])
        holders |= dict.fromkeys(keys, holder)
    return holders


async def finish_messages(
    runner: Runner, results: Sequence[tuple[Turn, bytes, Sequence[str] | None]], embedder: str
) -> set[str]:
    """Takes each with its vector, and the ids of the statements that replace its old ones; None keeps those.

    Gives the keys of the messages that were still waiting."""
    messages = [
        {
            "key": turn.key,
            "text": turn.text,
            "vector": vector,
            "statements": ids and [key(space_of(turn.key), id) for id in ids],
        }
        for turn, vector, ids in results
    ]
    found = await runner.run("work/finish_messages", messages=messages, embedder=embedder, epoch=new_stamp())
    return {row["key"] for row in found}


async def fail_messages(runner: Runner, failures: Mapping[str, str], cap: int) -> None:
    messages = [{"key": turn, "failure": failure, "space": space_of(turn)} for turn, failure in failures.items()]
    await runner.run("work/fail_messages", messages=messages, cap=cap)


async def finish_summaries(runner: Runner, results: Sequence[tuple[Transcript, str, bool]]) -> set[str]:
    """Takes each with its summary's id and whether it has none now. Gives the sessions that have not changed."""
    summaries = [
        {
            "session": transcript.session_key,
            "summariseAt": transcript.summarise_at,
            "key": key(space_of(transcript.session_key), id),
            "withdrawn": withdrawn,
        }
        for transcript, id, withdrawn in results
    ]
    return {row["key"] for row in await runner.run("work/finish_summaries", summaries=summaries, epoch=new_stamp())}


async def backlog(runner: Runner, space_id: str) -> Backlog:
    return Backlog(*(await runner.run("work/backlog", space=space_id, now=_in(0)))[0])


async def failed_messages(runner: Runner, space_id: str, paging: Paging) -> Page[Message]:
    total, nodes = (await runner.run("work/failed", space=space_id, after=paging.after or "", limit=paging.first + 1))[
        0
    ]
    return paging.page(nodes, lambda row: row["key"], total).map(rows.message)


async def requeue_failed(runner: Runner, space_id: str) -> int:
    return await _requeue(
        runner, [row["key"] for row in await runner.run("work/failed_sessions", space=space_id)], True
    )


async def requeue_owners(runner: Runner, space_id: str, store: str, individual_ids: Sequence[str]) -> int:
    found = await runner.run("work/owners_sessions", owners=[key(space_id, id) for id in individual_ids], store=store)
    return await _requeue(runner, [row["key"] for row in found], False)


async def requeue_store(runner: Runner, space_id: str, store: str) -> int:
    return sum([await _requeue(runner, keys, False) async for keys in _sessions_of(runner, space_id, store)])


async def _sessions_of(runner: Runner, space_id: str, store: str) -> AsyncIterator[list[str]]:
    after = prefix = key(space_id, "")
    while found := await runner.run("work/find_sessions", prefix=prefix, after=after, store=store, limit=PAGE):
        yield [row["key"] for row in found]
        after = found[-1]["key"]


async def _requeue(runner: Runner, sessions: Sequence[str], failed_only: bool) -> int:
    return (await runner.run("work/requeue", sessions=sessions, failedOnly=failed_only, now=_in(0)))[0]["queued"]
