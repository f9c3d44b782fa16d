"""Data graphs."""

from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from .fields import argument, output, resolver
from .request import Info


@output
class DataGraphQuery:
    @resolver(JSON | None)
    async def data_graph(
        self,
        info: Info,
        name: Annotated[str, argument("The data graph's name.")],
        id: Annotated[ID, argument("A conversation's id, or for a person a unified id or any member's id.")],
    ) -> object:
        """One nested document. Built in: AgenticIndividual, AgenticUser, AgenticConversation."""
        info.context.spend(1_000)
        return await info.context.engine.data_graphs.read(info.context.caller, name, id)


@output
class DataGraphMutation:
    pass
