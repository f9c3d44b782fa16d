"""Puts candidate pairs to the rules."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from .arrays import Ints
from .conflicts import checks_of, first_broken
from .fixed import FixedRules
from .links import LEARNT, NO_LINKS, Links, Reason
from .pairs import Pairs
from .screening import screen
from .table import Table
from .weights import Weigher

CHUNK = 50_000
# From here a learnt pair is linked by itself. Between the two, it waits for the evidence of whole profiles.
SURE = 12.0
PLAUSIBLE = -5.0


class Scored(NamedTuple):
    # To be linked unless a guard objects.
    firm: Links
    # Left to the evidence of whole profiles.
    weak: Links
    vetoed: Links
    near: Links


NOTHING_SCORED = Scored(NO_LINKS, NO_LINKS, NO_LINKS, NO_LINKS)


class Scorer:
    def __init__(self, table: Table, rules: FixedRules, weigher: Weigher | None) -> None:
        self._table, self._checks, self._weigher = table, checks_of(table), weigher
        self._firm_checks = checks_of(table, weighed=True) if weigher and self._checks else self._checks
        self._discounts = weigher.discounts(table) if weigher else []
        self._rules = rules

    def score(self, left: Ints, right: Ints) -> Scored:
        if not len(left):
            return NOTHING_SCORED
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
        linked, suggested, near, strength, rule, reason = self._rules.apply(pairs)
        links = Links(pairs.left, pairs.right, strength, rule, reason)
        weak = np.zeros(len(pairs), np.bool_)
        if self._weigher:
            evidence = self._weigher.evidence(pairs, self._discounts)
            bits = self._weigher.bits(evidence)
            weak = (bits >= PLAUSIBLE) & ~barred
            links.rule[weak & ~linked], links.reason[weak] = LEARNT, None
            links.strength[:] = np.where(linked, np.maximum(bits, self._weigher.threshold), bits)
            sure = (bits >= max(SURE, self._weigher.threshold)) & ~self._weigher.uncorroborated(evidence)
            linked = linked | (weak & sure)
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
