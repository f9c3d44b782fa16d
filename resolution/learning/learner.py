"""From records to a ruleset with a learnt rule."""

from collections.abc import Sequence

import numpy as np

from ...model.decisions import Decision, Verdict
from ...model.learnt import LearntRule
from ...model.rules import Ruleset
from ..arrays import Floats, Ints, connect, distinct, pack, unpack
from ..blocking import Blocks, plan
from ..comparisons.levels import DIFFERENT, LEVELS, SAME
from ..decisions import hide_invalid
from ..forms import Reading
from ..inputs import Records, input_of
from ..keys import Recipe
from ..pairs import Pairs
from ..table import Table
from ..weights import Hypotheses, discounts_of, losses
from .mixture import Observed, Strangers, fit, posteriors
from .recipes import Recipes
from .sample import comparable, sample
from .strangers import chance_of, follows_name, implications, level_chances, namesakes, random_pairs
from .tolerance import threshold, tolerant

_ALWAYS_GRADED = ("first_name", "last_name", "birth_date")
_ANSWERS = {Verdict.SAME: 1.0, Verdict.VERIFIED: 1.0, Verdict.DIFFERENT: 0.0}


def learn(records: Records, base: Ruleset, decisions: Sequence[Decision] = (), total: int | None = None) -> Ruleset:
    """`base` with a learnt rule beside its own. With nothing to learn from, `base` itself.

    Given their `total`, the records need only include those with the lowest lots.
    """
    total = total or len(records)
    table = sample(input_of(records), base, decisions, total)
    readings = comparable(table) if table.size > 1 else []
    if not readings:
        return base
    have = plan(base.model_copy(update={"learnt": None}))
    Blocks(table, {recipe: root for recipe, root in have.items() if root})
    hide_invalid(table, decisions)
    recipes, answers = Recipes(table, readings), _answers(table, decisions)
    packed = distinct(np.concatenate((recipes.training_pairs(), np.array(list(answers), np.int64))))
    known = np.full(len(packed), np.nan)
    known[packed.searchsorted(list(answers))] = list(answers.values())
    training = _Training(Pairs(table, *unpack(packed)), readings, known)
    # Chance agreement is measured between people, so the first fit only finds out who they are.
    _, _, found = training.fit(None, None)
    sure = found.same_person > 0.5
    pairs = training.pairs
    rule, observed, found = training.fit(connect(np.arange(table.size), pairs.left[sure], pairs.right[sure]), found)
    likely = (found.same_person > 0.2).nonzero()[0]
    chosen = recipes.choose(pairs.left[likely], pairs.right[likely], found.same_person[likely], have, total)
    unaided = posteriors(rule, observed._replace(known=known * np.nan)).same_person
    learnt = rule.model_copy(
        update={"threshold": threshold(unaided, found.same_person), "block_on": tuple(map(_written, chosen))}
    )
    return base.model_copy(update={"learnt": learnt, "guards": tolerant(base.guards, rule, pairs, observed)})


def _answers(table: Table, decisions: Sequence[Decision]) -> dict[int, float]:
    answers: dict[int, float] = {}
    for decision in decisions:
        left, right = table.rows.get(decision.individual_id), table.rows.get(decision.other_id or "")
        if decision.verdict in _ANSWERS and left is not None and right is not None and left != right:
            pair = int(pack(np.array([left]), np.array([right]))[0])
            answers[pair] = min(answers.get(pair, 1.0), _ANSWERS[decision.verdict])
    return answers


def _written(recipe: Recipe) -> tuple[str, ...]:
    return tuple(str(part._replace(reading=Reading(part.reading.field))) for part in recipe)


class _Training:
    def __init__(self, pairs: Pairs, readings: list[Reading], known: Floats) -> None:
        self.pairs, self._readings, self._known = pairs, readings, known
        self._random = random_pairs(pairs.table)
        self._levels, self._random_levels = (
            np.array([each.levels(reading) for reading in readings]) for each in (pairs, self._random)
        )

    def fit(self, people: Ints | None, start: Hypotheses | None) -> tuple[LearntRule, Observed, Hypotheses]:
        table = self.pairs.table
        labels = np.arange(table.size) if people is None else people
        chances = {reading: chance_of(table, reading, labels) for reading in self._readings}
        discounts = [discounts_of(table, reading, chance.common) for reading, chance in chances.items()]
        levels = self._random_levels * (labels[self._random.left] != labels[self._random.right])
        lost, implied = losses(self._random, levels, discounts), implications(table, chances, people)
        alike, fields = namesakes(table, labels), list[Strangers]()
        for row, (reading, chance) in enumerate(chances.items()):
            rare, overall = level_chances(levels[row], lost[row], chance)
            if reading.field == "emails" or reading.field.startswith("attributes."):
                rare = follows_name(rare, alike.levels(reading))
            listed = np.bincount(self._levels[row], minlength=len(LEVELS)) > 0
            listed[slice(None) if reading.field in _ALWAYS_GRADED else [DIFFERENT, SAME]] = True
            fields.append(Strangers(reading, rare, overall, implied[reading], listed))
        observed = Observed(self._levels, losses(self.pairs, self._levels, discounts), self._known)
        rule = fit(fields, observed, table.size, start)
        weights = (
            each.model_copy(update={"common": chance.common})
            for each, chance in zip(rule.fields, chances.values(), strict=True)
        )
        return rule.model_copy(update={"fields": tuple(weights)}), observed, posteriors(rule, observed)
