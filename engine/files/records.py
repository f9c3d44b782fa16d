"""A file of people, as records."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl
from pydantic import ValidationError

from ...model.base import MAX_ID_LENGTH, MAX_JSON_BYTES, MAX_VALUE_LENGTH
from ...model.errors import InvalidInput
from ...model.frame import SCHEMA, records_of
from ...model.mapping import Basis, Column, ColumnMapping, ReadOptions
from ...model.mapping import ColumnRole as Role
from ...model.records import MAX_VALUES_PER_FIELD, Record
from .fields import ROUNDED, Fields, whole_numbers
from .formats import DEFAULTS, read_table
from .headers import key
from .ids import choose_rows, digests, without_blanks, without_unnumbered
from .moments import read_moments
from .roles import assign_roles
from .table import Table, flag

_TELLING = (Role.EMAIL, Role.PHONE, Role.IDENTIFIER, Role.LOCAL_IDENTIFIER, Role.BIRTH_DATE, Role.BIRTH_DAY)


@dataclass(frozen=True)
class RecordFile:
    # One row a record, in the schema of model/frame.py.
    frame: pl.DataFrame
    mapping: ColumnMapping
    # The file's own rows, and where each went in `frame`: null if rejected, shared if it repeats a record.
    rows: pl.DataFrame
    places: pl.Series
    # `line`, `reason` and `cells`.
    rejects: pl.DataFrame
    # The file does hold these records, so a snapshot must not remove them.
    rejected_ids: list[str]
    notes: list[str]

    def meanings(self) -> dict[str, str]:
        return meanings_of(self.mapping)


def meanings_of(mapping: ColumnMapping) -> dict[str, str]:
    """How each of a file's columns was read, in words."""
    dated = (Role.BIRTH_DATE, Role.UPDATED_AT)
    return {
        column.name: ":".join(filter(None, (column.role, column.group)))
        + (f" ({mapping.date_order})" if column.role in dated and mapping.date_order else "")
        + (" (from its values)" if column.basis is Basis.VALUES else "")
        for column in mapping.columns
        if column.present
    }


def read_records(
    path: Path | Table, source: str, options: ReadOptions = DEFAULTS, remembered: ColumnMapping | None = None
) -> RecordFile:
    try:
        Record(source=source, source_id="-")
    except ValidationError as error:
        raise InvalidInput.of(error, "Give the source another name.") from None
    table = read_table(path, options)
    columns = assign_roles(table, options, remembered)
    mapping = map_columns(table, columns, options, remembered)
    fields = Fields(table, columns, source)
    built = fields.build(options.date_order, mapping.date_order)
    order, notes, reasons = fields.date_order or mapping.date_order, fields.notes, table.faults
    if built.keys().isdisjoint(SCHEMA):
        notes.append("No column was recognised as a name, a birth date or a contact point.")

    if dated := [column.name for column in columns if column.role is Role.UPDATED_AT]:
        cells = without_blanks(table.text(dated[0]))
        # Only the order of one source's dates matters, so a missing offset does no harm here.
        moments = read_moments(table, cells, mapping.time_zone or "UTC", options.date_order, order)
        built["updated_at"], order = moments.values, order or moments.order
        notes += [moments.note] if moments.note else []
        reasons = flag(reasons, cells.is_not_null() & moments.values.is_null(), f"{dated[0]!r} is not a date")

    if mapping.id_column:
        ids = without_unnumbered(without_blanks(whole_numbers(table.text(mapping.id_column))))
        reasons = flag(reasons, ids.is_null(), f"has no id in {mapping.id_column!r}")
        reasons = flag(reasons, ids.str.contains(ROUNDED), "has an id that a spreadsheet has rounded")
    else:
        ids = _namesakes_apart(table, columns, _content_ids(table, mapping, notes))
    frame = pl.DataFrame({"source_id": ids, **built})
    frame = frame.select(
        pl.repeat(source, pl.len()).alias("source"), pl.repeat(mapping.kind.value, pl.len()).alias("kind"), pl.all()
    )
    reasons = reasons.fill_null(_invalid(frame, table, reasons))

    content = (table.text(column.name) for column in columns if column.role not in (Role.IGNORE, Role.UPDATED_AT))
    chosen = choose_rows(ids.set(reasons.is_not_null(), None), content, built.get("updated_at"))
    if chosen.null_count() > reasons.count():
        notes.append(f"If {mapping.id_column!r} does not identify a row, use --map '{mapping.id_column}=attribute'.")
    reasons = flag(reasons, chosen.is_null(), "shares its id with a different row, and neither is dated later")
    kept = (chosen == pl.int_range(len(chosen), eager=True)).fill_null(False)
    if repeats := chosen.count() - kept.sum():
        notes.append(f"Rows that repeat a record, or are an older version of one: {repeats:,}.")
    return RecordFile(
        frame=frame if kept.all() else frame.filter(kept),
        mapping=mapping.model_copy(update={"date_order": order}),
        rows=table.rows,
        places=(kept.cum_sum().cast(pl.Int64) - 1).gather(chosen),
        rejects=table.rejects(reasons),
        rejected_ids=ids.filter(reasons.is_not_null()).drop_nulls().unique().sort().to_list(),
        notes=notes,
    )


