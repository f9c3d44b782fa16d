"""Gives a value the label of the range that it lies in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..calculations import Band
from ..errors import InvalidInput
from ..scalars import READERS, FieldType, read_as
from .arithmetic import Undefined, comparable


def _refusal(fault: str) -> InvalidInput:
    return InvalidInput(f"bands: {fault}.", "Correct the bands.", "bands")


class Bands:
    def __init__(self, bands: Sequence[Band], kind: FieldType) -> None:
        self._type = FieldType.NUMBER if kind is FieldType.ANY else kind
        if bands and self._type in (FieldType.TEXT, FieldType.BOOLEAN):
            raise _refusal(f"a value of type {kind} has no ranges")
        self._lowest = bands[0].label if bands and bands[0].at_least is None else None
        bounded = bands[1:] if self._lowest else bands
        self._labels = [each.label for each in bounded]
        try:
            self._bounds = [READERS[self._type](each.at_least) for each in bounded]
            rising = all(low < high for low, high in pairwise(comparable(self._bounds)))
        except ValueError as error:
            raise _refusal(f"atLeast {error}; only the first band may leave it out") from None
        except Undefined:
            raise _refusal("they must all be in one currency") from None
        if not rising:
            raise _refusal("atLeast must rise from each band to the next")

    def label(self, value: object) -> str | None:
        """None for an amount in another currency than the bands'."""
        typed: Any = read_as(self._type, value)
        if typed is None:
            return None
        try:
            own, *bounds = comparable([typed, *self._bounds])
        except Undefined:
            return None
        return [self._lowest, *self._labels][sum(bound <= own for bound in bounds)]
