"""One reading of the time, which learns until when the answers drawn from it hold."""

from datetime import datetime, timedelta

from pydantic import TypeAdapter, ValidationError

from .base import now

MAX_SPAN = timedelta(days=36_500)


def span_of(value: object) -> timedelta:
    """A number of days, or an ISO 8601 duration, in which a month is 30 days and a year 365."""
    try:
        if isinstance(value, int | float) and not isinstance(value, bool):
            span = timedelta(days=value)
        else:
            span = TypeAdapter(timedelta).validate_python(value if isinstance(value, str) else None)
    except (ValidationError, OverflowError, ValueError):
        raise ValueError('must be a number of days, or a duration such as "P30D" or "PT12H"') from None
    if not timedelta() < span <= MAX_SPAN:
        raise ValueError("must be a span of time above zero and up to 100 years")
    return span


class Clock:
    def __init__(self, at: datetime | None = None) -> None:
        self.now = at or now()
        # The first moment at which something that was asked would be answered otherwise.
        self.next_change: datetime | None = None

    def has_reached(self, moment: datetime, offset: timedelta = timedelta()) -> bool:
        """Whether `moment + offset` is now or past."""
        ahead = moment - self.now + offset
        if ahead <= timedelta():
            return True
        if ahead < MAX_SPAN and (self.next_change is None or self.now + ahead < self.next_change):
            self.next_change = self.now + ahead
        return False

    def is_within_last(self, moment: datetime, span: timedelta) -> bool:
        return self.has_reached(moment) and not self.has_reached(moment, span)

    def days_since(self, moment: datetime) -> int:
        days = (self.now - moment).days
        self.has_reached(moment, timedelta(days=days + 1))
        return days
