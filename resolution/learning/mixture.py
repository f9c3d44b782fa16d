"""Expectation-maximisation over what a pair can be: one person, relatives, twins, namesakes or strangers."""

from typing import NamedTuple

import numpy as np

from ...model.fields import Level
from ...model.learnt import FieldWeights, LearntRule, Priors
from ..arrays import Floats, Ints, Mask
from ..comparisons.levels import DIFFERENT, LEVELS, SAME
from ..forms import Reading
from ..weights import Hypotheses, Weigher

ITERATIONS = 9
# The beliefs below count as this many pairs.
BELIEF = 20.0
# Shares of: blank, different, distant, lookalike, loose, partial, typo, variant, same.
_STEADY = np.array([0, 0.01, 0.005, 0.005, 0.015, 0.03, 0.06, 0.03, 0.85])
_CHANGING = np.array([0, 0.2, 0.01, 0.01, 0.02, 0.03, 0.05, 0.01, 0.68])
_SOMETIMES_SHARED = np.array([0, 0.65, 0.02, 0.002, 0.03, 0.003, 0.02, 0.005, 0.29])
# Relatives share none of these.
PERSONAL = ("first_name", "middle_name", "birth_date", "gender", "identifiers")
# Even a file that shows no relatives may come to hold some: so many for each matching pair.
FEWEST_RELATIVES = 0.01
# The least and the most of relatives that are twins, and likewise namesakes.
FEWEST_DOUBLES, MOST_DOUBLES = 0.03, 0.5
# However small the file, two records are no likelier than this to match.
HIGHEST_PRIOR = 1 / 200


class Strangers(NamedTuple):
    """The chance of each level of one field, for a value that is not common and for any value."""

    reading: Reading
    rare: Floats
    overall: Floats
    implied_by: tuple[str, ...]
    # The levels worth a weight of their own.
    listed: Mask


class Observed(NamedTuple):
    levels: Ints
    lost: Floats
    # 1 or 0 where a steward has decided, and otherwise NaN.
    known: Floats

    def take(self, some: Ints) -> "Observed":
        return Observed(self.levels.take(some, axis=1), self.lost.take(some, axis=1), self.known[some])


def believed(field: Strangers, trusting: bool) -> tuple[Floats, Floats | None]:
    """The levels to expect of one person, and of relatives. An attribute is trusted only to start with."""
    name = field.reading.field
    if name in PERSONAL:
        return _STEADY, None
    if name.startswith("attributes."):
        return _CHANGING if trusting and field.overall[SAME] < 0.1 else field.overall, field.overall
    if name in ("emails", "phones", "devices"):
        return _CHANGING, _SOMETIMES_SHARED
    return (_STEADY + _CHANGING) / 2 if name == "last_name" else _CHANGING, _CHANGING


def posteriors(rule: LearntRule, observed: Observed) -> Hypotheses:
    weigher = Weigher(rule)
    odds = weigher.hypotheses(weigher.counted(weigher.weigh(observed.levels, observed.lost)), rule.priors)
    same, *family = (np.exp2(bits.clip(-200, 200), dtype=np.float64) for bits in odds)
    otherwise = 1 + np.add.reduce(family)
    same = np.where(np.isnan(observed.known), same / (same + otherwise), observed.known)
    return Hypotheses(same, *(each / otherwise * (1 - same) for each in family))


def fit(fields: list[Strangers], observed: Observed, size: int, start: Hypotheses | None) -> LearntRule:
    pairs = max(size * (size - 1) / 2, 1)
    rule = _rule(
        fields, [believed(field, trusting=True) for field in fields], _priors([size / 4, size / 4, 0, 0], pairs)
    )
    found = start or posteriors(rule, observed)
    for iteration in range(ITERATIONS):
        if iteration == (0 if start else 1):
            likely = (np.add.reduce(found) > 1e-5).nonzero()[0]
            observed, found = observed.take(likely), Hypotheses(*(each[likely] for each in found))
        counted = ~Weigher(rule).implied(observed.levels)
        family = np.add.reduce(found[1:])
        shares: list[tuple[Floats, Floats | None]] = []
        for field, levels, kept in zip(fields, observed.levels, counted, strict=True):
            own, relatives = believed(field, trusting=False)
            shares.append(
                (
                    _shares(levels, kept, found.same_person, own),
                    relatives if relatives is None else _shares(levels, kept, family, relatives),
                )
            )
        rule = _rule(fields, shares, _priors([each.sum() for each in found], pairs))
        found = posteriors(rule, observed)
    return rule


def _shares(levels: Ints, kept: Mask, weights: Floats, belief: Floats) -> Floats:
    counts = np.bincount(levels * kept, weights, len(LEVELS)) + BELIEF * belief
    counts[0] = 0
    return counts / counts.sum()


def _priors(counts: list[float], pairs: float) -> Priors:
    same = min((counts[0] + 1) / pairs, HIGHEST_PRIOR)
    seen, *doubles = (same * (count + 1) / (counts[0] + 1) for count in counts[1:])
    relative = max(seen, same * FEWEST_RELATIVES)
    twin, namesake = (max(min(each, seen * MOST_DOUBLES), relative * FEWEST_DOUBLES) for each in doubles)
    same, relative, twin, namesake = np.log2([same, relative, twin, namesake]).round(2).tolist()
    return Priors(same_person=same, relative=relative, twin=twin, namesake=namesake)


def _rule(fields: list[Strangers], shares: list[tuple[Floats, Floats | None]], priors: Priors) -> LearntRule:
    weights = (
        FieldWeights(
            field=field.reading.field,
            compare_as=field.reading.form,
            same_person=_bits(own, field),
            relative={} if relatives is None else _bits(relatives, field),
            implied_by=field.implied_by,
        )
        for field, (own, relatives) in zip(fields, shares, strict=True)
    )
    return LearntRule(threshold=0.5, priors=priors, block_on=(), fields=tuple(weights))


def _bits(shares: Floats, field: Strangers) -> dict[Level, float]:
    bits = np.log2(shares[1:].clip(1e-9) / field.rare[1:])
    # No lesser agreement says more than a full one, or less than none.
    bits = bits.clip(min(bits[DIFFERENT - 1], bits[-1]), max(bits[-1], bits[DIFFERENT - 1])).clip(-40, 40)
    return {LEVELS[level]: round(float(bits[level - 1]), 1) for level in field.listed.nonzero()[0][::-1] if level}
