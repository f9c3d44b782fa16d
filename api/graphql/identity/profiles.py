"""Records and the people that they add up to."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated, Any

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import matching, profiles
from ....model.errors import NotFound
from ....model.paging import Page
from ....model.records import Kind
from ....model.walk import INDIVIDUAL
from ..conditions import OrderBy, Where
from ..connections import After, Connection, First, counted_on_request, listing
from ..engagements.profile import HasEngagements, ProfileEngagements
from ..fields import about, argument, lazy, output, resolver
from ..holdings import HasConversations, HasInsights
from ..request import Info
from ..timeline import HasTimeline
from .values import Address, FieldValue, Identifier


def _sent(graphql_type: Any, field: str, description: str) -> Any:
    def read(individual: Parent[profiles.Individual]) -> Any:
        return getattr(individual.record, field)

    read.__doc__ = description
    return resolver(graphql_type)(read)


def _chosen(field: str, description: str) -> Any:
    def read(profile: Parent[profiles.Profile]) -> Any:
        chosen = profile.reconciled.fields.get(field)
        return chosen and chosen.value

    read.__doc__ = description
    return resolver(str | None)(read)


def _gathered(graphql_type: Any, field: str, description: str) -> Any:
    def read(profile: Parent[profiles.Profile]) -> Any:
        return getattr(profile.reconciled, field)

    read.__doc__ = description
    return resolver(graphql_type)(read)


BIRTH_DATE = "As YYYY-MM-DD, with zeros for an unknown part. A file's mistyped date is kept as it is."


@output
class Individual(HasConversations, HasEngagements):
    """A person as one source sent them."""

    id: ID = about("source:sourceId")
    source: str = about("The system that it came from.")
    source_id: str = about("Its id in that system.")
    kind: Kind = about("Customer or employee.")
    anonymous: bool = about("Whether it only owns memory, and has no fields.")
    first_name = _sent(str | None, "first_name", "The first name.")
    middle_name = _sent(str | None, "middle_name", "The middle name.")
    last_name = _sent(str | None, "last_name", "The last name.")
    full_name = _sent(str | None, "full_name", "The whole name, where the source does not split it.")
    suffix = _sent(str | None, "suffix", "Such as Jr.")
    gender = _sent(str | None, "gender", "The gender.")
    birth_date = _sent(str | None, "birth_date", BIRTH_DATE)
    emails = _sent(list[str], "emails", "E-mail addresses.")
    phones = _sent(list[str], "phones", "Phone numbers.")
    devices = _sent(list[str], "devices", "Device ids.")
    addresses = _sent(list[Address], "addresses", "Postal addresses.")
    identifiers = _sent(list[Identifier], "identifiers", "Party identifiers.")
    attributes = _sent(JSON, "attributes", "Custom attributes, by name.")
    updated_at = _sent(datetime | None, "updated_at", "When the source last changed it.")

    @resolver(lazy("UnifiedIndividual", "identity.profiles"))
    async def unified_individual(self, individual: Parent[profiles.Individual], info: Info) -> profiles.Profile:
        """The profile that it belongs to today."""
        if (profile := await load_profile(info, individual.id)) is None:
            raise NotFound("The record has just been removed.", "Ask again.")
        return profile


@output
class UnifiedIndividual(HasConversations, HasInsights, ProfileEngagements, HasTimeline):
    """One person: the records that were matched, with one value chosen for each field."""

    id: ID = about("Stays while the record that founded it does. After a merge it leads to the merged profile.")
    kind: Kind = about("Customer or employee.")
    first_name = _chosen("first_name", "The reconciled first name.")
    middle_name = _chosen("middle_name", "The reconciled middle name.")
    last_name = _chosen("last_name", "The reconciled last name.")
    full_name = _chosen("full_name", "The reconciled whole name.")
    suffix = _chosen("suffix", "The reconciled suffix.")
    gender = _chosen("gender", "The reconciled gender.")
    birth_date = _chosen("birth_date", BIRTH_DATE)
    emails = _gathered(list[str], "emails", "Every record's e-mail addresses.")
    phones = _gathered(list[str], "phones", "Every record's phone numbers.")
    devices = _gathered(list[str], "devices", "Every record's device ids.")
    addresses = _gathered(list[Address], "addresses", "Every record's postal addresses.")
    identifiers = _gathered(list[Identifier], "identifiers", "Every record's party identifiers.")

    @resolver(JSON)
    def attributes(self, profile: Parent[profiles.Profile]) -> dict[str, Any]:
        """The reconciled custom attributes, by name."""
        return profile.attributes

    @resolver(bool)
    def opted_out(self, profile: Parent[profiles.Profile], info: Info) -> Awaitable[bool]:
        """Whether the person has opted out of extraction and recall."""
        return info.context.load(info.context.engine.privacy.opted_out, profile.individual_ids)

    @resolver(list[FieldValue], name="fields")
    def field_values(self, profile: Parent[profiles.Profile]) -> list[matching.FieldValue]:
        """Each reconciled value, with the record that it came from."""
        return list(profile.reconciled.fields.values())

    @resolver(Connection[Individual], name="individuals")
    def members(
        self,
        profile: Parent[profiles.Profile],
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Page[profiles.Individual]:
        """Its records, in the order of their ids."""
        paging, selection = listing(first, after, where, order_by)
        return selection.cut(INDIVIDUAL, [profile.individuals], lambda individual: individual.id, paging)[0]


@output
class Household:
    """People who share a home. They share no memory."""

    members: list[UnifiedIndividual] = about("Two or more people.")


def load_individual(info: Info, id: str) -> Awaitable[profiles.Individual | None]:
    return info.context.load(info.context.engine.identity.profiles.individuals, id)


def load_profile(info: Info, id: str) -> Awaitable[profiles.Profile | None]:
    return info.context.load(info.context.engine.identity.profiles.unified, id)


AnyId = Annotated[ID, argument("A unified id, a retired unified id, or the id of any member.")]


@output
class ProfileQuery:
    @resolver(Individual | None)
    def individual(
        self, info: Info, id: Annotated[ID, argument("source:sourceId")]
    ) -> Awaitable[profiles.Individual | None]:
        """One record."""
        return load_individual(info, id)

    @resolver(Connection[Individual])
    async def individuals(
        self,
        info: Info,
        source: Annotated[str | None, argument("Only this source's.")] = None,
        first: First = None,
        after: After = None,
    ) -> Page[profiles.Individual]:
        """The records, in the order of their ids."""
        paging = counted_on_request(info, first, after)
        return await info.context.engine.identity.profiles.list_individuals(info.context.caller, paging, source)

    @resolver(UnifiedIndividual | None)
    def unified_individual(self, info: Info, id: AnyId) -> Awaitable[profiles.Profile | None]:
        """Today's profile for a unified id, a retired unified id, or the id of any member."""
        return load_profile(info, id)

    @resolver(list[Household])
    async def households(self, info: Info, id: AnyId) -> list[profiles.Household]:
        """The households that a person belongs to, under the ruleset's household rule."""
        return await info.context.engine.identity.households.of(info.context.caller, id)
