"""What an agent's context holds beside memories."""

from typing import Annotated, Any

from strawberry import Parent
from strawberry.scalars import JSON

from ....model import grounding as model
from ....model.base import parse_id
from ..agents import AgentName
from ..conditions import as_json
from ..fields import about, argument, build, input, output, resolver
from ..request import Info
from .search import KnowledgeFilter, WeightedCollectionInput

_PATH = "A value, or an object that holds some, without positions in lists: `orders.total`."
_MAX_AGE = "An older value counts as unknown, and is withheld."
_GRAPH = "The data graph's name."
_REQUIRED = "The values without which the context has an error."


@output
class RequiredValue:
    """A value that an agent must have."""

    path: str = about(_PATH)
    max_age_days: float | None = about(_MAX_AGE)


@output
class AttachedGraph:
    """A data graph whose values enter an agent's context."""

    name: str = about(_GRAPH)
    required: list[RequiredValue] = about(_REQUIRED)


@output
class WeightedCollection:
    """A collection whose passages enter an agent's context."""

    name: str = about("Its name.")
    weight: float = about("Multiplies its passages' scores.")


@output
class Grounding:
    """The data graphs and knowledge that enter an agent's context."""

    version: int = about("Counts its changes, from 1.")
    graphs: list[AttachedGraph] = about("The data graphs.")
    collections: list[WeightedCollection] = about("The collections.")
    max_passages: int = about("The most passages in one context.")

    @resolver(str)
    def agent(self, grounding: Parent[model.Grounding]) -> str:
        """The agent's name."""
        return grounding.name

    @resolver(JSON | None)
    def filter(self, grounding: Parent[model.Grounding]) -> Any:
        """The condition on documents' metadata, in the shape of a ConditionInput."""
        return as_json(grounding.filter)


@input
class RequiredValueInput:
    """A value that an agent must have."""

    path: str = about(_PATH)
    max_age_days: float | None = about(_MAX_AGE, default=None)


@input
class AttachedGraphInput:
    """A data graph about a person, whose values are to enter an agent's context."""

    name: str = about(_GRAPH)
    required: list[RequiredValueInput] | None = about(_REQUIRED, default=None)


@output
class GroundingQuery:
    @resolver(list[Grounding])
    async def groundings(self, info: Info) -> list[model.Grounding]:
        """Each agent's grounding, by name."""
        return await info.context.engine.groundings.all(info.context.caller)


@output
class GroundingMutation:
    @resolver(Grounding)
    async def save_grounding(
        self,
        info: Info,
        agent: AgentName,
        graphs: Annotated[list[AttachedGraphInput] | None, argument("Up to 10 data graphs.")] = None,
        collections: Annotated[list[WeightedCollectionInput] | None, argument("Up to 20 collections.")] = None,
        filter: KnowledgeFilter = None,
        max_passages: Annotated[int, argument("The most passages in one context.")] = model.DEFAULT_PASSAGES,
    ) -> model.Grounding:
        """Sets all that enters an agent's context beside memories."""
        grounding = build(
            model.Grounding,
            name=agent,
            graphs=graphs,
            collections=collections,
            filter=filter,
            max_passages=max_passages,
        )
        return await info.context.engine.groundings.save(info.context.caller, grounding)

    @resolver(bool)
    async def delete_grounding(self, info: Info, agent: AgentName) -> bool:
        """Leaves an agent's context to its memories. False if it had no grounding."""
        return await info.context.engine.groundings.delete(info.context.caller, parse_id(agent, "agent"))
