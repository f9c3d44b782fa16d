"""One field of many records, dictionary-encoded."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, TypeVar

import numpy as np

from .arrays import Ints, Mask, Strings, pairs_across

Normaliser = Callable[[list[str]], list[str]]
T = TypeVar("T")


class Column:
    """Entry i holds `values[codes[i]]`, and `values[0]` is the blank.

    Without `starts`, entry i belongs to record i. With it, record i has the entries from `starts[i]` up to
    `starts[i + 1]`: always one at least, though it may be blank.
    """

    __slots__ = ("_derived", "codes", "empty", "hashes", "starts", "values")

    def __init__(self, values: list[str], codes: Ints, starts: Ints | None = None) -> None:
        self.values: Strings = np.fromiter(values, object, len(values))
        # Python gives the empty string the hash 0.
        self.hashes: Ints = np.fromiter(map(hash, values), np.int64, len(values))
        self.empty = not np.count_nonzero(self.hashes)
        self.codes = codes
        self.starts = starts
        self._derived: dict[object, Any] = {}

    @classmethod
    def of(cls, entries: Iterable[str | None], starts: Ints | None = None) -> "Column":
        seen = {"": 0}
        codes = [seen.setdefault(entry or "", len(seen)) for entry in entries]
        return cls(list(seen), np.array(codes, np.int32), starts)

    @property
    def entry_hashes(self) -> Ints:
        return self.hashes[self.codes]

    @property
    def record_hashes(self) -> Ints:
        """Equal for records with equal values, and 0 for a record with none."""
        return self.entry_hashes if self.starts is None else np.add.reduceat(self.entry_hashes, self.starts[:-1])

    @property
    def rows(self) -> Ints:
        """The record of each entry."""
        if self.starts is None:
            return np.arange(len(self.codes))
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))

    def entries_of(self, row: int) -> range:
        return range(row, row + 1) if self.starts is None else range(self.starts[row], self.starts[row + 1])

    def text(self, row: int) -> list[str]:
        return [value for entry in self.entries_of(row) if (value := self.value(entry))]

    def value(self, entry: int) -> str:
        return str(self.values[self.codes[entry]])

    def entry_pairs(self, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints | None]:
        """Each entry of a left record with each of its right record, and where each pair of records starts."""
        if self.starts is None or not len(left):
            return left, right, None
        sizes, other_sizes = self.starts[left + 1] - self.starts[left], self.starts[right + 1] - self.starts[right]
        counts = sizes * other_sizes
        return *pairs_across(self.starts[left], sizes, self.starts[right], other_sizes), counts.cumsum() - counts

    def derive(self, feature: Callable[[list[str]], T]) -> T:
        """A function of the dictionary, computed once."""
        if feature not in self._derived:
            self._derived[feature] = feature(self.values.tolist())
        return self._derived[feature]

    def map(self, normaliser: Normaliser) -> "Column":
        if self.empty:
            return self
        if (normaliser, Column) not in self._derived:
            self._derived[normaliser, Column] = Column(normaliser(self.values.tolist()), self.codes, self.starts)
        mapped: Column = self._derived[normaliser, Column]
        return mapped if mapped.codes is self.codes else mapped._with_codes(self.codes)

    def without(self, entries: Mask) -> "Column":
        """Blanks some entries."""
        return self._with_codes(np.where(entries, 0, self.codes))

    def _with_codes(self, codes: Ints) -> "Column":
        """Shares the dictionary, and all that is derived from it."""
        column = copy(self)
        column.codes = codes
        return column

    def otherwise(self, fallback: "Column") -> "Column":
        """Fills blank entries from a column of the same shape."""
        if fallback.empty or self.empty:
            return self if fallback.empty else fallback
        codes = np.where(self.entry_hashes != 0, self.codes, fallback.codes + len(self.values))
        return Column([*self.values, *fallback.values], codes, self.starts)
