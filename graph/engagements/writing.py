"""Stores and removes engagements. Owners are locked first, and then engagements, each in sorted order."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...model.agents import Catalog
from ...model.audit import pseudonym
from ...model.base import now
from ...model.engagements import EngagementType, NewEngagement
from ..catalogs import StaleCatalog
from ..database import Runner
from ..values import SEPARATOR, key, micros


@dataclass(frozen=True, slots=True)
class Draft:
    """An engagement that has been checked against its type."""

    sent: NewEngagement
    declared: EngagementType
    body: str
    key: str
    # The key of its owner, or else of its parent.
    holder: str


class Held(NamedTuple):
    """How a locked engagement stands. With no body, it has not arrived."""

    holder: str | None
    at: int | None
    body: str | None
    updated_at: int | None
    owner_id: str | None


class Removed(NamedTuple):
    key: str
    type: str
    owner_id: str | None
    parent_key: str | None


def mark_of(space_id: str, stored_key: str) -> str:
    """What a suppression holds in place of a record's key or an engagement's."""
    return pseudonym(space_id, stored_key.partition(SEPARATOR)[2])


async def enter(runner: Runner, space_id: str, catalog: Catalog, owner_ids: Iterable[str]) -> tuple[set[str], bool]:
    """The owners that exist, and whether anyone in the space has been suppressed."""
    owners = sorted(key(space_id, id) for id in owner_ids)
    found = await runner.run("engagements/enter", space=space_id, stamp=catalog.stamp, owners=owners)
    if not found:
        raise StaleCatalog
    return set(found[0]["known"]), found[0]["suppresses"]


async def bar(
    runner: Runner, space_id: str, drafts: Sequence[Draft], parent_types: Collection[str]
) -> set[tuple[str, str]]:
    """The key and holder of those that must not be stored. Any parts that were waiting for them go."""

    def suppression(stored_key: str) -> str:
        return key(space_id, mark_of(space_id, stored_key))

    rows = [
        [
            each.key,
            suppression(each.holder),
            suppression(each.key) if each.sent.type in parent_types else None,
            each.holder,
        ]
        for each in drafts
    ]
    barred, absent = (await runner.run("engagements/bar", rows=rows))[0]
    await remove(runner, absent)
    return {(own, holder) for own, holder in barred}


async def hold(runner: Runner, keys: Iterable[str]) -> dict[str, Held]:
    rows = [[each, each.rpartition(SEPARATOR)[2]] for each in sorted(keys)]
    return {row[0]: Held(*row[1:]) for row in (await runner.run("engagements/hold", rows=rows))[0]["held"]}


async def write(runner: Runner, rows: Sequence[tuple[Draft, Held, Held]]) -> None:
    """Each draft with how it stands and how it is to stand."""
    at = micros(now())

    def row(draft: Draft, old: Held, new: Held) -> dict[str, Any]:
        properties = {"type": draft.sent.type, "source": draft.sent.source, "at": new.at, "body": new.body}
        properties["updatedAt"] = new.updated_at
        if old[:3] != new[:3]:
            properties["changedAt"] = at
        moved = {"parent" if draft.declared.parent else "owner": new.holder} if old.holder != new.holder else {}
        return {"key": draft.key, "properties": properties, **moved}

    if rows:
        await runner.run("engagements/write", rows=[row(*each) for each in rows])


async def settle(runner: Runner, left_parents: Iterable[str], keys: Iterable[str] = ()) -> dict[str, str]:
    """The owner's id by key, of those that have one."""
    found = await runner.run("engagements/settle", parents=sorted(left_parents), keys=list(keys))
    return dict(found[0]["owners"])


async def mark_removals(runner: Runner, space_id: str, types_by_owner: Mapping[str, Iterable[str]]) -> None:
    at = micros(now())
    rows = [
        [key(space_id, id), {f"removed:{type}": at for type in types_by_owner[id]}] for id in sorted(types_by_owner)
    ]
    if rows:
        await runner.run("engagements/mark_removal", rows=rows)


async def remove(runner: Runner, keys: Collection[str]) -> list[Removed]:
    """With their parts."""
    found = (await runner.run("engagements/remove", keys=sorted(keys)))[0]["removed"] if keys else list[Any]()
    return [Removed(*row) for row in found]


async def erase_engagements(runner: Runner, space_id: str, owner_ids: Iterable[str]) -> list[Removed]:
    """The records must be locked."""
    found = await runner.run("engagements/owned", owners=[key(space_id, id) for id in owner_ids])
    return await remove(runner, found[0]["keys"])
