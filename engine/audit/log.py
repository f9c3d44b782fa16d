"""Reading, exporting and verifying the audit log."""

import json
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import asdict
from typing import Any, cast

from pydantic import JsonValue

from ...graph import audit
from ...graph.database import Database
from ...graph.knowledge.search import served_passages
from ...model.access import Caller, Scope
from ...model.audit import AuditEntry, Head, Link, ServedItem, Verification, pseudonym
from ...model.errors import UnreadableFile
from ...model.insights import Statement
from ...model.paging import Page, Paging
from ...model.recall import Context
from ..guard import reads
from ..identity import Identity
from .chain import BATCH, Chain
from .seal import Checker, Seal


def _version(statement: Statement) -> str:
    """Made without the words, so that a guess at them cannot be checked after an erasure."""
    return pseudonym(statement.model_dump_json(include={"said_at", "citations", "extractor"}))[:8]


def served(space_id: str, context: Context) -> dict[str, JsonValue]:
    """Names each item and its version, by ids of our own alone."""
    items: list[JsonValue] = []
    for item in context.items:
        if item.insight:
            items.append(["insight", item.insight.statement.id, _version(item.insight.statement)])
        elif turn := item.turn:
            items.append(["message", pseudonym(space_id, turn.conversation_id, turn.session_id), turn.position])
        elif item.passage:
            items.append(["passage", *item.passage.id.split(".")])
        elif item.fact:
            # Neither the value nor a hash of it, which would outlive an erasure.
            items.append(["fact", item.fact.graph, item.fact.path])
    return {"served": items, "tokens": context.tokens}


def verify_export(seal: Seal, lines: Iterable[str]) -> Verification:
    rows = (json.loads(line) for line in lines if line.strip())
    try:
        checker = Checker(seal, Head(**next(rows)))
        checker.check(Link(**row) for row in rows)
    except (StopIteration, ValueError, KeyError, TypeError):
        raise UnreadableFile(
            "The file is not a whole audit export.", "Make one with `kithgraph audit export`."
        ) from None
    return Verification(checker.entries, checker.finish())


class AuditLog:
    def __init__(self, database: Database, chain: Chain, seal: Seal, identity: Identity) -> None:
        self._database = database
        self._chain = chain
        self._seal = seal
        self._identity = identity

    @reads(Scope.AUDIT, everyone=True)
    async def entries(self, caller: Caller, person_id: str | None, paging: Paging) -> Page[AuditEntry]:
        """Oldest first. With a person, those about any of their records; an erased record is found by its id."""
        head = await self._up_to_date(caller)
        if person_id is not None:
            (profile,) = await self._identity.profiles.unified(caller, [person_id])
            ids = profile.individual_ids if profile else [person_id]
            return await audit.about(self._database, caller.space.id, ids, paging)
        found = await audit.links(self._database, caller.space.id, paging.after_number, paging.first + 1)
        entries = [audit.entry_of(link.body, id, link.position) for link, _, id in found]
        return paging.page(entries, lambda entry: entry.position or 0, head.position - head.floor)

    @reads(Scope.AUDIT, everyone=True)
    async def reconstruct(self, caller: Caller, context_id: str) -> list[ServedItem] | None:
        await self._database.flush()
        entries = await audit.find(self._database, caller.space.id, context_id)
        details = (cast(dict[str, Any], entry.details) for entry in entries)
        items: list[Any] | None = next((each["served"] for each in details if "served" in each), None)
        if items is None:
            return None
        messages, statements = await audit.served(
            self._database,
            caller.space.id,
            [(ref, position) for kind, ref, position in items if kind == "message"],
            [id for kind, id, _ in items if kind == "insight"],
        )
        versions = {(each.id, _version(each)): each.text for each in statements}
        cited = [(shelf, id) for kind, shelf, id in items if kind == "passage"]
        passages = await served_passages(self._database, caller.space.id, cited)
        texts: dict[Any, str] = {**messages, **versions, **passages}
        return [ServedItem(kind, f"{id}.{version}", texts.get((id, version))) for kind, id, version in items]

    @reads(Scope.AUDIT, everyone=True)
    async def verify(self, caller: Caller) -> Verification:
        space_id, head = caller.space.id, await self._up_to_date(caller)
        checker = Checker(self._seal, head)
        async for link, subject, id in self._links(space_id, head):
            before = len(checker.problems)
            checker.check([link])
            if len(checker.problems) == before and head.key_id == self._seal.key_id:
                sealed = audit.entry_of(link.body).subject
                if subject != sealed or (id and pseudonym(space_id, id) != sealed):
                    checker.problems.append(f"Entry {link.position} has been filed under another person.")
        return Verification(checker.entries, checker.finish())

    @reads(Scope.AUDIT, everyone=True)
    async def export(self, caller: Caller, write_line: Callable[[str], object]) -> int:
        """JSON Lines: the head, then each entry as it was sealed. Gives their number."""
        head, count = await self._up_to_date(caller), 0
        write_line(json.dumps(asdict(head)))
        async for link, _, _ in self._links(caller.space.id, head):
            write_line(json.dumps(asdict(link)))
            count += 1
        return count

    async def _up_to_date(self, caller: Caller) -> Head:
        await self._database.flush()
        return await self._chain.extend(caller.space.id)

    async def _links(self, space_id: str, head: Head) -> AsyncIterator[tuple[Link, str | None, str | None]]:
        after = head.floor
        while after < head.position and (found := await audit.links(self._database, space_id, after, BATCH)):
            for each in found:
                if each[0].position <= head.position:
                    yield each
            after = found[-1][0].position