def map_columns(
    table: Table, columns: list[Column], options: ReadOptions, remembered: ColumnMapping | None
) -> ColumnMapping:
    before = remembered or ColumnMapping(columns=())
    present = {key(column.name) for column in columns}
    has_id = any(column.role is Role.ID for column in columns)
    absent = [
        column.model_copy(update={"present": False}) for column in before.columns if key(column.name) not in present
    ]
    if before.id_column and not has_id:
        cause = f"This source takes its ids from {before.id_column!r}, which {table.name} lacks or ignores."
        raise InvalidInput(cause, "Name the column that holds the same ids, with --map COLUMN=id.", "roles")
    content = sorted(column.name for column in columns if column.role not in (Role.IGNORE, Role.UPDATED_AT))
    if not content:
        raise InvalidInput(f"No column of {table.name} is left to read.", "Ignore fewer columns.", "ignore")
    return ColumnMapping(
        columns=(*columns, *(column for column in absent if column.role is not Role.ID)),
        content_columns=() if has_id else before.content_columns or tuple(content),
        date_order=options.date_order or before.date_order,
        kind=options.kind or before.kind,
        time_zone=options.time_zone or before.time_zone,
    )


def _content_ids(table: Table, mapping: ColumnMapping, notes: list[str]) -> pl.Series:
    wanted = {key(name): name for name in mapping.content_columns}
    names = [name for name in table.cells.columns if key(name) in wanted]
    if lost := sorted(wanted[name] for name in wanted.keys() - set(map(key, names))):
        notes.append(f"Ids come from each row's content, and {lost} is gone: rows that had it become new records.")
    ids = digests(map(table.text, names or table.cells.columns))
    if len(names) == table.cells.width or ids.n_unique() == len(ids):
        return ids
    # Rows that differ only in other columns may be different people. Whether they are is for the rules to say.
    rows = ids.is_duplicated().arg_true()
    whole = digests(table.text(name)[rows] for name in table.cells.columns)
    differ = (
        pl.DataFrame({"id": ids[rows], "whole": whole}).select(pl.col("whole").n_unique().over("id") > 1).to_series()
    )
    return ids.scatter(rows.filter(differ), whole.filter(differ))


def _namesakes_apart(table: Table, columns: list[Column], ids: pl.Series) -> pl.Series:
    """Equal rows with little more than a name may be two people. Being equal, they may be numbered in any order."""
    if ids.n_unique() == len(ids):
        return ids
    telling = [table.text(column.name).str.contains(r"[@\d]") for column in columns if column.role in _TELLING]
    repeat = pl.int_range(pl.len()).over("id")
    bare = pl.any_horizontal(False, *map(pl.lit, telling)).fill_null(False).not_()
    numbered = pl.when(bare & (repeat > 0)).then(pl.format("{}-{}", "id", repeat + 1)).otherwise("id")
    return pl.DataFrame({"id": ids}).select(numbered).to_series()


def _invalid(frame: pl.DataFrame, table: Table, reasons: pl.Series) -> pl.Series:
    """Lets Record itself judge the few rows that are large or odd enough to break one of its limits."""
    size = table.cells.select(pl.sum_horizontal(pl.all().str.len_bytes())).to_series()
    doubts = [
        pl.lit(size) >= MAX_VALUE_LENGTH - 10,
        pl.lit(len("".join(frame.columns).encode()) > MAX_JSON_BYTES // 8),
        pl.col("source_id").str.len_bytes() > MAX_ID_LENGTH,
        pl.col("source_id").str.contains(r"[\x00-\x1f]"),
        *(pl.col(name).list.len() > MAX_VALUES_PER_FIELD for name, kind in frame.schema.items() if kind == pl.List),
    ]
    rows = (frame.select(pl.any_horizontal(doubts)).to_series() & reasons.is_null()).arg_true()
    found: list[str | None] = []
    for row in rows:
        try:
            next(records_of(frame.slice(row, 1)))
            found.append(None)
        except ValidationError as error:
            found.append(InvalidInput.of(error).cause.rstrip("."))
    return reasons.clear(len(reasons)).scatter(rows, pl.Series(found, dtype=pl.String))
