"""Reads what people's calculated insights rest on, and works them out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from ...graph.database import Runner
from ...graph.engagements import reading
from ...graph.engagements.reading import Sought
from ...model.access import Caller
from ...model.base import now
from ...model.clock import Clock
from ...model.profiles import Profile
from ...model.reckoning.plan import Plan
from ...model.reckoning.sheet import Dealings, Sheet
from ..identity.settlement import compute
from .screen import screened

T = TypeVar("T")


async def reckon(
    runner: Runner,
    caller: Caller,
    plan: Plan,
    profiles: Sequence[Profile],
    insights: Iterable[str],
    read: Callable[[Sheet], T],
) -> list[T]:
    """One statement, for profiles as this caller sees them. Raises StaleCatalog if the plan is not the latest."""
    asked_at = now()
    since = {name: None if span is None else asked_at - span for name, span in plan.spans(insights).items()}
    groups = [each.individual_ids for each in profiles]
    found = await reading.dealings(runner, caller.space.id, plan, groups, Sought(since, caller.policy.sources))
    # Taken after the read, so that an engagement that has just been given its time of arrival is not in the future.
    at = now()

    def sheet(profile: Profile, dealings: Dealings) -> Sheet:
        shown = {name: screened(caller, plan, some, profile.withheld) for name, some in dealings.engagements.items()}
        return Sheet(plan, profile, replace(dealings, engagements=shown), Clock(at))

    size = 10 * len(profiles) + sum(len(some) for each in found for some in each.engagements.values()) // 5
    return await compute(size, lambda: [read(sheet(*each)) for each in zip(profiles, found, strict=True)])


def used_by(plan: Plan, segments: Iterable[str]) -> set[str]:
    return {used for name in segments for used in plan.rules[name].uses.insights}
