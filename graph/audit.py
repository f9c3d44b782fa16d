"""Audit entries, and the chain that seals them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

import orjson

from ..model.audit import AuditEntry, Head, Link, pseudonym
from ..model.insights import Statement
from ..model.paging import Page, Paging
from .database import Runner
from .values import key

APPEND = "audit/append"

Row = dict[str, Any]


def rows_of(space_id: str, entries: Iterable[AuditEntry]) -> list[Row]:
    return [
        {
            "about": entry.individual_id and key(space_id, entry.individual_id),
            "entry": {
                "key": key(space_id, entry.id, entry.subject or ""),
                "unchained": space_id,
                "subject": entry.subject,
                "body": orjson.dumps({name: getattr(entry, name) for name in _SEALED}).decode(),
            },
        }
        for entry in entries
    ]


_SEALED = ("id", "at", "actor_id", "actor", "role", "action", "subject", "details")


def entry_of(body: str, individual_id: str | None = None, position: int | None = None) -> AuditEntry:
    fields = orjson.loads(body)
    fields["at"] = datetime.fromisoformat(fields["at"])
    return AuditEntry(**fields, individual_id=individual_id, position=position)


def _entry(row: Any) -> AuditEntry:
    return entry_of(row["body"], row["individualId"], row["position"])


async def append(runner: Runner, space_id: str, entries: Iterable[AuditEntry]) -> None:
    await runner.run(APPEND, rows=[rows_of(space_id, entries)])


async def unchained_spaces(runner: Runner) -> list[str]:
    return [row["id"] for row in await runner.run("audit/unchained_spaces")]


async def lock_head(runner: Runner, space_id: str) -> Head | None:
    found = await runner.run("audit/lock_head", space=space_id, key=key(space_id, "audit"))
    return Head(**orjson.loads(found[0]["head"])) if found and found[0]["head"] else None


async def unchained(runner: Runner, space_id: str, limit: int) -> dict[str, str]:
    """Bodies by key, oldest first."""
    keys, bodies = (await runner.run("audit/unchained", space=space_id, limit=limit))[0]
    return dict(zip(keys, bodies, strict=True))


async def save_chain(runner: Runner, space_id: str, head: Head, links: dict[str, Link]) -> None:
    await runner.run(
        "audit/chain",
        space=space_id,
        key=key(space_id, "audit"),
        head=orjson.dumps(asdict(head)).decode(),
        links=[[entry, link.position, link.hash] for entry, link in links.items()],
    )


async def links(runner: Runner, space_id: str, after: int, limit: int) -> list[tuple[Link, str | None, str | None]]:
    """Each with the subject that it is filed under, and the record's id that is shown for it."""
    found = await runner.run("audit/links", space=space_id, after=after, limit=limit)
    return [(Link(position, body or "", hash or ""), subject, id) for position, body, hash, subject, id in found]


async def about(runner: Runner, space_id: str, individual_ids: Sequence[str], paging: Paging) -> Page[AuditEntry]:
    subjects = [pseudonym(space_id, id) for id in individual_ids]
    found = await runner.run("audit/about", subjects=subjects, after=paging.after_number, limit=paging.first + 1)
    return paging.page(found[0]["nodes"], lambda row: row["position"], found[0]["total"]).map(_entry)


async def find(runner: Runner, space_id: str, id: str) -> list[AuditEntry]:
    return [_entry(row) for (row,) in await runner.run("audit/find", prefix=key(space_id, id, ""))]


async def expire(runner: Runner, space_id: str, floor: int) -> None:
    await runner.run("audit/expire", space=space_id, floor=floor)


async def forget(runner: Runner, space_id: str, individual_ids: Iterable[str]) -> None:
    await runner.run("audit/forget", space=space_id, subjects=[pseudonym(space_id, id) for id in individual_ids])


async def served(
    runner: Runner, space_id: str, messages: Sequence[tuple[str, int]], statement_ids: Sequence[str]
) -> tuple[dict[tuple[str, int], str], list[Statement]]:
    """Those that still exist. A message's words come by its session's reference and its position."""
    insights = [key(space_id, id) for id in statement_ids]
    said, bodies = (await runner.run("audit/served", space=space_id, messages=messages, insights=insights))[0]
    statements = map(Statement.model_validate_json, bodies)
    return {(ref, position): text for ref, position, text in said}, list(statements)
