"""What stewards and authorised callers say about records. Each is anchored to records, never to a profile."""

from enum import StrEnum

from .base import Id, Model, Moment, Value


class Verdict(StrEnum):
    SAME = "SAME"
    DIFFERENT = "DIFFERENT"
    # A caller proved that a visitor is this person, by a sign-in for instance.
    VERIFIED = "VERIFIED"
    OVERRIDE = "OVERRIDE"
    INVALID = "INVALID"


class Decision(Model):
    """SAME, DIFFERENT and VERIFIED name `other_id`. OVERRIDE and INVALID name a `field` and its `value`."""

    id: str
    verdict: Verdict
    individual_id: str
    other_id: str | None = None
    field: Id | None = None
    value: Value | None = None
    author: str
    note: Value | None = None
    made_at: Moment
    # An undone decision stays in the log and has no effect.
    undone_by: str | None = None
    undone_at: Moment | None = None

    @property
    def individual_ids(self) -> tuple[str, ...]:
        return (self.individual_id, self.other_id) if self.other_id else (self.individual_id,)

    @property
    def in_force(self) -> bool:
        return self.undone_at is None

    @property
    def joins(self) -> bool:
        return self.verdict in (Verdict.SAME, Verdict.VERIFIED)
