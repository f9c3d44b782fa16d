"""The period that a clause names, read against the time of its message."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from .pack import Calendar

Period = tuple[datetime, datetime]

_DAY = timedelta(days=1)
# The month in which each begins, in the northern hemisphere.
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "winter": 12}


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


class Dates:
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._units = {word: unit for unit, words in calendar.units.items() for word in words}
        self._shifts = {word: shift for shift, words in calendar.shifts.items() for word in words}
        month, weekday, unit = _any(calendar.months), _any(calendar.weekdays), _any(self._units)
        shift, during = _any(self._shifts), _any(calendar.during)
        count = rf"(?P<count>\d{{1,3}}|{_any(calendar.numbers)}) (?:\w\w )?(?P<unit>{unit})"
        day, year = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
        named = rf"(?P<unit>{unit}|{month}|{weekday})"
        forms = (
            rf"{year}-(?P<month>\d\d)-(?P<day>\d\d)",
            rf"{day} (?:\w\w )?(?P<month>{month})(?:,? {year})?",
            rf"(?P<month>{month}) (?:the )?{day}(?:,? {year})?",
            rf"(?P<month>{month}),? {year}",
            rf"(?P<word>{_any(calendar.days)})",
            rf"{count} (?P<ago>{_any(calendar.ago)})",
            rf"(?:{_any(calendar.within)}) (?:\w+ )??{count}",
            rf"(?P<weekday>{weekday}),? (?:\w\w )?(?P<shift>{shift}) (?P<unit>{_any(calendar.units['week'])})",
            rf"{day} \w\w (?P<shift>{shift}) (?P<unit>{_any(calendar.units['month'])})",
            rf"(?P<shift>{shift})[ ']{named}",
            rf"{named} (?P<shift>{shift})",
            rf"(?P<unit>{weekday})",
            rf"(?:{during}) (?P<month>{month})",
            rf"(?:{during}) {year}",
        )
        self._forms = [re.compile(rf"\b{form}\b") for form in forms]

    def period(self, text: str, said_at: datetime, past: bool) -> Period | None:
        """`past` settles which Friday or which March is meant."""
        text, today = text.casefold(), said_at.replace(hour=0, minute=0, second=0, microsecond=0)
        for form in self._forms:
            if found := form.search(text):
                try:
                    return self._read(found.groupdict(""), today, past)
                except (ValueError, OverflowError):
                    return None
        return None

    def _read(self, parts: dict[str, str], today: datetime, past: bool) -> Period | None:
        calendar = self._calendar
        if word := parts.get("word"):
            return _span("day", today, calendar.days[word])
        if count := parts.get("count"):
            number = calendar.numbers.get(count) or int(count)
            ago = "ago" in parts
            return None if past and not ago else _span(self._units[parts["unit"]], today, -number if ago else number)
        if not (unit := parts.get("unit")):
            return self._date(parts, today, past)
        shift = self._shifts.get(parts.get("shift", ""), 0)
        if unit in calendar.weekdays:
            ahead = (calendar.weekdays.index(unit) - today.weekday()) % 7
            back = shift < 0 or (past and not shift)
            return _span("day", today, (ahead - 7 if ahead or shift else 0) if back else ahead or 7 * shift)
        if unit in calendar.months:
            return _yearly(today, calendar.months.index(unit) + 1, 1, shift, past)
        if season := _SEASONS.get(self._units[unit]):
            return _yearly(today, season, 3, shift, past)
        start, end = _span(self._units[unit], today, shift)
        if weekday := parts.get("weekday"):
            return _span("day", start, calendar.weekdays.index(weekday))
        if day := parts.get("day"):
            return _span("day", start.replace(day=int(day)), 0)
        return (
            _span("weekend", today, -1) if past and start > today and self._units[unit] == "weekend" else (start, end)
        )

    def _date(self, parts: dict[str, str], today: datetime, past: bool) -> Period:
        month, day, year = parts.get("month", ""), parts.get("day"), parts.get("year")
        number = int(month) if month.isdigit() else self._calendar.months.index(month) + 1 if month else 1
        unit = "day" if day else "month" if month else "year"
        start, end = _span(unit, today.replace(int(year or today.year), number, int(day or 1)), 0)
        years = 0 if year else -(start > today) if past else int(end <= today)
        return _span(unit, start + relativedelta(years=years), 0)


def _span(unit: str, today: datetime, shift: int) -> Period:
    if unit == "day":
        return today + shift * _DAY, today + (shift + 1) * _DAY
    if unit in ("week", "weekend"):
        monday = today + (7 * shift - today.weekday()) * _DAY
        return monday + (5 if unit == "weekend" else 0) * _DAY, monday + 7 * _DAY
    first, step = (today.replace(day=1), 1) if unit == "month" else (today.replace(month=1, day=1), 12)
    return first + relativedelta(months=shift * step), first + relativedelta(months=(shift + 1) * step)


def _yearly(today: datetime, month: int, length: int, shift: int, past: bool) -> Period:
    starts = [today.replace(today.year + years, month, 1) for years in (-2, -1, 0, 1)]
    periods = [(start, start + relativedelta(months=length)) for start in starts]
    if shift < 0 or (past and not shift):
        return [period for period in periods if period[1 if shift else 0] <= today][-1]
    return next(period for period in periods if period[0 if shift else 1] > today)
