"""One poll that serves all of this worker's subscribers. It runs only while there are any."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...graph.database import Database
from ...graph.events import feed
from ...graph.events.feed import Head
from ...model.access import Caller
from ...model.errors import NotFound, Unavailable
from ...model.events import Event, EventKind, Stretch
from .lens import Interest, might_show
from .reader import Reader

logger = logging.getLogger("kithgraph")

POLL_SECONDS = 0.04
RETRY_SECONDS = 1
BATCH_SIZE = 500
# What has lain in an inbox for longer may name what has been erased since, and is read again.
FRESH_SECONDS = 1


@dataclass(slots=True, eq=False)
class Listener:
    """One that falls behind is offered nothing more, and reads for itself until it has caught up."""

    caller: Caller
    interest: Interest
    # Every event up to here has been taken, is in the inbox, or is of no concern.
    reached: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    _inbox: list[Event] = field(default_factory=list[Event])
    _filled_at: float = 0

    def offer(self, stretch: Stretch, aliases: set[str]) -> None:
        if stretch.after > self.reached or len(self._inbox) >= BATCH_SIZE:
            return
        if events := might_show(self.caller, self.interest, stretch.events, aliases):
            self._filled_at = self._filled_at if self._inbox else time.monotonic()
            self._inbox += [event for event in events if event.position > self.reached]
            self.woken.set()
        self.reached = max(self.reached, stretch.end)

    def take(self) -> list[Event]:
        events, self._inbox = self._inbox, []
        if events and time.monotonic() - self._filled_at > FRESH_SECONDS:
            self.reached = events[0].position - 1
            return []
        return events

    def go_on_from(self, position: int) -> None:
        """After reading for itself. Whatever was offered meanwhile would come twice."""
        self.reached, self._inbox = position, []


@dataclass(slots=True)
class Channel:
    position: int
    listeners: set[Listener] = field(default_factory=set[Listener])


class Broadcast:
    def __init__(self, database: Database, reader: Reader) -> None:
        self._database = database
        self._reader = reader
        self._channels: dict[str, Channel] = {}
        self._polling: asyncio.Task[None] | None = None

    @contextmanager
    def joined(self, listener: Listener, latest: int) -> Generator[Channel]:
        space_id = listener.caller.space.id
        channel = self._channels.setdefault(space_id, Channel(latest))
        channel.listeners.add(listener)
        if self._polling is None:
            self._polling = asyncio.create_task(self._run(), context=contextvars.Context())
        try:
            yield channel
        finally:
            channel.listeners.remove(listener)
            if not channel.listeners:
                del self._channels[space_id]
            if self._polling and not self._channels:
                self._polling.cancel()
                self._polling = None

    async def _run(self) -> None:
        while True:
            seconds = RETRY_SECONDS
            try:
                seconds = 0 if await self._poll() else POLL_SECONDS
            except (Unavailable, NotFound):
                pass
            except Exception:
                logger.exception("Reading the feed for its subscribers failed, and will be tried again")
            await asyncio.sleep(seconds)

    async def _poll(self) -> bool:
        """Whether more is waiting."""
        channels = dict(self._channels)
        heads = await feed.heads(self._database, channels)
        moved = [
            self._advance(id, channels[id], head)
            for id, head in heads.items()
            if head.has_waiting or head.length > channels[id].position
        ]
        return any(await asyncio.gather(*moved))

    async def _advance(self, space_id: str, channel: Channel, seen: Head) -> bool:
        head, listeners = await self._reader.head(space_id, seen), list(channel.listeners)
        kinds = {kind for each in listeners for kind in each.interest.wanted.kinds or EventKind}
        after = min(max(channel.position, head.expired), head.length)
        stretch = await self._reader.read(space_id, after, head.length, BATCH_SIZE, kinds)
        records, aliases = {id for event in stretch.events for id in event.profiles}, set[str]()
        if records and any(each.interest.wanted.person or each.caller.person for each in listeners):
            aliases = await feed.aliases(self._database, space_id, records)
        channel.position = stretch.end
        for listener in listeners:
            listener.offer(stretch, aliases)
        for listener in channel.listeners:
            if listener.reached < channel.position:
                listener.woken.set()
        return stretch.has_more
