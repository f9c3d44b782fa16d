"""Lock, then read: a gate, the records that change, their keys, and the profiles concerned, each in sorted order."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...model.decisions import Decision
from ...model.errors import NotFound
from ...model.profiles import Individual
from ..database import Runner, Transaction
from ..values import key
from . import rows
from .rows import Member


class Held(NamedTuple):
    individual: Individual
    hashes: list[int]


@dataclass(slots=True)
class Neighbourhood:
    """Locked records that can be resolved apart from all others."""

    members: dict[str, Member] = field(default_factory=dict[str, Member])
    # Those of their keys that are marked as overused.
    overused: set[str] = field(default_factory=set[str])

    def decisions(self, without: Container[str] = ()) -> list[Decision]:
        """Those in force, less any that name one of the given records."""
        every = {made.id: made for member in self.members.values() for made in member.decisions if made.in_force}
        return [made for made in every.values() if not any(id in without for id in made.individual_ids)]


class Entry(NamedTuple):
    # The published version, which holds while any gate is held.
    version: int
    # Those of the records that exist.
    held: dict[str, Held]
    # Whether anyone in the space has been suppressed.
    suppresses: bool


async def enter(tx: Transaction, space_id: str, gates: Iterable[int], ids: Iterable[str] = ()) -> Entry:
    found: list[Any] = await tx.run(
        "identity/enter",
        space=space_id,
        gates=[key(space_id, str(gate)) for gate in gates],
        keys=rows.keys(space_id, ids),
    )
    if not found:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    version, suppresses, individuals = found[0]
    # A record that was deleted while we waited for its lock has no id.
    return Entry(version, {row[0]: Held(rows.individual(row), row[4]) for row in individuals if row[0]}, suppresses)


async def lock_keys(tx: Transaction, hashes: Iterable[int]) -> tuple[set[str], set[str]]:
    """The overused ones among the keys, and the records that hold any of the others."""
    if not (ordered := sorted(hashes)):
        return set(), set()
    while True:
        found = (await tx.run("identity/lock_keys", hashes=ordered))[0]
        # A key that went with its last holder while we waited for its lock must be made again.
        if not found["vanished"]:
            return set(found["overused"]), set(found["holders"])


async def lock_neighbourhood(tx: Runner, space_id: str, version: int, seeds: Iterable[str]) -> Neighbourhood:
    """Follows profiles, refusals and decisions from the seeds until nothing leads further."""
    found, wanted, asked = Neighbourhood(), set(seeds), set[str]()
    while wanted:
        asked |= wanted
        profiles: list[Any] = await tx.run("identity/lock_profiles", keys=rows.keys(space_id, wanted), version=version)
        wanted = set[str]()
        for locked, members in profiles:
            wanted.update(members or list[str]())
            for row in locked:
                if row[0]:
                    member = found.members[row[0]] = rows.member(row)
                    found.overused.update(row[8])
                    wanted.update(row[9], *(made.individual_ids for made in member.decisions if made.in_force))
        wanted = {id for id in wanted if id and id not in asked and id not in found.members}
    return found
