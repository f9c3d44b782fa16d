"""Registering agents that share one source of ids."""

from pydantic import JsonValue

from ...graph.database import Database
from ...memory.claims import digest
from ...model.access import Caller, Scope
from ...model.agentic import Enrolled, Enrolment
from ...model.agents import Agent, Registration
from ...model.base import now, parse
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import reads, verbatim, writes
from ..settings import Settings


def _enrolled(caller: Caller, agent: Agent, enrolment: Enrolment | None) -> Enrolled:
    return Enrolled(id=digest(caller.space.id, agent.name), agent=agent, enrolment=enrolment)


class Enrolments:
    def __init__(self, database: Database, settings: Settings, catalogs: Catalogs, definitions: Definitions) -> None:
        self._database = database
        self._settings = settings
        self._catalogs = catalogs
        self._definitions = definitions

    @reads(None)
    async def all(self, caller: Caller) -> list[Enrolled]:
        known = await self._definitions.all(caller, Enrolment)
        return [_enrolled(caller, agent, known.get(agent.name)) for agent in await self._catalogs.agents(caller)]

    @writes(Scope.CONFIGURE, replay=verbatim(Enrolled), everyone=True)
    async def register(self, caller: Caller, wanted: Registration, configuration: dict[str, JsonValue]) -> Enrolled:
        before = await self._catalogs.current(caller.space.id)
        shared = parse(Registration, {**dict(wanted), "source": wanted.source or self._settings.data360_source})
        agent, known = await self._catalogs.register_agent(caller, shared), before.all(Enrolment).get(wanted.name)
        if known and known.configuration == configuration and agent == before.agents.get(agent.name):
            return _enrolled(caller, agent, known)
        at = now()
        first = {"created_by": caller.name, "created_at": at} | (dict(known) if known else {})
        latest = {"name": agent.name, "configuration": configuration, "modified_by": caller.name, "modified_at": at}
        enrolment = parse(Enrolment, first | latest)
        return _enrolled(caller, agent, await self._definitions.save(caller, enrolment))
