"""Households are worked out on read, from the household rule's keys. They never share memory."""

import numpy as np

from ...graph.database import Database
from ...graph.identity.profiles import surroundings
from ...model.access import Caller, Scope
from ...model.errors import InvalidInput, LimitExceeded
from ...model.profiles import Household, Profile
from ...resolution.households import households
from ...resolution.inputs import input_of
from ...resolution.table import Table
from ..guard import reads
from .profiles import Profiles
from .rulesets import Rulesets
from .settlement import compute

MAX_RECORDS = 10_000


class Households:
    def __init__(self, database: Database, rulesets: Rulesets, profiles: Profiles) -> None:
        self._database = database
        self._rulesets = rulesets
        self._profiles = profiles

    @reads(Scope.PEOPLE_LIST, everyone=True)
    async def of(self, caller: Caller, id: str) -> list[Household]:
        """Those of two or more people that this person belongs to."""
        matcher = await self._rulesets.matcher_for(caller)
        if matcher.ruleset.household is None:
            raise InvalidInput("The published rules have no household rule.", "Add `household` to them and publish.")
        if (person := (await self._profiles.unified(caller, [id]))[0]) is None:
            return []
        owners = dict.fromkeys(person.individual_ids, person)
        records = {individual.id: individual.record for individual in person.individuals}
        fresh, asked = list(records.values()), set[str]()
        while keys := set[str]().union(*matcher.household_keys(fresh)) - asked:
            asked |= keys
            holders = await self._profiles.holding(caller, keys)
            owners |= {individual.id: profile for individual, profile in holders}
            fresh = [individual.record for individual, _ in holders if individual.id not in records]
            records |= {record.id: record for record in fresh}
            if len(records) > MAX_RECORDS:
                raise LimitExceeded(f"Over {MAX_RECORDS:,} records may share this home.", "Tighten the household rule.")
        _, overused = await surroundings(self._database, caller.space.id, records)

        people: dict[str, Profile] = {profile.id: profile for profile in owners.values()}
        order = sorted(people)
        labels = {id: label for label, id in enumerate(order)}
        placed = np.array([labels[owners[id].id] for id in records])
        rule = matcher.ruleset.household
        homes = await compute(
            len(records),
            lambda: households(Table(input_of(list(records.values())), matcher.ruleset), rule, placed, overused),
        )
        return [Household([people[order[label]] for label in home]) for home in homes if labels[person.id] in home]
