"""The background work."""

from typing import Annotated

from strawberry import ID

from ....model import conversations as model
from ....model.paging import Page, Paging
from ....model.stores import DEFAULT_STORE
from ..agents import StoreName
from ..connections import After, Connection, First
from ..fields import about, argument, output, resolver
from ..request import Info
from .messages import Message


@output
class ExtractionBacklog:
    """What the background work has yet to do in this data space."""

    waiting: int = about("Messages that are queued.")
    failed: int = about("Messages that were given up, until they are replayed.")
    due: int = about("Sessions whose extraction or summary should have begun by now.")

    @resolver(Connection[Message])
    async def failed_messages(self, info: Info, first: First = None, after: After = None) -> Page[model.Message]:
        """The messages that were given up, each with its failure."""
        return await info.context.engine.backlog.failed(info.context.caller, Paging.of(first, after))


@output
class BacklogQuery:
    @resolver(ExtractionBacklog)
    async def extraction_backlog(self, info: Info) -> model.Backlog:
        """The state of the background work."""
        return await info.context.engine.backlog.size(info.context.caller)


@output
class BacklogMutation:
    @resolver(int)
    async def replay_failed_messages(self, info: Info) -> int:
        """Queues the messages that were given up, and gives their number."""
        return await info.context.engine.backlog.replay(info.context.caller)

    @resolver(int)
    async def reextract(
        self,
        info: Info,
        store: StoreName = DEFAULT_STORE,
        individual_id: Annotated[ID | None, argument("Only this person: a unified id, or any member's id.")] = None,
    ) -> int:
        """Queues a store's messages again, and gives their number. Corrections, pins and deletions hold."""
        return await info.context.engine.backlog.reextract(info.context.caller, store, individual_id)
