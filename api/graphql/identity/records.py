"""Writing and removing records."""

from typing import Annotated

from strawberry import ID

from ....model import profiles
from ..fields import argument, output, resolver
from ..request import Info
from .profiles import Individual
from .values import IndividualInput, record_of

RecordId = Annotated[ID, argument("A record's id, as source:sourceId.")]


@output
class RecordMutation:
    @resolver(list[Individual])
    async def upsert_individuals(
        self, info: Info, individuals: Annotated[list[IndividualInput], argument("Up to 5,000 records.")]
    ) -> list[profiles.Individual]:
        """Stores the records and resolves them before it answers."""
        records = [record_of(sent, f"individuals.{place}") for place, sent in enumerate(individuals)]
        return await info.context.engine.identity.records.upsert(info.context.caller, records)

    @resolver(bool)
    async def delete_individual(
        self,
        info: Info,
        id: RecordId,
        survivor_id: Annotated[ID | None, argument("The record that takes over its memory and unified ids.")] = None,
    ) -> bool:
        """Deletes a record but not its memory, which without a survivor keeps an anonymous owner. False if unknown."""
        removal, caller = info.context.engine.identity.removal, info.context.caller
        if survivor_id is not None:
            return await removal.hand_over(caller, id, survivor_id)
        return bool(await removal.delete(caller, [id]))
