"""Grouping, pairing and connecting rows with numpy, cheaply for two rows and for millions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Strings = NDArray[np.object_]

NONE: Ints = np.zeros(0, np.int64)
_ODD = np.int64(0x2545F4914F6CDD1D)


def mix(left: Ints, right: Ints) -> Ints:
    """One hash for two, in order."""
    return left * _ODD + right


def starts_run(ordered: Ints) -> Mask:
    """Marks the first of each run of equal values."""
    first = np.empty(len(ordered), np.bool_)
    first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The start and the length of each run of equal values."""
    starts = starts_run(ordered).nonzero()[0]
    return starts, np.concatenate((starts[1:], (len(ordered),)))[: len(starts)] - starts


def distinct(values: Ints) -> Ints:
    ordered = np.sort(values)
    return ordered[starts_run(ordered)]


def one_of_each(values: Ints) -> Ints:
    """The position of one holder of each value."""
    order = values.argsort()
    return order[starts_run(values[order])]


def among(values: Ints, ordered: Ints) -> Mask:
    if not len(ordered):
        return np.zeros(len(values), np.bool_)
    return ordered.take(ordered.searchsorted(values), mode="clip") == values


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Every position in the ranges, one range after another."""
    return np.arange(int(sizes.sum())) + (starts - sizes.cumsum() + sizes).repeat(sizes)


def pairs_within(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every two positions of the same range, the earlier one first."""
    positions = spans(starts, sizes)
    later = (starts + sizes - 1).repeat(sizes) - positions
    return positions.repeat(later), spans(positions + 1, later)


def pairs_across(starts: Ints, sizes: Ints, other_starts: Ints, other_sizes: Ints) -> tuple[Ints, Ints]:
    """Each position of a range with each position of its counterpart."""
    widths = other_sizes.repeat(sizes)
    return spans(starts, sizes).repeat(widths), spans(other_starts.repeat(sizes), widths)


def pack(left: Ints, right: Ints) -> Ints:
    """One number for an unordered pair of rows."""
    return np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right)


def unpack(packed: Ints) -> tuple[Ints, Ints]:
    return packed >> 32, packed & 0xFFFFFFFF


def connect(labels: Ints, left: Ints, right: Ints) -> Ints:
    """Joins the groups at the two ends of each edge. A group's label is its first row."""
    labels = labels.copy()
    while True:
        left, right = labels[left], labels[right]
        apart = (left != right).nonzero()[0]
        if not len(apart):
            return labels
        left, right = left[apart], right[apart]
        np.minimum.at(labels, np.maximum(left, right), np.minimum(left, right))
        while ((higher := labels[labels]) != labels).any():
            labels = higher
