"""Profiles, and why records are in them."""

from pydantic import Field, JsonValue

from ...model import profiles
from ...model.access import Scope
from ...model.base import Model, Value
from ...model.errors import NotFound
from ...model.paging import Paging
from .binding import Binding, Named
from .tool import Answer, tool


class Someone(Named):
    profile_id: Value | None = Field(
        default=None, description="In place of agent and owner_id: a unified id, or a record's as source:sourceId."
    )


class Profile(Model):
    unified_id: str = Field(description="Changes when profiles merge or split. It cannot be an owner_id.")
    kind: str
    record_ids: list[str] = Field(description="The source records that are this person, as source:sourceId.")
    fields: dict[str, JsonValue] = Field(description="Names, birth date and attributes, reconciled across records.")
    emails: list[str]
    phones: list[str]
    addresses: list[dict[str, JsonValue]]

    @classmethod
    def of(cls, profile: profiles.Profile) -> "Profile":
        whole = profile.reconciled
        return cls(
            unified_id=profile.id,
            kind=profile.kind,
            record_ids=list(profile.individual_ids),
            fields={name: chosen.value for name, chosen in whole.fields.items()},
            emails=whole.emails,
            phones=whole.phones,
            addresses=[each.model_dump(mode="json", exclude_none=True) for each in whole.addresses],
        )


class Lookup(Answer):
    found: bool
    profile: Profile | None = None


@tool(Scope.PROFILES_READ, version=1)
async def look_up_profile(binding: Binding, asked: Someone) -> Lookup:
    """One person's unified profile: their name, contact details and attributes, and the source records that were
    linked to make it. For what they have said and want, use `get_context` instead."""
    id = await binding.record(asked, asked.profile_id)
    (profile,) = await binding.engine.identity.profiles.unified(binding.caller, [id])
    return Lookup(found=profile is not None, profile=profile and Profile.of(profile))


class FindPeople(Model):
    text: Value = Field(description="A name, e-mail address, phone number, identifier or record id. Typos are allowed.")
    limit: int = Field(default=5, ge=1, le=50, description="The most people to return.")


class Candidate(Model):
    profile: Profile
    score: float = Field(description="1 when everything matched exactly.")
    matched: list[str] = Field(description="The fields that matched.")


class Candidates(Answer):
    people: list[Candidate] = Field(description="The best match first.")


@tool(Scope.PEOPLE_LIST, version=1, when=lambda binding: not binding.has_person)
async def find_people(binding: Binding, asked: FindPeople) -> Candidates:
    """Searches all profiles, for a member of staff who is looking for someone. A match is no proof of identity: never
    use it to decide who you are talking to."""
    page = await binding.engine.finding.search(binding.caller, asked.text, Paging(asked.limit))
    return Candidates(
        people=[
            Candidate(profile=Profile.of(hit.profile), score=hit.score, matched=sorted({m.field for m in hit.matches}))
            for hit in page.nodes
        ]
    )


class Pair(Model):
    record_id: Value = Field(description="A record, as source:sourceId.")
    other_record_id: Value = Field(description="The record to compare it with.")


class Check(Model):
    field: str
    left: str | None = None
    right: str | None = None
    passed: bool
    note: str | None = None


class Rule(Model):
    name: str
    passed: bool
    checks: list[Check]


class Explanation(Answer):
    same_profile: bool
    summary: str
    path: list[str] = Field(description="The records that lead from one to the other. Empty if they are apart.")
    vetoes: list[str] = Field(description="What keeps them apart, whatever the rules say.")
    rules: list[Rule] = Field(description="The two records under each match rule.")


def _sees_everyone(binding: Binding) -> bool:
    return not (binding.caller.is_limited or binding.has_person)


@tool(Scope.STEWARD, version=1, when=_sees_everyone)
async def explain_match(binding: Binding, asked: Pair) -> Explanation:
    """Why two source records are in one profile, or what keeps them apart, with the values that each rule compared.
    Use it to judge a merge that looks wrong or missing. It changes nothing."""
    found = await binding.engine.identity.explaining.match(binding.caller, asked.record_id, asked.other_record_id)
    if found is None:
        raise NotFound("One of the two records is not known.", "Take both ids from a profile's record_ids.")
    rules = [
        Rule(
            name=rule.rule,
            passed=rule.passed,
            checks=[Check.model_validate(each, from_attributes=True) for each in rule.criteria],
        )
        for rule in found.comparison.rules
    ]
    path = [*(hop.left_id for hop in found.path[:1]), *(hop.right_id for hop in found.path)]
    return Explanation(
        same_profile=found.same_profile, summary=found.summary, path=path, vetoes=found.comparison.vetoes, rules=rules
    )
