"""Opens the transaction of an identity write."""

from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

from ...graph.database import Database, Transaction
from ...graph.identity.locks import enter
from ...model.access import Caller
from .gates import LIVE_GATES, Gates
from .rulesets import Rulesets
from .settlement import Settlement

T = TypeVar("T")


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
                version, held, suppresses = await enter(tx, space_id, [gate], ids)
                return await work(
                    Settlement(tx, space_id, version, await self._rulesets.matcher(space_id, version), held, suppresses)
                )

            return await self._database.transact(attempt)
