"""How far to trust the fitted odds: the threshold, and the vetoes that this data's mistakes would trip."""

from itertools import compress

import numpy as np

from ...model.learnt import LearntRule
from ...model.rules import MAX_CRITERIA, Criterion, Guards, Veto
from ..arrays import Floats
from ..comparisons.levels import DIFFERENT, LEVELS
from ..conflicts import checks_for
from ..pairs import Pairs
from .mixture import MOST_DOUBLES, Observed, posteriors

# A wrong link costs this many missed ones.
CAUTION = 2.0
# A kind of disagreement counts as a mistake in the data once it is seen in so many matches, and such a share of them.
FEWEST_MISTAKES = 20
FEWEST_MISTAKES_SHARE = 0.001
# Where there are families, the fields that tell their members apart must be wrong this often before they are doubted.
MISTAKES_PER_RELATIVE = 1.0
_SAME_IDENTIFIER = Criterion(field="identifiers")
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
    found = posteriors(wary, observed)
    sure = pairs.take((found.same_person > 0.8).nonzero()[0])
    if not len(sure):
        return guards
    enough, relatives = max(FEWEST_MISTAKES, FEWEST_MISTAKES_SHARE * len(sure)), found.relative.sum()
    vetoes = (_eased(veto, sure, enough, relatives) if veto.field in _MISTYPED else veto for veto in guards.vetoes)
    return guards.model_copy(update={"vetoes": tuple(vetoes)})


def _eased(veto: Veto, sure: Pairs, enough: float, relatives: float) -> Veto:
    seen, identified = np.zeros(len(LEVELS), np.int64), 0
    for check in checks_for(sure.table, veto):
        broken = check.broken(sure)
        seen += np.bincount(sure.levels(check.reading)[broken], minlength=len(LEVELS))
        identified += np.count_nonzero(broken & sure.meets(_SAME_IDENTIFIER))
    mistakes = seen.sum()
    eased = (seen > 0) & (mistakes >= enough)
    if veto.field == "birth_date":
        eased[DIFFERENT] &= mistakes >= relatives * MISTAKES_PER_RELATIVE
    if veto.field == "first_name":
        eased &= mistakes >= relatives * MISTAKES_PER_RELATIVE
        if identified >= enough and (_SAME_IDENTIFIER,) not in veto.unless:
            veto = veto.model_copy(update={"unless": (*veto.unless, (_SAME_IDENTIFIER,))[-MAX_CRITERIA:]})
    return veto.model_copy(update={"outweighed": tuple(compress(LEVELS, eased))})
