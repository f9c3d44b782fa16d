"""A file's dates and times, with one order of day and month for all its columns."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

import polars as pl

from ....model.errors import InvalidInput
from ....model.mapping import DateOrder, ReadOptions
from ..dates import read_dates
from ..ids import without_blanks
from ..moments import read_moments
from ..table import Table


def _this_century(values: pl.Series, cells: pl.Series) -> pl.Series:
    """Two digits are read as for a birth, which cannot be in the future. A renewal can."""
    year = pl.col("value").dt.year()
    is_short = (year < date.today().year - 50) & pl.col("cell").str.contains(
        r"^[^0-9]*([0-9]{1,2}[^0-9]+){1,2}[0-9]{2}\b"
    )
    later = pl.when(is_short).then(pl.col("value").dt.offset_by("100y")).otherwise("value")
    return pl.DataFrame({"value": values, "cell": cells}).select(later).to_series()


class Days:
    def __init__(self, table: Table, columns: Sequence[str], options: ReadOptions, notes: list[str]) -> None:
        self._table, self._options, self._notes = table, options, notes
        self._usual: DateOrder | None = None
        for name in columns:
            # A column that proves nothing may be settled by a later one.
            with suppress(InvalidInput):
                self._usual = self._usual or read_dates(table, self._cells(name), options.date_order, None).order

    def _cells(self, name: str) -> pl.Series:
        return without_blanks(self._table.text(name))

    def dates(self, name: str) -> pl.Series:
        """Null where there is none to read."""
        found = read_dates(self._table, cells := self._cells(name), self._options.date_order, self._usual)
        self._notes += filter(None, [found.note])
        return _this_century(found.values.str.to_date("%Y-%m-%d", strict=False), cells)

    def times(self, name: str, *, needs_zone: bool = True) -> pl.Series:
        """With no time zone, a bare date is its first moment in UTC, and a time of day needs its offset."""
        cells, zone, order = self._cells(name), self._options.time_zone, self._options.date_order
        found = read_moments(self._table, cells, zone, order, self._usual)
        if found.zoneless.any():
            timed = found.zoneless & cells.str.contains("[0-9]:[0-9]") & ~cells.str.contains(r"[T\s]00:00(:00[.0]*)?$")
            if needs_zone and timed.any():
                row = timed.arg_true()[0]
                raise InvalidInput(
                    f"{self._table.name}, line {self._table.lines[row]}: {cells[row]!r} in {name!r} has no time zone.",
                    "Give the file's zone, such as --time-zone UTC or --time-zone Europe/Rome.",
                    "time_zone",
                )
            found = read_moments(self._table, cells, "UTC", order, self._usual)
        self._notes += filter(None, [found.note])
        return _this_century(found.values, cells)
