"""Holds a person's facts against what an agent requires."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from ...model.data_graphs import Fact
from ...model.grounding import AttachedGraph, GroundingError, GroundingFault, Grounds, Met


def examine(graphs: Sequence[AttachedGraph], facts: Sequence[Fact], at: datetime) -> Grounds:
    """A value past its age is withheld, so that nothing is built on it."""
    required = [(graph.name, each) for graph in graphs for each in graph.required]
    covered = [[fact for fact in facts if fact.graph == graph and each.covers(fact)] for graph, each in required]
    old = {
        id(fact)
        for (_, each), some in zip(required, covered, strict=True)
        for fact in some
        if each.is_too_old(fact, at)
    }
    grounds = Grounds([fact for fact in facts if id(fact) not in old])
    for (graph, each), some in zip(required, covered, strict=True):
        if fresh := [fact for fact in some if id(fact) not in old]:
            grounds.met.append(Met(graph, each.path, fresh))
        else:
            age = min(((at - fact.as_of) / timedelta(days=1) for fact in some if fact.as_of), default=None)
            code = GroundingFault.TOO_OLD if some else GroundingFault.MISSING
            grounds.errors.append(GroundingError(code, graph, each.path, age, each.max_age_days))
    return grounds
