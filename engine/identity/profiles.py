"""Reads records and profiles."""

from collections.abc import Sequence

from ...graph.database import Database
from ...graph.identity import records
from ...graph.identity.keys import find_holders
from ...graph.identity.profiles import Group, find_groups
from ...model.access import Caller, Scope
from ...model.base import parse
from ...model.errors import InvalidInput
from ...model.paging import Page, Paging
from ...model.profiles import Individual, Profile
from ...model.records import MAX_VALUES_PER_FIELD, UNIFIED_PREFIX, Record
from ...model.rules import Criterion, MatchRule, Ruleset
from ...resolution.matcher import Matcher
from ...resolution.reconcile import reconcile
from ..guard import note, reads, sight
from .rulesets import Rulesets


def require_record_id(id: str, field: str) -> None:
    if id.startswith(UNIFIED_PREFIX):
        raise InvalidInput(
            "This needs a record, not a unified id, as profiles merge and split.",
            "Name one of the profile's records instead.",
            field,
        )


class Profiles:
    def __init__(self, database: Database, rulesets: Rulesets) -> None:
        self._database = database
        self._rulesets = rulesets

    @reads(Scope.PROFILES_READ)
    async def individuals(self, caller: Caller, ids: Sequence[str]) -> list[Individual | None]:
        if sight.narrows_people(caller):
            seen = zip(ids, await self.unified(caller, ids), strict=True)
            return [each.member(id) if each and id in each.individual_ids else None for id, each in seen]
        found = await self._database.together(records.find_individuals, caller.space.id, ids)
        note(*found)
        return [found.get(id) for id in ids]

    @reads(Scope.PEOPLE_LIST)
    async def list_individuals(self, caller: Caller, paging: Paging, source: str | None = None) -> Page[Individual]:
        sight.require_all_people(caller)
        page = await records.list_individuals(self._database, caller.space.id, paging, source)
        note(*(individual.id for individual in page.nodes))
        return page

    @reads(Scope.PROFILES_READ)
    async def unified(self, caller: Caller, ids: Sequence[str]) -> list[Profile | None]:
        """Today's profile for each unified id, retired unified id or record id."""
        groups = await self._database.together(find_groups, caller.space.id, ids)
        distinct = {group.id: group for group in groups.values()}
        profiles = {id: await self._profile(caller, group) for id, group in distinct.items()}
        seen = [sight.visible(caller, profiles[groups[id].id], id) if id in groups else None for id in ids]
        note(*(id for profile in seen if profile for id in profile.individual_ids))
        return seen

    @reads(Scope.STEWARD, everyone=True)
    async def holding(self, caller: Caller, keys: set[str]) -> list[tuple[Individual, Profile]]:
        """The records that hold any of these keys, the overused ones aside, each with its profile."""
        ids = sorted(await find_holders(self._database, caller.space.id, keys))
        # Whether a value is shared must not depend on what the caller may see.
        found = zip(ids, await self.unified(Caller(caller.space, caller.name), ids), strict=True)
        return [(profile.member(id), profile) for id, profile in found if profile]

    @reads(Scope.IDENTIFY)
    async def sole_holder(self, caller: Caller, *, phone: str | None = None, email: str | None = None) -> str | None:
        """A customer's record with this number or address, if exactly one profile holds it."""
        field, value = ("phones", phone) if phone else ("emails", email)
        if not value:
            return None
        published = (await self._rulesets.matcher_for(caller)).ruleset
        rule = MatchRule(name=field, criteria=(Criterion(field=field),))
        matcher = Matcher(Ruleset(rules=(rule,), phone_region=published.phone_region, guards=published.guards))

        def holder_of(values: Sequence[str]) -> Record:
            return parse(Record, {"source": "contact", "source_id": "point", field: values[:MAX_VALUES_PER_FIELD]})

        sought = holder_of([value])
        holders: dict[str, str] = {}
        for individual, profile in await self.holding(caller, matcher.keys([sought])[0]):
            # A key can be shorter than its value, and a profile leaves out what was marked invalid.
            sides = holder_of(getattr(individual.record, field)), holder_of(getattr(profile.reconciled, field))
            if profile.id not in holders and all(matcher.compare(sought, side).rules[0].passed for side in sides):
                holders[profile.id] = individual.id
        return next(iter(holders.values())) if len(holders) == 1 else None

    async def _profile(self, caller: Caller, group: Group) -> Profile:
        ruleset = (await self._rulesets.matcher(caller.space.id, group.version)).ruleset
        return Profile(*group, reconcile=lambda records, decisions: reconcile(records, ruleset, decisions))
