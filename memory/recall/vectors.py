"""Int8 vectors by row, and their cosines with a query."""

from collections.abc import Mapping

import numpy as np

from .arrays import Mask, Rows, Scores, best

# Past this many rows, the signs of the dimensions pick those that are compared in full.
EXACT_ROWS = 1024
NEAREST_ROWS = 160

_FEW = 20


def unit(vector: bytes) -> Scores:
    values = np.frombuffer(vector, np.int8).astype(np.float32)
    return values / (np.sqrt(values @ values) or 1)


class Vectors:
    def __init__(self) -> None:
        self._clear(0, 0)
        self._sum: Scores = np.zeros(0, np.float32)
        self._count = 0

    @property
    def width(self) -> int:
        return self._values.shape[1]

    @property
    def known(self) -> Mask:
        return self._scales[: self._count] > 0

    def put(self, vectors: Mapping[int, bytes], count: int) -> None:
        """Grows to `count` rows. Vectors of another width come from a new model, and displace the old ones."""
        width = len(next(reversed([*vectors.values()]), b"")) or self.width
        if width != self.width:
            self._clear(count, width)
            self._sum = np.zeros(width, np.float32)
        elif count > len(self._scales):
            values, signs, scales = self._values, self._signs, self._scales
            self._clear(count + count // 8, width)
            self._values[: len(scales)], self._signs[:, : len(scales)], self._scales[: len(scales)] = (
                values,
                signs,
                scales,
            )
        self._count = count
        if rows := [row for row, vector in vectors.items() if len(vector) == width]:
            added = np.frombuffer(b"".join([vectors[row] for row in rows]), np.int8).reshape(-1, width)
            self._sum -= np.einsum("i,ij->j", self._scales[rows], self._values[rows]) if self._sum.any() else 0
            self._values[rows], self._signs[:, rows] = added, _signs(added).T
            self._scales[rows] = 1 / np.sqrt(np.einsum("ij,ij->i", added, added, dtype=np.float32)).clip(1)
            self._sum += np.einsum("i,ij->j", self._scales[rows], added)

    def mean(self, width: int) -> Scores:
        """Of the unit vectors, and nearer to zero while there are few."""
        return self._sum / (self._count + _FEW) if width == self.width else np.zeros(width, np.float32)

    def products(self, query: Scores, rows: Rows) -> Scores:
        """With the unit vectors of these rows; -1 for a negative row, and for one without a vector."""
        if len(query) != self.width or not self._count:
            return np.full(len(rows), -1, np.float32)
        return np.where((rows >= 0) & (self._scales[rows] > 0), self._exact(query, rows), -1)

    def cosines(self, query: Scores | None, allowed: Mask, wanted: Rows) -> tuple[Scores, Mask]:
        """Each row's cosine, and whether it has one. Those of the `wanted` and of the nearest rows are exact."""
        known = self.known & allowed
        if query is None or len(query) != self.width:
            return np.zeros(self._count, np.float32), np.zeros(self._count, np.bool_)
        if self._count <= EXACT_ROWS:
            return self._exact(query, slice(self._count)), known
        differing = np.bitwise_count(self._signs[:, : self._count] ^ _signs(query[None]).T).sum(0, np.uint16)
        cosines = np.cos(differing.astype(np.float32) * np.float32(np.pi / len(query)))
        rows = np.concatenate((best(cosines, known, NEAREST_ROWS), wanted[:NEAREST_ROWS]))
        cosines[rows] = self._exact(query, rows)
        return cosines, known

    def _exact(self, query: Scores, rows: Rows | slice) -> Scores:
        # A matrix product would wake the BLAS threads, which costs more than it saves at this size.
        return np.vecdot(self._values[rows].astype(np.float32), query) * self._scales[rows]

    def _clear(self, capacity: int, width: int) -> None:
        self._values = np.zeros((capacity, width), np.int8)
        self._signs = np.zeros((-(-width // 64), capacity), np.uint64)
        self._scales: Scores = np.zeros(capacity, np.float32)


def _signs(vectors: np.typing.NDArray[np.int8] | Scores) -> np.typing.NDArray[np.uint64]:
    bits = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), np.bool_)
    bits[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(bits, axis=1).view(np.uint64)
