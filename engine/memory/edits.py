"""The verbs that change insights: add, correct, pin and delete."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from ...graph.database import Database
from ...graph.memory import rows
from ...graph.memory.ownership import lock_holders
from ...graph.memory.statements import Held, load_statements, save_statements, withdraw_statements
from ...memory import edits
from ...memory.claims import digest
from ...memory.fold import fold
from ...memory.masking import mask
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import now
from ...model.editing import NewMemory
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.insights import Act, Insight, InsightType, Statement
from ...model.stores import Parameter, Store
from ...model.writing import Owner
from ..catalogs import Catalogs
from ..guard import by_id, note, sight, verbatim, writes
from .recall import Recall
from .standings import Person, Standings
from .viewer import is_shown, veiled


@dataclass(frozen=True, slots=True)
class Holdings:
    """What the caller may see of one person's statements in one store."""

    person: Person
    store: Store
    held: list[Held]
    at: datetime

    def find(self, statement_id: str) -> Insight | None:
        insights = fold((each.statement for each in self.held), self.at)
        return next((insight for insight in insights if statement_id in insight.statement_ids), None)

    def get(self, insight_id: str) -> Insight:
        if insight := self.find(insight_id):
            return insight
        raise NotFound("This person has no such insight.", "Take the id from their insights or a search.", "id")

    def shown(self, statement_id: str) -> Insight | None:
        insight = self.find(statement_id)
        return insight and replace(insight, statement=veiled(insight.statement, self.person.seen.veil))

    def holders(self, *statement_ids: str) -> list[str]:
        return sorted({each.holder_id for each in self.held if each.statement.id in statement_ids})

    def parameter(self, name: str | None) -> Parameter | None:
        return next((each for each in self.store.parameters if name in (each.name, each.variable)), None)


# Gives the new statement, and the records that are to hold it.
Edit = Callable[[Holdings], tuple[Statement, list[str]]]

_FIND_AGAIN = by_id("_find", arguments=1)


class Edits:
    def __init__(self, database: Database, catalogs: Catalogs, standings: Standings, recall: Recall) -> None:
        self._database = database
        self._catalogs = catalogs
        self._standings = standings
        self._recall = recall

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def add(self, caller: Caller, owner: Owner, new: NewMemory) -> Insight | None:
        def add(holdings: Holdings) -> tuple[Statement, list[str]]:
            if holdings.person.opted_out:
                raise Conflict("This person has opted out of memory.", "Keep nothing more until they opt in again.")
            parameter = holdings.parameter(new.parameter)
            if new.parameter and not parameter:
                raise InvalidInput("The store has no such parameter.", "Add it with saveMemoryStore.", "parameter")
            type, text = InsightType.PARAMETER if parameter else new.type, _masked(new.text, holdings)
            statement = edits.added(text, type, holdings.at, critical=new.critical, parameter=parameter)
            return statement.model_copy(update={"expires_at": new.expires_at}), [holdings.person.individual_id]

        return await self._change(caller, owner, add)

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def correct(self, caller: Caller, owner: Owner, insight_id: str, text: str) -> Insight | None:
        """The new words stay with the record that gave them, so a split takes them to no one else."""

        def correct(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.get(insight_id)
            is_parameter = insight.statement.type is InsightType.PARAMETER
            parameter = holdings.parameter(insight.statement.slot) if is_parameter else None
            statement = edits.corrected(insight, _masked(text, holdings), holdings.at, parameter=parameter)
            return statement, [holdings.person.individual_id]

        return await self._change(caller, owner, correct)

    @writes(Scope.MEMORY_EDIT, replay=_FIND_AGAIN)
    async def pin(self, caller: Caller, owner: Owner, insight_id: str, pinned: bool) -> Insight | None:
        """A pin copies the words, so it goes only to the record that holds them."""

        def pin(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.get(insight_id)
            if not pinned:
                return edits.pinned(insight, False, holdings.at), holdings.holders(*insight.statement_ids)
            own = replace(insight, citations=insight.statement.citations)
            return edits.pinned(own, True, holdings.at), holdings.holders(insight.statement.id)

        return await self._change(caller, owner, pin)

    @writes(Scope.MEMORY_EDIT, replay=verbatim())
    async def delete(self, caller: Caller, owner: Owner, insight_id: str) -> None:
        def delete(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.get(insight_id)
            return edits.deleted(insight, holdings.at), holdings.holders(*insight.statement_ids)

        await self._change(caller, owner, delete)

    async def _find(self, caller: Caller, owner: Owner, insight_id: str) -> Insight | None:
        return (await self._holdings(caller, owner, lock=False)).shown(insight_id)

    async def _holdings(self, caller: Caller, owner: Owner, *, lock: bool) -> Holdings:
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

    async def _change(self, caller: Caller, owner: Owner, edit: Edit) -> Insight | None:
        space_id, embedder = caller.space.id, self._recall.embedder
        holdings = await self._holdings(caller, owner, lock=True)
        statement, holders = edit(holdings)
        if statement.act in (Act.DELETE, Act.CORRECT):
            aimed_at = [each.statement.id for each in holdings.held if each.statement.id in statement.targets]
            await withdraw_statements(self._database, space_id, aimed_at, delete=statement.act is Act.DELETE)
        (vector,) = embedder.embed_memories([], [statement])[1]
        new = [
            Held(id, holdings.store.name, statement.model_copy(update={"id": digest(statement.id, id)}), vector)
            for id in holders
        ]
        await save_statements(self._database, ((space_id, each) for each in new), embedder.name)
        note(*holders, agent=owner.agent)
        return replace(holdings, held=holdings.held + new).shown(new[0].statement.id)


def _masked(text: str, holdings: Holdings) -> str:
    return mask(text, holdings.person.standing.catalog.protection.masks)
