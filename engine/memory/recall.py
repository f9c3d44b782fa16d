"""What an agent should know about a person."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic import JsonValue

from ...graph.database import Database
from ...graph.memory.standing import load_standing
from ...memory import variables
from ...memory.embedding import Embedder
from ...model.access import Caller
from ...model.agents import Catalog
from ...model.base import now
from ...model.conversations import Session
from ...model.errors import Unavailable
from ...model.recall import Context, ContextRequest, Hit, SearchRequest
from ...model.records import Kind
from ...model.stores import Store
from ...model.writing import Owner
from ..catalogs import Catalogs
from .analyst import Analyst
from .shelf import Copy, Outdated, Shelf

ATTEMPTS = 8


@dataclass(frozen=True, slots=True)
class View:
    copy: Copy
    store: Store
    at: datetime
    # After a restricted handoff, nothing from outside the conversation may be given.
    restricted: bool


class Recall:
    def __init__(self, database: Database, catalogs: Catalogs, shelf: Shelf, analyst: Analyst) -> None:
        self._database = database
        self._catalogs = catalogs
        self._shelf = shelf
        self._analyst = analyst

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self._analyst.models.embedding)

    async def context(self, caller: Caller, person: Owner | Session, request: ContextRequest) -> Context:
        view = await self._view(caller, person, request.conversation_id)
        memory = view.copy.memory
        vector = await self._embed(memory.cue(request, view.copy.name))
        return memory.context(
            request, vector, store=view.store, now=view.at, name=view.copy.name, conversation_only=view.restricted
        )

    async def search(self, caller: Caller, owner: Owner, request: SearchRequest) -> list[Hit]:
        view = await self._view(caller, owner, request.conversation_id)
        memory = view.copy.memory
        vector = await self._embed(memory.cue(request, view.copy.name))
        return memory.search(request, vector, store=view.store, now=view.at, name=view.copy.name)

    async def variables(self, caller: Caller, owner: Owner, conversation_id: str | None) -> dict[str, JsonValue]:
        view = await self._view(caller, owner, conversation_id)
        insights, name = view.copy.memory.insights(view.at), view.copy.name
        if view.restricted:
            insights, name = [each for each in insights if each.statement.conversation_id == conversation_id], None
        return variables.variables(insights, view.store, name, conversation_id)

    async def instructions(self, caller: Caller, owner: Owner, conversation_id: str | None, template: str) -> str:
        return variables.fill(template, await self.variables(caller, owner, conversation_id))

    async def _view(self, caller: Caller, person: Owner | Session, conversation_id: str | None) -> View:
        async def view(catalog: Catalog) -> View:
            agent, session = catalog.agent(person.agent), person if isinstance(person, Session) else None
            individual_id = session.owner_id if session else agent.individual_id(person.owner_id)
            standing = await load_standing(
                self._database, caller.space.id, catalog, individual_id, Kind(person.owner_kind), conversation_id
            )
            store, at = catalog.store(agent.store), now()
            copy = await self._shelf.copy(caller, standing, store, self.embedder.name, at)
            return View(copy, store, at, agent.name in standing.restricted_for or bool(session and session.restricted))

        for _ in range(ATTEMPTS):
            try:
                return await self._catalogs.using(caller, view)
            except Outdated:
                continue
        raise Unavailable("The person's records kept changing during the read.", "Try again shortly.")

    async def _embed(self, text: str | None) -> bytes | None:
        return None if text is None else (await asyncio.to_thread(self.embedder.embed, [text]))[0]
