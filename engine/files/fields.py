"""From columns with roles to the fields of records. A value that no field takes stays as an attribute."""

from collections.abc import Iterable

import polars as pl

from ...model.frame import ATTRIBUTE, SCHEMA
from ...model.mapping import Column, DateOrder
from ...model.mapping import ColumnRole as Role
from ...model.records import Address
from .dates import join_dates, read_dates
from .headers import ADDRESS_PARTS, key
from .table import Table

# A spreadsheet has rounded such a number, so that different people now share it.
ROUNDED = r"^[0-9][.,][0-9]+[eE]\+?[0-9]+$"
_NUMERIC = (Role.PHONE, Role.DEVICE, Role.IDENTIFIER, Role.LOCAL_IDENTIFIER, Role.POSTAL_CODE, Role.HOUSE_NUMBER)
_SCALARS = (Role.FIRST_NAME, Role.MIDDLE_NAME, Role.FULL_NAME, Role.SUFFIX, Role.GENDER)
# One value in a cell of several. A comma may be part of `"Rossi, Ada" <ada@example.com>`.
_ITEMS = {Role.EMAIL: r'(?:"[^"]*"|[^;,|\n])+', Role.PHONE: r"[^;,|\n]+", Role.DEVICE: r"[^;,|\n]+"}


def whole_numbers(cells: pl.Series) -> pl.Series:
    """Undoes the `.0` that data tools add to a column of numbers."""
    return cells.str.replace(r"^([0-9]+)\.0$", "$1") if cells.str.ends_with(".0").any() else cells


