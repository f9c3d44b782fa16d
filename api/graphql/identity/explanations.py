"""Why records are one person, or are not."""

from collections.abc import Awaitable
from typing import Annotated

from strawberry import ID, Parent

from ....model import matching, profiles, stewardship
from ....model.matching import Outcome
from ..fields import about, argument, enum, output, resolver
from ..request import Info
from .decisions import Decision
from .profiles import AnyId, Individual, UnifiedIndividual, load_individual
from .records import RecordId
from .rules import Draft, draft_of
from .values import IndividualInput, record_of

enum(
    Outcome,
    "What came of comparing two records.",
    LINKED="They are one person.",
    REFUSED="A guard or a steward keeps them apart.",
    NEAR_MISS="They almost match.",
)


@output
class CriterionCheck:
    """One field of two records, under one criterion."""

    field: str = about("The field.")
    method: str = about("How it is compared.")
    left: str | None = about("The first record's value.")
    right: str | None = about("The second record's value.")
    passed: bool = about("Whether they agree closely enough.")
    weight: float | None = about("For a learnt rule, the evidence in bits.")
    note: str | None = about("How they agree or differ.")


@output
class RuleCheck:
    """Two records under one rule."""

    rule: str = about("The rule's name.")
    passed: bool = about("Whether it would link them.")
    criteria: list[CriterionCheck] = about("Its criteria.")


@output
class Comparison:
    """Two records under every rule."""

    rules: list[RuleCheck] = about("Each rule's verdict.")
    vetoes: list[str] = about("What keeps them apart, whatever the rules say.")


@output
class Match:
    """An edge between two records."""

    left_id: ID = about("The first record's id.")
    right_id: ID = about("The second record's id.")
    outcome: Outcome = about("What came of it.")
    rule: str = about("A rule's name, or `learnt`, `steward` or `verified`.")
    reason: str | None = about("A stable code for why they are apart, such as `veto:birth_date` or `ambiguous`.")
    score: float = about("The strength of the match, from 0 to 1.")
    description: str = about("The same in words.")

    @resolver(Individual | None)
    def left(self, match: Parent[stewardship.Match], info: Info) -> Awaitable[profiles.Individual | None]:
        """The first record."""
        return load_individual(info, match.left_id)

    @resolver(Individual | None)
    def right(self, match: Parent[stewardship.Match], info: Info) -> Awaitable[profiles.Individual | None]:
        """The second record."""
        return load_individual(info, match.right_id)

    @resolver(Comparison | None)
    def comparison(self, match: Parent[stewardship.Match], info: Info) -> Awaitable[matching.Comparison | None]:
        """The two records under every rule."""
        return info.context.load(info.context.engine.identity.explaining.comparisons, (match.left_id, match.right_id))

    @resolver(list[CriterionCheck])
    async def criteria(self, match: Parent[stewardship.Match], info: Info) -> list[matching.CriterionCheck]:
        """The values that its own rule compared. Empty for a decision."""
        use_case = info.context.engine.identity.explaining.comparisons
        return match.criteria_in(await info.context.load(use_case, (match.left_id, match.right_id)))


@output
class ProfileExplanation:
    """Why a profile has the records that it has."""

    profile: UnifiedIndividual = about("The profile.")
    links: list[Match] = about("The strongest links that hold it together.")
    refusals: list[Match] = about("Records that matched one of its own, and were kept out.")
    overused: list[str] = about("Its values that too many people hold to be evidence.")


@output
class MatchExplanation:
    """Why two records are in one profile, or are not."""

    same_profile: bool = about("Whether they are one person today.")
    summary: str = about("The reason in words.")
    path: list[Match] = about("The hops from the first record to the second; empty if they are apart.")
    comparison: Comparison = about("The two records themselves, under every rule.")
    refusals: list[Match] = about("Refused matches between their profiles.")
    decisions: list[Decision] = about("Decisions on pairs of these profiles' records.")
    overused: list[str] = about("Their profiles' values that too many people hold to be evidence.")


Trial = Annotated[IndividualInput, argument("A record, which is not stored.")]


@output
class ExplanationQuery:
    @resolver(ProfileExplanation | None)
    async def explain_profile(self, info: Info, id: AnyId) -> stewardship.ProfileExplanation | None:
        """The links that hold a profile together, and the records that were kept out."""
        return await info.context.engine.identity.explaining.profile(info.context.caller, id)

    @resolver(MatchExplanation | None)
    async def explain_match(
        self, info: Info, individual_id: RecordId, other_id: RecordId
    ) -> stewardship.MatchExplanation | None:
        """The path between two records, or what keeps them apart."""
        return await info.context.engine.identity.explaining.match(info.context.caller, individual_id, other_id)

    @resolver(Comparison)
    async def try_records(self, info: Info, left: Trial, right: Trial, rules: Draft = None) -> matching.Comparison:
        """Compares two records by themselves, and stores nothing."""
        return await info.context.engine.identity.explaining.try_records(
            info.context.caller, record_of(left, "left"), record_of(right, "right"), draft_of(info, rules)
        )
