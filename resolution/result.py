"""What a run found: each record's group, and the edges that explain and bound it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..model.matching import Edge, Outcome
from .arrays import Ints, pack
from .clustering import strongest_first
from .links import Links, Reason
from .table import Table
from .weights import to_probability

# Beyond the refusals that hold a component together, each profile keeps this many refusals and near misses.
KEPT_PER_PROFILE = 5
# With a learnt rule, a near miss below this probability is not worth a steward's time.
WORTH_A_LOOK = 0.001


class Resolution:
    def __init__(
        self, table: Table, labels: Ints, overused: dict[str, int], links: Links, refused: Links, near: Links
    ) -> None:
        self._table, self._links, self._refused, self._near = table, links, refused, near
        # Each record's group, named by the position of the group's first record.
        self.labels = labels
        # Each overused key, with the number of input records that hold it.
        self.overused = overused

    @property
    def ids(self) -> list[str]:
        return self._table.ids

    @property
    def links(self) -> tuple[Links, Links, Links]:
        """Those that clustering was given, those refused before it, and the near misses."""
        return self._links, self._refused, self._near

    @property
    def near_misses(self) -> Links:
        near = self._near.across(self.labels)
        return near.take(to_probability(near.strength) >= WORTH_A_LOOK) if len(near.left) else near

    @cached_property
    def groups(self) -> list[list[str]]:
        members: defaultdict[int, list[str]] = defaultdict(list)
        for label, record_id in zip(self.labels.tolist(), self.ids, strict=True):
            members[label].append(record_id)
        return sorted(map(sorted, members.values()))

    @cached_property
    def edges(self) -> list[Edge]:
        """A spanning forest of each profile, and the best refusal or near miss between two profiles."""
        inside, refused, near = self._sorted_links()
        refused, near = self._best_between_profiles(refused), self._best_between_profiles(near)
        near = near.take(~np.isin(self._profile_pairs(near), self._profile_pairs(refused))) if len(near.left) else near
        needed = _forest(self.labels[refused.left], self.labels[refused.right])
        return [
            *self._edges(inside.take(np.array(_forest(inside.left, inside.right), np.bool_)), Outcome.LINKED),
            *self._edges(self._few(refused, needed), Outcome.REFUSED),
            *self._edges(self._few(near, [False] * len(near.left)), Outcome.NEAR_MISS),
        ]

    @property
    def refused(self) -> Links:
        """The matches between two profiles that a guard refused."""
        return by_a_guard(Links.join([self._links, self._refused]).across(self.labels))

    @cached_property
    def refusals(self) -> dict[str, int]:
        """How many pairs of profiles each guard kept apart. Quicker than counting `edges`."""
        refused = self.refused
        pairs = set(zip(refused.reason.tolist(), self._profile_pairs(refused).tolist(), strict=True))
        return dict(Counter(sorted(reason for reason, _ in pairs if reason)).most_common())

    @cached_property
    def junk(self) -> dict[str, int]:
        return self._table.junk()

    @cached_property
    def all_edges(self) -> list[Edge]:
        """One edge for every pair of records that has any. There can be many more of these than records."""
        found: dict[tuple[str, str], Edge] = {}
        for links, outcome in zip(self._sorted_links(), Outcome, strict=True):
            for edge in self._edges(links, outcome):
                found.setdefault(edge[:2], edge)
        return list(found.values())

    def _sorted_links(self) -> list[Links]:
        inside = self._links.take(self.labels[self._links.left] == self.labels[self._links.right])
        refused = Links.join([self._links, self._refused]).across(self.labels)
        return [strongest_first(self._table, links) for links in (inside, refused, self.near_misses)]

    def _profile_pairs(self, links: Links) -> Ints:
        return pack(self.labels[links.left], self.labels[links.right])

    def _best_between_profiles(self, links: Links) -> Links:
        if len(links.left) < 2:
            return links
        # A guard's refusal says more than a stronger edge that was merely left open.
        order = (links.reason == Reason.WEAK_EVIDENCE.value).argsort(kind="stable")
        return links.take(np.sort(order[np.unique(self._profile_pairs(links)[order], return_index=True)[1]]))

    def _few(self, links: Links, needed: list[bool]) -> Links:
        seen: Counter[int] = Counter()
        ends = zip(self.labels[links.left].tolist(), self.labels[links.right].tolist(), strict=True)
        for at, (left, right) in enumerate(ends):
            needed[at] |= min(seen[left], seen[right]) < KEPT_PER_PROFILE
            seen.update((left, right))
        return links.take(np.array(needed, np.bool_))

    def _edges(self, links: Links, outcome: Outcome) -> Iterator[Edge]:
        if not len(links.left):
            return
        ids, scores = self.ids, to_probability(links.strength).round(6).tolist()
        for left, right, rule, reason, score in zip(
            links.left.tolist(), links.right.tolist(), links.rule, links.reason, scores, strict=True
        ):
            one, other = sorted((ids[int(left)], ids[int(right)]))
            yield Edge(one, other, outcome, str(rule), None if outcome is Outcome.LINKED else reason, score)


def by_a_guard(refused: Links) -> Links:
    """Without those that were only too weak."""
    return refused.take((refused.reason != Reason.WEAK_EVIDENCE.value) & (refused.strength > 0))


def _forest(left: Ints, right: Ints) -> list[bool]:
    """Whether each edge joins two things that no earlier edges connect."""
    parents: dict[int, int] = {}

    def root(node: int) -> int:
        while node in parents:
            parent = parents[node]
            parents[node] = node = parents.get(parent, parent)
        return node

    needed: list[bool] = []
    for one, other in zip(map(root, left.tolist()), map(root, right.tolist()), strict=True):
        needed.append(one != other)
        if one != other:
            parents[one] = other
    return needed
