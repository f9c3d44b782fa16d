"""A frame of records as raw columns."""

import numpy as np
import polars as pl

from ..model.fields import CONTACT_POINTS
from ..model.frame import ATTRIBUTE
from ..model.records import Kind
from .arrays import Ints, starts_run
from .column import Column


class FrameInput:
    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame
        self._lists: dict[str, tuple[pl.Series, Ints | None]] = {}

    def __len__(self) -> int:
        return self._frame.height

    def ids(self, rows: Ints | None = None) -> list[str]:
        frame = self._frame.select("source", "source_id")
        frame = frame if rows is None else frame[rows]
        return frame.select(pl.concat_str(pl.all(), separator=":")).to_series().to_list()

    def attributes(self) -> list[str]:
        return sorted(name.removeprefix(ATTRIBUTE) for name in self._frame.columns if name.startswith(ATTRIBUTE))

    def take(self, rows: Ints) -> "FrameInput":
        return FrameInput(self._frame[rows])

    def column(self, field: str, part: str | None = None) -> Column:
        name = f"{ATTRIBUTE}{part}" if field == "attributes" else field
        if name not in self._frame.columns or self._frame[name].null_count() == len(self):
            if field == "kind":
                return Column(["", Kind.CUSTOMER.value], np.ones(len(self), np.int32))
            return Column([""], np.zeros(len(self), np.int32))
        if field not in CONTACT_POINTS:
            series = self._frame[name]
            return _encode(series.fill_null(Kind.CUSTOMER.value) if field == "kind" else series, None)
        entries, starts = self._entries(field)
        return _encode(entries.struct.field(part) if part else entries, starts)

    def _entries(self, field: str) -> tuple[pl.Series, Ints | None]:
        if field not in self._lists:
            lists = self._frame[field]
            sizes = lists.list.len().fill_null(0).to_numpy().astype(np.int64).clip(1)
            starts = None if sizes.max() == 1 else np.concatenate(([0], sizes.cumsum()))
            self._lists[field] = lists.explode(empty_as_null=True, keep_nulls=True), starts
        return self._lists[field]


def _encode(series: pl.Series, starts: Ints | None) -> Column:
    codes = np.zeros(len(series), np.int32)
    present = series.is_not_null().to_numpy().nonzero()[0]
    series = series.drop_nulls().cast(pl.String)
    hashes = series.hash().to_numpy().view(np.int64)
    if not len(series) or hashes.min() == hashes.max():
        codes[present] = 1
        return Column(["", *series.head(1).to_list()], codes, starts)
    order = hashes.argsort()
    first = starts_run(hashes[order])
    codes[present[order]] = first.cumsum()
    return Column(["", *series.gather(order[first]).to_list()], codes, starts)
