"""Households: a second grouping, of profiles. It never joins profiles, so it never shares memory."""

from collections import defaultdict

import numpy as np

from ..model.rules import MatchRule
from .arrays import Ints, connect
from .blocking import Blocks, Known
from .fixed import passes
from .keys import recipes_of, value_behind
from .pairs import Pairs
from .table import Table


def housemates(table: Table, rule: MatchRule, overused: Known) -> tuple[Ints, Ints]:
    """The pairs of records that pass the rule."""
    pairs = Pairs(
        table, *Blocks(table, {recipe: value_behind(recipe) for recipe in recipes_of(rule)}, overused).pairs()
    )
    passed = passes(rule, pairs)
    return pairs.left[passed], pairs.right[passed]


def households(table: Table, rule: MatchRule, labels: Ints, overused: Known) -> list[list[int]]:
    """Records are grouped, not people, so someone with records at two homes is in both and does not join them."""
    left, right = housemates(table, rule, overused)
    # Nor does one record that lists several addresses or identifiers.
    several = np.zeros(table.size, np.bool_)
    for criterion in rule.criteria:
        several |= np.bincount(table.raw(criterion.field).rows, minlength=table.size) > 1
    plain = ~several[left] & ~several[right]
    homes = connect(np.arange(table.size), left[plain], right[plain])
    people: defaultdict[int | tuple[int, int], set[int]] = defaultdict(set)
    for one, other in zip(left.tolist(), right.tolist(), strict=True):
        single = [row for row in (one, other) if not several[row]]
        people[int(homes[single[0]]) if single else (one, other)].update((int(labels[one]), int(labels[other])))
    found = {frozenset(members) for members in people.values() if len(members) > 1}
    of_person: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
    for members in found:
        for label in members:
            of_person[label].append(members)
    return sorted(sorted(members) for members in found if not any(members < other for other in of_person[min(members)]))
