"""What some statements did to a person's insights."""

from collections.abc import Mapping, Sequence

from ...model.foundry import Effect
from ...model.insights import Act, Insight


def effects(insights: Sequence[Insight], acts: Mapping[str, Act]) -> list[tuple[Effect, Insight]]:
    """Takes the current and past insights, and the statements' acts by id."""
    begun = {insight.id for insight in insights if insight.id in acts}
    found: list[tuple[Effect, Insight]] = []
    for insight in insights:
        own = {acts[id] for id in insight.statement_ids if id in acts}
        ended = Act.RETRACT in own or insight.superseded_by in begun
        if insight.id in begun:
            # What was stated and taken back in one update never became a memory.
            if not ended:
                found.append((Effect.CREATE, insight))
        elif ended or own:
            found.append((Effect.DELETE if ended else Effect.UPDATE, insight))
    return found
