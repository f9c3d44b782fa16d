"""The verbs that change insights: add, correct, pin and delete."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...graph.database import Database
from ...graph.memory import rows
from ...graph.memory.ownership import lock_holders
from ...graph.memory.statements import Held, load_statements, save_statements, withdraw_statements
from ...memory import edits
from ...memory.claims import digest
from ...memory.masking import mask
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import now
from ...model.editing import Correction, NewMemory
from ...model.errors import Conflict, InvalidInput
from ...model.insights import Act, Insight, InsightType, Statement
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import by_id, note, sight, verbatim, writes
from .holdings import Holdings
from .recall import Recall
from .standings import Standings
from .viewer import is_shown

# A new statement, and the records that are to hold it.
Change = tuple[Statement, list[str]]
Edit = Callable[[Holdings], Change]

_FIND_AGAIN = by_id("_find", arguments=1)


def _add(new: NewMemory, holdings: Holdings) -> Change:
    if holdings.person.opted_out:
        raise Conflict("This person has opted out of memory.", "Keep nothing more until they opt in again.")
    parameter = holdings.parameter(new.parameter)
    if new.parameter and not parameter:
        raise InvalidInput("The store has no such parameter.", "Add it with saveMemoryStore.", "parameter")
    type, text = InsightType.PARAMETER if parameter else new.type, _masked(new.text, holdings)
    statement = edits.added(text, type, holdings.at, critical=new.critical, parameter=parameter)
    stated = {"expires_at": new.expires_at, "category": new.category}
    return statement.model_copy(update=stated), [holdings.person.individual_id]


def _correct(insight_id: str, text: str, holdings: Holdings) -> Change:
    """The new words stay with the record that gave them, so a split takes them to no one else."""
    insight = holdings.get(insight_id)
    is_parameter = insight.statement.type is InsightType.PARAMETER
    parameter = holdings.parameter(insight.statement.slot) if is_parameter else None
    statement = edits.corrected(insight, _masked(text, holdings), holdings.at, parameter=parameter)
    return statement, [holdings.person.individual_id]


def _pin(insight_id: str, pinned: bool, holdings: Holdings) -> Change:
    """A pin copies the words, so it goes only to the record that holds them."""
    insight = holdings.get(insight_id)
    if not pinned:
        return edits.pinned(insight, False, holdings.at), holdings.holders(*insight.statement_ids)
    own = replace(insight, citations=insight.statement.citations)
    return edits.pinned(own, True, holdings.at), holdings.holders(insight.statement.id)


def _delete(insight_id: str, holdings: Holdings) -> Change:
    insight = holdings.get(insight_id)
    return edits.deleted(insight, holdings.at), holdings.holders(*insight.statement_ids)


class Edits:
    def __init__(self, database: Database, catalogs: Catalogs, standings: Standings, recall: Recall) -> None:
        self._database = database
        self._catalogs = catalogs
        self._standings = standings
        self._recall = recall

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def add(self, caller: Caller, owner: Owner, new: NewMemory) -> Insight | None:
        return (await self._change(caller, owner, [partial(_add, new)]))[0]

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def correct(self, caller: Caller, owner: Owner, insight_id: str, text: str) -> Insight | None:
        return (await self._change(caller, owner, [partial(_correct, insight_id, text)]))[0]

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def pin(self, caller: Caller, owner: Owner, insight_id: str, pinned: bool) -> Insight | None:
        return (await self._change(caller, owner, [partial(_pin, insight_id, pinned)]))[0]

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def delete(self, caller: Caller, owner: Owner, *insight_ids: str) -> None:
        await self._change(caller, owner, [partial(_delete, id) for id in insight_ids])

    @writes(Scope.MEMORY_EDIT)
    async def save(self, caller: Caller, owner: Owner, wanted: Sequence[NewMemory | Correction]) -> list[Insight]:
        """Adds and corrects several, all or none."""
        changes = [
            partial(_add, each) if isinstance(each, NewMemory) else partial(_correct, each.id, each.text)
            for each in wanted
        ]
        return [each for each in await self._change(caller, owner, changes) if each]

    async def _find(self, caller: Caller, owner: Owner, insight_id: str) -> Insight | None:
        return (await self.holdings(caller, owner, lock=False)).shown(insight_id)

    async def holdings(self, caller: Caller, owner: Owner, *, lock: bool) -> Holdings:
        async def load(catalog: Catalog) -> Holdings:
            person = await self._standings.to_read(caller, catalog, owner)
            within = await self._standings.writable(caller, person.individual_id)
            store = catalog.store(person.agent.store)
            if not store.enabled:
                raise Conflict("The agent's memory store is switched off.", "Switch it on with saveMemoryStore.")
            ids = [person.individual_id, *(member.id for member in person.standing.members if member.rev)]
            if lock:
                await lock_holders(self._database, caller.space.id, ids, owner.owner_kind)
            cutoffs = rows.cutoffs(catalog, now())
            (held,) = await load_statements(self._database, caller.space.id, [ids], cutoffs, confined=bool(within))
            seen = (each for each in held if each.store == store.name and is_shown(caller.policy, each.statement))
            return Holdings(person, store, [] if sight.party(caller) else list(seen), now())

        return await self._catalogs.using(caller, load)

    async def _change(self, caller: Caller, owner: Owner, wanted: Sequence[Edit]) -> list[Insight | None]:
        space_id, embedder = caller.space.id, self._recall.embedder
        holdings = await self.holdings(caller, owner, lock=True)
        changes = [edit(holdings) for edit in wanted]
        statements = [statement for statement, _ in changes]
        for act in (Act.DELETE, Act.CORRECT):
            if targets := {id for each in statements if each.act is act for id in each.targets}:
                aimed_at = [each.statement.id for each in holdings.held if each.statement.id in targets]
                await withdraw_statements(self._database, space_id, aimed_at, delete=act is Act.DELETE)
        _, vectors = await asyncio.to_thread(embedder.embed_memories, [], statements)
        new = [
            Held(id, holdings.store.name, statement.model_copy(update={"id": digest(statement.id, id)}), vector)
            for (statement, holders), vector in zip(changes, vectors, strict=True)
            for id in holders
        ]
        await save_statements(self._database, ((space_id, each) for each in new), embedder.name)
        note(*(each.holder_id for each in new), agent=owner.agent)
        after = replace(holdings, held=holdings.held + new)
        return [after.shown(digest(statement.id, holders[0])) for statement, holders in changes]


def _masked(text: str, holdings: Holdings) -> str:
    return mask(text, holdings.person.standing.catalog.protection.masks)
