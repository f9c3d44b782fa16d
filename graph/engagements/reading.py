"""Reads engagements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ...model.engagements import Engagement
from ...model.reckoning.plan import Plan
from ...model.reckoning.schema import Schema
from ...model.reckoning.sheet import Dealings
from ..catalogs import StaleCatalog
from ..database import Runner
from ..values import key, micros, moment

_ALL = 2**62
_NO_LIMIT = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Sought:
    # The types, each with the earliest time that is wanted.
    since: Mapping[str, datetime | None]
    sources: Sequence[str] | None
    until: datetime | None = None
    newest_first: bool = False
    # The time in microseconds, type and id of the one before the first that is wanted.
    after: tuple[int, str, str] | None = None
    limit: int = _NO_LIMIT


class Found(NamedTuple):
    engagements: list[Engagement]
    total: int


def _engagements(schema: Schema, rows: Sequence[Any]) -> list[Engagement]:
    types = schema.types
    # One that was deleted while it was being read has no body.
    return [
        Engagement(types[type], id, owner_id, moment(at), moment(changed_at), body, parent_id, parent_body)
        for type, id, owner_id, at, changed_at, body, parent_id, parent_body in rows
        if body and id and changed_at
    ]


async def _read(
    runner: Runner, space_id: str, plan: Plan, groups: Sequence[Sequence[str]], sought: Sought, stamps: bool
) -> list[Any]:
    lineages = [plan.schema.lineage[name] for name in sought.since]
    rows = await runner.run(
        "engagements/of",
        space=space_id,
        stamp=plan.catalog.stamp,
        groups=[[key(space_id, id) for id in group] for group in groups],
        roots=[lineage[0] for lineage in lineages if len(lineage) == 1],
        ancestors=[lineage[-1] for lineage in lineages if len(lineage) > 1],
        since={name: micros(since) if since else -_ALL for name, since in sought.since.items()},
        until=micros(sought.until) if sought.until else _ALL,
        sources=None if sought.sources is None else list(sought.sources),
        direction=-1 if sought.newest_first else 1,
        after=sought.after and [sought.after[0], key(space_id, *sought.after[1:])],
        limit=sought.limit,
        stamps=stamps,
    )
    if groups and not rows:
        raise StaleCatalog
    return rows


async def of_groups(
    runner: Runner, space_id: str, plan: Plan, groups: Sequence[Sequence[str]], sought: Sought
) -> list[Found]:
    found = await _read(runner, space_id, plan, groups, sought, stamps=False)
    return [Found(_engagements(plan.schema, rows), total) for total, rows, _ in found]


async def dealings(
    runner: Runner, space_id: str, plan: Plan, groups: Sequence[Sequence[str]], sought: Sought
) -> list[Dealings]:
    def build(rows: Sequence[Any], opted_out: bool, engaged: bool, changes: Sequence[Any]) -> Dealings:
        changed_at = {type: moment(at) for type, at in changes if at}
        found = Dealings(opted_out, engaged, changed_at=changed_at)
        for each in _engagements(plan.schema, rows):
            found.engagements.setdefault(each.type, []).append(each)
        return found

    return [build(rows, *stamps) for _, rows, stamps in await _read(runner, space_id, plan, groups, sought, True)]


async def parts(
    runner: Runner, space_id: str, plan: Plan, parents: Sequence[Engagement], types: Sequence[str]
) -> list[list[Engagement]]:
    keys = [key(space_id, parent.type, parent.id) for parent in parents]
    found = await runner.run("engagements/parts", space=space_id, stamp=plan.catalog.stamp, parents=keys, types=types)
    if not found:
        raise StaleCatalog
    return [
        [
            Engagement(
                plan.schema.types[type],
                id,
                parent.owner_id,
                parent.occurred_at if at is None else moment(at),
                max(moment(changed_at), parent.changed_at),
                body,
                parent.id,
                parent.body,
            )
            for type, id, at, changed_at, body in rows
            if type and id and changed_at and body
        ]
        for parent, rows in zip(parents, found[0]["parts"], strict=True)
    ]


async def find(runner: Runner, space_id: str, schema: Schema, type: str, id: str) -> Engagement | None:
    found = await runner.run("engagements/find", key=key(space_id, type, id))
    return next(iter(_engagements(schema, [each["row"] for each in found])), None)


async def keys_of_type(
    runner: Runner, space_id: str, type: str, limit: int = _NO_LIMIT, source: str | None = None
) -> list[str]:
    prefix = key(space_id, type, f"{source}:" if source else "")
    return (await runner.run("engagements/of_type", prefix=prefix, limit=limit))[0]["keys"]
