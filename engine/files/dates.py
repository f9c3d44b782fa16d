"""Dates in any common spelling. The order of day and month is settled for a whole column."""

import re
from collections import Counter
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import polars as pl
from anyascii import anyascii

from ...model.errors import InvalidInput
from ...model.mapping import DateOrder
from .table import Table
from .vocabulary import MONTHS

ISO = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
SPREADSHEET_EPOCH = date(1899, 12, 30)
_TIME = re.compile(r"[T\s,]+\d\d?:\d\d.*$|(?<=^\d{4})\.0$|(?<=^\d{5})\.0$|(?<=^\d{7})\.0$|(?<=^\d{8})\.0$")
_FILLERS = frozenset(("st", "nd", "rd", "th", "of", "de", "er"))
_WEEKDAY = re.compile(r"^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b")

# Year, month and day. Zero is unknown.
Day = tuple[int, int, int]
# What a value means under each order that its shape allows. A spelling that needs no order is under None.
Readings = dict[DateOrder | None, Day]


class Dates(NamedTuple):
    # YYYY-MM-DD, or null where there is no date to read.
    values: pl.Series
    order: DateOrder | None
    note: str | None


def read_dates(table: Table, cells: pl.Series, given: DateOrder | None, usual: DateOrder | None) -> Dates:
    """The order is the `given` one, else what the values prove, else the `usual` one, else it is asked for."""
    spellings: list[str] = cells.filter(~cells.str.contains(ISO)).unique(maintain_order=True).to_list()
    if not spellings:
        return Dates(cells, None, None)
    serials = sum(bool(re.fullmatch(r"\d{5}(\.0)?", value)) for value in spellings) * 2 > len(spellings)
    readings = {value: _readings(value, serials) for value in spellings}
    order, note = (given, None) if given else _settle(table, cells, readings, usual)
    days = {value: _choose(options, order) for value, options in readings.items()}
    texts = {value: day and "{:04}-{:02}-{:02}".format(*day) for value, day in days.items()}
    return Dates(cells.replace(texts), order, note)


def join_dates(years: pl.Series, months: pl.Series, days: pl.Series) -> pl.Series:
    """A date from three columns. A missing part is zeros."""

    def part(cells: pl.Series, width: int) -> pl.Series:
        spellings: list[str] = cells.drop_nulls().unique().to_list()
        numbers = {value: _part(value.removesuffix(".0"), width) for value in spellings}
        return cells.replace({value: f"{number:0{width}}" for value, number in numbers.items()}).fill_null("0" * width)

    return (part(years, 4) + "-" + part(months, 2) + "-" + part(days, 2)).replace("0000-00-00", None)


def _part(text: str, width: int) -> int:
    if not re.fullmatch(f"[0-9]{{1,{width}}}", text):
        return _month(anyascii(text).lower().rstrip(".")) if width == 2 else 0
    return _year(text) if width == 4 and text != "0" else int(text)


@cache
def _month(word: str) -> int:
    months = {month for name, month in MONTHS.items() if name.startswith(word)}
    return months.pop() if len(months) == 1 and len(word) > 2 else 0


def _year(digits: str) -> int:
    """Two digits are the latest such year that is not in the future."""
    if len(digits) > 2:
        return int(digits)
    this_year = date.today().year
    return this_year - (this_year - int(digits)) % 100


def _readings(value: str, serials: bool) -> Readings:
    text = _WEEKDAY.sub("", _TIME.sub("", anyascii(value)).lower())
    numbers: list[str] = re.findall(r"\d+", text)
    if names := [word for word in re.findall(r"[a-z]+", text) if word not in _FILLERS]:
        return _named(names, numbers)
    if text.startswith("-") and numbers:
        return {}
    if len(numbers) == 1:
        return _compact(numbers[0], serials)
    if len(numbers) == 2 and sorted(map(len, numbers)) in ([1, 4], [2, 4]):
        month, year = sorted(numbers, key=len)
        return {None: (int(year), int(month), 0)}
    if len(numbers) != 3:
        return {}
    return (
        {None: day}
        if len(numbers[0]) == 4 and (day := _day(numbers, DateOrder.YMD))
        else _ordered(dict.fromkeys(DateOrder, numbers))
    )


