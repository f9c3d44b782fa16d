"""The one language of filters and orders. `model.filters` and `model.ordering` carry it out."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Self, cast

from pydantic import ConfigDict, Field, StrictBool, StrictFloat, StrictInt, field_validator, model_validator

from .base import Id, Model, Value

MAX_DEPTH = 10
MAX_TESTS = 200
MAX_ORDERS = 5

Scalar = StrictBool | StrictInt | Annotated[StrictFloat, Field(allow_inf_nan=False)] | Value


class Operator(StrEnum):
    EQ = "EQ"
    NE = "NE"
    LT = "LT"
    LTE = "LTE"
    GT = "GT"
    GTE = "GTE"
    IN = "IN"
    NOT_IN = "NOT_IN"
    CONTAINS = "CONTAINS"
    STARTS_WITH = "STARTS_WITH"
    EXISTS = "EXISTS"
    MISSING = "MISSING"
    WITHIN_LAST = "WITHIN_LAST"
    WITHIN_NEXT = "WITHIN_NEXT"
    OLDER_THAN = "OLDER_THAN"


def _money_as_text(value: object) -> object:
    if isinstance(value, dict) and set(parts := cast(dict[str, object], value)) == {"amount", "currency"}:
        return f"{parts['amount']} {parts['currency']}"
    return cast(object, value)


class Condition(Model):
    """One test of a field, or else `all`, `any` or `not` of other conditions. It is hashable."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    field: Id | None = None
    operator: Operator = Operator.EQ
    value: Scalar | Annotated[tuple[Scalar, ...], Field(max_length=1_000)] | None = None
    all: Annotated[tuple["Condition", ...], Field(max_length=MAX_TESTS)] | None = None
    any: Annotated[tuple["Condition", ...], Field(max_length=MAX_TESTS)] | None = None
    not_: "Condition | None" = Field(default=None, alias="not")

    @field_validator("value", mode="before")
    @classmethod
    def _hashable(cls, value: Any) -> object:
        return [*map(_money_as_text, cast(list[object], value))] if isinstance(value, list) else _money_as_text(value)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(part is not None for part in (self.field, self.all, self.any, self.not_)) != 1:
            raise ValueError("a condition has exactly one of field, all, any and not")
        if self.field is None:
            if self.value is not None or self.operator is not Operator.EQ:
                raise ValueError("operator and value go with a field")
        elif self.operator in (Operator.EXISTS, Operator.MISSING):
            if self.value is not None:
                raise ValueError(f"{self.operator} takes no value")
        elif self.value is None:
            raise ValueError(f"{self.operator} needs a value; MISSING finds what has none")
        elif isinstance(self.value, tuple) != (self.operator in (Operator.IN, Operator.NOT_IN)):
            raise ValueError("IN and NOT_IN take a list of values, and the other operators take one")
        if self.depth > MAX_DEPTH or sum(1 for _ in self.walk()) > MAX_TESTS:
            raise ValueError(f"a condition nests at most {MAX_DEPTH} deep, and has at most {MAX_TESTS} parts")
        return self

    @property
    def parts(self) -> tuple["Condition", ...]:
        return self.all or self.any or ((self.not_,) if self.not_ else ())

    @property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    def walk(self) -> Iterator["Condition"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def fields(self) -> set[str]:
        return {each.field for each in self.walk() if each.field}


class Order(Model):
    """What has no value comes last, in either direction."""

    field: Id
    descending: bool = False


Orders = Annotated[tuple[Order, ...], Field(max_length=MAX_ORDERS)]
