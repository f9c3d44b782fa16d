"""The file's rows, as workers have parsed them, and the roles of its columns."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from ...model.mapping import ColumnMapping, DateOrder, ReadOptions
from ...model.mapping import ColumnRole as Role
from ..batch import without_truth
from ..files import Table, read_table
from ..files.dates import read_dates
from ..files.ids import without_blanks
from ..files.moments import read_moments
from ..files.records import map_columns
from ..files.roles import assign_roles
from ..files.table import TOTALS, check_width
from ..files.values import sample
from .cluster import Cluster
from .pieces import Piece, cut
from .scratch import Parts


@dataclass(frozen=True)
class Rows:
    """Parts of `cells` and `marks` (`line` and `fault`) are row for row; so are those of `typed`, from Parquet."""

    name: str
    cells: Parts
    marks: Parts
    typed: Parts
    # Each piece's own columns: a piece of JSON Lines may lack some.
    columns: list[list[str]] = field(default_factory=list[list[str]])
    heights: list[int] = field(default_factory=list[int])

    @classmethod
    def read(cls, cluster: Cluster, path: Path, options: ReadOptions, folder: Path, size: int) -> "Rows":
        rows = cls(path.name, Parts(folder / "cells"), Parts(folder / "marks"), Parts(folder / "typed"))
        pieces = folder / "text"
        parsed = cluster.run("Reading", rows._parse, enumerate(cut(path, options, pieces, size)))
        Parts(pieces).drop()
        rows = replace(rows, columns=[columns for columns, _ in parsed], heights=[height for _, height in parsed])
        check_width(path.name, len(rows.names))
        return rows

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for columns in self.columns for name in columns))

    @property
    def pieces(self) -> range:
        return range(len(self.heights))

    def table(self, piece: int) -> Table:
        """With all of the file's columns."""
        cells, marks = self.cells.get(piece), self.marks.get(piece)
        blank = marks["fault"].clear(marks.height)
        cells = pl.DataFrame([cells.get_column(name, default=blank.alias(name)) for name in self.names])
        typed = self.typed.get(piece) if self.typed.path(piece).exists() else None
        return Table(self.name, cells, marks["line"], marks["fault"], typed)

    def mapping(self, options: ReadOptions, truth: str | None) -> tuple[ColumnMapping, ReadOptions]:
        """Settles for the whole file what its parts would each settle in their own way."""
        height = sum(self.heights)
        cells = pl.DataFrame([pl.Series(name, dtype=pl.Null).clear(height) for name in self.names])
        lines = pl.concat(self.marks.get(piece, [0]).to_series() for piece in self.pieces)
        table, options = without_truth(_Outline(self.name, cells, lines, pl.Series(), parts=self), options, truth)
        mapping = map_columns(table, assign_roles(table, options, None), options, None)
        born: DateOrder | None = None
        for name in mapping.named(Role.BIRTH_DATE)[:1]:
            born = read_dates(table, table.text(name), options.date_order, None).order
        dated = born
        for name in mapping.named(Role.UPDATED_AT)[:1]:
            times = sample(without_blanks(table.text(name)))
            dated = read_moments(table, times, mapping.time_zone or "UTC", options.date_order, born).order or born
        given = options.date_order or (dated if born in (None, dated) else None)
        return mapping.model_copy(update={"date_order": born or dated}), options.model_copy(
            update={"date_order": given}
        )

    def column(self, name: str) -> Iterable[pl.Series]:
        for piece, (columns, height) in enumerate(zip(self.columns, self.heights, strict=True)):
            if name in columns:
                cells = self.cells.get(piece, [columns.index(name)])
                yield Table(self.name, cells, pl.Series(), pl.Series()).text(name)
            else:
                yield pl.Series(name, dtype=pl.String).clear(height)

    def _parse(self, numbered: tuple[int, Piece]) -> tuple[list[str], int]:
        part, piece = numbered
        table = read_table(piece.path, piece.options)
        faults = table.faults.cast(pl.String)
        marks = {
            "line": table.lines.cast(pl.Int64) + piece.lines_before,
            "fault": faults if piece.last else faults.replace(TOTALS, None),
        }
        self.cells.put(part, table.cells)
        self.marks.put(part, pl.DataFrame(marks))
        if table.typed is not None:
            self.typed.put(part, table.typed)
        return table.cells.columns, table.cells.height


@dataclass(frozen=True, kw_only=True)
class _Outline(Table):
    """The whole file's shape. A column is read only when it is asked for, and is not kept."""

    parts: Rows

    def text(self, name: str) -> pl.Series:
        return pl.concat(self.parts.column(name))
