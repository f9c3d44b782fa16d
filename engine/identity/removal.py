"""Deleting a record keeps its memory and engagements. Erasing one does not."""

from collections.abc import Collection

from ...graph import privacy
from ...graph.database import Database
from ...graph.engagements.writing import erase_engagements, mark_of
from ...graph.identity import decisions
from ...graph.memory.ownership import erase_memory, hand_over_memory
from ...model.access import Caller, Scope
from ...model.decisions import Decision, Verdict
from ...model.errors import Conflict, InvalidInput
from ...model.events import Cause
from ...model.profiles import Erasure, Individual
from ..guard import note, sight, verbatim, writes
from .decisions import renamed, require_records
from .gates import LIVE_GATES
from .profiles import require_record_id
from .settlement import Settlement
from .writer import Writer


def _blank(settlement: Settlement, ids: Collection[str]) -> list[Individual]:
    return [Individual(id, settlement.held[id].individual.kind, None) for id in ids]


def _sign_ins(made: Collection[Decision], ids: Collection[str]) -> list[Decision]:
    """A visitor's chats count as the memory of the record that they signed in to."""
    return [each for each in made if each.verdict is Verdict.VERIFIED and each.in_force and each.other_id in ids]


def _partings(made: Collection[Decision]) -> list[Decision]:
    return [each for each in made if each.verdict is Verdict.DIFFERENT and each.in_force]


class Removal:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer

    @writes(Scope.RECORDS_WRITE, replay=verbatim())
    async def delete(self, caller: Caller, ids: Collection[str], gates: range = LIVE_GATES) -> int:
        """How many existed. One that has memory stays, as an anonymous owner with a profile of its own.

        So does one that a steward has parted from another, or the next import could join them again."""
        sight.require_all_people(caller)
        for id in ids:
            require_record_id(id, "id")

        async def delete(settlement: Settlement) -> int:
            found = {id: held.individual for id, held in settlement.held.items()}
            made = await decisions.decisions_about(settlement.tx, settlement.space_id, found)
            sign_ins = {each.id: each.other_id for each in _sign_ins(made, found)}
            staying = {id for id, individual in found.items() if individual.has_memory}.union(sign_ins.values())
            staying.update(id for each in _partings(made) for id in each.individual_ids)
            going = [each for each in made if each.id not in sign_ins and each.verdict is not Verdict.DIFFERENT]
            await decisions.delete_decisions(settlement.tx, settlement.space_id, going)
            removed = dict.fromkeys(found.keys() - staying)
            await settlement.settle(Cause.DELETION, _blank(settlement, found), removed=removed)
            note(*found)
            return len(found)

        return await self._writer.write(caller, ids, delete, gates)

    @writes(Scope.STEWARD, replay=verbatim(), everyone=True)
    async def hand_over(self, caller: Caller, id: str, survivor_id: str) -> bool:
        """Deletes a record, and gives its memory and the unified ids that it founded to another."""
        require_record_id(id, "id")
        if id == survivor_id:
            raise InvalidInput("A record cannot be its own survivor.", "Name another record.", "survivorId")

        async def hand_over(settlement: Settlement) -> bool:
            tx, space_id = settlement.tx, settlement.space_id
            if id not in settlement.held:
                return False
            require_records(settlement, {"id": id, "survivorId": survivor_id})
            made = await decisions.decisions_about(tx, space_id, [id])
            if any(survivor_id in each.individual_ids for each in _partings(made)):
                raise Conflict("A steward has parted these two records.", "Undo that decision first.", "survivorId")
            moved = [renamed(each, id, survivor_id) for each in (*_sign_ins(made, [id]), *_partings(made))]
            await decisions.save_decisions(
                tx, space_id, [each for each in moved if each.individual_id != each.other_id]
            )
            await hand_over_memory(tx, space_id, id, survivor_id)
            await settlement.settle(Cause.DELETION, _blank(settlement, [id]), [survivor_id], {id: survivor_id})
            note(id, survivor_id)
            return True

        return await self._writer.write(caller, [id, survivor_id], hand_over)

    @writes(Scope.PRIVACY)
    async def erase(
        self, caller: Caller, ids: Collection[str], whole_profile: bool, receipt: str | None = None
    ) -> tuple[list[str], Erasure]:
        """The records that went, and the counts. With a suppression's `receipt`, their engagements' parts stay away."""

        async def erase(settlement: Settlement) -> tuple[list[str], Erasure]:
            going = sorted(settlement.held)
            if whole_profile:
                members = (await settlement.neighbourhood(going)).members
                profiles = {members[id].placement.profile for id in going}
                going = [mate for mate, member in members.items() if member.placement.profile in profiles]
                await settlement.lock(going)
            messages, insights = await erase_memory(settlement.tx, settlement.space_id, going)
            engagements = await erase_engagements(settlement.tx, settlement.space_id, going)
            if receipt:
                # A part names only its parent, so that is what a later import knows it by.
                parents = {mark_of(settlement.space_id, each.parent_key) for each in engagements if each.parent_key}
                await privacy.suppress(settlement.tx, settlement.space_id, parents, receipt)
            await settlement.settle(Cause.ERASURE, _blank(settlement, going), removed=dict.fromkeys(going))
            return going, Erasure(len(going), messages, insights, len(engagements))

        return await self._writer.write(caller, ids, erase)
