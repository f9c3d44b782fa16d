"""The inputs with which lists are filtered and ordered. `build` turns them into the model's own."""

from typing import Annotated, Any

import strawberry
from strawberry.scalars import JSON

from ...model import conditions
from ...model.conditions import Operator
from .fields import about, argument, enum, input, output

enum(
    Operator,
    "How a field is tested. A field with several values passes if one does.",
    EQ="Equals the value exactly.",
    NE="Does not equal the value, or has none.",
    LT="Is less, or earlier.",
    LTE="Is at most the value.",
    GT="Is greater, or later.",
    GTE="Is at least the value.",
    IN="Equals one of a list of values.",
    NOT_IN="Equals none of a list of values, or has none.",
    CONTAINS="Holds the text, in any case.",
    STARTS_WITH="Begins with the text, in any case.",
    EXISTS="Has a value.",
    MISSING="Has no value.",
    WITHIN_LAST='Lies in the span that ends now: a number of days, or a duration such as "PT12H".',
    WITHIN_NEXT="Lies in the span that begins now.",
    OLDER_THAN="Lies at least that span before now.",
)


@input
class ConditionInput:
    """One test of a field, or else `all`, `any` or `not` of other conditions."""

    field: str | None = about("The field to test.", default=None)
    operator: Operator | None = about("EQ by default.", default=None)
    value: JSON | None = about('What to compare with. Money is written as "12.50 EUR".', default=None)
    all: "list[ConditionInput] | None" = about("Each of these must hold.", default=None)
    any: "list[ConditionInput] | None" = about("One of these must hold.", default=None)
    not_: "ConditionInput | None" = strawberry.field(name="not", description="This must not hold.", default=None)


@input
class OrderInput:
    """One field to sort by. What has no value comes last."""

    field: str = about("The field.")
    descending: bool = about("Whether the greatest or latest comes first.", default=False)


@output
class Order:
    """One field to sort by."""

    field: str = about("The field.")
    descending: bool = about("Whether the greatest or latest comes first.")


Where = Annotated[ConditionInput | None, argument("Only those for which this holds.")]
OrderBy = Annotated[list[OrderInput] | None, argument("The fields to sort by, the weightiest first.")]


def as_json(condition: conditions.Condition | None) -> Any:
    """In the shape of a ConditionInput. A type would have to be queried to each depth."""
    return condition and condition.model_dump(mode="json", exclude_defaults=True)
