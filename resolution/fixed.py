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
RULE_STRENGTH = 10.0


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
        self._rules = sorted(rules, key=lambda rule: rule.action != "link")
        self._linking = sum(rule.action == "link" for rule in rules)
        self._criteria = list(dict.fromkeys(criterion for rule in self._rules for criterion in rule.criteria))
        self._readings = [Reading.of(criterion) for criterion in self._criteria]
        self._uses = np.array([[each in rule.criteria for each in self._criteria] for rule in self._rules], np.float32)
        self._names = np.array([rule.name for rule in self._rules], object)
        self._failures = np.array([f"criterion:{criterion.field}" for criterion in self._criteria], object)

    def apply(self, pairs: Pairs) -> Verdicts:
        rule, reason = np.empty((2, len(pairs)), object)
        if not self._rules:
            never = np.zeros(len(pairs), np.bool_)
            return Verdicts(never, never, never, np.zeros(len(pairs)), rule, reason)
        failed = ~np.array([pairs.meets(criterion) for criterion in self._criteria])
        levels = np.array([pairs.levels(reading) for reading in self._readings])
        failures = self._sum(failed)
        for at, each in enumerate(self._rules):
            if each.filters:
                failures[at, ~_admitted(each, pairs)] = len(self._criteria) + 1
        passed = failures == 0
        links = slice(self._linking)
        linked, matched = passed[links].any(axis=0), passed.any(axis=0)
        # Up to one more bit for a rule, so that exact matches are taken before fuzzy ones.
        closeness = self._sum(levels)[links] * 1_000 // (SAME * self._uses[links].sum(axis=1, keepdims=True))
        strength = ((RULE_STRENGTH * 1_000 + closeness) * passed[links]).sum(axis=0, dtype=np.float64) / 1_000
        # A close value is worth a look. A missing or a plainly different one is not.
        failed &= levels > DIFFERENT
        almost = (failures == 1) & (self._sum(failed) == 1) & (self._uses.sum(axis=1, keepdims=True) > 1)
        near = almost[links].any(axis=0) & ~matched
        rule[matched] = self._names[passed[:, matched].argmax(axis=0)]
        reason[matched & ~linked] = Reason.SUGGESTED.value
        if near.any():
            first = almost[:, near].argmax(axis=0)
            rule[near] = self._names[first]
            reason[near] = self._failures[(failed[:, near] * self._uses[first].T).argmax(axis=0)]
        return Verdicts(linked, matched & ~linked, near, strength, rule, reason)

    def _sum(self, by_criterion: Mask | Ints) -> Floats:
        """Over each rule's criteria."""
        return self._uses @ by_criterion.astype(np.float32)
