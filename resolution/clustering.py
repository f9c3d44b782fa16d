"""Edges to profiles. Edges are taken strongest first, and one that would break a guard is refused."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..model.rules import Veto
from .arrays import NONE, Ints, Mask, connect, distinct
from .conflicts import Check, Clashes, checks_for, find_clashes
from .groups import ANY, Group, Value
from .links import STEWARD, VERIFIED, Links, Reason
from .table import Table

# A record goes to one of two conflicting people only if its evidence for them is this many bits stronger.
MARGIN = 5.0


def cluster(
    table: Table,
    labels: Ints,
    links: Links,
    apart: Sequence[tuple[int, int]],
    vetoes: list[Check],
    doubts: Sequence[Check] = (),
) -> Ints:
    """Grows the groups in `labels`, and writes the reason on each link that it refuses.

    `doubts` are disagreements that the links' strengths have already weighed.
    """
    if not len(links.left):
        return labels
    components = connect(labels, links.left, links.right)
    contested, clashes, firm = _conflicts(table, components, links, apart, vetoes, doubts)
    # Most components hold no conflict, and are one profile whatever the order of their edges.
    if len(rows := contested.nonzero()[0]):
        taken = _Contest(table, labels, rows, clashes, firm).run(links, contested[links.left].nonzero()[0])
        components[rows] = connect(labels, links.left[taken], links.right[taken])[rows]
    return components


def contested_rows(table: Table, links: Links, apart: Sequence[tuple[int, int]], vetoes: list[Check]) -> Mask:
    """Those whose profile may depend on which edges their component has."""
    return _conflicts(table, connect(np.arange(table.size), links.left, links.right), links, apart, vetoes, ())[0]


def _conflicts(
    table: Table,
    components: Ints,
    links: Links,
    apart: Sequence[tuple[int, int]],
    vetoes: list[Check],
    doubts: Sequence[Check],
) -> tuple[Mask, list[Clashes], int]:
    """The rows of the components with a conflict, the clashes, and how many of those come before the doubts."""
    linked = np.zeros(table.size, np.bool_)
    linked[components[links.left]] = True
    rows = linked[components].nonzero()[0]
    firm = find_clashes(table, vetoes, rows, components)
    if parted := [pair for pair in apart if components[pair[0]] == components[pair[1]]]:
        left, right = np.array(parted).T
        firm.insert(0, Clashes(Reason.DIFFERENT.value, np.arange(table.size), left, right, NONE))
    clashes = firm + find_clashes(table, doubts, rows, components)
    contested = np.bincount(components, minlength=table.size) > table.ruleset.guards.max_profile_size
    for found in clashes:
        contested[components[np.concatenate((found.left, found.uncompared))]] = True
    return contested[components], clashes, len(firm)


def cluster_in_turn(
    table: Table,
    labels: Ints,
    links: Links,
    last_resort: Mask,
    against: Sequence[Veto],
    apart: Sequence[tuple[int, int]],
    vetoes: list[Check],
    doubts: Sequence[Check] = (),
) -> tuple[Ints, Links]:
    """The links of last resort come after the others, vetoed by `against` too. Returns the links with their reasons."""
    if not last_resort.any():
        return cluster(table, labels, links, apart, vetoes, doubts), links
    first = links.take(~last_resort)
    labels = cluster(table, labels, first, apart, vetoes, doubts)
    needed = last_resort & (labels[links.left] != labels[links.right])
    last = links.take(needed)
    if len(last.left):
        more = [check for veto in against for check in checks_for(table, veto)]
        labels = cluster(table, labels, last, apart, vetoes + more, doubts)
    return labels, Links.join([first, last, links.take(last_resort & ~needed)])


class _Contest:
    def __init__(self, table: Table, labels: Ints, rows: Ints, clashes: list[Clashes], firm: int) -> None:
        self._table, self._labels, self._clashes = table, labels, clashes
        self._guards = table.ruleset.guards
        starting, sizes = np.unique(labels[rows], return_counts=True)
        self._groups = {
            label: Group(label, size) for label, size in zip(starting.tolist(), sizes.tolist(), strict=True)
        }
        self._merged: dict[int, int] = {}
        for check, found in enumerate(clashes):
            opposed: defaultdict[int, list[Value]] = defaultdict(list)
            for left, right in zip(found.left.tolist(), found.right.tolist(), strict=True):
                opposed[left].append((check, right))
                opposed[right].append((check, left))
            for holder in found.uncompared.tolist():
                opposed[holder].append((check, ANY))
            holders = rows[np.isin(found.value_of[rows], distinct(np.array(list(opposed))))]
            for label, value in zip(labels[holders].tolist(), found.value_of[holders].tolist(), strict=True):
                group = self._groups[label]
                group.holds.add((check, value))
                (group.forbids if check < firm else group.doubts).update(opposed[value])

    def run(self, links: Links, some: Ints) -> Ints:
        """Returns the links that were taken."""
        order, left, right = in_order(self._table, links.take(some))
        some, ends = some[order], (self._labels[left].tolist(), self._labels[right].tolist())
        edges = list(zip(some.tolist(), *ends, links.strength[some].tolist(), strict=True))
        for _, left, right, strength in edges:
            self._groups[left].neighbours.setdefault(right, strength)
            self._groups[right].neighbours.setdefault(left, strength)
        taken: list[int] = []
        for link, left, right, strength in edges:
            one, other = self._group(left), self._group(right)
            if one is other:
                continue
            # A link to a group that has since been absorbed was scored without the rest of it.
            stale = (one.label != left or other.label != right) and one.doubts and one.at_odds(other)
            if reason := self._refusal(one, other, strength, links, link) or (stale and Reason.WEAK_EVIDENCE.value):
                links.reason[link] = reason
                continue
            if one.size < other.size:
                one, other = other, one
            one.absorb(other)
            self._merged[other.label] = one.label
            taken.append(link)
        return np.array(taken, np.int64)

    def _group(self, label: int) -> Group:
        while label in self._merged:
            label = self._merged[label]
        return self._groups[label]

    def _refusal(self, one: Group, other: Group, strength: float, links: Links, link: int) -> str | None:
        rule = links.rule[link]
        forbidden = one.forbidden(other)
        if forbidden and rule in (STEWARD, VERIFIED):
            forbidden = {value for value in forbidden if not self._overruled(value, links, link)}
        if forbidden:
            return self._clashes[min(forbidden)[0]].reason
        if rule == STEWARD:
            return None
        if one.size + other.size > self._guards.max_profile_size:
            return Reason.PROFILE_SIZE.value
        if rule == VERIFIED:
            return None
        if self._guards.refuse_ambiguous and (self._torn(one, other, strength) or self._torn(other, one, strength)):
            return Reason.AMBIGUOUS.value
        return None

    def _overruled(self, value: Value, links: Links, link: int) -> bool:
        """A steward overrules every veto, and a sign-in those between its own two records. Neither undoes DIFFERENT."""
        found = self._clashes[value[0]]
        own = value[1] in (found.value_of[links.left[link]], found.value_of[links.right[link]])
        return found.reason != Reason.DIFFERENT and (own or links.rule[link] == STEWARD)

    def _torn(self, group: Group, suitor: Group, strength: float) -> bool:
        """Whether the group fits, about as well, someone who cannot be the suitor."""
        if not suitor.forbids and not suitor.doubts:
            return False
        for label, pull in group.neighbours.items():
            if pull > strength - MARGIN:
                rival = self._group(label)
                if rival is group or rival is suitor or rival.at_odds(group) or not rival.at_odds(suitor):
                    continue
                if rival.forbidden(suitor) or not self._may_be_one(group, rival, suitor):
                    return True
        return False

    def _may_be_one(self, group: Group, rival: Group, suitor: Group) -> bool:
        """Despite their doubts: they match each other, or are two strays of one name around a larger profile."""
        if rival.label in suitor.neighbours:
            return True
        reasons = {self._clashes[check].reason for check, _ in rival.doubted(suitor)}
        return group.size > max(rival.size, suitor.size) and "veto:first_name" not in reasons


def in_order(table: Table, links: Links) -> tuple[Ints, Ints, Ints]:
    """The one order of edges, strongest first with ties by record id, and their ends with the smaller id first."""
    left, right = table.ranks(np.concatenate((links.left, links.right))).reshape(2, -1)
    order = np.lexsort((np.maximum(left, right), np.minimum(left, right), -links.strength))
    ends = np.where(left < right, (links.left, links.right), (links.right, links.left))
    return order, ends[0][order], ends[1][order]


def strongest_first(table: Table, links: Links) -> Links:
    if len(links.left) < 2:
        return links
    order, left, right = in_order(table, links)
    return links.take(order)._replace(left=left, right=right)
