"""An inverted index that grows by rows."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np

from .arrays import Rows, Scores
from .terms import Analyser

# BM25's k1 and b.
SATURATION = 1.2
LENGTH_PENALTY = 0.5
MAX_TERMS = 12

_ROW_BITS = 32
_ROW = (1 << _ROW_BITS) - 1


class Lexicon:
    def __init__(self, analyse: Analyser) -> None:
        self._analyse = analyse
        self._numbers: dict[str, int] = {}
        # One sorted entry for each term in each row: the term's number, then the row.
        self._entries: Rows = np.empty(0, np.int64)
        self._counts: Scores = np.empty(0, np.float32)
        self._damping: Scores = np.empty(0, np.float32)
        self.lengths: Scores = np.empty(0, np.float32)

    def __contains__(self, term: str) -> bool:
        return term in self._numbers

    def extend(self, texts: Iterable[str]) -> None:
        split, known = [text.lower().split() for text in texts], self._numbers
        if not split:
            return
        # What stands between spaces is analysed once, however often it is said.
        chunks = [*dict.fromkeys(chain.from_iterable(split))]
        analysed = self._analyse.each(chunks)
        known.update(zip([term for term in dict.fromkeys(chain(*analysed)) if term not in known], count(len(known))))
        read = dict(zip(chunks, analysed, strict=True)).__getitem__
        rows = [[*chain.from_iterable(map(read, row))] for row in split]
        lengths = np.fromiter(map(len, rows), np.int64)
        numbers = np.fromiter(map(known.__getitem__, chain.from_iterable(rows)), np.int64)
        owners = np.repeat(np.arange(len(rows)) + len(self.lengths), lengths)
        entries, counts = np.unique(numbers << _ROW_BITS | owners, return_counts=True)
        if len(self._entries):
            places = np.searchsorted(self._entries, entries)
            entries, counts = np.insert(self._entries, places, entries), np.insert(self._counts, places, counts)
        self._entries, self._counts = entries, counts.astype(np.float32, copy=False)
        self.lengths = np.append(self.lengths, lengths.astype(np.float32))
        self._damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * self.lengths / (self.lengths.mean() or 1))

    def rarest(self, terms: Sequence[str]) -> tuple[list[str], Scores]:
        """The most telling of the terms that some row holds, and how telling each is."""
        starts, ends = self._ranges(terms)
        frequencies = zip((ends - starts).tolist(), terms, strict=True)
        kept: list[tuple[int, str]] = sorted(pair for pair in frequencies if pair[0])[:MAX_TERMS]
        return [term for _, term in kept], rarity(np.array([often for often, _ in kept]), len(self.lengths))

    def matches(self, terms: Sequence[str]) -> tuple[Rows, Rows, Scores]:
        """For each term in each row: which term, which row, and BM25's weight for how often it is there."""
        starts, ends = self._ranges(terms)
        sizes = ends - starts
        which = np.arange(len(terms)).repeat(sizes)
        places = np.arange(len(which)) + (ends - sizes.cumsum())[which]
        rows, counts = self._entries[places] & _ROW, self._counts[places]
        return which, rows, counts * (SATURATION + 1) / (counts + self._damping[rows])

    def holding(self, terms: Sequence[str]) -> Rows:
        """How many of the terms each row holds."""
        return np.bincount(self.matches(terms)[1], minlength=len(self.lengths))

    def firsts(self, order: Rows) -> Rows:
        """How many terms each row is the first to use, when the rows are read in this order."""
        turn = np.empty_like(order)
        turn[order] = np.arange(len(order))
        starts = np.searchsorted(self._entries, np.arange(len(self._numbers)) << _ROW_BITS)
        return np.bincount(order[np.minimum.reduceat(turn[self._entries & _ROW], starts)], minlength=len(order))

    def _ranges(self, terms: Sequence[str]) -> tuple[Rows, Rows]:
        lowest = np.array([self._numbers.get(term, -1) for term in terms], np.int64) << _ROW_BITS
        return self._entries.searchsorted(lowest), self._entries.searchsorted(lowest + _ROW)


def weight(text: str) -> int:
    """Roughly the bytes that a text takes with its line and its entries. An unspaced script makes many terms."""
    return 20 * len(text.encode()) - 15 * len(text)


def rarity(frequencies: Rows, total: int) -> Scores:
    return np.log1p((total - frequencies + 0.5) / (frequencies + 0.5)).astype(np.float32)
