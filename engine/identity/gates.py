"""Every identity write holds one of its space's gates, and a publish holds them all."""

import asyncio
import random
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

ALL_GATES = range(16)
# An import's long transactions keep to gates of their own, so that no live write queues behind one.
BULK_GATES, LIVE_GATES = ALL_GATES[:2], ALL_GATES[2:]


class Gates:
    """Hands out the gates that this process is not using. Writers that wait here hold no connection."""

    def __init__(self) -> None:
        self._free = WeakValueDictionary[tuple[str, range], asyncio.Queue[int]]()

    @asynccontextmanager
    async def one_of(self, space_id: str, gates: range) -> AsyncGenerator[int]:
        free = self._free.get((space_id, gates))
        if free is None:
            free = self._free[space_id, gates] = asyncio.Queue[int]()
            # Shuffled, so that two processes seldom start at the same one.
            for gate in random.sample(gates, len(gates)):
                free.put_nowait(gate)
        gate = await free.get()
        try:
            yield gate
        finally:
            free.put_nowait(gate)
