"""Tenants, keys and who is calling."""

from dataclasses import dataclass
from datetime import datetime

DEFAULT_SPACE = "default"


@dataclass(frozen=True, slots=True)
class DataSpace:
    # Random, so that a new space with a deleted one's name inherits nothing.
    id: str
    name: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class ApiKey:
    id: str
    name: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Caller:
    space: DataSpace
    # The key's name, recorded as the author of what it decides.
    name: str
