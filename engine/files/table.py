"""A file's rows as text, whatever its format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

import polars as pl

from ...model.errors import InvalidInput, LimitExceeded, UnreadableFile
from .headers import MAX_HEADER_LENGTH, is_known, key

MAX_COLUMNS = 1_000
# The header is looked for among this many rows.
HEAD_ROWS = 40
TOTALS = "is a row of totals"

Row = Sequence[str | None]


@dataclass(frozen=True)
class Table:
    name: str
    cells: pl.DataFrame
    # For each row, where it starts in the file, and why it cannot be used, if so.
    lines: pl.Series
    faults: pl.Series
    # The same rows with their own types, where the format has them.
    typed: pl.DataFrame | None = None

    @property
    def rows(self) -> pl.DataFrame:
        return self.cells if self.typed is None else self.typed

    def find(self, wanted: str) -> str:
        """The column that a user means, whatever its case and spacing."""
        names = self.cells.columns
        if found := [name for name in names if name == wanted] or [name for name in names if key(name) == key(wanted)]:
            return found[0]
        hint = ", ".join(map(repr, get_close_matches(wanted, names) or names[:30]))
        raise InvalidInput(f"{self.name} has no column {wanted!r}.", f"Name one of its columns, such as {hint}.")

    def text(self, name: str) -> pl.Series:
        """A column's values: trimmed, with composed accents, and null where blank."""
        return self._texts.get_column(name)

    @cached_property
    def _texts(self) -> pl.DataFrame:
        # Most columns need no change, and then share their memory with the file's rows.
        def having(test: pl.Expr) -> pl.Expr:
            return pl.nth([place for place, found in enumerate(self.cells.select(test.any()).row(0)) if found])

        text = pl.all().str
        padded = having(~text.contains(r"^\S") | text.contains(r"\s$")).str.strip_chars().replace("", None)
        accented = having(pl.all().filter(text.len_bytes() > text.len_chars()).str.contains(r"\p{M}"))
        return self.cells.with_columns(padded).with_columns(accented.str.normalize("NFC"))

    def rejects(self, reasons: pl.Series) -> pl.DataFrame:
        bad = reasons.is_not_null()
        cells = self.cells.filter(bad).to_struct()
        return pl.DataFrame({"line": self.lines.filter(bad), "reason": reasons.filter(bad), "cells": cells})


def header_score(row: Row) -> tuple[int, int]:
    filled = {cell.strip() for cell in row[:MAX_COLUMNS] if cell and cell.strip()}
    return sum(map(is_known, filled)), len(filled)


def find_header(rows: Sequence[Row]) -> int:
    """The first row with the most known names, which skips titles. Failing that, the first that is mostly filled."""
    scores = [header_score(row) for row in rows]
    most_known, widest = max(known for known, _ in scores), max(filled for _, filled in scores)
    if most_known > 1 or (scores[0][0] and widest < 3):
        return next(place for place, (known, _) in enumerate(scores) if known == most_known)
    return next(place for place, (_, filled) in enumerate(scores) if filled * 2 > widest or not widest)


def empty(name: str) -> UnreadableFile:
    return UnreadableFile(f"{name} is empty.", "Export it again, with its column names and data.")


def check_width(name: str, width: int) -> None:
    if width > MAX_COLUMNS:
        raise LimitExceeded(f"{name} has more than {MAX_COLUMNS:,} columns.", "Export only the columns that you need.")


def under_header(
    name: str, header: Row, body: pl.DataFrame, lines: pl.Series, faults: pl.Series | None = None
) -> Table:
    """Names the columns, drops blank rows and unnamed blank columns, and marks rows that are not data."""
    titles = [(cell or "").strip() for cell in header]
    if any(re.fullmatch(r"\S+@\S+\.\w+|\d{1,4}([-/.])\d\d?\1\d{2,4}", title) for title in titles) and (
        header_score(header)[0] < 2
    ):
        raise UnreadableFile(f"{name} starts with data, not a header.", "Add a first row that names the columns.")
    columns: dict[str, pl.Series] = {}
    for place, (title, cells) in enumerate(zip(titles, body.iter_columns(), strict=True), 1):
        if title or cells.str.contains(r"\S").any():
            unique = title[:MAX_HEADER_LENGTH] or f"column {place}"
            while unique in columns:
                unique = f"{unique} {place}"
            columns[unique] = cells
    if not columns:
        raise empty(name)
    first, last = pl.nth(0), pl.int_range(pl.len()) == pl.len() - 1
    # Only a row whose first cell is blank can be blank, and those are few.
    cells = pl.DataFrame(columns)
    filled = cells.to_series().str.contains(r"\S").fill_null(False)
    if not filled.all():
        doubtful = filled.not_().arg_true()
        found = cells[doubtful].select(pl.any_horizontal(pl.all().str.contains(r"\S")).fill_null(False)).to_series()
        filled = filled.scatter(doubtful, found)
    cells = cells.filter(filled) if not filled.all() else cells
    repeated = pl.all_horizontal(pl.nth(place) == title for place, title in enumerate(list(columns)[:3]))
    total = last & first.tail(1).str.contains(r"(?i)^\s*(grand )?(totals?|totale|summe|gesamt):?\s*$").any()
    fault = pl.when(repeated).then(pl.lit("repeats the header")).when(total).then(pl.lit(TOTALS))
    found = cells.select(fault).to_series()
    return Table(name, cells, lines.filter(filled), found if faults is None else faults.filter(filled).fill_null(found))


def flag(reasons: pl.Series, bad: pl.Series, reason: str) -> pl.Series:
    """Gives the bad rows this reason to be rejected, unless they have one."""
    return reasons.set(bad.fill_null(False) & reasons.is_null(), reason) if bad.any() else reasons
