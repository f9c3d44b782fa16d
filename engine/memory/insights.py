"""Reading insights, and the verbs that change them: add, correct, pin and delete."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...graph.database import Database, Transaction
from ...graph.memory import rows
from ...graph.memory.ownership import lock_holders
from ...graph.memory.standing import load_standing
from ...graph.memory.statements import Held, load_statements, save_statements, withdraw_statements
from ...memory import edits
from ...memory.claims import digest
from ...memory.fold import fold
from ...memory.summaries import conversation_summary
from ...model.access import Caller
from ...model.agents import Catalog
from ...model.base import now
from ...model.editing import InsightFilter, NewMemory
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.insights import Act, Insight, InsightType, Statement
from ...model.paging import Page, Paging
from ...model.stores import Parameter, Store
from ...model.writing import Owner
from ..catalogs import Catalogs
from .recall import Recall


@dataclass(frozen=True, slots=True)
class Holdings:
    """One person's statements in one store, with their records locked."""

    owner_id: str
    store: Store
    held: list[Held]
    at: datetime

    def find(self, insight_id: str) -> Insight:
        for insight in fold((each.statement for each in self.held), self.at):
            if insight_id in insight.statement_ids:
                return insight
        raise NotFound("This person has no such insight.", "Take the id from their insights or a search.", "id")

    def holders(self, *statement_ids: str) -> list[str]:
        return sorted({each.holder_id for each in self.held if each.statement.id in statement_ids})


Edit = Callable[[Holdings], tuple[Statement, list[str]]]


def _fold_by_store(held: Sequence[Held], at: datetime, store: str | None = None) -> list[Insight]:
    by_store: defaultdict[str, list[Statement]] = defaultdict(list)
    for each in held:
        if store in (None, each.store):
            by_store[each.store].append(each.statement)
    return [insight for statements in by_store.values() for insight in fold(statements, at)]


def _parameter(store: Store, name: str | None) -> Parameter | None:
    return next((each for each in store.parameters if name in (each.name, each.variable)), None)