def _named(names: list[str], numbers: list[str]) -> Readings:
    month = _month(names[0]) if len(names) == 1 else 0
    if month and len(numbers) == 1 and len(numbers[0]) == 4:
        return {None: (int(numbers[0]), month, 0)}
    if not month or len(numbers) != 2:
        return {}
    day = _day([numbers[0], str(month), numbers[1]], DateOrder.YMD if len(numbers[0]) == 4 else DateOrder.DMY)
    return {None: day} if day else {}


def _compact(digits: str, serials: bool) -> Readings:
    if serials and len(digits) <= 5:
        day = SPREADSHEET_EPOCH + timedelta(int(digits))
        return {None: (day.year, day.month, day.day)} if int(digits) else {}
    if len(digits) == 4:
        return {None: (int(digits), 0, 0)}
    if len(digits) not in (6, 7, 8):
        return {}
    # A spreadsheet drops the zero of 01021990.
    digits = digits.zfill(8) if len(digits) == 7 else digits
    year_last, year_first = [digits[:2], digits[2:4], digits[4:]], [digits[:-4], digits[-4:-2], digits[-2:]]
    return _ordered({DateOrder.DMY: year_last, DateOrder.MDY: year_last, DateOrder.YMD: year_first})


def _ordered(parts: dict[DateOrder, list[str]]) -> Readings:
    return {order: day for order, numbers in parts.items() if (day := _day(numbers, order))}


def _day(numbers: list[str], order: DateOrder) -> Day | None:
    year, month, day = (numbers[order.index(letter)] for letter in "ymd")
    return (_year(year), int(month), int(day)) if len(year) in (2, 4) and max(len(month), len(day)) <= 2 else None


def _plausible(day: Day) -> bool:
    return 1000 <= day[0] <= 2100 and 1 <= day[1] <= 12 and 1 <= day[2] <= 31


def _choose(readings: Readings, order: DateOrder | None) -> Day | None:
    """A value that fits only another order is read in that one. One that fits none stays as it was typed."""
    day = readings.get(order)
    if day and _plausible(day):
        return day
    others = [other for key, other in readings.items() if _plausible(other) and (key != DateOrder.YMD or not day)]
    return next(iter(others), day or next(iter(readings.values()), None))


def _settle(
    table: Table, cells: pl.Series, readings: dict[str, Readings], usual: DateOrder | None
) -> tuple[DateOrder | None, str | None]:
    fits = {
        value: [key for key, day in options.items() if key and _plausible(day)] for value, options in readings.items()
    }
    votes = Counter(order for orders in fits.values() for order in orders)
    if not votes:
        return None, None
    leaders = [order for order in DateOrder if votes[order] == max(votes.values())]
    # Hardly anyone writes a two-digit year first, or the month first with dots.
    if len(leaders) > 1 and usual not in leaders:
        leaders = [order for order in leaders if order is not DateOrder.YMD]
        if all("." in value for value, orders in fits.items() if orders):
            leaders = leaders[:1]
    order = usual if usual in leaders else leaders[0]
    if strays := [value for value, orders in fits.items() if orders and order not in orders]:
        note = f"Column {cells.name!r} mixes date orders. It is read as {order}, except where only another order fits"
        return order, f"{note}, as in {strays[0]!r}."
    if len(leaders) == 1 or usual in leaders:
        return order, None
    for value, orders in fits.items():
        if len({readings[value][other] for other in orders if other in leaders}) > 1:
            line = table.lines[cells.index_of(value) or 0]
            cause = (
                f"{table.name}, line {line}: {value!r} in column {cells.name!r} could have the day or the month first."
            )
            raise InvalidInput(cause, "Say which with --date-order dmy or --date-order mdy.", "date_order")
    return None, None
