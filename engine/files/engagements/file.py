"""A file of engagements of one type."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from ....model.base import parse
from ....model.engagements import OCCURRED_AT, EngagementField, EngagementType, NewEngagement
from ....model.errors import InvalidInput
from ....model.mapping import ReadOptions
from ....model.scalars import FieldType
from ..fields import ROUNDED, whole_numbers
from ..ids import choose_rows, digests, without_blanks, without_unnumbered
from ..numbers import decimal_marks, read_amount, read_number
from ..table import Table, flag
from .columns import CURRENCY, ID, OWNER, PARENT, UPDATED_AT, find_columns
from .days import Days

_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0.0"), False
)


class EngagementFile:
    """Whatever needs an answer from the user is raised here, before any row is given out."""

    def __init__(
        self,
        table: Table,
        declared: EngagementType,
        source: str,
        options: ReadOptions,
        owner_source: str | None = None,
        decimal: str | None = None,
    ) -> None:
        self._table, self._declared = table, declared
        self._common = {
            "type": declared.name,
            "source": source,
            **({"owner_kind": options.kind} if options.kind else {}),
        }
        self._columns = find_columns(table, declared, options)
        self._reasons = table.faults
        self.notes: list[str] = []
        of = self._columns.of
        self._fields = [each for each in declared.fields if each.name in of]
        if absent := [each.name for each in declared.fields if each.name not in of]:
            self.notes.append(f"No column was found for {', '.join(absent)}.")
        quantities = [of[each.name] for each in self._fields if each.type in (FieldType.NUMBER, FieldType.MONEY)]
        self._marks = decimal_marks(table, quantities, decimal)

        values = {name: without_blanks(table.text(column)) for name, column in of.items()}
        values |= {each.name: table.text(of[each.name]) for each in self._fields if each.type is FieldType.TEXT}
        values |= self._times(options)
        holder = PARENT if declared.parent else OWNER
        values[holder] = self._ids(holder)
        if not declared.parent:
            is_whole = values[OWNER].str.contains(":", literal=True) & (owner_source is None)
            values[OWNER] = values[OWNER].zip_with(
                is_whole.fill_null(False), f"{owner_source or source}:" + values[OWNER]
            )
        values[ID] = self._ids(ID) if ID in of else self._content_ids()
        # The file does hold these, rejected or not, so a snapshot must not remove them.
        self.source_ids: list[str] = values[ID].drop_nulls().to_list()
        kept = self._chosen(values[ID], values.get(UPDATED_AT))
        # One owner's rows lie together, so that a batch locks few people.
        self._frame = pl.DataFrame(values).with_row_index(" row").filter(kept).sort(holder, maintain_order=True)

    def __len__(self) -> int:
        return self._frame.height

    def meanings(self) -> dict[str, str]:
        of = self._columns.of
        return {name: ", ".join(t for t in of if of[t] == name) or "not read" for name in self._table.cells.columns}

    def rejects(self, more: dict[int, str]) -> pl.DataFrame:
        """With the rows, by number, that were refused later."""
        reasons = self._reasons.cast(pl.String)
        return self._table.rejects(
            reasons.clone().scatter(sorted(more), [more[row] for row in sorted(more)]) if more else reasons
        )

    def rows(self, start: int, count: int) -> Iterator[tuple[int, NewEngagement | str]]:
        """Each row's number, with its engagement or the reason that it has none."""
        for row in self._frame.slice(start, count).iter_rows(named=True):
            try:
                fields = {each.name: self._value(each, row) for each in self._fields if row[each.name] is not None}
                own = {
                    "source_id": ID,
                    "owner_id": OWNER,
                    "parent_id": PARENT,
                    "occurred_at": OCCURRED_AT,
                    "updated_at": UPDATED_AT,
                }
                sent = {**self._common, "fields": fields, **{name: row.get(column) for name, column in own.items()}}
                yield row[" row"], parse(NewEngagement, sent)
            except (ValueError, InvalidInput) as error:
                yield row[" row"], getattr(error, "cause", str(error)).rstrip(".")

    def _value(self, field: EngagementField, row: dict[str, Any]) -> object:
        value, column = row[field.name], self._columns.of[field.name]
        match field.type:
            case FieldType.MONEY:
                try:
                    return read_amount(value, self._marks[column], row.get(field.name + CURRENCY), field.currency)
                except ValueError as error:
                    raise ValueError(f"{column!r} {error}") from None
            case FieldType.NUMBER:
                value = read_number(value, self._marks[column])
            case FieldType.BOOLEAN:
                value = _FLAGS.get(value.lower())
            case FieldType.DATE | FieldType.TIME:
                value = value.isoformat()
            case _:
                pass
        if value is None:
            raise ValueError(f"{column!r} is not {'a number' if field.type is FieldType.NUMBER else 'true or false'}")
        return value

    def _reject(self, bad: pl.Series, reason: str) -> None:
        self._reasons = flag(self._reasons, bad, reason)

    def _times(self, options: ReadOptions) -> dict[str, pl.Series]:
        of = self._columns.of
        kinds = {name: FieldType.TIME for name in (OCCURRED_AT, UPDATED_AT) if name in of}
        kinds |= {each.name: each.type for each in self._fields if each.type in (FieldType.DATE, FieldType.TIME)}
        days, read = Days(self._table, [of[name] for name in kinds], options, self.notes), dict[str, pl.Series]()
        for name, kind in kinds.items():
            # Only the order of one source's updates matters, so a missing offset does no harm there.
            found = (
                days.dates(of[name]) if kind is FieldType.DATE else days.times(of[name], needs_zone=name != UPDATED_AT)
            )
            is_needed = name == OCCURRED_AT and not self._declared.parent
            self._reject(
                found.is_null() & (without_blanks(self._table.text(of[name])).is_not_null() | is_needed),
                f"{of[name]!r} is not a date",
            )
            read[name] = found
        if OCCURRED_AT not in of and not self._declared.parent:
            self.notes.append("The file has no times, so each new row is dated now.")
        return read

    def _ids(self, target: str) -> pl.Series:
        column = self._columns.of[target]
        ids = without_unnumbered(without_blanks(whole_numbers(self._table.text(column))))
        self._reject(ids.is_null(), f"has no id in {column!r}")
        self._reject(ids.str.contains(ROUNDED), f"has an id in {column!r} that a spreadsheet has rounded")
        return ids

    def _content(self) -> list[pl.Series]:
        left_out = (*self._columns.ignored, self._columns.of.get(UPDATED_AT))
        return [self._table.text(name) for name in self._table.cells.columns if name not in left_out]

    def _content_ids(self) -> pl.Series:
        """Equal rows are as many engagements, and being equal, may be numbered in any order."""
        self.notes.append(
            "Ids come from each row's content, so a changed row is a new engagement; --snapshot removes the old."
        )
        numbered = pl.format("{}-{}", "id", pl.int_range(1, pl.len() + 1).over("id"))
        return pl.DataFrame({"id": digests(self._content())}).select(numbered).to_series()

    def _chosen(self, ids: pl.Series, updated: pl.Series | None) -> pl.Series:
        chosen = choose_rows(ids.set(self._reasons.is_not_null(), None), self._content(), updated)
        if chosen.null_count() > self._reasons.count():
            self.notes.append(f"If {self._columns.of[ID]!r} does not identify a row, leave it out with --ignore.")
        self._reject(chosen.is_null(), "shares its id with a different row, and neither is dated later")
        kept = (chosen == pl.int_range(len(chosen), eager=True)).fill_null(False)
        if repeats := chosen.count() - kept.sum():
            self.notes.append(f"Rows that repeat an engagement, or are an older version of one: {repeats:,}.")
        return kept
