"""Calculated insights."""

from datetime import datetime
from typing import Annotated

from strawberry import Parent
from strawberry.scalars import JSON

from ....model import calculations
from ....model.base import parse
from ....model.calculations import Function, Problem
from ....model.scalars import FieldType
from ..conditions import ConditionInput, as_json
from ..fields import about, argument, enum, given, input, output, resolver
from ..request import Info
from .types import DESCRIPTION, VERSION, WORD, Name

enum(
    Function,
    "What an aggregate makes of a field's values. Engagements without a value are passed over.",
    COUNT="How many there are. With no field, how many engagements.",
    SUM="Their exact sum.",
    AVERAGE="Their mean.",
    MIN="The least or earliest.",
    MAX="The greatest or latest.",
    FIRST="That of the oldest engagement.",
    LAST="That of the newest engagement.",
    DISTINCT="How many different ones there are.",
)
enum(
    Problem,
    "Why a calculated insight has no value, though there is data.",
    MIXED_CURRENCIES="Amounts in different currencies would be added or compared. An aggregate has a group for each.",
    OUT_OF_RANGE="A number grew too large.",
)

_TYPE = "The engagement type."
_FUNCTION = "What to work out."
_FIELD = "The field whose values are taken."
_WHERE = "Only the engagements for which this holds."
_WINDOW = 'Only those of the span that ends now: a number of days, or a duration such as "PT12H".'
_DIMENSIONS = "Fields to break the value down by, such as `status` or `occurredAt.month`."
_LABEL = "What values in this range are called."
_AT_LEAST = "The least value in the band. The first band may leave it out."
_AGGREGATE = "An aggregate over the person's engagements."
_FORMULA = "Or else an expression over other calculated insights and the person's attributes."
_BANDS = "Ranges of the value, rising."


@output
class Aggregate:
    """An aggregate over a person's engagements of one type."""

    type: str = about(_TYPE)
    function: Function = about(_FUNCTION)
    field: str | None = about(_FIELD)
    window: JSON | None = about(_WINDOW)
    dimensions: list[str] = about(_DIMENSIONS)

    @resolver(JSON | None)
    def where(self, aggregate: Parent[calculations.Aggregate]) -> object:
        """The condition on the engagements, in the shape of a ConditionInput."""
        return as_json(aggregate.where)


@input
class AggregateInput:
    """An aggregate over a person's engagements of one type."""

    type: str = about(_TYPE)
    function: Function = about(_FUNCTION)
    field: str | None = about(_FIELD, default=None)
    where: ConditionInput | None = about(_WHERE, default=None)
    window: JSON | None = about(_WINDOW, default=None)
    dimensions: list[str] | None = about(_DIMENSIONS, default=None)


@output
class Band:
    """A named range, which ends where the next begins."""

    label: str = about(_LABEL)
    at_least: JSON | None = about(_AT_LEAST)


@input
class BandInput:
    """A named range, which ends where the next begins."""

    label: str = about(_LABEL)
    at_least: JSON | None = about(_AT_LEAST, default=None)


@output
class CalculatedInsight:
    """A declared measure of a person, such as their spend or their risk of leaving."""

    name: str = about(WORD)
    version: int = about(VERSION)
    description: str | None = about(DESCRIPTION)
    aggregate: Aggregate | None = about(_AGGREGATE)
    formula: str | None = about(_FORMULA)
    bands: list[Band] = about(_BANDS)


@input
class CalculatedInsightInput:
    """The whole of a calculated insight."""

    name: str = about(WORD)
    description: str | None = about(DESCRIPTION, default=None)
    aggregate: AggregateInput | None = about(_AGGREGATE, default=None)
    formula: str | None = about(_FORMULA, default=None)
    bands: list[BandInput] | None = about(_BANDS, default=None)


@output
class CalculatedGroup:
    """An aggregate over the engagements that agree in each dimension."""

    dimensions: JSON = about("Each dimension's value, by name.")
    value: JSON = about("The aggregate.")


@output
class Calculated:
    """A calculated insight's value for one person, as of this request."""

    name: str = about("The calculated insight's name.")
    type: FieldType = about("The value's type.")
    value: JSON | None = about("Null if there is none. Money is `{amount, currency}`, with the amount as exact text.")
    band: str | None = about("The label of the band that the value lies in.")
    groups: list[CalculatedGroup] = about("The value broken down by its dimensions, in their order.")
    problem: Problem | None = about("Why there is no value, though there is data.")
    sources: list[str] = about("The systems whose data went into it.")
    changed_at: datetime | None = about("When the data behind it last changed; null if that is not known.")


@output
class CalculationQuery:
    @resolver(list[CalculatedInsight])
    async def calculated_insights(self, info: Info) -> list[calculations.CalculatedInsight]:
        """The declared calculated insights, by name."""
        return await info.context.engine.engagements.calculations.all(info.context.caller)


@output
class CalculationMutation:
    @resolver(CalculatedInsight)
    async def save_calculated_insight(
        self, info: Info, insight: Annotated[CalculatedInsightInput, argument("The calculated insight.")]
    ) -> calculations.CalculatedInsight:
        """Declares or replaces a calculated insight. Every profile has its value from the next read on."""
        wanted = parse(calculations.CalculatedInsight, given(insight), "insight")
        return await info.context.engine.engagements.calculations.save(info.context.caller, wanted)

    @resolver(bool)
    async def delete_calculated_insight(self, info: Info, name: Name) -> bool:
        """Deletes a calculated insight that nothing uses; false if there was none."""
        return await info.context.engine.engagements.calculations.delete(info.context.caller, name)
