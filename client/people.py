"""Records, profiles and people's rights."""

from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_camel

from .calling import call
from .connection import Connection
from .exchange import Steps
from .results import Agent, Erasure, Individual, Profile, UserToken


def _spelt(fields: Mapping[str, Any]) -> dict[str, Any]:
    """As GraphQL spells them. The names of attributes are the caller's own."""
    record = {to_camel(name): value for name, value in fields.items()}
    for part in record.keys() & {"addresses", "identifiers"}:
        record[part] = [*map(_spelt, record[part] or ())]
    return record


class PeopleCalls(Connection):
    @call
    def register_agent(self, *, source: str | None = None, store: str | None = None) -> Steps[Agent]:
        """Registers this client's agent. Doing it again is harmless."""
        options = {"source": ("String", source), "store": ("String", store)}
        return self._call("mutation registerAgent", Agent, name=self._acting()["agent"], **options)

    @call
    def upsert(self, *records: Mapping[str, Any]) -> Steps[list[Individual]]:
        """Stores records, each with `source`, `source_id` and its fields, and resolves them into profiles."""
        individuals = "[IndividualInput!]!", [*map(_spelt, records)]
        return self._call("mutation upsertIndividuals", list[Individual], individuals=individuals)

    @call
    def profile(self, id: str) -> Steps[Profile | None]:
        """By a unified id, or by a record's."""
        return self._call("query unifiedIndividual", Profile | None, id=("ID!", id))

    @call
    def identify(
        self,
        visitor_id: str,
        *,
        owner_id: str | None = None,
        individual_id: str | None = None,
        phone: str | None = None,
        email: str | None = None,
    ) -> Steps[Profile | None]:
        """Links a visitor's conversations to a known person. Give one thing that you have verified."""
        return self._call(
            "mutation identify",
            Profile | None,
            **self._acting(),
            visitor_id=("ID!", visitor_id),
            owner_id=("ID", owner_id),
            individual_id=("ID", individual_id),
            phone=("String", phone),
            email=("String", email),
        )

    @call
    def data_graph(self, name: str, id: str) -> Steps[dict[str, Any] | None]:
        """One nested document."""
        return self._call("query dataGraph", dict, name=("String!", name), id=("ID!", id))

    @call
    def user_token(self, individual_id: str, *, lifetime_seconds: int = 900) -> Steps[UserToken]:
        """A credential that sees only this person, for their browser or for an agent acting on their behalf."""
        person, lifetime = ("ID", individual_id), ("Int!", lifetime_seconds)
        return self._call("mutation createUserToken", UserToken, individual_id=person, lifetime_seconds=lifetime)

    @call
    def export_person(self, individual_id: str) -> Steps[dict[str, Any] | None]:
        """All that is held on the person."""
        return self._call("query exportPerson", dict, individual_id=("ID!", individual_id))

    @call
    def erase(self, individual_id: str, *, whole_profile: bool = False) -> Steps[Erasure]:
        """Removes a record and its memory for good, or every record of its profile."""
        person, whole = ("ID!", individual_id), ("Boolean!", whole_profile)
        return self._call("mutation erase", Erasure, individual_id=person, whole_profile=whole)
