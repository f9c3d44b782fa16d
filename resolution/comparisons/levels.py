"""Levels of agreement as small integers, and those that each method accepts."""

from collections.abc import Callable, Iterable

import numpy as np

from ...model.fields import Level
from ...model.rules import Method
from ..arrays import Ints, Mask
from ..column import Column

LEVELS = tuple(Level)
BLANK, DIFFERENT, DISTANT, LOOKALIKE, LOOSE, PARTIAL, TYPO, VARIANT, SAME = range(len(LEVELS))

Comparer = Callable[[Column, Ints, Ints], Ints]


def accepting(levels: Iterable[int]) -> Mask:
    """A table to index with an array of levels."""
    table = np.zeros(len(LEVELS), np.bool_)
    table[list(levels)] = True
    return table


ACCEPTS = {
    Method.EXACT: accepting([SAME]),
    Method.NORMALIZED: accepting([SAME]),
    Method.FUZZY_HIGH: accepting([SAME, VARIANT]),
    Method.SLIP: accepting([SAME, VARIANT, TYPO]),
    Method.FUZZY_MEDIUM: accepting([SAME, VARIANT, TYPO, PARTIAL, LOOKALIKE]),
    Method.FUZZY_LOW: accepting([SAME, VARIANT, TYPO, PARTIAL, LOOKALIKE, LOOSE, DISTANT]),
    Method.COMPATIBLE: accepting([SAME, VARIANT, TYPO, PARTIAL, LOOSE]),
}
