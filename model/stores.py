"""A memory store: the unit of sharing and of policy."""

import math
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from .base import Id, Model, Value

DEFAULT_STORE = "default"
BUILT_IN_VARIABLES = ("customerName", "pastOpenIntentList", "pastConversationSummary")


class ParameterType(StrEnum):
    STRING = "STRING"
    NUMBER = "NUMBER"
    BOOLEAN = "BOOLEAN"


class Consolidation(StrEnum):
    REPLACE = "REPLACE"
    APPEND = "APPEND"


class StorePreset(StrEnum):
    LONG_TERM = "LONG_TERM"
    SHORT_TERM = "SHORT_TERM"

    @property
    def settings(self) -> dict[str, object]:
        return {"retention_days": 30 if self is StorePreset.SHORT_TERM else None}


class Parameter(Model):
    name: Id
    type: ParameterType = ParameterType.STRING
    description: Value
    allowed_values: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    consolidation: Consolidation = Consolidation.REPLACE

    @property
    def variable(self) -> str:
        return "".join(self.name.split())

    @property
    def appends(self) -> bool:
        return self.consolidation is Consolidation.APPEND

    def read(self, text: str) -> str | float | bool | None:
        """The typed value that the text stands for, or None if this parameter cannot hold it."""
        text = text.strip()
        if self.type is ParameterType.BOOLEAN:
            return {"true": True, "yes": True, "false": False, "no": False}.get(text.casefold())
        if self.type is ParameterType.NUMBER:
            number, allowed = _number(text), {_number(value) for value in self.allowed_values} - {None}
            return number if not allowed or number in allowed else None
        if self.allowed_values:
            return next((value for value in self.allowed_values if value.strip().casefold() == text.casefold()), None)
        return text or None


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return None if not math.isfinite(number) else int(number) if number.is_integer() else number


class Store(Model):
    name: Id
    enabled: bool = True
    summaries: bool = True
    profile_extraction: bool = True
    retention_days: Annotated[float, Field(gt=0, le=36_500)] | None = None
    debounce_seconds: Annotated[float, Field(ge=0, le=86_400)] = 0
    idle_seconds: Annotated[float, Field(gt=0, le=2_592_000)] = 1_800
    favoured_topics: Annotated[tuple[Id, ...], Field(max_length=50)] = ()
    excluded_topics: Annotated[tuple[Id, ...], Field(max_length=50)] = ()
    parameters: Annotated[tuple[Parameter, ...], Field(max_length=50)] = ()

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        names = [*BUILT_IN_VARIABLES, *(parameter.variable for parameter in self.parameters)]
        if len(set(names)) < len(names):
            raise ValueError("parameters need names that differ, spaces aside, from each other and from the built-ins")
        return self
