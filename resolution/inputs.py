"""Records, or a frame of them, as raw columns. From here on the two are treated alike."""

import json
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
from pydantic import JsonValue

from ..model.fields import CONTACT_POINTS
from ..model.records import Record
from .arrays import Ints
from .column import Column

if TYPE_CHECKING:
    import polars as pl

Records: TypeAlias = "Sequence[Record] | pl.DataFrame"
_NO_VALUE: Any = (None,)


class Input(Protocol):
    def __len__(self) -> int: ...

    def ids(self, rows: Ints | None = None) -> list[str]: ...

    def attributes(self) -> list[str]: ...

    def take(self, rows: Ints) -> "Input": ...

    def column(self, field: str, part: str | None = None) -> Column:
        """A Record field, one `part` of its addresses or identifiers, or the attribute named `part`."""
        ...


def input_of(records: Records) -> Input:
    if isinstance(records, Sequence):
        return RecordInput(records)
    from .frames import FrameInput  # A server that takes only live writes never loads polars.

    return FrameInput(records)


class RecordInput:
    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)

    def ids(self, rows: Ints | None = None) -> list[str]:
        return [record.id for record in (self if rows is None else self.take(rows))._records]

    def attributes(self) -> list[str]:
        return sorted({name for record in self._records for name in record.attributes})

    def take(self, rows: Ints) -> "RecordInput":
        return RecordInput([self._records[int(row)] for row in rows.tolist()])

    def column(self, field: str, part: str | None = None) -> Column:
        values: list[Any] = [getattr(record, field) for record in self._records]
        if field == "attributes":
            return Column.of(attribute_text(attributes.get(part)) for attributes in values)
        if field not in CONTACT_POINTS:
            return Column.of(values)
        values = [value or _NO_VALUE for value in values]
        entries: list[Any] = list(chain.from_iterable(values))
        starts = None if len(entries) == len(values) else np.array([0, *accumulate(map(len, values))])
        return Column.of([entry and getattr(entry, part) for entry in entries] if part else entries, starts)


def attribute_text(value: JsonValue) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return None if value in ([], {}) else json.dumps(value, sort_keys=True, ensure_ascii=False)
