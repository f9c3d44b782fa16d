"""Drops the candidates that are plainly two people, before the rules read all their fields."""

import numpy as np

from .arrays import Mask
from .comparisons.levels import DIFFERENT, SAME
from .conflicts import Check
from .forms import Reading
from .normalisers.contacts import phone_endings
from .pairs import FIRST, STREET, Pairs

BIRTH_DATE = Reading("birth_date")
_OWN = (Reading("devices"), Reading("identifiers"))
_SHARED = (Reading("emails"), Reading("phones"), STREET)


def screen(pairs: Pairs, checks: list[Check]) -> tuple[Pairs, Mask]:
    """Returns the pairs to read on, and which of them are already vetoed.

    A vetoed pair can change no profile. It is kept, to record its refusal, where a steward would expect a link.
    """
    barred = np.zeros(len(pairs), np.bool_)
    # The cheapest first.
    for check in (check for reading in (BIRTH_DATE, FIRST) for check in checks if check.reading == reading):
        broken = check.broken(pairs)
        barred |= broken
        if len(some := broken.nonzero()[0]):
            kept = np.ones(len(pairs), np.bool_)
            kept[some] = _worth_recording(pairs.take(some), check.reading)
            pairs, barred = pairs.take(kept.nonzero()[0]), barred[kept]
    return pairs, barred


def _worth_recording(pairs: Pairs, field: Reading) -> Mask:
    if field == FIRST:
        related = (pairs.levels(FIRST) > DIFFERENT) | ((pairs.levels(BIRTH_DATE) == SAME) & _share(pairs, _SHARED))
    else:
        related = _share(pairs, _SHARED)
    return related | _share(pairs, _OWN)


def _share(pairs: Pairs, readings: tuple[Reading, ...]) -> Mask:
    shared = np.zeros(len(pairs), np.bool_)
    for reading in readings:
        if not (column := pairs.table.evidence(reading)).empty:
            column = column.map(phone_endings) if reading.field == "phones" else column
            left, right, starts = column.entry_pairs(pairs.left, pairs.right)
            ours = column.hashes[column.codes[left]]
            same = (ours == column.hashes[column.codes[right]]) & (ours != 0)
            shared |= same if starts is None else np.logical_or.reduceat(same, starts)
    return shared
