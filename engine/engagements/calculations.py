"""Declares calculated insights, and gives their values as they are at this moment."""

from collections.abc import Sequence

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.calculations import Calculated, CalculatedInsight
from ...model.profiles import Profile
from ...model.reckoning.sheet import Sheet
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import note, reads, verbatim, writes
from ..plans import plan_for
from .roster import Roster
from .sheets import reckon


class Calculations:
    def __init__(self, database: Database, catalogs: Catalogs, definitions: Definitions, roster: Roster) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._roster = roster

    @reads(Scope.PROFILES_READ)
    async def all(self, caller: Caller) -> list[CalculatedInsight]:
        plan = plan_for(caller, await self._catalogs.current(caller.space.id))
        return [recipe.insight for recipe in plan.recipes.values()]

    @writes(Scope.STEWARD, replay=verbatim(CalculatedInsight), everyone=True)
    async def save(self, caller: Caller, wanted: CalculatedInsight) -> CalculatedInsight:
        return await self._roster.after(caller, await self._definitions.save(caller, wanted))

    @writes(Scope.STEWARD, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        return await self._definitions.delete(caller, CalculatedInsight, name) is not None

    @reads(Scope.PROFILES_READ)
    async def values(
        self, caller: Caller, profiles: Sequence[Profile], names: Sequence[str] | None = None
    ) -> list[dict[str, Calculated]]:
        """For profiles that this caller has read. Those hidden from it are left out, as are all after an opt-out."""

        async def read(catalog: Catalog) -> list[dict[str, Calculated]]:
            plan = plan_for(caller, catalog)
            asked = plan.recipes if names is None else (catalog.one(CalculatedInsight, n, "names").name for n in names)
            wanted = [name for name in asked if name in plan.recipes]

            def values(sheet: Sheet) -> dict[str, Calculated]:
                return {} if sheet.opted_out else {name: sheet.value(name) for name in wanted}

            return await reckon(self._database, caller, plan, profiles, wanted, values)

        note(*(id for profile in profiles for id in profile.individual_ids))
        return await self._catalogs.using(caller, read)
