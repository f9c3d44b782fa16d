"""A catalog's calculated insights and segments, checked and ready to be worked out under one policy."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from ..agents import Catalog
from ..calculations import Aggregate, CalculatedInsight
from ..definitions import Definition
from ..engagements import EngagementType
from ..errors import InvalidInput
from ..filters import Test, compile_condition
from ..policies import Policy, Subject
from ..scalars import FieldType
from ..segments import Segment
from . import traits
from .aggregates import Aggregator
from .bands import Bands
from .formulas import parse_formula
from .schema import Schema
from .terms import Term

# How long a chain of formulas may be.
MAX_NESTING = 6
CALCULATED, BAND = "calculated.", ".band"


@dataclass(slots=True)
class Uses:
    insights: set[str] = field(default_factory=set[str])
    traits: set[str] = field(default_factory=set[str])


@dataclass(frozen=True, slots=True)
class Recipe:
    insight: CalculatedInsight
    method: Aggregator | Term
    bands: Bands
    uses: Uses
    nesting: int


@dataclass(frozen=True, slots=True)
class Rule:
    segment: Segment
    test: Test
    uses: Uses


class _Broken(InvalidInput):
    """Already names its definition."""


class Plan:
    """With no policy, raises InvalidInput for a broken definition. With one, leaves out what rests on the hidden."""

    def __init__(self, catalog: Catalog, policy: Policy | None = None, hidden_fields: Collection[str] = ()) -> None:
        self.catalog = catalog
        self.whole = Schema(catalog.all(EngagementType))
        self.schema = self.whole.under(policy) if policy else self.whole
        self.recipes: dict[str, Recipe] = {}
        self.rules: dict[str, Rule] = {}
        if policy and Subject.CALCULATIONS in policy.hidden_objects:
            return
        hidden = policy.hidden_calculations if policy else ()
        self._hidden_fields = hidden_fields
        self._insights = {name: each for name, each in catalog.all(CalculatedInsight).items() if name not in hidden}
        tolerated = (InvalidInput,) if policy else ()
        for name in self._insights:
            with suppress(*tolerated):
                self._recipe(name, ())
        self.recipes = dict(sorted(self.recipes.items()))
        for name, segment in sorted(catalog.all(Segment).items()):
            with suppress(*tolerated):
                if name not in hidden:
                    self._naming(segment, lambda segment=segment: self._add_rule(segment))

    def reach(self, insights: Iterable[str]) -> set[str]:
        """These, and all that they are worked out from."""
        reached, fresh = set[str](), set(insights)
        while fresh:
            reached |= fresh
            fresh = {used for name in fresh for used in self.recipes[name].uses.insights} - reached
        return reached

    def spans(self, insights: Iterable[str]) -> dict[str, timedelta | None]:
        """The engagement types that these need, each with how far back; None for all time."""
        spans: dict[str, timedelta | None] = {}
        for name in self.reach(insights):
            if isinstance(method := self.recipes[name].method, Aggregator):
                before = spans.get(method.engagement_type, method.span)
                spans[method.engagement_type] = before and method.span and max(before, method.span)
        return spans

    def _naming(self, definition: Definition, build: Callable[[], None]) -> None:
        try:
            build()
        except _Broken:
            raise
        except InvalidInput as error:
            cause = f"The {definition.noun} {definition.name!r} would be broken. {error.cause}"
            raise _Broken(cause, error.remedy, error.field) from None

    def _recipe(self, name: str, trail: tuple[str, ...]) -> Recipe:
        if name in trail:
            raise InvalidInput(f"formula: {' uses '.join((*trail, name))}.", "Break the cycle.", "formula")
        if len(trail) > MAX_NESTING:
            raise _too_nested()
        if name not in self.recipes:
            self._naming(self._insights[name], lambda: self._add_recipe(self._insights[name], (*trail, name)))
        return self.recipes[name]

    def _add_recipe(self, insight: CalculatedInsight, trail: tuple[str, ...]) -> None:
        if insight.name in traits.SINGLE:
            raise InvalidInput("name: a profile has a field of that name.", "Choose another.", "name")
        uses = Uses()

        def type_of_name(name: str) -> FieldType:
            own = name if name not in self._insights else CALCULATED + name
            return self._type(own, uses, traits.SINGLE, "formula", trail)

        aggregate = insight.aggregate
        method = self._aggregator(aggregate) if aggregate else parse_formula(insight.formula or "", type_of_name)
        nesting = 1 + max((self.recipes[name].nesting for name in uses.insights), default=-1)
        if nesting > MAX_NESTING:
            raise _too_nested()
        self.recipes[insight.name] = Recipe(insight, method, Bands(insight.bands, method.type), uses, nesting)

    def _aggregator(self, aggregate: Aggregate) -> Aggregator:
        if aggregate.type not in self.schema.types:
            cause = f"aggregate.type: there is no engagement type {aggregate.type!r}."
            raise InvalidInput(cause, "Save a type before what uses it, and delete it after.", "aggregate.type")
        return Aggregator(aggregate, self.schema.types[aggregate.type], self.schema.parent(aggregate.type))

    def _add_rule(self, segment: Segment) -> None:
        uses, known = Uses(), traits.SINGLE | traits.SEVERAL
        types = {name: self._type(name, uses, known, "where") for name in sorted(segment.where.fields)}
        self.rules[segment.name] = Rule(segment, compile_condition(segment.where, types), uses)

    def _type(
        self, name: str, uses: Uses, known: dict[str, FieldType], place: str, trail: tuple[str, ...] = ()
    ) -> FieldType:
        insight = name.removeprefix(CALCULATED).removesuffix(BAND)
        if name.startswith(CALCULATED) and insight in self._insights:
            uses.insights.add(insight)
            recipe = self._recipe(insight, trail)
            if name == CALCULATED + insight:
                return recipe.method.type
            if recipe.insight.bands:
                return FieldType.TEXT
        elif (name in known or name.startswith(traits.ATTRIBUTE)) and not traits.is_hidden(name, self._hidden_fields):
            uses.traits.add(name)
            return known.get(name, FieldType.ANY)
        own = "a calculated insight's name" if trail else "calculated.NAME, calculated.NAME.band (if it has bands)"
        remedy = f"Use {own}, attributes.NAME, or one of {', '.join(known)}."
        raise InvalidInput(f"{place}: nothing is named {name!r}.", remedy, place)


def _too_nested() -> InvalidInput:
    return InvalidInput(f"formula: formulas build on each other over {MAX_NESTING} deep.", "Join two.", "formula")
