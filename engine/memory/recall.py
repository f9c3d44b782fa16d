"""What an agent should know about a person."""

from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import JsonValue

from ...graph.database import Database
from ...memory import variables
from ...memory.embedding import Embedder
from ...model.access import Caller, Scope
from ...model.agents import Catalog
from ...model.base import now
from ...model.conversations import Session
from ...model.errors import Unavailable
from ...model.grounding import Grounding, Grounds
from ...model.insights import Insight
from ...model.recall import Context, ContextRequest, Hit, SearchRequest
from ...model.stores import Store
from ...model.writing import Owner
from .. import usage
from ..audit.log import served
from ..catalogs import Catalogs
from ..grounding import Groundings, Occasion
from ..guard import note, operation, reads, sight
from .analyst import Analyst
from .meaning import Meaning
from .shelf import Copy, Outdated, Shelf
from .standings import Standings

ATTEMPTS = 8


@dataclass(frozen=True, slots=True)
class View:
    copy: Copy
    store: Store
    at: datetime
    # After a restricted handoff, or under a participation policy: nothing from outside the conversation.
    restricted: bool
    catalog: Catalog
    # None when nothing from the person's records may be shown.
    individual_id: str | None = None


class Recall:
    def __init__(
        self,
        database: Database,
        catalogs: Catalogs,
        standings: Standings,
        shelf: Shelf,
        analyst: Analyst,
        groundings: Groundings,
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._standings = standings
        self._shelf = shelf
        self._analyst = analyst
        self._groundings = groundings

    @property
    def embedder(self) -> Embedder:
        return self._analyst.embedder

    @reads(Scope.MEMORY_READ)
    async def context(self, caller: Caller, named: Owner | Session, request: ContextRequest) -> Context:
        meaning = Meaning(self.embedder, request.query)
        view = await self._view(caller, named, request.conversation_id)
        memory, name = view.copy.memory, view.copy.name
        vector = await meaning.of(memory.cue(request, name))
        grounded = request.collections or named.agent in view.catalog.all(Grounding)
        grounds = await self._grounds(caller, named.agent, view, request, meaning, vector) if grounded else None
        context = memory.context(
            request,
            vector,
            store=view.store,
            now=view.at,
            name=name,
            conversation_only=view.restricted,
            grounds=grounds,
        )
        operation().later = lambda: served(caller.space.id, context)
        usage.count("contexts", caller.space.name, named.agent, view.store.name)
        usage.count("context_tokens", caller.space.name, named.agent, view.store.name, context.tokens)
        return replace(context, id=operation().id)

    @reads(Scope.MEMORY_READ)
    async def search(self, caller: Caller, owner: Owner, request: SearchRequest) -> list[Hit]:
        meaning = Meaning(self.embedder, request.query)
        view = await self._view(caller, owner, request.conversation_id)
        memory, name = view.copy.memory, view.copy.name
        vector = await meaning.of(memory.cue(request, name))
        usage.count("searches", caller.space.name, owner.agent, view.store.name)
        return memory.search(
            request, vector, store=view.store, now=view.at, name=name, conversation_only=view.restricted
        )

    @reads(Scope.MEMORY_READ)
    async def insights(self, caller: Caller, owner: Owner) -> list[Insight]:
        """Current and past, oldest first."""
        view = await self._view(caller, owner, None)
        return [] if view.restricted else view.copy.memory.insights(view.at)

    @reads(Scope.MEMORY_READ)
    async def variables(self, caller: Caller, owner: Owner, conversation_id: str | None) -> dict[str, JsonValue]:
        view = await self._view(caller, owner, conversation_id)
        insights, name = view.copy.memory.insights(view.at), view.copy.name
        if view.restricted:
            insights, name = [each for each in insights if each.statement.conversation_id == conversation_id], None
        return variables.variables(insights, view.store, name, conversation_id)

    @reads(Scope.MEMORY_READ)
    async def instructions(self, caller: Caller, owner: Owner, conversation_id: str | None, template: str) -> str:
        return variables.fill(template, await self.variables(caller, owner, conversation_id))

    async def _view(self, caller: Caller, named: Owner | Session, conversation_id: str | None) -> View:
        async def view(catalog: Catalog) -> View:
            person = await self._standings.to_read(caller, catalog, named, conversation_id)
            standing, store, party, at = person.standing, catalog.store(person.agent.store), sight.party(caller), now()
            note(person.individual_id, agent=person.agent.name)
            if person.opted_out or (party and party not in standing.parties):
                return View(Copy(None), store, at, False, catalog)
            note(*(member.id for member in standing.members if member.rev))
            copy = await self._shelf.copy(caller, standing, person.seen, store, self.embedder.name, at)
            handed_over = person.agent.name in standing.restricted_for or (
                isinstance(named, Session) and named.restricted
            )
            restricted = handed_over or party is not None
            return View(copy, store, at, restricted, catalog, None if restricted else person.individual_id)

        for _ in range(ATTEMPTS):
            try:
                return await self._catalogs.using(caller, view)
            except Outdated:
                continue
        raise Unavailable("The person's records kept changing during the read.", "Try again shortly.")

    async def _grounds(
        self, caller: Caller, agent: str, view: View, request: ContextRequest, meaning: Meaning, vector: bytes | None
    ) -> Grounds:
        """Without a query, knowledge answers the person's latest message. Nothing is embedded twice."""
        question = request.query and request.query.strip()
        if not question and (last := view.copy.memory.last_question(request, view.store, view.at)):
            question, vector = last

        async def embedded() -> bytes:
            return vector or await meaning.of(question) or b""

        return await self._groundings.gather(
            caller, request, Occasion(agent, view.individual_id, view.at, question, embedded)
        )
