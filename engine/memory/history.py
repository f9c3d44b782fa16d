"""Loading past conversations."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any

from ...graph.database import Database
from ...graph.memory import appending, queue
from ...graph.memory.appending import Append
from ...memory.claims import digest
from ...model.access import Caller, Scope
from ...model.agents import Agent, Catalog, Registration
from ...model.base import parse
from ...model.errors import InvalidInput, KithgraphError
from ...model.profiles import Individual
from ...model.records import Kind
from ...model.turns import Role
from ...model.writing import ChannelType, Writing
from ..catalogs import Catalogs
from ..guard import reads, writes
from ..suppression import suppressed
from .masking import masked
from .worker import Worker

BATCH = 1_000
# Stands in when a file's agents are not registered.
IMPORT_AGENT = "import"

Row = Mapping[str, Any]
Sitting = tuple[Append, list[Row]]


@dataclass(frozen=True, slots=True)
class Origin:
    """Whose ids a file's owners are: a source's, or else as the agent reads them."""

    source: str | None = None
    agent: str | None = None
    kind: Kind = Kind.CUSTOMER


@dataclass
class Loaded:
    stored: int = 0
    already_there: int = 0
    suppressed: int = 0
    # Each refused message's line, with the reason.
    refused: list[tuple[int, str]] = field(default_factory=list[tuple[int, str]])


class History:
    def __init__(self, database: Database, catalogs: Catalogs, worker: Worker) -> None:
        self._database = database
        self._catalogs = catalogs
        self._worker = worker

    @writes(Scope.MEMORY_WRITE, commit="SERIES", everyone=True)
    async def load(self, caller: Caller, rows: Iterable[Row], origin: Origin, advance: Callable[[int], None]) -> Loaded:
        """Takes a transcript file's rows. Each batch is a transaction, and loading them again stores nothing twice."""
        parse(Registration, {"name": origin.agent or IMPORT_AGENT, "source": origin.source})
        catalog = await self._catalogs.current(caller.space.id)
        if origin.agent:
            catalog.agent(origin.agent)
        elif origin.source and IMPORT_AGENT not in catalog.agents:
            await self._catalogs.register_agent(caller, Registration(name=IMPORT_AGENT))
            catalog = await self._catalogs.current(caller.space.id)

        loaded, batches = Loaded(), _batches(rows)
        sittings = _sittings(batch := next(batches, ()), origin, catalog, loaded)
        while batch:
            # Python reads and masks the next batch while Neo4j stores this one.
            size, batch = len(batch), next(batches, ())
            reading = asyncio.to_thread(_sittings, batch, origin, catalog, loaded)
            _, sittings = await asyncio.gather(self._store(caller, sittings, loaded), reading)
            advance(size)
        return loaded

    @reads(Scope.CONFIGURE, everyone=True)
    async def extract(self, caller: Caller, waiting: Callable[[int], None]) -> None:
        """Works, on several cores and alongside any server, until nothing in the data space is due."""
        draining: asyncio.Task[None] | None = None
        try:
            while (backlog := await queue.backlog(self._database, caller.space.id)).due:
                waiting(backlog.waiting)
                draining = draining or asyncio.create_task(self._worker.drain())
                # Counting a long backlog is costly, so it is counted less often.
                if (await asyncio.wait([draining], timeout=1 + backlog.waiting / 10_000))[0]:
                    draining = draining.result()
            waiting(backlog.waiting)
        finally:
            if draining:
                draining.cancel()
                await asyncio.wait([draining])

    async def _store(self, caller: Caller, sittings: Sequence[Sitting], loaded: Loaded) -> None:
        barred = await suppressed(self._database, caller.space.id, [_owner(append) for append, _ in sittings])
        loaded.suppressed += sum(len(rows) for append, rows in sittings if append.individual_id in barred)
        if not (sittings := [each for each in sittings if each[0].individual_id not in barred]):
            return
        store = partial(appending.append, self._database, caller.space.id, appends=[append for append, _ in sittings])
        for result, (_, rows) in zip(await self._catalogs.using(caller, store), sittings, strict=True):
            if result.refusal:
                loaded.refused += [(row["line"], str(result.refusal)) for row in rows]
            else:
                loaded.stored += result.stored
                loaded.already_there += len(rows) - result.stored


def _sittings(batch: Sequence[Row], origin: Origin, catalog: Catalog, loaded: Loaded) -> list[Sitting]:
    sittings: list[Sitting] = []
    for rows in (list(run) for _, run in groupby(batch, _sitting)):
        try:
            sittings.append((masked(_append(rows, origin, catalog), catalog), rows))
        except KithgraphError as error:
            loaded.refused += [(row["line"], str(error)) for row in rows]
    return sittings


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    for _, numbered in groupby(enumerate(rows), lambda pair: pair[0] // BATCH):
        yield [row for _, row in numbered]


def _owner(append: Append) -> Individual:
    return Individual(append.individual_id, append.writing.owner_kind, None)


def _sitting(row: Row) -> tuple[str, str, str]:
    """Without session ids, each day of a conversation is a session."""
    day = row["timestamp"].date().isoformat() if row["timestamp"] else "undated"
    return row["conversation_id"], row["owner_id"], row["session_id"] or f"{day}-{digest(row['owner_id'])[:8]}"


def _agent(sitting: Sequence[Row], origin: Origin, catalog: Catalog) -> Agent:
    named = next((row["agent"] for row in sitting if row["agent"] in catalog.agents), None)
    if not (origin.agent or named or origin.source):
        raise InvalidInput("Nothing says whose owner ids these are.", "Give --source, or a registered --agent.")
    return catalog.agent(origin.agent or named or IMPORT_AGENT)


def _append(sitting: Sequence[Row], origin: Origin, catalog: Catalog) -> Append:
    agent = _agent(sitting, origin, catalog)
    if not catalog.store(agent.store).enabled:
        raise InvalidInput(f"The memory store {agent.store!r} is switched off.", "Switch it on first.")
    conversation_id, owner_id, session_id = _sitting(sitting[0])
    messages = [
        {name: row[name] for name in ("role", "content", "timestamp")}
        | {"id": row["message_id"], "participant_id": row["agent"] if row["role"] == Role.AGENT else None}
        for row in sitting
    ]
    writing = {
        "agent": agent.name,
        "owner_id": owner_id,
        "owner_kind": origin.kind,
        "conversation_id": conversation_id,
        "session_id": session_id,
        "messages": messages,
        "details": {"channel": _channel(sitting[0]["channel"])},
    }
    reader = agent.model_copy(update={"source": origin.source or agent.source})
    return Append(parse(Writing, writing), agent, reader.individual_id(owner_id), is_history=True)


def _channel(name: str | None) -> dict[str, str] | None:
    if name is None:
        return None
    return (
        {"type": name.upper()} if name.upper() in ChannelType.__members__ else {"type": ChannelType.OTHER, "id": name}
    )
