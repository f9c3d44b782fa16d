"""Dates with a time of day, as instants in UTC."""

from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import polars as pl

from ...model.errors import InvalidInput
from ...model.mapping import DateOrder
from .dates import SPREADSHEET_EPOCH, read_dates
from .table import Table

_PARTS = (
    r"(?i)^(?<date>.+?)(?:[T\s,]+(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(?::(?<second>[0-9]{2}(?:[.,][0-9]+)?))?"
    r"\s*(?<half>[ap]m)?\s*(?<utc>Z|UTC|GMT)?\s*(?:(?<sign>[+-])(?<hours>[0-9]{1,2}):?(?<minutes>[0-9]{2})?)?)?$"
)
_UTC = pl.Datetime("us", "UTC")


class Moments(NamedTuple):
    # Null where there is none to read.
    values: pl.Series
    # Which values would be readable, given a time zone.
    zoneless: pl.Series
    order: DateOrder | None = None
    note: str | None = None


def read_moments(
    table: Table, cells: pl.Series, zone: str | None, given: DateOrder | None, usual: DateOrder | None = None
) -> Moments:
    """Reads text, seconds, milliseconds or microseconds since 1970, and spreadsheets' serial numbers."""
    _check_zone(zone)
    exact = cells.str.to_datetime("%Y-%m-%dT%H:%M:%S%.f%#z", time_unit="us", time_zone="UTC", strict=False)
    exact = exact.fill_null(_from_epoch(cells))
    rest = cells.set(exact.is_not_null(), None)
    parts = rest.str.extract_groups(_PARTS).struct.unnest().with_columns(text=rest)
    serial = pl.when(pl.col("text").str.contains(r"^[0-9]{5}(\.[0-9]+)?$")).then(
        pl.col("text").cast(pl.Float64, strict=False)
    )
    # A time that was not understood, such as one in EST, must not pass for midnight.
    spelt = parts.select(pl.when(serial.is_null() & ~pl.col("date").str.contains(":")).then("date")).to_series()
    dates = read_dates(table, spelt.alias(cells.name), given, usual)

    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64).fill_null(0)

    half = pl.col("half").str.to_lowercase()
    hour = pl.when(half.is_null()).then(number("hour")).otherwise(number("hour") % 12 + (half == "pm") * 12)
    seconds = pl.when(hour < 24, number("minute") < 60).then(hour * 3600 + number("minute") * 60 + number("second"))
    local = pl.coalesce(
        pl.lit(dates.values).str.to_datetime("%Y-%m-%d", time_unit="us", strict=False) + _duration(seconds),
        pl.lit(SPREADSHEET_EPOCH).cast(pl.Datetime("us")) + _duration((serial * 86_400).round()),
    )
    offset = (number("hours") * 3600 + number("minutes") * 60) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    placed = pl.col("utc").is_not_null() | pl.col("sign").is_not_null()
    in_zone = (
        pl.col("local").dt.replace_time_zone(zone, ambiguous="earliest", non_existent="null") if zone else pl.lit(None)
    )
    moment = pl.when(placed).then((pl.col("local") - _duration(offset)).dt.replace_time_zone("UTC"))
    found = parts.with_columns(local=local).select(
        values=pl.coalesce(pl.lit(exact), moment.otherwise(in_zone.cast(_UTC))),
        zoneless=pl.col("local").is_not_null() & ~placed & (zone is None),
    )
    values = found["values"].set(~found["values"].dt.year().is_between(1, 9999).fill_null(True), None)
    return Moments(values, found["zoneless"], dates.order, dates.note)


def _duration(seconds: pl.Expr) -> pl.Expr:
    return (seconds * 1e6).round().cast(pl.Int64).cast(pl.Duration("us"))


def _from_epoch(cells: pl.Series) -> pl.Series:
    number = pl.first().cast(pl.Float64, strict=False)
    scale = pl.when(number < 1e8).then(None).when(number < 1e11).then(1e6).when(number < 1e14).then(1e3)
    micros = (number * scale.when(number < 1e17).then(1)).round().cast(pl.Int64, strict=False)
    return cells.to_frame().select(micros.cast(_UTC)).to_series()


def _check_zone(zone: str | None) -> None:
    try:
        ZoneInfo(zone or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInput(f"There is no time zone {zone!r}.", "Give one such as UTC or Europe/Rome.") from None
