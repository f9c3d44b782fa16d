"""Works through the queue: extracts and embeds messages, and summarises sessions."""

import asyncio
import contextlib
import logging
from collections.abc import Collection, Sequence
from enum import Enum, auto

from ...graph.database import Database, Transaction
from ...graph.memory import queue
from ...graph.memory.queue import Job, Transcript, space_of
from ...graph.memory.statements import Held, save_statements
from ...memory.claims import Deletions, digest
from ...model.errors import KithgraphError, NotFound, Unavailable
from ...model.stores import Store
from ...model.turns import Turn
from ..catalogs import Catalogs
from . import analysis
from .analysis import Analysed, Embedded
from .analyst import Analyst

logger = logging.getLogger("kithgraph")

MAX_ATTEMPTS = 3
RETRY_SECONDS = 2
POLL_SECONDS = 0.5
# A round costs much the same for one message as for many, and slows the writes beside it.
# So it waits for a pause of this length, though not for longer than the second figure.
LULL_SECONDS, GATHER_SECONDS = 0.2, 1
# The analyst takes this many messages at a time, so that a caller who waits is never far back in its line.
CHUNK = 64
OPTED_OUT = {"profile_extraction": False, "summaries": False}

Said = tuple[Turn, Turn | None, Store]


class Round(Enum):
    IDLE = auto()
    CAUGHT_UP = auto()
    BEHIND = auto()


