"""Reads profiles and their edges, without locks."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...model.decisions import Decision
from ...model.errors import Unavailable
from ...model.paging import Paging
from ...model.profiles import Individual
from ..database import Runner
from . import rows
from .rows import Tie

ATTEMPTS = 12


class Group(NamedTuple):
    id: str
    individuals: tuple[Individual, ...]
    decisions: tuple[Decision, ...]
    version: int


async def _read_groups(runner: Runner, space_id: str, ids: Sequence[str]) -> dict[str, Group] | None:
    groups: dict[str, Group] = {}
    found: list[Any] = await runner.run("identity/profiles", space=space_id, prefix=rows.prefix(space_id), ids=ids)
    for version, asked, links, id, members in found:
        if links != 1 or id is None:
            return None
        individuals = {row[0]: rows.individual(row) for row in members if row[0]}
        if any(individual_id not in individuals for _, individual_id in asked):
            return None
        decisions = rows.decisions(body for row in members for body in row[4])
        group = Group(
            id,
            tuple(individuals[id] for id in sorted(individuals)),
            tuple(decision for decision in decisions if decision.in_force),
            version,
        )
        groups.update((id, group) for id, _ in asked)
    return groups


async def find_groups(runner: Runner, space_id: str, ids: Iterable[str]) -> dict[str, Group]:
    """By the id asked for. A read is not isolated from a commit, so one that meets half of it is made again."""
    distinct = list(set(ids))
    for tried in range(ATTEMPTS):
        if (groups := await _read_groups(runner, space_id, distinct)) is not None:
            return groups
        await asyncio.sleep(0.001 * 2**tried)
    raise Unavailable("The profile is being changed.", "Try again shortly.")


async def surroundings(runner: Runner, space_id: str, ids: Iterable[str]) -> tuple[set[Tie], set[str]]:
    """The records' stored links and refusals, and their overused keys."""
    ties, overused = set[Tie](), set[str]()
    found: list[Any] = await runner.run("identity/surroundings", space=space_id, keys=rows.keys(space_id, ids))
    for id, edges, values in found:
        ties.update(Tie(type, min(id, other), max(id, other), *rest) for type, other, *rest in edges if other)
        overused.update(values)
    return ties, overused


async def list_ties(
    runner: Runner, space_id: str, paging: Paging, kinds: Sequence[str] | None
) -> tuple[list[tuple[str, Tie]], int]:
    """Suggestions of the given kinds, or refusals for None: a page and one more, with their places, and the total."""
    prefix = rows.prefix(space_id)
    found = await runner.run(
        "identity/refusals" if kinds is None else "identity/suggestions",
        space=space_id,
        prefix=prefix,
        after=prefix + (paging.after or ""),
        end=rows.end(space_id),
        limit=paging.first + 1,
        kinds=kinds,
        counted=paging.counted,
    )
    if not found:
        return [], 0
    return [(place.removeprefix(prefix), Tie(*tie)) for place, *tie in found[0]["rows"]], found[0]["total"]


async def find_links(runner: Runner, space_id: str, ids: Sequence[str]) -> dict[str, str]:
    """Each record's unified id."""
    found = await runner.run("identity/links", space=space_id, prefix=rows.prefix(space_id), ids=ids)
    return dict(found[0]["links"])
