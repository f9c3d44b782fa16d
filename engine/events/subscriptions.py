"""Events as they happen."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Hashable
from contextlib import contextmanager, suppress

from ...model.access import Caller
from ...model.base import now
from ...model.errors import LimitExceeded, Unavailable
from ...model.events import Event, EventFilter
from .broadcast import BATCH_SIZE, Broadcast, Channel, Listener
from .feed import Feed
from .lens import Interest

# On one worker: in all, for one credential, and for one end user.
MAX_SUBSCRIPTIONS = 10_000
MAX_OF_A_KEY = 1_000
MAX_OF_A_PERSON = 20
# A credential is checked before every event, and this often while there is none.
RECHECK_SECONDS = 30

# Gives the caller as its credential stands now, or raises.
Renewal = Callable[[], Awaitable[Caller]]


class Subscriptions:
    def __init__(self, feed: Feed, broadcast: Broadcast) -> None:
        self._feed = feed
        self._broadcast = broadcast
        self._open = Counter[Hashable]()
        self._total = 0

    async def stream(self, renew: Renewal, wanted: EventFilter, after: int | None) -> AsyncGenerator[Event]:
        """With no `after`, from now on."""
        caller, interest = await renew(), Interest(wanted)
        with self._counted(caller):
            latest = await self._feed.open(caller, interest)
            listener = Listener(caller, interest, latest if after is None else after)
            with self._broadcast.joined(listener, latest) as channel:
                is_behind = listener.reached != latest
                while True:
                    events, is_behind = await self._next(renew, listener, channel, is_behind)
                    for event in events:
                        await renew()
                        yield event

    async def _next(
        self, renew: Renewal, listener: Listener, channel: Channel, is_behind: bool
    ) -> tuple[list[Event], bool]:
        caller = listener.caller = await renew()
        listener.woken.clear()
        if offered := listener.take():
            return await self._feed.screen(caller, listener.interest, offered), is_behind
        if is_behind or listener.reached < channel.position:
            stretch = await self._feed.read(caller, listener.interest, listener.reached, BATCH_SIZE)
            listener.go_on_from(stretch.end)
            return stretch.events, stretch.has_more
        left = (caller.expires_at - now()).total_seconds() if caller.expires_at else RECHECK_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(min(left, RECHECK_SECONDS)):
                await listener.woken.wait()
        return [], False

    @contextmanager
    def _counted(self, caller: Caller) -> Generator[None]:
        holder, most = (
            ((caller.space.id, caller.person), MAX_OF_A_PERSON) if caller.person else (caller.id, MAX_OF_A_KEY)
        )
        if self._open[holder] >= most:
            raise LimitExceeded(f"This caller has {most:,} subscriptions open on this worker.", "End one first.")
        if self._total >= MAX_SUBSCRIPTIONS:
            raise Unavailable("This worker has as many subscriptions as it can serve.", "Connect again shortly.")
        self._open[holder] += 1
        self._total += 1
        try:
            yield
        finally:
            self._open[holder] -= 1
            self._total -= 1
            if not self._open[holder]:
                del self._open[holder]
