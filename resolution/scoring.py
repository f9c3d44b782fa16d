"""Puts candidate pairs to the rules."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ..model.rules import MatchRule
from .arrays import Floats, Ints, Mask
from .comparisons.levels import DIFFERENT, SAME
from .conflicts import Check, checks_of, first_broken
from .forms import Reading
from .links import LEARNT, NO_LINKS, Links, Reason
from .pairs import Pairs, fields_behind
from .screening import screen
from .table import Table
from .weights import Weigher

CHUNK = 100_000
# Each rule that a pair passes counts as this many bits, which is more than the margin for ambiguity.
RULE_STRENGTH = 10.0
# From here a learnt pair is linked by itself. Between the two, it waits for the evidence of whole profiles.
SURE = 7.0
PLAUSIBLE = -5.0


class Scored(NamedTuple):
    # To be linked unless a guard objects.
    firm: Links
    # Left to the evidence of whole profiles.
    weak: Links
    vetoed: Links
    near: Links


def passes(rule: MatchRule, pairs: Pairs) -> Mask:
    return pairs.meet_all(rule.criteria) & _admitted(rule, pairs)


def _admitted(rule: MatchRule, pairs: Pairs) -> Mask | bool:
    if not rule.filters:
        return True
    admitted = pairs.table.admits(rule.filters)
    return admitted[pairs.left] & admitted[pairs.right]


class Scorer:
    def __init__(self, table: Table, checks: list[Check], weigher: Weigher | None) -> None:
        self._table, self._checks, self._weigher = table, checks, weigher
        self._firm_checks = checks_of(table, weighed=True) if weigher and checks else checks
        self.discounts = weigher.discounts(table) if weigher else []
        self._rules = sorted(table.ruleset.rules, key=lambda rule: rule.action != "link")

    def score(self, left: Ints, right: Ints) -> Scored:
        if not len(left):
            return Scored(NO_LINKS, NO_LINKS, NO_LINKS, NO_LINKS)
        chunks = [(left[at : at + CHUNK], right[at : at + CHUNK]) for at in range(0, len(left), CHUNK)]
        # The first chunk builds the columns that the others share.
        parts = [self._chunk(chunks[0])]
        if len(chunks) == 1:
            return parts[0]
        with ThreadPoolExecutor(2) as pool:
            parts += pool.map(self._chunk, chunks[1:])
        return Scored(*map(Links.join, zip(*parts, strict=True)))

    def _chunk(self, ends: tuple[Ints, Ints]) -> Scored:
        pairs, barred = screen(Pairs(self._table, *ends), self._firm_checks)
        links = Links.of(pairs.left, pairs.right, np.zeros(len(pairs)), LEARNT)
        linked, suggested, near = self._apply_rules(pairs, links)
        weak = np.zeros(len(pairs), np.bool_)
        if self._weigher:
            bits = self._weigher.bits(self._weigher.evidence(pairs, self.discounts))
            weak = (bits >= PLAUSIBLE) & ~barred
            links.rule[weak & ~linked], links.reason[weak] = LEARNT, None
            links.strength[:] = np.where(linked, np.maximum(bits, self._weigher.threshold), bits)
            linked |= bits >= max(SURE, self._weigher.threshold)
        some = (linked | weak | suggested | near).nonzero()[0]
        links, linked, weak, suggested = links.take(some), linked[some], weak[some], suggested[some]
        broken = first_broken(self._checks, pairs.take(some))
        vetoed = broken >= 0
        links.reason[weak & ~linked] = Reason.WEAK_EVIDENCE.value
        links.reason[vetoed] = np.array([check.reason for check in self._checks], object)[broken[vetoed]]
        return Scored(
            links.take(linked & ~vetoed),
            links.take(weak & (vetoed | ~linked)),
            links.take(vetoed & ~weak & (linked | suggested)),
            links.take(~vetoed & ~linked & ~weak),
        )

    def _apply_rules(self, pairs: Pairs, links: Links) -> tuple[Mask, Mask, Mask]:
        """Names the first rule that each pair passes, or else the first that it only just fails."""
        linked, suggested, near = np.zeros((3, len(pairs)), np.bool_)
        almost: list[tuple[MatchRule, list[Mask]]] = []
        for rule in self._rules:
            if not self._applies(rule):
                continue
            met = [pairs.meets(criterion) for criterion in rule.criteria]
            failures = len(met) - np.add.reduce(met, dtype=np.int8) + np.logical_not(_admitted(rule, pairs)) * 2
            passed = failures == 0
            links.rule[passed & ~linked & ~suggested] = rule.name
            if rule.action == "link":
                linked |= passed
                links.strength[passed] += RULE_STRENGTH + self._closeness(rule, pairs, passed)
                if len(met) > 1:
                    almost.append((rule, [(failures == 1) & ~each for each in met]))
            else:
                suggested |= passed
        links.reason[suggested & ~linked] = Reason.SUGGESTED.value
        for rule, failed in almost:
            for criterion, alone in zip(rule.criteria, failed, strict=True):
                # A close value is worth a look. A missing or a plainly different one is not.
                alone &= (pairs.levels(Reading.of(criterion)) > DIFFERENT) & ~(linked | suggested | near)
                if alone.any():
                    links.rule[alone], links.reason[alone] = rule.name, f"criterion:{criterion.field}"
                    near |= alone
        return linked, suggested, near

    def _applies(self, rule: MatchRule) -> bool:
        """False where no record at all has a field that the rule needs."""
        needed = (Reading.of(criterion) for criterion in rule.criteria if criterion.match_on_blank == "never")
        return not any(all(self._table.evidence(part).empty for part in fields_behind(each)) for each in needed)

    @staticmethod
    def _closeness(rule: MatchRule, pairs: Pairs, passed: Mask) -> Floats:
        """Up to one bit, so that exact matches are taken before fuzzy ones."""
        levels = [pairs.levels(Reading.of(criterion))[passed] for criterion in rule.criteria]
        return (np.add.reduce(levels) / (SAME * len(levels))).round(3)
