"""Dates, and the slips that people make in them."""

import numpy as np

from ..arrays import Ints, Mask
from ..column import Column
from .levels import DIFFERENT, DISTANT, LOOKALIKE, LOOSE, PARTIAL, TYPO, VARIANT
from .text import edits

# A parent and a child are further apart than this.
GENERATION = 12


def _parts(dates: list[str]) -> Ints:
    digits = _digits(dates)
    values = digits[:, None] >> np.arange(28, -1, -4) & 15
    return np.array((values[:, :4] @ (1_000, 100, 10, 1), values[:, 4:6] @ (10, 1), values[:, 6:] @ (10, 1)), np.int16)


def _digits(dates: list[str]) -> Ints:
    """Four bits for each digit."""
    text = "".join([date or "00000000" for date in dates]).replace("-", "")
    return np.frombuffer(bytes.fromhex(text), ">u4").astype(np.int64)


def _count(flags: Mask) -> Ints:
    return flags.sum(axis=0, dtype=np.int8)


def dates(column: Column, left: Ints, right: Ints) -> Ints:
    parts = column.derive(_parts)
    ours, theirs = parts.take(left, axis=1), parts.take(right, axis=1)
    known = (ours != 0) & (theirs != 0)
    unequal = _count((ours != theirs) & known)
    years = np.abs(ours[0] - theirs[0]) * known[0]
    complete = _count(known) == 3
    levels = np.full(len(left), DIFFERENT, np.int8)
    # Counting the digits that differ is quick, and rules out most pairs.
    digits = column.derive(_digits)
    changed = digits[left] ^ digits[right]
    changed = np.bitwise_count((changed | changed >> 1 | changed >> 2 | changed >> 3) & 0x11111111)
    some = (complete & ((years <= GENERATION) | (changed <= 3)) & (changed <= 5)).nonzero()[0]
    if len(some):
        slips = edits(column, left[some], right[some]).distance
        levels[some] = _slipped(ours[:, some], theirs[:, some], slips, unequal[some], years[some])
    levels[unequal == 0] = PARTIAL
    return levels


def _slipped(ours: Ints, theirs: Ints, slips: Ints, unequal: Ints, years: Ints) -> Ints:
    """Later lines overrule earlier ones."""
    close = years <= GENERATION
    crossed = ours[1:] == theirs[:0:-1]
    reversed_digits = ours[1:] == theirs[:0:-1] % 10 * 10 + theirs[:0:-1] // 10
    levels = np.full(len(slips), DIFFERENT, np.int8)
    levels[(slips == 2) | (close & (slips <= 4))] = DISTANT
    levels[unequal == 1] = LOOKALIKE
    levels[close & (slips == 2) & ((unequal == 2) | (years == 0))] = LOOSE
    levels[(years == 1) & crossed.all(axis=0)] = LOOSE
    levels[(years == 0) & crossed.any(axis=0) & (crossed | reversed_digits).all(axis=0)] = LOOSE
    levels[(close & (slips == 1)) | ((years == 1) & (unequal == 1))] = TYPO
    levels[(years == 0) & crossed.all(axis=0)] = VARIANT
    return levels
