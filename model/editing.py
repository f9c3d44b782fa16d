"""What callers ask of insights."""

from .base import Id, Model, Moment, Value
from .insights import InsightType


class InsightFilter(Model):
    types: tuple[InsightType, ...] | None = None
    store: Id | None = None
    history: bool = False
    as_of: Moment | None = None
    # For an export: also what an opt-out or a store's switch hides.
    everything: bool = False


class NewMemory(Model):
    text: Value
    type: InsightType = InsightType.MEMORY
    parameter: Id | None = None
    category: Id | None = None
    critical: bool | None = None
    expires_at: Moment | None = None


class Correction(Model):
    id: Id
    text: Value
