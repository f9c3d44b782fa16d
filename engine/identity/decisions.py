"""A steward's decisions. Each is anchored to records, and so outlives imports, merges, splits and rule changes."""

import re
import secrets
from collections.abc import Mapping

from pydantic.alias_generators import to_snake

from ...graph.database import Database
from ...graph.events import append_events
from ...graph.identity import decisions as stored
from ...graph.identity.records import renew_epochs
from ...graph.values import micros
from ...model.access import Caller, Scope
from ...model.base import now, parse
from ...model.decisions import Decision, Verdict
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.events import Cause, Change, EventKind
from ...model.fields import CONTACT_POINTS
from ...model.paging import Page, Paging
from ...model.records import Record
from .. import guard
from ..guard import by_id, reads, writes
from .profiles import require_record_id
from .settlement import Settlement
from .writer import Writer

OVERRIDABLE = ("first_name", "middle_name", "last_name", "full_name", "suffix", "gender", "birth_date")
_DECISION = by_id("_find")


def new_decision(caller: Caller, **fields: object) -> Decision:
    made_at = now()
    id = f"{micros(made_at):014x}{secrets.token_hex(5)}"
    return parse(Decision, {"id": id, "author": caller.name, "made_at": made_at, **fields})


def renamed(decision: Decision, old: str, new: str) -> Decision:
    sides = ("individual_id", "other_id")
    return decision.model_copy(update={side: new for side in sides if getattr(decision, side) == old})


def require_records(settlement: Settlement, ids: Mapping[str, str]) -> None:
    """They must exist and be of one kind. `ids` is by the argument's name."""
    for field, id in ids.items():
        require_record_id(id, field)
        if id not in settlement.held:
            raise NotFound(f"No record has the id {id!r}.", "Write it as source:sourceId.", field)
    if len({settlement.held[id].individual.kind for id in ids.values()}) > 1:
        raise Conflict("Employees and customers are never one person.", "Name two records of one kind.")


def _subject(decision: Decision) -> object:
    """A later decision on the same subject replaces the earlier."""
    value = decision.value if decision.verdict is Verdict.INVALID else None
    return frozenset(decision.individual_ids), decision.field, value


def undone(caller: Caller, decision: Decision) -> Decision:
    return decision.model_copy(update={"undone_by": caller.name, "undone_at": now()})


async def apply(settlement: Settlement, decisions: list[Decision]) -> None:
    tx, space_id = settlement.tx, settlement.space_id
    ids = sorted({id for made in decisions for id in made.individual_ids})
    await stored.save_decisions(tx, space_id, decisions)
    await renew_epochs(tx, space_id, ids)
    guard.note(*ids, decision=decisions[-1].id)
    kinds = [EventKind.DECISION_MADE if made.in_force else EventKind.DECISION_UNDONE for made in decisions]
    changes = [Change(kind, Cause.DECISION, [made.id]) for kind, made in zip(kinds, decisions, strict=True)]
    if decisions[-1].field:
        changes.append(Change(EventKind.PROFILE_CHANGED, Cause.DECISION, individual_ids=ids))
    await append_events(tx, space_id, changes)
    await settlement.settle(Cause.DECISION, touched=ids)


class Decisions:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer

    @writes(Scope.STEWARD, replay=_DECISION, everyone=True)
    async def decide(self, caller: Caller, id: str, other_id: str, same: bool, note: str | None = None) -> Decision:
        if id == other_id:
            raise InvalidInput("Both ids name one record.", "Name two records.", "otherId")
        verdict = Verdict.SAME if same else Verdict.DIFFERENT
        return await self._make(caller, verdict=verdict, individual_id=id, other_id=other_id, note=note)

    @writes(Scope.STEWARD, replay=_DECISION, everyone=True)
    async def override(
        self, caller: Caller, id: str, field: str, value: str | None, note: str | None = None
    ) -> Decision:
        """Sets what the record's profile shows for a field. Matching goes on using what the sources sent."""
        if not re.fullmatch(r"attributes\..+", field):
            field = to_snake(field)
            if field not in OVERRIDABLE:
                raise InvalidInput(
                    f"{field!r} cannot be overridden.", f"Use {', '.join(OVERRIDABLE)} or attributes.NAME.", "field"
                )
            parse(Record, {"source": "steward", "source_id": "override", field: value})
        return await self._make(caller, verdict=Verdict.OVERRIDE, individual_id=id, field=field, value=value, note=note)

    @writes(Scope.STEWARD, replay=_DECISION, everyone=True)
    async def mark_invalid(self, caller: Caller, id: str, field: str, value: str, note: str | None = None) -> Decision:
        if field not in CONTACT_POINTS:
            raise InvalidInput(f"{field!r} holds no contact points.", f"Use {', '.join(CONTACT_POINTS)}.", "field")
        return await self._make(caller, verdict=Verdict.INVALID, individual_id=id, field=field, value=value, note=note)

    @writes(Scope.STEWARD, replay=_DECISION, everyone=True)
    async def undo(self, caller: Caller, id: str) -> Decision:
        """Undoing twice is harmless."""
        found = await self._find(caller, id)

        async def undo(settlement: Settlement) -> Decision:
            # Read again under its records' locks.
            decision = await self._find(caller, id)
            if decision.in_force:
                decision = undone(caller, decision)
                await settlement.lock(decision.individual_ids)
                await apply(settlement, [decision])
            return decision

        return await self._writer.write(caller, found.individual_ids, undo)

    @reads(Scope.STEWARD, everyone=True)
    async def list(self, caller: Caller, paging: Paging, undone: bool = False) -> Page[Decision]:
        return await stored.list_decisions(self._database, caller.space.id, paging, undone)

    async def _find(self, caller: Caller, id: str) -> Decision:
        if decision := await stored.find_decision(self._database, caller.space.id, id):
            return decision
        raise NotFound(f"No decision has the id {id!r}.", "List the decisions to find it.", "id")

    async def _make(self, caller: Caller, **fields: object) -> Decision:
        ids = new_decision(caller, **fields).individual_ids

        async def make(settlement: Settlement) -> Decision:
            require_records(settlement, dict(zip(("individualId", "otherId"), ids, strict=False)))
            # Dated under the locks, so that the order of time is the order of effect.
            decision = new_decision(caller, **fields)
            earlier = await stored.decisions_about(settlement.tx, settlement.space_id, ids[:1])
            earlier = [made for made in earlier if made.in_force and _subject(made) == _subject(decision)]
            for made in earlier:
                # An override is made afresh, as it must outrank those on the profile's other records.
                if made.verdict is decision.verdict and made.verdict is not Verdict.OVERRIDE:
                    return made
            await apply(settlement, [*(undone(caller, made) for made in earlier), decision])
            return decision

        return await self._writer.write(caller, ids, make)