class Fields:
    def __init__(self, table: Table, columns: list[Column], source: str) -> None:
        self.table = table
        # Where two columns compete for a field, the plainer name wins, wherever it stands in the file.
        self.columns = sorted(
            columns,
            key=lambda column: (
                "full" in key(column.name) and column.role is Role.LINE1,
                "native" in key(column.name),
                len(key(column.name)),
                key(column.name),
            ),
        )
        self.source = source
        self.attributes = {column.name: table.text(column.name) for column in columns if column.role is Role.ATTRIBUTE}
        self.notes: list[str] = []
        self.date_order: DateOrder | None = None

    def build(self, given: DateOrder | None, usual: DateOrder | None) -> dict[str, pl.Series]:
        fields = {
            **{role.value: self._first(role) for role in _SCALARS},
            "last_name": _joined(self._first(Role.LAST_NAME), self._first(Role.SECOND_LAST_NAME)),
            "birth_date": self._birth_date(given, usual),
            "emails": self._several(Role.EMAIL),
            "phones": self._several(Role.PHONE),
            "devices": self._several(Role.DEVICE),
            "addresses": _listed(map(self._address, self._groups(*ADDRESS_PARTS))),
            "identifiers": _listed(self._identifiers()),
        }
        present = {name: field.cast(SCHEMA[name]) for name in SCHEMA if (field := fields.get(name)) is not None}
        return present | {ATTRIBUTE + name.removeprefix(ATTRIBUTE): cells for name, cells in self.attributes.items()}

    def _groups(self, *roles: Role) -> list[str | None]:
        return sorted({column.group for column in self.columns if column.role in roles}, key=lambda group: group or "")

    def _cells(self, role: Role, group: str | None = None) -> list[pl.Series]:
        grouped = role in (*ADDRESS_PARTS, Role.IDENTIFIER, Role.LOCAL_IDENTIFIER, Role.ISSUER)
        found = [self.table.text(c.name) for c in self.columns if c.role is role and (c.group == group or not grouped)]
        return [self._unrounded(whole_numbers(cells)) for cells in found] if role in _NUMERIC else found

    def _unrounded(self, cells: pl.Series) -> pl.Series:
        rounded = cells.str.contains(ROUNDED).fill_null(False)
        self._set_aside(cells, rounded, "rounded by a spreadsheet")
        return cells.set(rounded, None) if rounded.any() else cells

    def _set_aside(self, cells: pl.Series, unused: pl.Series, why: str | None = None) -> None:
        if not unused.any():
            return
        self.attributes[cells.name] = cells.set(~unused.fill_null(False), None)
        if why:
            first = unused.arg_true()[0]
            example = f"{cells[first][:40]!r} on line {self.table.lines[first]}"
            self.notes.append(
                f"Column {cells.name!r}: {unused.sum():,} kept as an attribute, {why}, such as {example}."
            )

    def _first(self, role: Role, group: str | None = None) -> pl.Series | None:
        chosen = None
        for cells in self._cells(role, group):
            if chosen is not None:
                self._set_aside(cells, cells != chosen)
            chosen = cells if chosen is None else chosen.fill_null(cells)
        return chosen

    def _birth_date(self, given: DateOrder | None, usual: DateOrder | None) -> pl.Series | None:
        parts = [self._first(role) for role in (Role.BIRTH_YEAR, Role.BIRTH_MONTH, Role.BIRTH_DAY)]
        joined = None
        if any(part is not None for part in parts):
            blank = self.table.faults.clear(len(self.table.faults))
            joined = join_dates(*(blank if part is None else part for part in parts))
        if (cells := self._first(Role.BIRTH_DATE)) is None:
            return joined
        dates, self.date_order, note = read_dates(self.table, cells, given, usual)
        self.notes += [note] if note else []
        self._set_aside(cells, cells.is_not_null() & dates.is_null(), "not being a date")
        return dates if joined is None else dates.fill_null(joined)

    def _several(self, role: Role) -> pl.Series | None:
        columns = self._cells(role)
        if not any(cells.str.contains(r"[;,|\n\[]").any() for cells in columns):
            return _listed(columns)
        text = pl.all()
        unwrapped = (
            pl.when(text.str.contains(r"^\[.*\]$"))
            .then(text.str.replace_all(r"""[\[\]"]|\bnull\b""", ""))
            .otherwise(text)
        )
        items = pl.concat_str(unwrapped, separator=";", ignore_nulls=True).str.extract_all(_ITEMS[role])
        trimmed = items.list.eval(pl.element().str.strip_chars()).list.filter(pl.element() != "")
        return _side_by_side(columns).select(trimmed).to_series()

    def _address(self, group: str | None) -> pl.Series:
        parts = {role.value: self._first(role, group) for role in ADDRESS_PARTS}
        parts["line1"] = _joined(parts.pop(Role.HOUSE_NUMBER), parts["line1"])
        frame = pl.DataFrame({name: cells for name, cells in parts.items() if cells is not None})
        fields = [
            pl.col(name) if name in frame else pl.lit(None, pl.String).alias(name) for name in Address.model_fields
        ]
        return frame.select(pl.when(pl.any_horizontal(pl.all().is_not_null())).then(pl.struct(fields))).to_series()

    def _identifiers(self) -> Iterable[pl.Series]:
        types = self._groups(Role.IDENTIFIER, Role.LOCAL_IDENTIFIER)
        for column in self.columns:
            if column.role is Role.ISSUER and column.group not in types:
                self.attributes[column.name] = self.table.text(column.name)
        for kind in types:
            issuers = self._first(Role.ISSUER, kind)
            for role, default in ((Role.IDENTIFIER, None), (Role.LOCAL_IDENTIFIER, self.source)):
                issuer = (
                    pl.lit(default, pl.String)
                    if issuers is None
                    else pl.lit(issuers).fill_null(pl.lit(default, pl.String))
                )
                identifier = pl.struct(type=pl.lit(kind), value=pl.first(), issuer=issuer)
                for cells in self._cells(role, kind):
                    yield cells.to_frame().select(pl.when(pl.first().is_not_null()).then(identifier)).to_series()


def _side_by_side(columns: Iterable[pl.Series]) -> pl.DataFrame:
    return pl.DataFrame({str(place): cells for place, cells in enumerate(columns)})


def _joined(left: pl.Series | None, right: pl.Series | None) -> pl.Series | None:
    if left is None or right is None:
        return right if left is None else left
    return (left + " " + right).fill_null(left).fill_null(right)


def _listed(columns: Iterable[pl.Series]) -> pl.Series | None:
    frame = _side_by_side(columns)
    if frame.width == 1:
        # The usual case needs no copy.
        return frame.select(
            pl.when(pl.first().is_not_null()).then(pl.first().reshape((-1, 1)).arr.to_list())
        ).to_series()
    return frame.select(pl.concat_list(pl.all()).list.drop_nulls()).to_series() if frame.width else None
