"""A memory store: the unit of sharing and of policy."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from .base import Id, Model, Value

DEFAULT_STORE = "default"


class ParameterType(StrEnum):
    STRING = "STRING"
    NUMBER = "NUMBER"
    BOOLEAN = "BOOLEAN"


class Consolidation(StrEnum):
    REPLACE = "REPLACE"
    APPEND = "APPEND"


class Parameter(Model):
    name: Id
    type: ParameterType = ParameterType.STRING
    description: Value
    allowed_values: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    consolidation: Consolidation = Consolidation.REPLACE

    @property
    def variable(self) -> str:
        return "".join(self.name.split())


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
