"""Scores a large profile by a few pairs for each record, where the others could change nothing."""

from collections.abc import Sequence

import numpy as np

from .arrays import Ints, Mask, connect
from .clustering import contested_rows
from .conflicts import checks_of
from .decisions import Decided
from .links import Links
from .scoring import Scored, Scorer
from .table import Table

# Only pairs of records with more candidates than this are ever left out.
DENSE = 64
ROUNDS = 3


def score_enough(
    table: Table, scorer: Scorer, left: Ints, right: Ints, last_resorts: Sequence[str], decided: Decided
) -> Scored:
    """Leaves a pair out if firm links already join it in two independent ways, in a component free of conflict.

    Such a pair ends in one profile whatever it scores, and no link on either way is a bridge.
    """
    if len(left) <= DENSE * DENSE / 2:
        return scorer.score(left, right)
    candidates = np.bincount(left, minlength=table.size) + np.bincount(right, minlength=table.size)
    crowded = candidates > DENSE
    dense = crowded[left] & crowded[right]
    if not dense.any():
        return scorer.score(left, right)
    parts = [scorer.score(left[~dense], right[~dense])]
    left, right = left[dense], right[dense]
    rows, ranks = np.arange(table.size), np.zeros(table.size, np.int64)
    ranks[crowded] = table.ranks(rows[crowded])

    def score(some: Mask) -> Links:
        parts.append(scorer.score(left[some], right[some]))
        waiting[some] = False
        return firm(parts[-1])

    def firm(scored: Scored) -> Links:
        return scored.firm.take(~np.isin(scored.firm.rule, last_resorts))

    waiting, spare = np.ones((2, len(left)), np.bool_)
    for _ in range(2):
        labels, apart = rows, waiting.copy()
        for _ in range(ROUNDS):
            if apart.any():
                links = score(_first_partners(ranks, left, right, apart))
                labels = connect(labels, links.left, links.right)
                apart = waiting & (labels[left] != labels[right])
        spare &= labels[left] == labels[right]
    score(waiting & ~spare)
    if waiting.any():
        links = Links.join([decided.joined, *map(firm, parts)])
        score(waiting & contested_rows(table, links, decided.apart, checks_of(table))[left])
    return Scored(*map(Links.join, zip(*parts, strict=True)))


def _first_partners(ranks: Ints, left: Ints, right: Ints, among: Mask) -> Mask:
    """Each record's pair with the smallest id, so that the next write chooses the same ones."""
    some = among.nonzero()[0]
    left, right = left[some], right[some]
    ours, theirs, first = ranks[left], ranks[right], np.full(len(ranks), len(ranks))
    np.minimum.at(first, left, theirs)
    np.minimum.at(first, right, ours)
    chosen = np.zeros(len(among), np.bool_)
    chosen[some] = (first[left] == theirs) | (first[right] == ours)
    return chosen
