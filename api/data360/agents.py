"""Registering agents."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from ...model.agentic import Enrolled
from ...model.agents import Registration
from ...model.base import Id, JsonObject, Value, parse
from ...model.errors import NotFound
from ..rest import Api, Call, Wire
from .wire import DIALECT, Camel, check_space

api = Api(DIALECT, "/services/data/{version}/ssot/agentic/agent")


class Versioned(Wire):
    version: Annotated[str, Field(pattern=r"^v[0-9]{1,3}\.[0-9]$")]
    """Any, such as v67.0."""


class OneAgent(Versioned):
    name: Id


class ProfileDmo(Camel):
    name: Id


class Configuration(Camel):
    model_config = ConfigDict(extra="allow")

    profile_dmos: Annotated[list[ProfileDmo], Field(max_length=50)] | None = None
    """Kept and given back. Memory always follows the unified profile."""
    source: Id | None = None
    """The source in which the agent reads every id; by default KITHGRAPH_DATA360_SOURCE."""
    memory_store: Id | None = None
    """The store that it reads and writes; by default the shared one."""


class NewAgent(Camel):
    name: Id
    label: Value | None = None
    dataspace_name: Id | None = None
    configuration: Configuration | None = None


class Author(Camel):
    name: str


class Agent(Camel):
    id: str
    name: str
    label: str | None = None
    dataspace_name: str
    status: Literal["ACTIVE"]
    configuration: JsonObject
    created_by: Author | None = None
    created_date: datetime | None = None
    last_modified_by: Author | None = None
    last_modified_date: datetime | None = None


class Agents(Camel):
    agents: list[Agent]


def _agent(call: Call, found: Enrolled) -> Agent:
    agent, enrolment = found.agent, found.enrolment
    return Agent(
        id=found.id,
        name=agent.name,
        label=agent.label,
        dataspace_name=call.caller.space.name,
        status="ACTIVE",
        configuration=enrolment.configuration if enrolment else {},
        created_by=enrolment and Author(name=enrolment.created_by),
        created_date=enrolment and enrolment.created_at,
        last_modified_by=enrolment and Author(name=enrolment.modified_by),
        last_modified_date=enrolment and enrolment.modified_at,
    )


@api.route("POST", status=201)
async def register_agent(call: Call, given: Versioned, body: NewAgent) -> Agent:
    """Registers an agent, usable at once. Registering again is harmless, but cannot change its source or store."""
    check_space(call.caller, body.dataspace_name, "dataspaceName")
    settings = body.configuration or Configuration()
    named = {"name": body.name, "label": body.label, "source": settings.source, "store": settings.memory_store}
    kept = settings.model_dump(mode="json", by_alias=True, exclude_none=True)
    return _agent(call, await call.engine.agentic.agents.register(call.caller, parse(Registration, named), kept))


@api.route("GET")
async def list_agents(call: Call, given: Versioned) -> Agents:
    """The agents that this key may see."""
    return Agents(agents=[_agent(call, each) for each in await call.engine.agentic.agents.all(call.caller)])


@api.route("GET", "/{name}")
async def get_agent(call: Call, given: OneAgent) -> Agent:
    """One agent."""
    for each in await call.engine.agentic.agents.all(call.caller):
        if each.agent.name == given.name:
            return _agent(call, each)
    raise NotFound(f"No agent is named {given.name!r}.", "Register it first.", "name")
