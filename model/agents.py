"""Agents, and how each reads an owner's id."""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator

from .access import AccessRole
from .base import Id, Model, Value
from .definitions import Definition
from .errors import InvalidInput, NotFound
from .policies import Policy, Protection
from .records import PRIVATE_SOURCE_PREFIX, UNIFIED_PREFIX, Kind, SourceName
from .stores import Store
from .writing import Owner

D = TypeVar("D", bound=Definition)


def _agent_name(name: str) -> str:
    if ":" in name:
        raise ValueError("an agent's name must not hold a colon")
    return name


def _public(source: str) -> str:
    if source.startswith(PRIVATE_SOURCE_PREFIX):
        raise ValueError(f"sources that start with {PRIVATE_SOURCE_PREFIX} are private to their agent")
    return source


PublicSource = Annotated[SourceName, AfterValidator(_public)]


class RecordId(str):
    """An Individual's whole id, which a use case has looked up. Unlike a caller's, it is read in no agent's source."""

    __slots__ = ()


class Registration(Model):
    name: Annotated[Id, AfterValidator(_agent_name)]
    label: Value | None = None
    source: PublicSource | None = None
    store: Id | None = None
    parent: Id | None = None


class Agent(Model):
    name: str
    label: str | None
    source: str | None
    store: str
    parent: str | None
    # Where its bare ids live when it has no source. A child shares its parent's.
    private_source: str

    def individual_id(self, owner_id: str, field: str = "ownerId") -> str:
        if isinstance(owner_id, RecordId):
            return str(owner_id)
        if owner_id.startswith(UNIFIED_PREFIX):
            raise InvalidInput(
                "A unified id cannot own memory, as profiles merge and split.",
                "Name one of the profile's records instead.",
                field,
            )
        source, colon, source_id = owner_id.partition(":")
        if self.source or not colon:
            return f"{self.source or self.private_source}:{owner_id}"
        if not source.strip() or not source_id.strip():
            raise InvalidInput("The id has nothing on one side of its colon.", "Write it as source:sourceId.", field)
        if source.startswith(PRIVATE_SOURCE_PREFIX) and source != self.private_source:
            raise InvalidInput(
                f"The source {source!r} is private to another agent.",
                "Register both agents with a shared source, or hand the conversation over.",
                field,
            )
        return owner_id

    def owner_id(self, individual_id: str) -> str | None:
        """What it calls a record, if it can name it."""
        source, _, source_id = individual_id.partition(":")
        if self.source:
            return source_id if source == self.source else None
        if source == self.private_source:
            return individual_id if ":" in source_id else source_id
        return None if source.startswith(PRIVATE_SOURCE_PREFIX) else individual_id

    def owner(self, individual_id: str, kind: Kind) -> Owner:
        return Owner.model_construct(agent=self.name, owner_id=RecordId(individual_id), owner_kind=kind)


@dataclass(frozen=True, slots=True)
class Catalog:
    """A data space's agents, stores, policies and definitions, as they stood at `stamp`."""

    stamp: str
    agents: dict[str, Agent]
    stores: dict[str, Store]
    protection: Protection
    # Each definition's kind and JSON. A kind is parsed when it is first asked for.
    definitions: list[tuple[str, str]]
    _parsed: dict[str, dict[str, Any]] = field(default_factory=lambda: {}, init=False, repr=False, compare=False)

    def all(self, kind: type[D]) -> dict[str, D]:
        if kind.kind not in self._parsed:
            found = (kind.model_validate_json(body) for name, body in self.definitions if name == kind.kind)
            self._parsed[kind.kind] = {each.name: each for each in found}
        return self._parsed[kind.kind]

    def one(self, kind: type[D], name: str, field: str = "name") -> D:
        if name not in (known := self.all(kind)):
            raise NotFound(f"No {kind.noun} is named {name!r}.", f"Create it with {kind.saved_by} first.", field)
        return known[name]

    def policy(self, role: AccessRole) -> Policy:
        return Policy() if role is AccessRole.ADMIN else getattr(self.protection, role.lower())

    def agent(self, name: str, field: str = "agent") -> Agent:
        if name not in self.agents:
            raise NotFound(f"No agent is named {name!r}.", "Register it with registerAgent first.", field)
        return self.agents[name]

    def store(self, name: str) -> Store:
        if name not in self.stores:
            raise NotFound(f"No memory store is named {name!r}.", "Create it with saveMemoryStore first.", "store")
        return self.stores[name]
