"""One person's calculated insights and segments, each worked out once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import DecimalException

from ..calculations import Calculated, Problem
from ..clock import Clock
from ..engagements import Engagement
from ..profiles import Profile
from . import traits
from .aggregates import Aggregator
from .arithmetic import Undefined
from .plan import BAND, CALCULATED, Plan, Rule, Uses
from .terms import Term


@dataclass(frozen=True, slots=True)
class Dealings:
    """What is stored about a person's engagements."""

    opted_out: bool = False
    # Whether they have an engagement of any type.
    engaged: bool = False
    # By type, oldest first.
    engagements: dict[str, list[Engagement]] = field(default_factory=dict[str, list[Engagement]])
    # By type, removals included.
    changed_at: dict[str, datetime] = field(default_factory=dict[str, datetime])


class Sheet:
    def __init__(self, plan: Plan, profile: Profile, dealings: Dealings, clock: Clock) -> None:
        self._plan = plan
        self._profile = profile
        self._dealings = dealings
        self._values: dict[str, Calculated] = {}
        self.clock = clock

    @property
    def opted_out(self) -> bool:
        return self._dealings.opted_out

    def value(self, name: str) -> Calculated:
        if name not in self._values:
            recipe = self._plan.recipes[name]
            try:
                if isinstance(recipe.method, Aggregator):
                    found = self._aggregated(name, recipe.method)
                else:
                    found = self._worked_out(name, recipe.method, recipe.uses)
            except DecimalException:
                found = Calculated(name, recipe.method.type, problem=Problem.OUT_OF_RANGE)
            self._values[name] = replace(found, band=recipe.bands.label(found.exact)) if recipe.insight.bands else found
        return self._values[name]

    def segments(self, names: Iterable[str]) -> list[str]:
        """A visitor of whom nothing is known is in none, and nor is someone who has opted out."""
        is_known = self._dealings.engaged or not all(each.anonymous for each in self._profile.individuals)
        if self.opted_out or not is_known:
            return []
        return [name for name in names if self._passes(self._plan.rules[name])]

    def _passes(self, rule: Rule) -> bool:
        return rule.segment.people is self._profile.kind and rule.test(self._get, self.clock)

    def _get(self, name: str) -> object:
        if not name.startswith(CALCULATED):
            return traits.value_of(self._profile, name)
        own = name.removeprefix(CALCULATED)
        return self.value(own.removesuffix(BAND)).band if own.endswith(BAND) else self.value(own).exact

    def _aggregated(self, name: str, aggregator: Aggregator) -> Calculated:
        counted = aggregator.counted(self._dealings.engagements.get(aggregator.engagement_type, ()), self.clock)
        exact, problem, groups = aggregator.over(counted)
        sources = tuple(sorted({each.source for each in counted}))
        changed_at = self._dealings.changed_at.get(aggregator.engagement_type)
        return Calculated(name, aggregator.type, exact, None, groups, problem, sources, changed_at)

    def _worked_out(self, name: str, term: Term, uses: Uses) -> Calculated:
        def get(used: str) -> object:
            own = used.removeprefix(CALCULATED)
            if own not in uses.insights:
                return traits.value_of(self._profile, used)
            # Otherwise `coalesce` would pass off a sum that cannot be made as its fallback.
            if problem := self.value(own).problem:
                raise Undefined(problem)
            return self.value(own).exact

        try:
            exact, problem = term.evaluate(get, self.clock), None
        except Undefined as undefined:
            exact, problem = None, undefined.problem
        inputs = [self.value(used) for used in uses.insights]
        records = [each for used in uses.traits if (each := traits.origin_of(self._profile, used))]
        sources = {*(source for each in inputs for source in each.sources), *(each.source for each in records)}
        dates = [*(each.changed_at for each in inputs), *(each.record.updated_at for each in records)]
        changed_at = max(filter(None, dates), default=None)
        return Calculated(name, term.type, exact, None, (), problem, tuple(sorted(sources)), changed_at)
