"""Individuals."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ...model.paging import Page, Paging
from ...model.profiles import Individual
from ..database import Runner
from ..finding.search import indexed_terms
from ..values import key, new_stamp
from . import rows


async def find_individuals(runner: Runner, space_id: str, ids: Iterable[str]) -> dict[str, Individual]:
    found = (await runner.run("identity/individuals", keys=rows.keys(space_id, ids)))[0]["individuals"]
    return {row[0]: rows.individual(row) for row in found if row[0]}


async def list_individuals(
    runner: Runner, space_id: str, paging: Paging, source: str | None = None
) -> Page[Individual]:
    # The semicolon follows the colon.
    start = key(space_id, f"{source}:" if source else "")
    end = key(space_id, f"{source};") if source else rows.end(space_id)
    after = max(start, key(space_id, paging.after or ""))
    found = await runner.run(
        "identity/list_individuals", start=start, after=after, end=end, limit=paging.first + 1, counted=paging.counted
    )
    individuals, total = found[0]["individuals"], found[0]["total"]
    return paging.page([rows.individual(row) for row in individuals if row[0]], lambda found: found.id, total)


async def source_ids(runner: Runner, space_id: str, source: str) -> list[str]:
    """Of its records, without its anonymous owners."""
    return (await runner.run("identity/source_ids", prefix=key(space_id, f"{source}:")))[0]["ids"]


async def stored_ids(runner: Runner, space_id: str, ids: Iterable[str]) -> set[str]:
    """Those of them that are records."""
    return set((await runner.run("identity/stored_ids", keys=rows.keys(space_id, ids)))[0]["ids"])


async def create_records(
    runner: Runner, space_id: str, individuals: Sequence[Individual], hashes: Mapping[str, Collection[int]]
) -> None:
    """Their keys must exist. If another writer has just made one of them, the transaction is retried."""
    if individuals:
        created = [
            [new.id, new.source, new.kind.value, new.body, list(hashes[new.id]), indexed_terms(space_id, new)]
            for new in individuals
        ]
        await runner.run("identity/create_records", prefix=rows.prefix(space_id), rows=created, epoch=new_stamp())


async def update_records(runner: Runner, space_id: str, individuals: Sequence[Individual]) -> None:
    if individuals:
        updated = [[each.id, each.body, indexed_terms(space_id, each)] for each in individuals]
        await runner.run("identity/update_records", prefix=rows.prefix(space_id), rows=updated, epoch=new_stamp())


async def renew_epochs(runner: Runner, space_id: str, ids: Iterable[str]) -> None:
    await runner.run("identity/renew", keys=rows.keys(space_id, ids), epoch=new_stamp())


async def rename_record(runner: Runner, space_id: str, old: str, new: str) -> None:
    await runner.run("identity/rename", prefix=rows.prefix(space_id), old=old, new=new, epoch=new_stamp())


async def remove_records(runner: Runner, space_id: str, survivors: Mapping[str, str | None]) -> None:
    """Their keys and memory must be gone already."""
    if survivors:
        await runner.run("identity/remove", prefix=rows.prefix(space_id), rows=[*map(list, survivors.items())])


async def remembered_mapping(runner: Runner, space_id: str, source: str) -> str | None:
    return next((row["mapping"] for row in await runner.run("identity/source", key=key(space_id, source))), None)


async def remember_mapping(runner: Runner, space_id: str, source: str, mapping: str) -> None:
    await runner.run("identity/save_source", key=key(space_id, source), mapping=mapping)


async def mark_signed_in(runner: Runner, space_id: str, known_id: str, visitor_id: str) -> bool:
    """Whether someone has ever signed in to the visitor's id."""
    found = await runner.run("identity/sign_in", known=key(space_id, known_id), visitor=key(space_id, visitor_id))
    return found[0]["visitorIsKnown"]
