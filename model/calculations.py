"""Calculated insights: aggregates over a person's engagements, and formulas over those and their attributes."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from .base import Id, Model, Value
from .conditions import Condition, Scalar
from .definitions import Definition
from .engagements import FormulaWord, Word
from .scalars import FieldType, to_json


class Function(StrEnum):
    COUNT = "COUNT"
    SUM = "SUM"
    AVERAGE = "AVERAGE"
    MIN = "MIN"
    MAX = "MAX"
    FIRST = "FIRST"
    LAST = "LAST"
    DISTINCT = "DISTINCT"


class Problem(StrEnum):
    """Why there is no value, though there is data."""

    MIXED_CURRENCIES = "MIXED_CURRENCIES"
    OUT_OF_RANGE = "OUT_OF_RANGE"


class Aggregate(Model):
    type: Word
    function: Function
    field: Id | None = None
    where: Condition | None = None
    # A span of time that ends now.
    window: Scalar | None = None
    dimensions: Annotated[tuple[Id, ...], Field(max_length=10)] = ()


class Band(Model):
    label: Id
    # The least value in the band, which ends where the next begins. The first may be open below.
    at_least: Scalar | None = None


class CalculatedInsight(Definition):
    kind = "calculated insight"
    noun = "calculated insight"
    saved_by = "saveCalculatedInsight"

    name: FormulaWord
    description: Value | None = None
    aggregate: Aggregate | None = None
    formula: Value | None = None
    bands: Annotated[tuple[Band, ...], Field(max_length=50)] = ()

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.aggregate is None) == (self.formula is None):
            raise ValueError("a calculated insight has either an aggregate or a formula")
        return self


@dataclass(frozen=True, slots=True)
class Group:
    """An aggregate over the engagements that agree in each dimension."""

    dimensions: dict[str, JsonValue]
    value: JsonValue


@dataclass(frozen=True, slots=True)
class Calculated:
    name: str
    type: FieldType
    # As Python: a Decimal, Money, text, a flag, a date or a time.
    exact: object = None
    band: str | None = None
    groups: tuple[Group, ...] = ()
    problem: Problem | None = None
    sources: tuple[str, ...] = ()
    # When the data behind it last changed. None if there has never been any, or its source gave no date.
    changed_at: datetime | None = None

    @property
    def value(self) -> JsonValue:
        return to_json(self.exact)
