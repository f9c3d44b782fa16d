"""Declares engagement types."""

from ...graph.database import Database
from ...graph.engagements import reading
from ...model.access import Caller, Scope
from ...model.engagements import EngagementType
from ...model.errors import Conflict
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import reads, require, verbatim, writes
from ..plans import plan_for
from .roster import Roster
from .writing import MAX_BATCH_SIZE, Writing


def _loss(known: EngagementType, wanted: EngagementType) -> str | None:
    """What would leave stored values unreadable, and so out of a person's export."""
    kept = {(each.name, each.type) for each in wanted.fields}
    if known.parent != wanted.parent:
        return "its parent"
    return next(
        (f"the field {each.name!r} and its type" for each in known.fields if (each.name, each.type) not in kept), None
    )


class Types:
    def __init__(
        self, database: Database, catalogs: Catalogs, definitions: Definitions, writing: Writing, roster: Roster
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._writing = writing
        self._roster = roster

    @reads(Scope.PROFILES_READ)
    async def all(self, caller: Caller) -> list[EngagementType]:
        types = plan_for(caller, await self._catalogs.current(caller.space.id)).schema.types
        return [types[name] for name in sorted(types)]

    @writes(Scope.STEWARD, replay=verbatim(EngagementType), everyone=True)
    async def save(self, caller: Caller, wanted: EngagementType) -> EngagementType:
        known = (await self._definitions.all(caller, EngagementType)).get(wanted.name)
        if known and (loss := _loss(known, wanted)) and await self._stored(caller, known.name, 1):
            raise Conflict(
                f"Engagements of type {known.name!r} are stored, so it must keep {loss}.",
                "Add a field under another name, or empty the type first with clearEngagements.",
                "fields" if known.parent == wanted.parent else "parent",
            )
        return await self._roster.after(caller, await self._definitions.save(caller, wanted))

    @writes(Scope.STEWARD, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        if await self._stored(caller, name, 1):
            raise Conflict(
                f"Engagements of type {name!r} are stored.", "Delete them first, with clearEngagements.", "name"
            )
        return await self._definitions.delete(caller, EngagementType, name) is not None

    @writes(Scope.STEWARD, replay=verbatim(), commit="SERIES", everyone=True)
    async def clear(self, caller: Caller, name: str) -> int:
        """Deletes every engagement of a type, and says how many went, with their parts."""
        require(caller, Scope.RECORDS_WRITE)
        (await self._catalogs.current(caller.space.id)).one(EngagementType, name, "type")

        async def remove_some() -> int:
            return await self._writing.remove(caller, await self._stored(caller, name, MAX_BATCH_SIZE // 5))

        removed = 0
        while more := await self._database.atomically(remove_some):
            removed += more
        return removed

    async def _stored(self, caller: Caller, name: str, limit: int) -> list[str]:
        return await reading.keys_of_type(self._database, caller.space.id, name, limit)
