"""This worker's copies of people's memory. A copy is checked against the graph's stamps on every read."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from cachetools import TTLCache

from ...graph.database import Database
from ...graph.memory.standing import Standing, load_changes, outdated
from ...memory.recall import Recollection
from ...model.access import Caller
from ...model.policies import Policy
from ...model.stores import Store
from ..guard.sight import Veil
from ..identity import Identity
from .viewer import Seen, is_shown, roles_shown, veiled

CAPACITY_BYTES = 256 * 2**20
KEEP_SECONDS = 900
# What a copy costs before it holds anything.
OVERHEAD_BYTES = 4_000


class Outdated(Exception):
    """The person changed between two reads. Reading again gives a consistent view."""


@dataclass
class Copy:
    # What it can never be brought up to date across: the members, their epochs, the policy and the rules.
    basis: object
    policy: Policy = field(default_factory=lambda: Policy())
    veil: Veil | None = None
    epochs: Sequence[tuple[str, str]] = ()
    memory: Recollection = field(default_factory=Recollection)
    revs: dict[str, int] = field(default_factory=dict[str, int])
    name: str | None = None
    named: bool = False
    expires_at: datetime | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Shelf:
    def __init__(self, database: Database, identity: Identity) -> None:
        self._database = database
        self._identity = identity
        self._copies = TTLCache[tuple[str, str, str, str | None, Policy], Copy](
            CAPACITY_BYTES, KEEP_SECONDS, getsizeof=_size
        )

    def keep_only(self, space_ids: Collection[str]) -> None:
        self._copies.expire()
        for place in [place for place in self._copies if place[0] not in space_ids]:
            self._copies.pop(place, None)

    async def drop_outdated(self, space_id: str) -> None:
        """Those from which something has been erased. Everyone else's stay."""
        copies = [(place, copy) for place, copy in list(self._copies.items()) if place[0] == space_id]
        if copies:
            gone = await outdated(self._database, space_id, [pair for _, copy in copies for pair in copy.epochs])
            for place, copy in copies:
                if not gone.isdisjoint(copy.epochs):
                    self._copies.pop(place, None)

    async def copy(
        self, caller: Caller, standing: Standing, seen: Seen, store: Store, embedder: str, at: datetime
    ) -> Copy:
        if not (standing.members and store.enabled):
            return Copy(None)
        # Callers who see different parts of a person never share a copy.
        place = standing.space_id, store.name, standing.members[0].id, caller.person, caller.policy
        epochs = [(each.id, each.epoch) for each in standing.members]
        basis = standing.catalog.stamp, standing.ruleset_version, epochs, seen
        copy = self._copies.get(place)
        if copy is None or copy.basis != basis or (copy.expires_at and copy.expires_at <= at):
            copy = self._copies[place] = Copy(basis, caller.policy, seen.veil, epochs)
        async with copy.lock:
            if since := {each.id: rev for each in standing.members if (rev := copy.revs.get(each.id, 0)) < each.rev}:
                await asyncio.gather(
                    self._catch_up(copy, standing, store, since, embedder, at), self._name(caller, copy, standing)
                )
                # Storing it again weighs it again.
                self._copies[place] = copy
            else:
                await self._name(caller, copy, standing)
        return copy

    async def _catch_up(
        self, copy: Copy, standing: Standing, store: Store, since: dict[str, int], embedder: str, at: datetime
    ) -> None:
        changes = await load_changes(self._database, standing, store.name, since, embedder, at)
        if {(each.id, each.epoch) for each in changes} != {(m.id, m.epoch) for m in standing.members if m.id in since}:
            raise Outdated
        roles = roles_shown(copy.policy)
        for each in changes:
            copy.memory.update(
                [veiled(turn, copy.veil) for turn in each.turns if turn.role in roles],
                [(veiled(one, copy.veil), vector) for one, vector in each.statements if is_shown(copy.policy, one)],
            )
            copy.revs[each.id] = each.rev
            copy.expires_at = min(filter(None, (copy.expires_at, each.expires_at)), default=None)

    async def _name(self, caller: Caller, copy: Copy, standing: Standing) -> None:
        if copy.named or not any(member.is_known for member in standing.members):
            return
        (profile,) = await self._identity.profiles.unified(caller, [standing.members[0].id])
        if profile is None or set(profile.individual_ids) != {member.id for member in standing.members}:
            raise Outdated
        parts = (profile.reconciled.fields.get(part) for part in ("first_name", "last_name"))
        copy.name, copy.named = " ".join(str(part.value) for part in parts if part and part.value) or None, True


def _size(copy: Copy) -> int:
    return min(OVERHEAD_BYTES + copy.memory.size, CAPACITY_BYTES)
