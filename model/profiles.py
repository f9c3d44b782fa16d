"""Records as they are stored, and the people that they add up to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import JsonValue

from .decisions import Decision
from .matching import Reconciled
from .records import Kind, Record


@dataclass(frozen=True)
class Individual:
    id: str
    kind: Kind
    # The record's JSON; None for an anonymous owner.
    body: str | None
    has_memory: bool = False

    @classmethod
    def of(cls, record: Record, has_memory: bool = False) -> "Individual":
        individual = cls(record.id, record.kind, record.model_dump_json(exclude_defaults=True), has_memory)
        vars(individual)["record"] = record
        return individual

    @property
    def source(self) -> str:
        return self.id.partition(":")[0]

    @property
    def source_id(self) -> str:
        return self.id.partition(":")[2]

    @property
    def anonymous(self) -> bool:
        return self.body is None

    @property
    def individual_ids(self) -> tuple[str, ...]:
        return (self.id,)

    @cached_property
    def record(self) -> Record:
        """An anonymous owner's has no fields."""
        if self.body is None:
            return Record(source=self.source, source_id=self.source_id, kind=self.kind)
        return Record.model_validate_json(self.body)


@dataclass(frozen=True)
class Profile:
    id: str
    # In the order of their ids.
    individuals: tuple[Individual, ...]
    # Those in force that name a member.
    decisions: tuple[Decision, ...]
    # Of the ruleset under which it was read.
    version: int
    reconcile: Callable[[list[Record], list[Decision]], Reconciled] = field(repr=False, compare=False)
    # The values of the fields that the caller's policy took out of the records.
    withheld: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def kind(self) -> Kind:
        return self.individuals[0].kind

    @cached_property
    def individual_ids(self) -> tuple[str, ...]:
        return tuple(individual.id for individual in self.individuals)

    def member(self, id: str) -> Individual:
        return self.individuals[self.individual_ids.index(id)]

    @cached_property
    def reconciled(self) -> Reconciled:
        return self.reconcile([individual.record for individual in self.individuals], list(self.decisions))

    @property
    def attributes(self) -> dict[str, JsonValue]:
        """The reconciled custom ones, by name."""
        named = ((*name.partition("."), chosen.value) for name, chosen in self.reconciled.fields.items())
        return {name: value for root, _, name, value in named if root == "attributes"}


@dataclass(frozen=True, slots=True)
class Erasure:
    individuals: int = 0
    messages: int = 0
    insights: int = 0
    engagements: int = 0
    # The id of its entry in the audit log.
    receipt: str = ""


@dataclass(frozen=True, slots=True)
class Household:
    members: list[Profile]
