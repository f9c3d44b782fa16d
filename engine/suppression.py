"""Keeps an erased person from coming back with the next import."""

import asyncio
from collections.abc import Sequence

from ..graph import privacy
from ..graph.database import Runner
from ..model.audit import pseudonym
from ..model.profiles import Individual
from ..resolution.fingerprints import fingerprints


def marks_of(space_id: str, individual: Individual) -> set[str]:
    """Hashes of the record's id, and of the combinations of values that only this person has."""
    values = () if individual.anonymous else fingerprints(individual.record)
    return {pseudonym(space_id, mark) for mark in (individual.id, *values)}


async def suppressed(runner: Runner, space_id: str, individuals: Sequence[Individual]) -> set[str]:
    marks = await asyncio.to_thread(lambda: {each.id: marks_of(space_id, each) for each in individuals})
    found = await privacy.suppressed(runner, space_id, set[str]().union(*marks.values()))
    return {id for id, own in marks.items() if own & found}
