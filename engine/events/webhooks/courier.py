"""One turn of a webhook: sends its new events and the retries that are due. Only what fails is stored."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import aclosing
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING

from ....graph.database import Database
from ....graph.events import feed, webhooks
from ....model.access import Caller, DataSpace, Network
from ....model.base import now
from ....model.events import Event, EventFilter
from ....model.webhooks import MAX_WAIT_SECONDS, Delivery, Endpoint, Webhook
from ..feed import Feed
from ..following import BATCH_SIZE, Batch
from ..lens import FAREWELLS, Interest
from .message import signed

if TYPE_CHECKING:
    from .line import Answer

LANES = 8
# After this long a turn begins no more messages, so that none goes out stale.
TURN_SECONDS = 3


def _after_failure(webhook: Webhook, delivery: Delivery, answer: "Answer") -> Delivery:
    attempts = delivery.attempts + 1
    # The jitter keeps what failed together from coming back together.
    seconds = max(webhook.wait_after(attempts) * random.uniform(1, 1.2), min(answer.pause, MAX_WAIT_SECONDS))
    retry_at = now() + timedelta(seconds=seconds)
    return Delivery(delivery.position, attempts, answer.failure, retry_at, attempts >= webhook.max_attempts)


class Courier:
    def __init__(self, database: Database, feed: Feed, networks: Sequence[Network]) -> None:
        self._database = database
        self._feed = feed
        self._networks = networks

    async def take_turn(self, batch: Batch) -> datetime | None:
        if not (endpoint := await webhooks.find(self._database, batch.space.id, batch.name, count_up_to=1)):
            return None
        webhook, space = endpoint.webhook, batch.space
        # One that lags first queues all that it has missed, or a slow endpoint would keep old events from expiring.
        sends = webhook.enabled and not (webhook.waiting and batch.has_more)
        due = await webhooks.due(self._database, webhook, BATCH_SIZE) if sends and webhook.waiting else []
        again = (await feed.load(self._database, space.id, [each.position for each in due]))[0] if due else []
        wanted = await self._wanted(space, endpoint, [*again, *batch.events])
        answers = await self._send(space, endpoint, list(wanted.values())[:BATCH_SIZE]) if sends and wanted else {}

        stored = {each.position: each for each in due}
        failed = {position: answer for position, answer in answers.items() if answer.failure}
        left = [_after_failure(webhook, stored.get(at, Delivery(at)), answer) for at, answer in failed.items()]
        left += [Delivery(position) for position in wanted.keys() - answers.keys() - stored.keys()]
        done = [
            position
            for position in stored
            if position not in wanted or (position in answers and position not in failed)
        ]
        changes: dict[str, object] = {}
        if answers and (failure := answers[max(failed or answers)].failure) != webhook.failure:
            changes["failure"] = failure
        if is_gone := any(answer.status == HTTPStatus.GONE for answer in failed.values()):
            changes["enabled"] = False
        if not (webhook.waiting or left or changes):
            return None
        next_due = await webhooks.record(self._database, space.id, webhook, changes, done, left)
        return next_due if webhook.enabled and not is_gone else None

    async def _wanted(self, space: DataSpace, endpoint: Endpoint, events: Sequence[Event]) -> dict[int, Event]:
        """A retry is filtered afresh, as a split or an erasure may have come between."""
        webhook = endpoint.webhook
        kinds = frozenset(webhook.kinds) if webhook.kinds else None
        wanted = EventFilter(kinds=kinds, person=webhook.person, conversation_id=webhook.conversation_id)
        if webhook.orphaned:
            events = [each for each in events if each.kind in FAREWELLS and endpoint.known_as in each.previous_ids]
        caller = Caller(space, f"webhook {webhook.name}")
        shown = await self._feed.screen(caller, Interest(wanted, endpoint.known_as), events) if events else []
        return {event.position: event for event in sorted(shown, key=lambda event: event.position)}

    async def _send(self, space: DataSpace, endpoint: Endpoint, events: Sequence[Event]) -> dict[int, "Answer"]:
        """By position, for those that had their attempt. One profile's events go one after another."""
        from .line import Line

        answers: dict[int, Answer] = {}
        lanes, deadline = defaultdict[int, list[Event]](list), time.monotonic() + TURN_SECONDS
        for event in events:
            lanes[hash((event.ids or event.previous_ids)[0]) % LANES].append(event)

        async def send(lane: list[Event]) -> None:
            for event in lane:
                answers[event.position] = await line.post(*signed(event, space.name, endpoint.secrets))
                if time.monotonic() > deadline:
                    return

        async with aclosing(Line(endpoint.webhook.url, self._networks)) as line:
            await asyncio.gather(*map(send, lanes.values()))
        # An endpoint that is silent has failed the rest too, or they would never come to be dead letters.
        if all(answer.status is None for answer in answers.values()):
            return dict.fromkeys((event.position for event in events), answers[events[0].position]) | answers
        return answers
