"""Reads that arrive while another is under way leave together, as one statement."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ..model.errors import Unavailable

T = TypeVar("T")


class Convoys:
    """A read never joins one that has already left, so it sees every write acknowledged before it arrived."""

    def __init__(self) -> None:
        self._roads = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._boarding: dict[Hashable, tuple[set[str], asyncio.Task[Any]]] = {}

    async def read(
        self, road: Hashable, ids: Collection[str], load: Callable[[Collection[str]], Awaitable[Mapping[str, T]]]
    ) -> dict[str, T]:
        turn = self._roads.setdefault(road, asyncio.Lock())
        if not (turn.locked() or road in self._boarding):
            async with turn:
                return dict(await load(ids))

        async def leave(everyone: set[str]) -> Mapping[str, T] | None:
            async with turn:
                del self._boarding[road]
                try:
                    return await load(everyone)
                except Unavailable:
                    raise
                except Exception:
                    return None

        if road not in self._boarding:
            self._boarding[road] = (everyone := set[str]()), asyncio.create_task(leave(everyone))
        everyone, trip = self._boarding[road]
        everyone.update(ids)
        found: Mapping[str, T] | None = await asyncio.shield(trip)
        # One caller's bad id must not fail the others.
        found = await load(ids) if found is None else found
        return {id: found[id] for id in ids if id in found}
