"""Why two records match or do not, for a person to read."""

import numpy as np

from ..model.fields import ADDRESS_PARTS
from ..model.matching import Comparison, CriterionCheck, Edge, Outcome, RuleCheck
from ..model.rules import MatchRule
from .comparisons.levels import BLANK, LEVELS
from .conflicts import checks_of
from .fixed import passes
from .forms import Reading
from .links import LEARNT, PROFILE_EVIDENCE, STEWARD, VERIFIED, Reason
from .pairs import Pairs
from .table import Table
from .weights import Weigher, to_probability

_GROUNDS = {
    STEWARD: "a steward's decision",
    VERIFIED: "a verified sign-in",
    LEARNT: "the learnt rule",
    PROFILE_EVIDENCE: "the learnt rule, on the evidence of both whole profiles",
}
_REASONS: dict[str, str] = {
    Reason.AMBIGUOUS: "one side fits another, different person just as well",
    Reason.DIFFERENT: "a steward decided that these profiles hold different people",
    Reason.KIND: "a customer and an employee are never one profile",
    Reason.PROFILE_SIZE: "the profile would grow past its size limit",
    Reason.SUGGESTED: "that rule only suggests",
    Reason.WEAK_EVIDENCE: "the evidence is not strong enough",
    "veto": "they disagree on {}",
    "unique_source": "each has a record from {}, which holds no duplicates",
    "criterion": "{} is close but not close enough",
}


def describe(edge: Edge) -> str:
    grounds = _GROUNDS.get(edge.rule, f"the rule '{edge.rule}'")
    if edge.outcome is Outcome.LINKED:
        return f"Linked by {grounds}."
    verdict = "Kept apart despite" if edge.outcome is Outcome.REFUSED else "A possible match under"
    return f"{verdict} {grounds}: {_why(edge.reason or Reason.WEAK_EVIDENCE)}."


def describe_key(key: str) -> str:
    """An overused key for a report, such as "phones ending 55550100"."""
    recipe, _, value = key.partition("=")
    return f"{recipe.replace('+', ' + ')}{' ending' if recipe.endswith('phones') else ':'} {value.replace('|', ', ')}"


def _why(reason: str) -> str:
    code, _, subject = reason.partition(":")
    return _REASONS.get(code, code).format(subject)


def _sentence(reason: str) -> str:
    why = _why(reason)
    return why[0].upper() + why[1:]


def comparison(table: Table, weigher: Weigher | None, share_a_key: bool) -> Comparison:
    """Of the table's two records."""
    pair = Pairs(table, np.array([0]), np.array([1]))
    rules = [_rule_check(rule, pair) for rule in table.ruleset.rules]
    if weigher:
        rules.append(_learnt_check(weigher, pair))
    vetoes: list[str] = []
    for check in checks_of(table):
        if check.broken(pair)[0]:
            left, right = (_shown(table, check.reading.field, row) for row in (0, 1))
            vetoes.append(f"{_sentence(check.reason)}: {left} and {right}.")
    if len(set(table.raw("kind").entry_hashes.tolist())) > 1:
        vetoes.append(f"{_sentence(Reason.KIND)}.")
    elif not table.admits(table.ruleset.filters).all():
        vetoes.append("The ruleset's filters leave one of them out of matching.")
    elif not share_a_key and any(rule.passed for rule in rules):
        vetoes.append("They share no blocking key that is in use, so they are never compared.")
    return Comparison(table.ids[0], table.ids[1], rules, vetoes)


def _rule_check(rule: MatchRule, pair: Pairs) -> RuleCheck:
    checks = [
        _check(pair, Reading.of(criterion), criterion.method.value, bool(pair.meets(criterion)[0]))
        for criterion in rule.criteria
    ]
    for each in rule.filters:
        values = (_shown(pair.table, each.field, row) for row in (0, 1))
        checks.append(CriterionCheck(each.field, "filter", *values, passed=bool(pair.table.admits([each]).all())))
    if rule.action == "suggest":
        checks.append(CriterionCheck("action", "suggest", None, None, False, note="This rule only suggests."))
    return RuleCheck(rule.name, rule.action == "link" and bool(passes(rule, pair)[0]), checks)


def _learnt_check(weigher: Weigher, pair: Pairs) -> RuleCheck:
    evidence = weigher.evidence(pair, weigher.discounts(pair.table))
    bits = weigher.bits(evidence)
    weights: list[float] = weigher.counted(evidence).same_person[:, 0].tolist()
    checks = [
        _check(pair, reading, LEARNT, weight > 0, round(weight, 2))
        for reading, weight in zip(weigher.readings, weights, strict=True)
    ]
    passed = bool(bits[0] >= weigher.threshold)
    note = f"Probability {to_probability(bits)[0]:.4f}, against a threshold of {weigher.rule.threshold}."
    # What the prior odds and the chance of being relatives take away, so that the weights add up to the score.
    rest = round(float(bits[0]) - sum(weights), 2)
    return RuleCheck(LEARNT, passed, [*checks, CriterionCheck("prior odds", LEARNT, None, None, passed, rest, note)])


def _check(pair: Pairs, reading: Reading, method: str, passed: bool, weight: float | None = None) -> CriterionCheck:
    table, level = pair.table, int(pair.levels(reading)[0])
    left, right = (_shown(table, reading.field, row) for row in (0, 1))
    note = LEVELS[level].value
    if level == BLANK and left and right:
        usable = all(table.column(reading).text(row) for row in (0, 1))
        hidden = any(table.column(reading).text(row) != table.evidence(reading).text(row) for row in (0, 1))
        note = "overused" if hidden else "not comparable" if usable else "junk"
    return CriterionCheck(reading.field, method, left, right, passed, weight, note)


def _shown(table: Table, field: str, row: int) -> str | None:
    """The source's spelling where there is one."""
    if field.startswith("identifiers."):
        return "; ".join(table.column(Reading(field)).text(row)) or None
    parts = [table.raw(part) for part in (ADDRESS_PARTS if field == "addresses" else (field,))]
    entries = (", ".join(filter(None, (part.value(entry) for part in parts))) for entry in parts[0].entries_of(row))
    return "; ".join(filter(None, entries)) or "; ".join(table.column(Reading(field)).text(row)) or None
