"""Opens the transaction of an identity write."""

from collections.abc import Awaitable, Callable, Collection
from contextvars import ContextVar
from typing import TypeVar

from ...graph.database import Database, Transaction
from ...graph.identity.locks import enter
from ...model.access import Caller
from .gates import LIVE_GATES, Gates
from .rulesets import Rulesets
from .settlement import Settlement

T = TypeVar("T")

PATIENCE = 1
# Kept with the task, as an enclosing transaction may be the one that retries.
_races_lost = ContextVar("races_lost", default=0)


class Writer:
    def __init__(self, database: Database, rulesets: Rulesets) -> None:
        self._database = database
        self._rulesets = rulesets
        self._gates = Gates()

    async def write(
        self,
        caller: Caller,
        ids: Collection[str],
        work: Callable[[Settlement], Awaitable[T]],
        gates: range = LIVE_GATES,
    ) -> T:
        """Runs `work` with those of the records that exist locked. After a lost race it runs again."""
        space_id = caller.space.id
        async with self._gates.one_of(space_id, gates) as gate:

            async def attempt(tx: Transaction) -> T:
                lost = _races_lost.get()
                # Holding every gate, a writer that keeps losing has nobody left to lose to.
                taken = gates if lost >= PATIENCE else [gate]
                _races_lost.set(lost + 1)
                version, held, suppresses = await enter(tx, space_id, taken, ids)
                matcher = await self._rulesets.matcher(space_id, version)
                result = await work(Settlement(tx, space_id, version, matcher, held, suppresses))
                _races_lost.set(0)
                return result

            return await self._database.transact(attempt)
