"""Dates, and the slips that people make in them."""

import numpy as np

from ..arrays import Ints, Mask
from ..column import Column
from .levels import DIFFERENT, LOOKALIKE, LOOSE, PARTIAL, TYPO, VARIANT
from .text import edits

# A parent and a child are further apart than this.
GENERATION = 12


def _parts(dates: list[str]) -> Ints:
    numbers = np.array([int(date.replace("-", "") or 0) for date in dates])
    return np.array((numbers // 10_000, numbers // 100 % 100, numbers % 100), np.int16)


def _count(flags: Mask) -> Ints:
    return flags.sum(axis=0, dtype=np.int8)


def dates(column: Column, left: Ints, right: Ints) -> Ints:
    parts = column.derive(_parts)
    ours, theirs = parts.take(left, axis=1), parts.take(right, axis=1)
    known = (ours != 0) & (theirs != 0)
    unequal = _count((ours != theirs) & known)
    years = np.abs(ours[0] - theirs[0]) * known[0]
    swapped = (ours[1] == theirs[2]) & (ours[2] == theirs[1])
    complete = _count(known) == 3
    levels = np.full(len(left), DIFFERENT, np.int8)
    levels[complete & (unequal == 1)] = LOOKALIKE
    some = (complete & (years <= GENERATION)).nonzero()[0]
    if len(some):
        slips = edits(column, left[some], right[some]).distance
        levels[some[slips == 2]] = LOOKALIKE
        levels[some[slips == 1]] = TYPO
    levels[complete & (years == 1) & (unequal == 1)] = TYPO
    levels[complete & swapped & (years == 1) & (unequal > 1)] = LOOSE
    levels[complete & swapped & (years == 0)] = VARIANT
    levels[unequal == 0] = PARTIAL
    return levels
