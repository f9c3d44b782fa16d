"""A probabilistic rule, frozen as a table. Weights are bits of evidence, measured against two strangers."""

from typing import Annotated

from pydantic import Field

from .base import Model, Value
from .fields import FieldName, Form, KeyRecipe, Level

MAX_LEARNT_FIELDS = 40
MAX_COMMON_VALUES = 1_000

Bits = Annotated[float, Field(ge=-64, le=64)]


class FieldWeights(Model):
    """What each level of agreement on one field says. One that is not listed counts as `different`."""

    field: FieldName
    compare_as: Form | None = None
    same_person: dict[Level, Bits]
    relative: dict[Level, Bits] = Field(default_factory=dict[Level, float])
    implied_by: Annotated[tuple[FieldName, ...], Field(max_length=MAX_LEARNT_FIELDS)] = Field(
        default=(), description="Agreement here adds nothing once one of these fields agrees."
    )
    common: Annotated[dict[Value, Bits], Field(max_length=MAX_COMMON_VALUES)] = Field(
        default_factory=dict, description="Bits taken off an agreement on a value that many people hold."
    )


class Priors(Model):
    """The odds, in bits, of each thing that two records can be before any field is read."""

    same_person: Bits
    relative: Bits
    twin: Bits
    namesake: Bits


class LearntRule(Model):
    threshold: float = Field(gt=0, lt=1, description="The probability from which records are linked.")
    priors: Priors
    block_on: Annotated[tuple[KeyRecipe, ...], Field(max_length=MAX_LEARNT_FIELDS)]
    fields: Annotated[tuple[FieldWeights, ...], Field(min_length=1, max_length=MAX_LEARNT_FIELDS)]
