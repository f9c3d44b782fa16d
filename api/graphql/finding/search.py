"""Profile search."""

from typing import Annotated

from strawberry import ID, Parent

from ....model import finding, profiles
from ....model.paging import Page, Paging
from ..connections import After, Connection
from ..fields import about, argument, output, resolver
from ..identity.profiles import UnifiedIndividual
from ..request import Info


@output
class ProfileMatch:
    """A value that answered a part of a search."""

    individual_id: ID = about("The record that holds it.")
    field: str = about("The field as rules name it, such as `last_name` or `emails`; `id` for an id.")
    value: str = about("The value, as it was sent.")


@output
class ProfileHit:
    """A person whom a search found."""

    score: float = about("From 0 to 1, which is an exact match of everything.")
    matches: list[ProfileMatch] = about("What matched, in their best record.")

    @resolver(UnifiedIndividual)
    def unified_individual(self, hit: Parent[finding.ProfileHit]) -> profiles.Profile:
        """The person."""
        return hit.profile


@output
class SearchQuery:
    @resolver(Connection[ProfileHit])
    async def search_profiles(
        self,
        info: Info,
        text: Annotated[str, argument("Names, an e-mail address, a phone number, an identifier or an id.")],
        first: Annotated[int, argument("How many.")] = 20,
        after: After = None,
    ) -> Page[finding.ProfileHit]:
        """Up to 200 people, the best match first. Case, accents, punctuation and typing errors are forgiven."""
        info.context.spend(1_000)
        return await info.context.engine.finding.search(info.context.caller, text, Paging.of(first, after))
