"""Chains of memory updates, and the records behind a store's items."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ..model.insights import Act
from ..model.turns import Role
from .database import Runner
from .values import SEPARATOR, key, micros, moment

# A chain is a conversation with this one session.
SESSION_ID = "updates"
BATCH = 200


class Link(NamedTuple):
    """One update of a chain."""

    due: datetime
    # It answers for the messages numbered above `after`, up to `last`.
    after: int
    last: int
    superseded: bool = False


@dataclass(frozen=True, slots=True)
class Chain:
    id: str
    writer: str
    is_open: bool = True
    numbered: int = 0
    links: tuple[Link, ...] = ()
    # Whether the last link's extraction or summary is still to come.
    unfinished: bool = False
    # Each message's role and content.
    said: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    texts: list[str]
    failures: list[str]
    # By id, the acts of the statements that were extracted, and the ids of those that were embedded.
    acts: dict[str, Act]
    embedded: set[str]


async def find_holder(runner: Runner, space_id: str, store: str, statement_id: str) -> str | None:
    found = await runner.run("foundry/holder", key=key(space_id, statement_id), store=store)
    return found[0]["id"] if found else None


async def find_waiting(runner: Runner, space_id: str, store: str, individual_id: str, at: datetime) -> str | None:
    found = await runner.run("foundry/waiting", owner=key(space_id, individual_id), store=store, now=micros(at))
    return found[0]["id"] if found else None


async def find_chain(runner: Runner, space_id: str, store: str, id: str, few: int = 0) -> Chain | None:
    """With its messages, if it has at most `few`."""
    found = await runner.run("foundry/chain", key=key(space_id, id, SESSION_ID), store=store, few=few)
    for writer, is_open, numbered, updates, unfinished, said in found:
        links = tuple(Link(moment(due), *rest) for due, *rest in json.loads(updates))
        return Chain(id, writer, is_open, numbered, links, unfinished, tuple(map(tuple, said)))
    return None


async def schedule(runner: Runner, session_key: str, links: Sequence[Link]) -> None:
    """Stores the links, and moves the session's work to when the last one is due."""
    updates = json.dumps([(micros(due), *rest) for due, *rest in links])
    await runner.run("foundry/schedule", key=session_key, updates=updates, due=micros(links[-1].due))


async def load_outcome(
    runner: Runner, space_id: str, chain_id: str, link: Link, cutoff: int | None, roles: Sequence[Role]
) -> Outcome:
    """Only messages with these roles give their texts."""
    wanted = {"after": link.after, "last": link.last, "cutoff": cutoff, "roles": [role.value for role in roles]}
    found = await runner.run("foundry/outcome", key=key(space_id, chain_id, SESSION_ID), **wanted)
    for texts, failures, rows in found:
        made = [(stored.rpartition(SEPARATOR)[2], Act(act), has_vector) for stored, act, has_vector in rows]
        return Outcome(texts, failures, {id: act for id, act, _ in made}, {id for id, _, has in made if has})
    return Outcome([], [], {}, set())


async def some_holders(runner: Runner, space_id: str, store: str) -> list[str]:
    return (await runner.run("foundry/holders", store=key(space_id, store), limit=BATCH))[0]["ids"]


async def some_idle(runner: Runner, space_id: str, source: str) -> list[str]:
    return (await runner.run("foundry/idle", prefix=key(space_id, f"{source}:"), limit=BATCH))[0]["ids"]
