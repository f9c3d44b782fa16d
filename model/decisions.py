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
