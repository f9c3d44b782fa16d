"""Writes the difference between two resolutions, for the published version or for the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

from ...model.base import now
from ..database import Row, Runner
from ..values import FOREVER, key, micros
from . import rows
from .keys import hash_of
from .rows import MATCHES, Tie


def _place(tie: Tie) -> str | None:
    """Sorts the highest priority first."""
    if tie.type == MATCHES:
        return None
    pair = blake2b(key(tie.left, tie.right).encode(), digest_size=8).hexdigest()
    return f"{round((1 - (tie.priority or 0)) * 9999):04}{pair}"


@lru_cache(maxsize=1_024)
def _rule_hash(space_id: str, rule: str) -> int:
    return hash_of(space_id, rule)


def stored(space_id: str, tie: Tie) -> list[object]:
    """With what its indexes hold."""
    return [*tie, _place(tie), _rule_hash(space_id, tie.rule) if tie.type == MATCHES else None]


@dataclass(frozen=True, slots=True)
class Linker:
    runner: Runner
    space_id: str
    version: int
    # The first version for which the changes hold.
    since: int

    async def unlink(self, ids: Sequence[str]) -> None:
        if ids:
            await self._run("identity/close_links", keys=rows.keys(self.space_id, ids))

    async def link(self, founded: Sequence[tuple[str, str]], joined: Sequence[tuple[str, str]]) -> None:
        """Pairs of a record and a unified id: first the new ids with their founders, then the other members."""
        if founded or joined:
            await self._run("identity/link", founded=founded, joined=joined, now=micros(now()))

    async def untie(self, ties: Sequence[Tie]) -> None:
        if ties:
            await self._run("identity/close_ties", rows=[tie[:3] for tie in ties])

    async def tie(self, ties: Sequence[Tie]) -> None:
        if ties:
            await self._run("identity/tie", rows=[stored(self.space_id, tie) for tie in ties])

    async def clear_leftovers(self, ids: Sequence[str]) -> None:
        if ids:
            await self._run("identity/clear_leftovers", keys=rows.keys(self.space_id, ids))

    async def contested(self, rules: Collection[str]) -> list[str]:
        """The records that have a refusal, or an edge by one of these rules."""
        hashes = [_rule_hash(self.space_id, rule) for rule in rules]
        found = await self._run("identity/contested", end=rows.end(self.space_id), rules=list(rules), hashes=hashes)
        return found[0]["ids"]

    async def _run(self, name: str, **parameters: object) -> list[Row]:
        return await self.runner.run(
            name,
            prefix=rows.prefix(self.space_id),
            version=self.version,
            since=self.since,
            forever=FOREVER,
            **parameters,
        )
