"""The fields that lead from a person to their memory."""

from collections.abc import Awaitable
from typing import Annotated

from strawberry import Parent

from ...model import conversations, insights
from ...model.editing import InsightFilter
from ...model.insights import InsightType
from ...model.paging import Page
from ...model.profiles import Individual, Profile
from .conditions import OrderBy, Where
from .connections import After, Connection, First, listing
from .fields import argument, build, output, resolver
from .memory.arguments import AsOf
from .memory.conversations import Conversation
from .memory.insights import Insight
from .request import Info


@output
class HasConversations:
    @resolver(Connection[Conversation], name="conversations")
    def conversation_page(
        self,
        person: Parent[Individual | Profile],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[conversations.Conversation]]:
        """The conversations that they began or wrote in, oldest first."""
        return info.context.load(
            info.context.engine.walk.conversations, person.individual_ids, *listing(first, after, where, order_by)
        )


@output
class HasInsights:
    @resolver(Connection[Insight], name="insights")
    def insight_page(
        self,
        person: Parent[Individual | Profile],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
        types: Annotated[list[InsightType] | None, argument("Only these types.")] = None,
        store: Annotated[str | None, argument("Only this memory store; all of them by default.")] = None,
        history: Annotated[bool, argument("Whether to include those that no longer hold.")] = False,
        as_of: AsOf = None,
    ) -> Awaitable[Page[insights.Insight]]:
        """The current ones, unless arguments ask for history. Oldest first."""
        wanted = build(InsightFilter, types=types, store=store, history=history, as_of=as_of)
        return info.context.load(
            info.context.engine.insights.of, person.individual_ids, wanted, *listing(first, after, where, order_by)
        )
