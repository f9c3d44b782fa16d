"""Loading past conversations."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any

from ...graph.database import Database
from ...graph.memory import appending, queue
from ...graph.memory.appending import Append, Appended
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
from .worker import POLL_SECONDS, Worker

BATCH = 1_000
# Stands in when a file's agents are not registered.
IMPORT_AGENT = "import"

Row = Mapping[str, Any]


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

        loaded = Loaded()
        for batch in _batches(rows):
            sittings: list[tuple[Append, list[Row]]] = []
            for sitting in (list(run) for _, run in groupby(batch, _sitting)):
                try:
                    sittings.append((masked(_append(sitting, origin, catalog), catalog), sitting))
                except KithgraphError as error:
                    loaded.refused += [(row["line"], str(error)) for row in sitting]
            barred = await suppressed(self._database, caller.space.id, [_owner(append) for append, _ in sittings])
            loaded.suppressed += sum(len(sitting) for append, sitting in sittings if append.individual_id in barred)
            if sittings := [each for each in sittings if each[0].individual_id not in barred]:
                results = await self._catalogs.using(caller, partial(self._store, caller, [a for a, _ in sittings]))
                for result, (_, sitting) in zip(results, sittings, strict=True):
                    if result.refusal:
                        loaded.refused += [(row["line"], str(result.refusal)) for row in sitting]
                    else:
                        loaded.stored += result.stored
                        loaded.already_there += len(sitting) - result.stored
            advance(len(batch))
        return loaded

    @reads(Scope.CONFIGURE, everyone=True)
    async def extract(self, caller: Caller, waiting: Callable[[int], None]) -> None:
        """Works, alongside any server, until nothing in the data space is due."""
        while (backlog := await queue.backlog(self._database, caller.space.id)).due:
            waiting(backlog.waiting)
            if not await self._worker.work_once():
                await asyncio.sleep(POLL_SECONDS)
        waiting(backlog.waiting)

    async def _store(self, caller: Caller, appends: Sequence[Append], catalog: Catalog) -> list[Appended]:
        return await appending.append(self._database, caller.space.id, catalog, appends)


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    for _, numbered in groupby(enumerate(rows), lambda pair: pair[0] // BATCH):
        yield [row for _, row in numbered]


def _owner(append: Append) -> Individual:
    return Individual(append.individual_id, append.writing.owner_kind, None)


def _sitting(row: Row) -> tuple[str, str, str]:
    """Without session ids, each day of a conversation is a session."""
    day = f"{row['timestamp']:%Y-%m-%d}" if row["timestamp"] else "undated"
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