class Insights:
    def __init__(self, database: Database, catalogs: Catalogs, recall: Recall) -> None:
        self._database = database
        self._catalogs = catalogs
        self._recall = recall

    async def of(
        self, caller: Caller, groups: Sequence[Sequence[str]], wanted: InsightFilter, paging: Paging
    ) -> list[Page[Insight]]:
        """For each group of records, oldest first."""

        def shown(held: Sequence[Held]) -> list[Insight]:
            insights = _fold_by_store(held, wanted.as_of or now(), wanted.store)
            types = wanted.types or tuple(InsightType)
            return [each for each in insights if (each.active or wanted.history) and each.statement.type in types]

        def place(insight: Insight) -> str:
            return f"{insight.valid_from.isoformat(timespec='microseconds')}{insight.id}"

        return [paging.cut(shown(held), place) for held in await self._held(caller, groups)]

    async def summaries(
        self, caller: Caller, wanted: Sequence[tuple[tuple[str, ...], str, str | None]]
    ) -> list[str | None]:
        """For each group of records and conversation id: one session's summary, or with None the rolling one."""
        groups = list({group for group, _, _ in wanted})
        current = {
            group: [each for each in _fold_by_store(held, now()) if each.active]
            for group, held in zip(groups, await self._held(caller, groups), strict=True)
        }
        of_session = {
            (group, each.statement.conversation_id, each.statement.session_id): each.statement.text
            for group, insights in current.items()
            for each in insights
            if each.statement.type is InsightType.SUMMARY
        }
        return [
            of_session.get((group, id, session_id)) if session_id else conversation_summary(current[group], id)
            for group, id, session_id in wanted
        ]

    async def add(self, caller: Caller, owner: Owner, new: NewMemory) -> Insight | None:
        def add(holdings: Holdings) -> tuple[Statement, list[str]]:
            parameter = _parameter(holdings.store, new.parameter)
            if new.parameter and not parameter:
                raise InvalidInput("The store has no such parameter.", "Add it with saveMemoryStore.", "parameter")
            type = InsightType.PARAMETER if parameter else new.type
            statement = edits.added(new.text, type, holdings.at, critical=new.critical, parameter=parameter)
            return statement.model_copy(update={"expires_at": new.expires_at}), [holdings.owner_id]

        return await self._change(caller, owner, add)

    async def correct(self, caller: Caller, owner: Owner, insight_id: str, text: str) -> Insight | None:
        """The new words stay with the record that gave them, so a split takes them to no one else."""

        def correct(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.find(insight_id)
            is_parameter = insight.statement.type is InsightType.PARAMETER
            parameter = _parameter(holdings.store, insight.statement.slot) if is_parameter else None
            return edits.corrected(insight, text, holdings.at, parameter=parameter), [holdings.owner_id]

        return await self._change(caller, owner, correct)

    async def pin(self, caller: Caller, owner: Owner, insight_id: str, pinned: bool) -> Insight | None:
        """A pin copies the words, so it goes only to the record that holds them."""

        def pin(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.find(insight_id)
            if not pinned:
                return edits.pinned(insight, False, holdings.at), holdings.holders(*insight.statement_ids)
            own = replace(insight, citations=insight.statement.citations)
            return edits.pinned(own, True, holdings.at), holdings.holders(insight.statement.id)

        return await self._change(caller, owner, pin)

    async def delete(self, caller: Caller, owner: Owner, insight_id: str) -> None:
        def delete(holdings: Holdings) -> tuple[Statement, list[str]]:
            insight = holdings.find(insight_id)
            return edits.deleted(insight, holdings.at), holdings.holders(*insight.statement_ids)

        await self._change(caller, owner, delete)

    async def _held(self, caller: Caller, groups: Sequence[Sequence[str]]) -> list[list[Held]]:
        catalog = await self._catalogs.current(caller.space.id)
        found = await load_statements(self._database, caller.space.id, groups, rows.cutoffs(catalog, now()))
        return [[each for each in held if catalog.store(each.store).enabled] for held in found]

    async def _change(self, caller: Caller, owner: Owner, edit: Edit) -> Insight | None:
        """Stores the edit on the records that it names, and gives the insight that it then belongs to."""
        space_id, embedder = caller.space.id, self._recall.embedder

        async def change(transaction: Transaction, catalog: Catalog) -> Insight | None:
            agent = catalog.agent(owner.agent)
            store, owner_id = catalog.store(agent.store), agent.individual_id(owner.owner_id)
            standing = await load_standing(transaction, space_id, catalog, owner_id, owner.owner_kind, None)
            if not store.enabled:
                raise Conflict("The agent's memory store is switched off.", "Switch it on with saveMemoryStore.")
            members = [owner_id, *(member.id for member in standing.members if member.rev)]
            await lock_holders(transaction, space_id, members, owner.owner_kind)
            (held,) = await load_statements(transaction, space_id, [members], rows.cutoffs(catalog, now()))
            holdings = Holdings(owner_id, store, [each for each in held if each.store == store.name], now())

            statement, holders = edit(holdings)
            (vector,) = embedder.embed_memories([], [statement])[1]
            copies = [statement.model_copy(update={"id": digest(statement.id, holder)}) for holder in holders]
            if statement.act in (Act.DELETE, Act.CORRECT):
                aimed_at = [each.statement.id for each in holdings.held if each.statement.id in statement.targets]
                await withdraw_statements(transaction, space_id, aimed_at, delete=statement.act is Act.DELETE)
            new = [Held(holder, store.name, copy, vector) for holder, copy in zip(holders, copies, strict=True)]
            await save_statements(transaction, ((space_id, each) for each in new), embedder.name)
            after = fold((each.statement for each in (*holdings.held, *new)), holdings.at)
            return next((insight for insight in after if copies[0].id in insight.statement_ids), None)

        return await self._catalogs.using(
            caller, lambda catalog: self._database.transact(lambda tx: change(tx, catalog))
        )
