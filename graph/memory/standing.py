"""The two reads behind recall: who the person is now, and what has changed since a cached copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import starmap
from typing import NamedTuple

from ...model.agents import Catalog
from ...model.insights import Statement
from ...model.turns import Turn
from ..catalogs import StaleCatalog
from ..database import Runner
from ..values import key
from . import rows


class Member(NamedTuple):
    id: str
    # Changes when a copy of its memory can no longer be brought up to date by adding to it.
    epoch: str
    # Counts the additions.
    rev: int
    is_known: bool
    opted_out: bool


@dataclass(frozen=True, slots=True)
class Standing:
    space_id: str
    catalog: Catalog
    ruleset_version: int
    members: list[Member]
    # The agents that were handed the conversation and nothing else.
    restricted_for: list[str]
    # The conversation's owner and participants, if it exists.
    starter: str | None
    parties: list[str]
    kind: str | None


@dataclass(frozen=True, slots=True)
class Changes:
    id: str
    epoch: str
    rev: int
    turns: list[Turn]
    statements: list[tuple[Statement, bytes | None]]
    # When the first of them outlives its store's retention.
    expires_at: datetime | None


async def load_standing(
    runner: Runner, space_id: str, catalog: Catalog, individual_id: str, conversation_id: str | None
) -> Standing:
    found = await runner.run(
        "memory/standing",
        space=space_id,
        stamp=catalog.stamp,
        owner=key(space_id, individual_id),
        conversation=conversation_id and key(space_id, conversation_id),
    )
    if not found:
        raise StaleCatalog
    version, stored_kind, starter, restricted_for, parties, listed = found[0]
    members = {member.id: member for member in starmap(Member, listed)}
    return Standing(
        space_id,
        catalog,
        version,
        [members[id] for id in sorted(members)],
        restricted_for or [],
        starter,
        parties or [],
        stored_kind,
    )


async def outdated(runner: Runner, space_id: str, epochs: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
    """Of these pairs of a record and its epoch, those that hold no longer."""
    found = await runner.run("work/changed_epochs", records=[[key(space_id, id), epoch] for id, epoch in epochs])
    return {epochs[place] for place in found[0]["places"]}


async def load_changes(
    runner: Runner, standing: Standing, store: str, since: Mapping[str, int], embedder: str, at: datetime
) -> list[Changes]:
    found = await runner.run(
        "memory/changes",
        members=[{"key": key(standing.space_id, id), "since": rev} for id, rev in since.items()],
        profile=[key(standing.space_id, member.id) for member in standing.members],
        store=store,
        cutoffs=rows.cutoffs(standing.catalog, at),
        embedder=embedder,
    )
    return [
        Changes(
            id,
            epoch,
            rev or 0,
            list(map(rows.turn, *turns)),
            [(Statement.model_validate_json(body), vector or None) for body, vector in zip(*statements, strict=True)],
            min((at + timedelta(microseconds=left) for left in lifetimes if left is not None), default=None),
        )
        for id, epoch, rev, turns, statements, *lifetimes in found
    ]
