"""How a learnt rule scores the pairs that it is given, to show where its threshold falls."""

from collections.abc import Sequence

import numpy as np

from ...model.decisions import Decision
from ...model.rules import Ruleset
from ...model.stewardship import ScoreBand
from ..blocking import Blocks, plan
from ..inputs import Records, input_of
from ..pairs import Pairs
from ..weights import Weigher
from .sample import sample

# In bits. The first and the last band take all that lies beyond them.
EDGES = np.arange(-30, 32, 2)


def distribution(records: Records, ruleset: Ruleset, decisions: Sequence[Decision] = ()) -> list[ScoreBand]:
    """Over the candidate pairs among the records that learning samples."""
    if ruleset.learnt is None:
        return []
    table, weigher = sample(input_of(records), ruleset, decisions), Weigher(ruleset.learnt)
    pairs = Pairs(table, *Blocks(table, plan(ruleset)).pairs())
    if not len(pairs):
        return []
    bits = weigher.bits(weigher.evidence(pairs, weigher.discounts(table)))
    counts, _ = np.histogram(bits.clip(EDGES[0], EDGES[-1]), EDGES)
    return list(map(ScoreBand, EDGES.tolist(), counts.tolist()))
