"""Two records side by side, and the evidence on them as a waterfall."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ...model.fields import CONTACT_POINTS
from ...model.matching import Comparison, CriterionCheck, RuleCheck
from ...model.records import Record
from ...model.rules import Ruleset
from .wording import shown

SINGLE = ("first_name", "middle_name", "last_name", "full_name", "suffix", "gender", "birth_date")
# Text in runs, each with whether it is marked.
Runs = list[tuple[str, bool]]
_CLOSE = ("variant", "typo", "partial", "loose", "lookalike")
_DIFFED = 200


class Row(NamedTuple):
    field: str
    left: Runs
    right: Runs
    # A level of agreement.
    verdict: str


def values_of(record: Record) -> dict[str, str]:
    values = {field: shown(getattr(record, field)) for field in SINGLE}
    values |= {field: "; ".join(map(shown, getattr(record, field))) for field in CONTACT_POINTS}
    return values | {f"attributes.{name}": shown(value) for name, value in record.attributes.items()}


def _marked(left: str, right: str) -> tuple[Runs, Runs]:
    """The letters that differ, or the whole of two values that are nothing alike."""
    matcher = SequenceMatcher(None, left[:_DIFFED], right[:_DIFFED], autojunk=False)
    if max(len(left), len(right)) > _DIFFED or matcher.ratio() < 0.6:
        return [(left, True)], [(right, True)]
    # A lone letter that two words share by chance is no likeness.
    edits = [
        ("replace" if edit[2] - edit[1] == 1 and edit[1] else edit[0], *edit[1:]) for edit in matcher.get_opcodes()
    ]
    return (
        [(left[start:end], kind != "equal") for kind, start, end, _, _ in edits if start < end],
        [(right[start:end], kind != "equal") for kind, _, _, start, end in edits if start < end],
    )


def side_by_side(left: Record, right: Record, comparison: Comparison) -> Iterator[Row]:
    """The matcher's own word on a field counts, since it knows that two spellings of a number are the same."""
    checks = {check.field: check for rule in comparison.rules for check in rule.criteria if check.method != "filter"}
    ours, theirs = values_of(left), values_of(right)
    for field in ours | theirs:
        one, other, check = ours.get(field, ""), theirs.get(field, ""), checks.get(field)
        if check and field in ("first_name", "last_name"):
            # These may have been taken from a full name.
            one, other = one or (check.left or "").title(), other or (check.right or "").title()
        if field == "full_name" and not (one and other) and "last_name" in checks:
            continue
        if one and other:
            level = check.note if check and check.note not in (None, "blank") else None
            verdict = level or ("same" if one.casefold() == other.casefold() else "different")
            differs = verdict in (*_CLOSE, "different", "distant")
            yield Row(field, *(_marked(one, other) if differs else ([(one, False)], [(other, False)])), verdict)
        elif one or other:
            yield Row(field, [(one, False)] if one else [], [(other, False)] if other else [], "blank")


class Step(NamedTuple):
    check: CriterionCheck
    # In percent of the chart's width.
    start: float
    width: float
    tone: str


@dataclass(frozen=True, slots=True)
class Waterfall:
    rule: RuleCheck
    steps: list[Step]
    # Where the sum starts and ends, and what it must reach, in percent.
    zero: float
    end: float
    needed: float
    total: float
    # Only a learnt rule has these.
    probability: float | None = None
    threshold: float | None = None


def _tone(check: CriterionCheck) -> str:
    return "prior" if check.left is None and check.right is None else "for" if check.passed else "against"


def nearest(comparison: Comparison, name: str | None = None) -> RuleCheck:
    """The rule of this name, or else the one that comes closest to linking them."""

    def distance(rule: RuleCheck) -> tuple[bool, bool, bool, int, int]:
        passed = sum(check.passed for check in rule.criteria)
        return rule.rule != name, not rule.passed, not passed, len(rule.criteria) - passed, -passed

    return min(comparison.rules, key=distance)


def waterfall(comparison: Comparison, ruleset: Ruleset, name: str | None = None) -> Waterfall:
    """In bits under a learnt rule. Otherwise each criterion of one written rule is a step, and it needs them all."""
    threshold = ruleset.learnt.threshold if ruleset.learnt else None
    if threshold:
        rule, needed = comparison.rules[-1], math.log2(threshold / (1 - threshold))
        checks = [rule.criteria[-1], *(check for check in rule.criteria[:-1] if check.weight)]
        weights = [check.weight or 0 for check in checks]
    else:
        rule = nearest(comparison, name)
        checks = sorted(rule.criteria, key=lambda check: not check.passed)
        weights, needed = [1.0] * len(checks), len(checks)
    sums = [0, *accumulate(weights)]
    low, high = min(*sums, needed), max(*sums, needed)

    def place(value: float) -> float:
        return round(1 + 98 * (value - low) / (high - low or 1), 2)

    steps = [
        Step(
            check,
            place(min(start, end)),
            max(0.5, round(abs(place(end) - place(start)), 2)),
            _tone(check) if threshold else "for" if check.passed else "missing",
        )
        for check, start, end in zip(checks, sums, sums[1:], strict=False)
    ]
    total = sums[-1] if threshold else sum(check.passed for check in checks)
    probability = 1 / (1 + 2 ** -max(total, -60)) if threshold else None
    return Waterfall(rule, steps, place(0), place(total), place(needed), total, probability, threshold)
