"""Applies the written rules, all at once: each criterion is tested once, however many rules share it."""

from typing import NamedTuple

import numpy as np

from ..model.rules import MatchRule
from .arrays import Floats, Ints, Mask, Strings
from .comparisons.levels import DIFFERENT, SAME
from .forms import Reading
from .links import Reason
from .pairs import Pairs

# Each rule that a pair passes counts as this many bits, which is more than the margin for ambiguity.
RULE_STRENGTH = 10


class Verdicts(NamedTuple):
    linked: Mask
    suggested: Mask
    near: Mask
    strength: Floats
    # The first rule that each pair passes, or else the first that it only just fails.
    rule: Strings
    reason: Strings


def passes(rule: MatchRule, pairs: Pairs) -> Mask:
    return pairs.meet_all(rule.criteria) & _admitted(rule, pairs)


def _admitted(rule: MatchRule, pairs: Pairs) -> Mask:
    admitted = pairs.table.admits(rule.filters)
    return admitted[pairs.left] & admitted[pairs.right]


class FixedRules:
    def __init__(self, rules: tuple[MatchRule, ...]) -> None:
        self._rules = sorted(rules, key=lambda rule: (rule.action != "link", rule.last_resort))
        self._linking = sum(rule.action == "link" for rule in rules)
        self._criteria = list(dict.fromkeys(criterion for rule in self._rules for criterion in rule.criteria))
        self._readings = [Reading.of(criterion) for criterion in self._criteria]
        # A row for each rule, padded with a criterion that is always met.
        width = max((len(rule.criteria) for rule in rules), default=0)
        self._uses = np.full((len(rules), width), len(self._criteria))
        for row, rule in zip(self._uses, self._rules, strict=True):
            row[: len(rule.criteria)] = [self._criteria.index(criterion) for criterion in rule.criteria]
        self._sizes: Ints = np.array([[len(rule.criteria)] for rule in self._rules], np.int32)
        self._names = np.array([rule.name for rule in self._rules], object)
        self._failures = np.array([f"criterion:{criterion.field}" for criterion in self._criteria], object)

    def apply(self, pairs: Pairs) -> Verdicts:
        rule, reason = np.empty((2, len(pairs)), object)
        linked, suggested, near = np.zeros((3, len(pairs)), np.bool_)
        found = Verdicts(linked, suggested, near, np.zeros(len(pairs)), rule, reason)
        if not self._rules or not len(pairs):
            return found
        padding = np.zeros(len(pairs), np.int8)
        failed = np.array([*(~pairs.meets(criterion) for criterion in self._criteria), padding], np.int8)
        levels = np.array([*map(pairs.levels, self._readings), padding], np.int8)
        failures = self._sum(failed)
        for at, each in enumerate(self._rules):
            if each.filters:
                failures[at, ~_admitted(each, pairs)] = 2
        links, passed = slice(self._linking), failures == 0
        linked[:], matched = passed[links].any(axis=0), passed.any(axis=0)
        suggested[:] = matched & ~linked
        reason[suggested] = Reason.SUGGESTED.value
        some = matched.nonzero()[0]
        passed = passed.take(some, axis=1)
        rule[some] = self._names[passed.argmax(axis=0)]
        # Up to one more bit for a rule, so that exact matches are taken before fuzzy ones.
        closeness = self._sum(levels[:, some]) * (1_000 // (SAME * self._sizes))
        found.strength[some] = ((RULE_STRENGTH * 1_000 + closeness) * passed)[links].sum(axis=0) / 1_000
        # A close value is worth a look. A missing or a plainly different one is not.
        failed &= levels > DIFFERENT
        almost = ((failures == 1) & (self._sum(failed) == 1) & (self._sizes > 1))[links]
        near[:] = almost.any(axis=0) & ~matched
        if len(some := near.nonzero()[0]):
            first = almost[:, some].argmax(axis=0)
            criteria = self._uses[first]
            rule[some] = self._names[first]
            reason[some] = self._failures[
                criteria[np.arange(len(some)), failed[criteria, some[:, None]].argmax(axis=1)]
            ]
        return found

    def _sum(self, by_criterion: Ints) -> Ints:
        """Over each rule's criteria."""
        return by_criterion[self._uses].sum(axis=1, dtype=np.int8)
