"""Applies a learnt rule: the odds that two records are one person, not strangers or members of one family."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..model.fields import NAMES, Level
from ..model.learnt import LearntRule, Priors
from .arrays import Floats, Ints, Mask
from .comparisons.levels import BLANK, LEVELS, LOOKALIKE, LOOSE, SAME, TYPO
from .forms import Reading
from .pairs import Pairs
from .table import Table

# A name alone never makes a match: some other field must give this many bits.
SUPPORT = 0.5
# Twins get look-alike names this many bits more often than strangers do.
RHYMING = 4.0
# Below 1, one odd member of a profile cannot speak for all of it.
POOLING = 0.6
_NAMESAKES_SHARE = (*NAMES, "gender", "birth_date")
# What a twin, and a parent of the same name, have in common with a person beyond what any relative has.
_TWIN = ("birth_date",)
_NAMESAKE = ("first_name", "middle_name", "gender")


def to_bits(probability: float) -> float:
    return float(np.log2(probability / (1 - probability)))


def to_probability(bits: Floats) -> Floats:
    return 1 / (1 + np.exp2(-bits.astype(np.float64).clip(-60, 60)))


class Evidence(NamedTuple):
    """A row for each field and a column for each pair."""

    levels: Ints
    same_person: Floats
    relative: Floats

    def pooled(self, starts: Ints) -> "Evidence":
        """For two profiles, from runs of their members' pairs: a value may be a copy of any member's."""
        held = self.levels > 0
        counts = np.add.reduceat(held, starts, axis=1, dtype=np.int32)

        def mean(bits: Floats) -> Floats:
            total = np.add.reduceat(np.exp2(bits * POOLING, dtype=np.float64) * held, starts, axis=1)
            return np.log2((total + (counts == 0)) / counts.clip(1)) / POOLING

        return Evidence(np.maximum.reduceat(self.levels, starts, axis=1), mean(self.same_person), mean(self.relative))


class Hypotheses(NamedTuple):
    """The odds of each against two strangers, in bits."""

    same_person: Floats
    relative: Floats
    twin: Floats
    namesake: Floats

    @property
    def otherwise(self) -> Floats:
        return np.log2(1 + sum(np.exp2(bits.clip(-200, 200), dtype=np.float64) for bits in self[1:]))


class Weigher:
    def __init__(self, rule: LearntRule) -> None:
        self.rule = rule
        self.threshold = to_bits(rule.threshold)
        self.readings = [Reading(weights.field, weights.compare_as) for weights in rule.fields]
        self._names = [weights.field for weights in rule.fields]
        self._same_person = np.array([_row(weights.same_person) for weights in rule.fields], np.float32)
        self._relative = np.array([_row(weights.relative) for weights in rule.fields], np.float32)
        self._offsets = np.arange(len(rule.fields), dtype=np.int16)[:, None] * np.int16(len(LEVELS))
        self._shared = np.array([[bool(weights.relative)] for weights in rule.fields])
        self._common = [weights.common for weights in rule.fields]
        self._implied = [self._rows(weights.implied_by) for weights in rule.fields]
        self._corroborating = self._rows([name for name in self._names if name not in _NAMESAKES_SHARE])

    def discounts(self, table: Table) -> list[Floats | None]:
        return [discounts_of(table, *each) for each in zip(self.readings, self._common, strict=True)]

    def evidence(self, pairs: Pairs, discounts: list[Floats | None]) -> Evidence:
        levels = np.array([pairs.levels(reading) for reading in self.readings])
        return self.weigh(levels, losses(pairs, levels, discounts))

    def weigh(self, levels: Ints, lost: Floats) -> Evidence:
        cells = levels + self._offsets
        return Evidence(levels, self._same_person.take(cells) - lost, self._relative.take(cells) - lost * self._shared)

    def implied(self, levels: Ints) -> Mask:
        """Marks the fields whose agreement would follow from another's, as a town's does from its postcode."""
        implied = np.zeros(levels.shape, np.bool_)
        for row, others in enumerate(self._implied):
            if others:
                implied[row] = levels[others].max(axis=0) >= TYPO
        return implied

    def counted(self, evidence: Evidence) -> Evidence:
        kept = ~self.implied(evidence.levels) | (evidence.levels < LOOSE)
        return Evidence(evidence.levels, evidence.same_person * kept, evidence.relative * kept)

    def hypotheses(self, counted: Evidence, priors: Priors) -> Hypotheses:
        own, family = counted.same_person, _total(counted.relative)
        rhyming = self.level(counted.levels, "first_name") == LOOKALIKE
        return Hypotheses(
            priors.same_person + _total(own),
            priors.relative + family,
            priors.twin + family + _total(own[self._rows(_TWIN)]) + rhyming * np.float32(RHYMING),
            priors.namesake + family + _total(own[self._rows(_NAMESAKE)]),
        )

    def level(self, levels: Ints, field: str) -> Ints:
        """Blank for a field that the rule does not read."""
        return levels[self._rows((field,))].max(axis=0, initial=0)

    def bits(self, evidence: Evidence, head_start: Floats | float = 0.0, attested: Mask | None = None) -> Floats:
        """`attested` marks the pairs with a profile so large that an odd record is likelier a mistake than a person."""
        counted = self.counted(evidence)
        odds = self.hypotheses(counted, self.rule.priors)
        bits = odds.same_person - odds.otherwise + head_start
        supported = _supported(counted, [*self._rows(("birth_date",)), *self._corroborating])
        doubtful = self._doubtful(counted)
        unsupported = ~supported | (doubtful if attested is None else doubtful & ~attested)
        bits[unsupported] = np.minimum(bits[unsupported], min(self.threshold, 0) - 1)
        return bits.round(3)

    def uncorroborated(self, evidence: Evidence) -> Mask:
        """Only names and a birth date agree. A file that holds nothing else leaves no choice."""
        return ~_supported(evidence, self._corroborating) & bool(self._corroborating)

    def _doubtful(self, evidence: Evidence) -> Mask:
        """Mere namesakes unless all agrees closely, and what may be a relative with no first name."""
        fields = ("first_name", "last_name", "birth_date", "identifiers")
        first, last, born, number = (self.level(evidence.levels, field) for field in fields)
        namesakes = self.uncorroborated(evidence) & ((born < SAME) | (first < TYPO) | (last < TYPO))
        return namesakes | ((first == BLANK) & (born != BLANK) & (born <= LOOSE) & (number < TYPO))

    def _rows(self, fields: Sequence[str]) -> list[int]:
        return [row for row, name in enumerate(self._names) if name in fields]


def discounts_of(table: Table, reading: Reading, common: dict[str, float]) -> Floats | None:
    """The bits that each record's value loses by being common."""
    if not common or (column := table.evidence(reading)).empty:
        return None
    lost = np.fromiter(map(common.get, column.values, repeat(0.0)), np.float32, len(column.values))[column.codes]
    return lost if column.starts is None else np.maximum.reduceat(lost, column.starts[:-1])


def losses(pairs: Pairs, levels: Ints, discounts: list[Floats | None]) -> Floats:
    """The bits that each agreement loses because its value is common."""
    lost = np.zeros(levels.shape, np.float32)
    for row, discount in enumerate(discounts):
        if discount is not None:
            lost[row] = np.maximum(discount[pairs.left], discount[pairs.right]) * (levels[row] >= TYPO)
    return lost


def _supported(evidence: Evidence, rows: list[int]) -> Mask:
    return evidence.same_person[rows].max(axis=0, initial=0) >= SUPPORT


def _total(rows: Floats) -> Floats:
    """Adds in one order whatever the number of pairs, so that rounding never depends on the batch."""
    return sum(rows, np.zeros(rows.shape[1], rows.dtype))


def _row(weights: dict[Level, float]) -> list[float]:
    return [0.0 if level is Level.BLANK else weights.get(level, weights.get(Level.DIFFERENT, 0.0)) for level in LEVELS]
