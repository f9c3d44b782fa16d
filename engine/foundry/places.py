"""A store as one caller reaches it, and the person whom each of its scopes stands for."""

from dataclasses import dataclass

from ...model.access import Caller
from ...model.agents import Agent, Catalog
from ...model.errors import NotFound
from ...model.foundry import USER_ID, FoundryStore
from ...model.records import Kind
from ...model.stores import Store
from ...model.writing import Owner
from ..guard import sight
from ..identity import Identity


def no_store(name: str) -> NotFound:
    return NotFound(f"No memory store is named {name!r}.", "Create it with POST /memory_stores first.", "name")


@dataclass(frozen=True, slots=True)
class Person:
    scope: str
    owner: Owner


@dataclass(frozen=True, slots=True)
class Place:
    caller: Caller
    agent: Agent
    store: Store
    # None when an agent's key reaches its own store, which was made in another way.
    face: FoundryStore | None

    @classmethod
    def of(cls, caller: Caller, catalog: Catalog, name: str) -> "Place":
        face = catalog.all(FoundryStore).get(name)
        agent = catalog.agents.get(caller.agent or (face.agent if face else ""))
        in_sight = agent and sight.visible_stores(caller, catalog)
        if agent is None or agent.store != name or (in_sight is not None and name not in in_sight):
            raise no_store(name)
        return cls(caller, agent, catalog.store(name), face)

    def person(self, scope: str) -> Person:
        caller, kind = self.caller, self.face.scopes.scope_kind if self.face else Kind.CUSTOMER
        if caller.person and scope in (USER_ID, caller.person):
            return Person(self.agent.owner_id(caller.person) or caller.person, self.agent.owner(caller.person, kind))
        scope = f"{caller.space.id}_{caller.id}" if scope == USER_ID else scope
        return Person(scope, self.agent.owner(self.agent.individual_id(scope, "scope"), kind))

    async def holder(self, identity: Identity, individual_id: str) -> Person | None:
        """For a call that sends no scope: the record, if the caller could have reached it by sending one."""
        (profile,) = await identity.profiles.unified(self.caller, [individual_id])
        if profile is None:
            return None
        scopes = (self.agent.owner_id(id) for id in (individual_id, *profile.individual_ids))
        scope = next(filter(None, scopes), self.caller.person)
        return Person(scope, self.agent.owner(individual_id, profile.kind)) if scope else None
