"""The inbox."""

from datetime import datetime
from typing import Annotated

from ....model import conversations
from ....model.conversations import Status
from ....model.finding import InboxFilter
from ....model.paging import Page
from ....model.writing import ChannelType
from ..connections import After, Connection, First, counted_on_request
from ..fields import argument, build, output, resolver
from ..memory.conversations import Conversation
from ..request import Info


@output
class InboxQuery:
    @resolver(Connection[Conversation])
    async def inbox(
        self,
        info: Info,
        status: Annotated[Status | None, argument("Only open, or only closed ones.")] = None,
        channels: Annotated[list[ChannelType] | None, argument("Only on these channels.")] = None,
        agents: Annotated[list[str] | None, argument("Only those that one of these agents has now.")] = None,
        since: Annotated[datetime | None, argument("Only those last written in at this time or later.")] = None,
        until: Annotated[datetime | None, argument("Only those last written in before this time.")] = None,
        first: First = None,
        after: After = None,
    ) -> Page[conversations.Conversation]:
        """Everyone's conversations, the latest written in first. Only `totalCount` costs more as they grow."""
        finding, caller = info.context.engine.finding, info.context.caller
        wanted = build(InboxFilter, status=status, channels=channels, agents=agents, since=since, until=until)
        info.context.spend(1_000)
        return await finding.inbox(caller, wanted, counted_on_request(info, first, after))
