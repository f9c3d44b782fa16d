"""The feed as it grows."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import strawberry

from ....engine.engine import Engine
from ....engine.events.subscriptions import Renewal
from ....model import events
from ....model.access import Caller
from ....model.events import EventFilter
from ....model.paging import Paging
from ..fields import argument, build, output
from ..request import Request
from .feed import Event, InConversation, Kinds, Person


class LiveRequest(Request):
    def __init__(self, engine: Engine, caller: Caller, renew: Renewal) -> None:
        super().__init__(engine, caller)
        self.renew = renew


@output
class Subscription:
    """Streams, over a WebSocket at the same address, by the graphql-transport-ws protocol."""

    @strawberry.subscription(  # pyright: ignore[reportUntypedFunctionDecorator]
        name="events",
        graphql_type=Event,
        description="Each event that the caller may see, in order. It ends with an error when the credential does.",
    )
    async def event_stream(
        self,
        info: strawberry.Info[LiveRequest, None],
        kinds: Kinds = None,
        person: Person = None,
        conversation_id: InConversation = None,
        after: Annotated[str | None, argument("A cursor to go on from. By default it starts from now.")] = None,
    ) -> AsyncGenerator[events.Event]:
        wanted = build(EventFilter, kinds=kinds, person=person, conversation_id=conversation_id)
        position = None if after is None else Paging.of(None, after).after_number
        async with aclosing(
            info.context.engine.events.subscriptions.stream(info.context.renew, wanted, position)
        ) as stream:
            async for event in stream:
                yield event
