import pytest

from kithgraph.model.errors import InvalidInput
from kithgraph.resolution.evaluation import pairwise


def test_pairs_are_counted_among_the_records_with_a_known_truth():
    scores = pairwise([1, 1, 1, 2, 2, 2], ["a", "a", "b", "b", "c", None])
    assert (scores.predicted_pairs, scores.true_pairs, scores.correct_pairs) == (4, 2, 1)
    assert (scores.precision, scores.recall, scores.f1) == (0.25, 0.5, pytest.approx(1 / 3))


def test_each_record_needs_a_label():
    with pytest.raises(InvalidInput, match="2 records but 1"):
        pairwise([1, 2], ["a"])
