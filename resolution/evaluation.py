"""Scores a grouping against the truth, over all pairs of records."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ..model.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class Scores:
    predicted_pairs: int
    true_pairs: int
    correct_pairs: int

    @property
    def precision(self) -> float:
        return self.correct_pairs / self.predicted_pairs if self.predicted_pairs else 1.0

    @property
    def recall(self) -> float:
        return self.correct_pairs / self.true_pairs if self.true_pairs else 1.0

    @property
    def f1(self) -> float:
        pairs = self.predicted_pairs + self.true_pairs
        return 2 * self.correct_pairs / pairs if pairs else 1.0


def pairwise(predicted: Iterable[Hashable], truth: Iterable[Hashable]) -> Scores:
    """Takes each record's group under both. Records whose truth is None are left out."""
    predicted, truth = list(predicted), list(truth)
    if len(predicted) != len(truth):
        raise InvalidInput(
            f"There are {len(predicted):,} records but {len(truth):,} true labels.", "Give one for each."
        )
    known = [pair for pair in zip(predicted, truth, strict=True) if pair[1] is not None]
    return Scores(_pairs(group for group, _ in known), _pairs(person for _, person in known), _pairs(known))


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())
