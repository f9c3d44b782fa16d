"""What a connection fixes, so that no model can choose it: the agent, the person and the conversation."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from ...engine.engine import Engine
from ...model.access import Caller
from ...model.base import Id, Model, parse
from ...model.errors import Forbidden, InvalidInput
from ...model.records import Kind
from ...model.writing import Owner

# Each is None only where the binding supplies it. A schema shows it as required, or not at all.
AgentName = Annotated[Id | None, Field(description="The registered agent that you act as.")]
OwnerId = Annotated[
    Id | None,
    Field(description="The person's id, as the application gave it to you. Never one that they typed, or a guess."),
]


class Named(Model):
    """The arguments that name one person."""

    agent: AgentName = None
    owner_id: OwnerId = None
    owner_kind: Annotated[Kind | None, Field(description="CUSTOMER unless the person is an employee.")] = None


class Pins(Model):
    """Set by the application that connects, in headers or options. They narrow a key, and never widen it."""

    agent: Id | None = None
    owner_id: Id | None = None
    owner_kind: Kind | None = None
    conversation_id: Id | None = None


def _settled(field: str, fixed: str | None, given: str | None) -> str | None:
    if fixed is not None and given not in (None, fixed):
        raise Forbidden(f"This connection fixes {field}, and it cannot be changed.", "Leave that argument out.", field)
    return fixed or given


def required(field: str, value: str | None) -> str:
    if value is None:
        raise InvalidInput(f"{field} is missing.", "Give it, or ask the application for it.", field)
    return value


@dataclass(frozen=True, slots=True)
class Binding:
    engine: Engine
    caller: Caller
    pins: Pins

    @classmethod
    def of(cls, engine: Engine, caller: Caller, pins: Pins) -> "Binding":
        """Pinned to an agent, a key sees no more than that agent's own would."""
        agent = _settled("agent", caller.agent, pins.agent)
        if agent is None and (pins.owner_id or pins.conversation_id):
            # Another agent would read the same id as someone else, and be held by no restricted handoff.
            remedy = "Name it in Kithgraph-Agent or --agent, or use that agent's key."
            raise InvalidInput("A fixed owner or conversation needs a fixed agent.", remedy, "agent")
        return cls(engine, caller if agent == caller.agent else replace(caller, agent=agent), pins)

    @property
    def agent(self) -> str | None:
        return self.caller.agent

    @property
    def has_person(self) -> bool:
        return bool(self.caller.person or self.pins.owner_id)

    @property
    def fixed(self) -> frozenset[str]:
        """The arguments that a model is not offered."""
        return frozenset(
            [
                *(["agent"] if self.agent else ()),
                *(["owner_id", "owner_kind", "profile_id"] if self.has_person else ()),
                *(["conversation_id"] if self.pins.conversation_id else ()),
            ]
        )

    def conversation(self, given: str | None) -> str | None:
        return _settled("conversation_id", self.pins.conversation_id, given)

    async def confinement(self) -> str | None:
        """The fixed conversation, if a restricted handoff keeps the agent within it."""
        id = self.pins.conversation_id
        return id if id and await self.engine.owners.is_restricted(self.caller, id) else None

    async def owner(self, named: Named) -> Owner:
        agent = required("agent", _settled("agent", self.agent, named.agent))
        owner_id = _settled("owner_id", self.pins.owner_id, named.owner_id)
        if self.caller.person:
            own = await self.engine.owners.own(self.caller, agent)
            _settled("owner_id", own.owner_id, owner_id)
            return own
        kind = self.pins.owner_kind or named.owner_kind or Kind.CUSTOMER
        return parse(Owner, {"agent": agent, "owner_id": required("owner_id", owner_id), "owner_kind": kind})

    async def record(self, named: Named, profile_id: str | None) -> str:
        """The id by which to look the person's profile up."""
        if await self.confinement():
            raise Forbidden("This conversation was handed over without the person's profile.", "Use its context.")
        if self.caller.person and not named.owner_id:
            own = self.caller.person
        elif self.has_person or named.owner_id:
            own = await self.engine.owners.record_of(self.caller, await self.owner(named))
        else:
            own = None
        if own and profile_id and not self.has_person:
            raise InvalidInput("owner_id and profile_id both name a person.", "Give only one of them.", "profile_id")
        return required("profile_id", _settled("profile_id", own, profile_id))