class Worker:
    def __init__(self, database: Database, catalogs: Catalogs, analyst: Analyst, *, uses_llm: bool) -> None:
        self._database = database
        self._catalogs = catalogs
        self._analyst = analyst
        self._woken = asyncio.Event()
        self._claiming = asyncio.Lock()
        # Sessions in a round, and messages from each: a round must end well within its lease.
        self._round, self.lease_seconds = (4, 300) if uses_llm else (32, 30)

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            try:
                if await self._work_once() is Round.BEHIND:
                    continue
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                logger.exception("Background work failed, and will be tried again")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)
                async with asyncio.timeout(GATHER_SECONDS):
                    while self._woken.is_set():
                        self._woken.clear()
                        await asyncio.sleep(LULL_SECONDS)

    async def drain(self) -> None:
        """Until nothing can be claimed. One round more than there are analysts keeps them busy while Neo4j writes."""

        async def keep_going() -> bool:
            has_worked = False
            while await self._work_once() is not Round.IDLE:
                has_worked = True
            return has_worked

        if not any(await asyncio.gather(*(keep_going() for _ in range(self._analyst.use_more_cores() + 1)))):
            await asyncio.sleep(POLL_SECONDS)

    async def _work_once(self) -> Round:
        """One round, if any session is due."""
        async with self._claiming:
            sessions = await queue.claim(self._database, self._round, self.lease_seconds)
        if not sessions:
            return Round.IDLE
        has_more = await self._work(sessions, to_the_end=False)
        return Round.BEHIND if has_more or len(sessions) == self._round else Round.CAUGHT_UP

    async def finish(self, sessions: Collection[str]) -> None:
        """Does all that these sessions need now. Another worker doing the same does no harm."""
        if sessions:
            await self._work(sessions, to_the_end=True)

    async def _work(self, sessions: Collection[str], *, to_the_end: bool) -> bool:
        """Whether any of them may have more messages waiting."""
        # Until shown otherwise, everything failed and waits before its next try.
        failed = set(sessions)
        try:
            while True:
                jobs = await queue.load_jobs(self._database, sessions, self._round)
                stores = await self._stores(jobs)
                jobs = [job for job in jobs if job.session_key in stores]
                unfinished = await self._extract([job for job in jobs if job.turns], stores)
                has_more = any(len(job.turns) == self._round for job in jobs)
                if not to_the_end or not (unfinished or has_more):
                    break
            caught_up = (job for job in jobs if len(job.turns) < self._round and job.session_key not in unfinished)
            await self._summarise([job.session_key for job in caught_up if job.summary_is_due], stores)
            failed = unfinished | (failed - stores.keys())
        finally:
            await queue.release(self._database, sessions, failed, RETRY_SECONDS)
        return has_more

    async def _stores(self, jobs: Sequence[Job]) -> dict[str, Store]:
        """By session key, leaving out those of a data space or store that is being deleted."""
        stores: dict[str, Store] = {}
        for space_id in {space_of(job.session_key) for job in jobs}:
            with contextlib.suppress(NotFound):
                known = (await self._catalogs.current(space_id)).stores
                stores |= {
                    job.session_key: known[job.store].model_copy(update=OPTED_OUT if job.opted_out else None)
                    for job in jobs
                    if space_of(job.session_key) == space_id and job.store in known
                }
        return stores

    async def _extract(self, jobs: Sequence[Job], stores: dict[str, Store]) -> set[str]:
        """Gives the sessions in which a message failed."""
        if not jobs:
            return set()
        embedder = await self._analyst.embedder_name()
        job_of = {turn.key: job for job in jobs for turn, _ in job.turns}
        said = [(turn, previous, stores[job.session_key]) for job in jobs for turn, previous in job.turns]
        outcomes: dict[str, Analysed | str] = {}
        for start in range(0, len(said), CHUNK):
            outcomes |= await self._analyse(said[start : start + CHUNK])
        done = {key: outcome for key, outcome in outcomes.items() if isinstance(outcome, Analysed)}
        failures = {key: outcome for key, outcome in outcomes.items() if isinstance(outcome, str)}

        async def save(transaction: Transaction) -> None:
            holders = await queue.lock_owners(transaction, [job.session_key for job in jobs])
            kept: dict[str, list[Held]] = {}
            results: list[tuple[Turn, bytes, list[str] | None]] = []
            for job in (job for job in jobs if job.session_key in holders):
                holder, extracts = holders[job.session_key], stores[job.session_key].profile_extraction
                deletions = Deletions(each for store, each in holder.deletions if store == job.store)
                for turn in (turn for turn, _ in job.turns if turn.key in done):
                    new = [each for each in done[turn.key].statements if not deletions.cover(each[0])]
                    kept[turn.key] = [Held(holder.id, job.store, *each, extracted_from=turn.key) for each in new]
                    # While extraction is off, what it found before is hidden, not lost.
                    results.append((turn, done[turn.key].vector, [each.id for each, _ in new] if extracts else None))
            waiting = await queue.finish_messages(transaction, results, embedder)
            await save_statements(
                transaction, ((space_of(key), each) for key in waiting for each in kept[key]), embedder
            )
            if failures:
                await queue.fail_messages(transaction, failures, MAX_ATTEMPTS)

        await self._database.transact(save)
        return {job_of[key].session_key for key in failures}

    async def _analyse(self, said: Sequence[Said]) -> dict[str, Analysed | str]:
        """By message key: its analysis, or why it failed. A batch that fails is halved to find the cause."""
        try:
            analysed = await self._analyst.run(analysis.analyse, said)
        except Unavailable:
            raise
        except Exception as error:
            if len(said) == 1:
                # Another library's message may quote the customer.
                cause = error.cause if isinstance(error, KithgraphError) else f"It raised {type(error).__name__}."
                return {said[0][0].key: cause}
            return await self._analyse(said[: len(said) // 2]) | await self._analyse(said[len(said) // 2 :])
        return {turn.key: each for (turn, _, _), each in zip(said, analysed, strict=True)}

    async def _summarise(self, sessions: Sequence[str], stores: dict[str, Store]) -> None:
        if not sessions:
            return
        embedder = await self._analyst.embedder_name()
        transcripts = await queue.load_transcripts(self._database, sessions, embedder)
        summaries = await asyncio.gather(*(self._summary(each, stores[each.session_key]) for each in transcripts))
        # One id for each session, so that a later summary replaces the earlier one.
        made = [(each, digest(each.session_key), summary) for each, summary in zip(transcripts, summaries, strict=True)]

        async def save(transaction: Transaction) -> None:
            holders = await queue.lock_owners(transaction, sessions)
            unchanged = await queue.finish_summaries(
                transaction, [(each, id, stores[each.session_key].summaries and not new) for each, id, new in made]
            )
            held: list[tuple[str, Held]] = []
            for transcript, id, summary in made:
                key = transcript.session_key
                if summary and key in unchanged:
                    statement = summary[0].model_copy(update={"id": id})
                    if not Deletions(transcript.statements).cover(statement):
                        row = Held(holders[key].id, transcript.store, statement, summary[1], summarises=key)
                        held.append((space_of(key), row))
            await save_statements(transaction, held, embedder)

        await self._database.transact(save)

    async def _summary(self, transcript: Transcript, store: Store) -> Embedded | None:
        if not (store.summaries and transcript.turns):
            return None
        try:
            return await self._analyst.run(analysis.summarise, transcript.turns, transcript.statements, store)
        except Unavailable:
            raise
        except Exception as error:
            logger.error("A session was left without a summary, after %s", type(error).__name__)
            return None
