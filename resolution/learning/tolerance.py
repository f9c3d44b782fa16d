"""How far to trust the fitted odds: the threshold, and the vetoes that this data's mistakes would trip."""

import numpy as np

from ...model.learnt import LearntRule
from ...model.rules import Guards
from ..arrays import Floats
from ..comparisons.levels import LEVELS
from ..conflicts import checks_for
from ..pairs import Pairs
from .mixture import MOST_DOUBLES, Observed, posteriors

# A wrong link costs this many missed ones.
CAUTION = 2.0
# A kind of disagreement counts as a mistake in the data once it is seen in so many matches, and such a share of them.
FEWEST_MISTAKES = 20
FEWEST_MISTAKES_SHARE = 0.001
_MISTYPED = ("first_name", "middle_name", "birth_date", "gender", "identifiers")


def threshold(scores: Floats, matches: Floats) -> float:
    """The one with the best expected F-score, never below even odds."""
    options = np.arange(50, 100) / 100

    def expected(option: float) -> float:
        taken = scores >= option
        return round((1 + CAUTION) * matches[taken].sum() / (CAUTION * taken.sum() + matches.sum() + 1), 9)

    scored = np.array([expected(option) for option in options])
    best = options[scored == scored.max()]
    return float(best[len(best) // 2])


def tolerant(guards: Guards, rule: LearntRule, pairs: Pairs, observed: Observed) -> Guards:
    """Lets the rule outweigh the disagreements that abound among pairs which no family could explain."""
    # The test supposes that half of all relatives are twins, and half are namesakes.
    doubles = rule.priors.relative + float(np.log2(MOST_DOUBLES))
    wary = rule.model_copy(update={"priors": rule.priors.model_copy(update={"twin": doubles, "namesake": doubles})})
    sure = pairs.take((posteriors(wary, observed).same_person > 0.8).nonzero()[0])
    enough = max(FEWEST_MISTAKES, FEWEST_MISTAKES_SHARE * len(sure))
    vetoes = list(guards.vetoes)
    for at, veto in enumerate(vetoes):
        if veto.field in _MISTYPED and len(sure):
            counts = np.zeros(len(LEVELS), np.int64)
            for check in checks_for(pairs.table, veto):
                counts += np.bincount(sure.levels(check.reading)[check.broken(sure)], minlength=len(LEVELS))
            vetoes[at] = veto.model_copy(
                update={"outweighed": tuple(LEVELS[level] for level in (counts >= enough).nonzero()[0])}
            )
    return guards.model_copy(update={"vetoes": tuple(vetoes)})
