"""Webhooks and their dead letters."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from ....model import webhooks
from ....model.events import EventKind
from ....model.paging import Page, Paging
from ..connections import After, Connection, First
from ..fields import about, argument, output, present, resolver
from ..request import Info
from .feed import InConversation, Kinds, Person

Name = Annotated[str, argument("The webhook's name.")]


@output
class Webhook:
    """An address to which events are posted, signed as the Standard Webhooks specification says."""

    name: str = about("Its name in this data space.")
    url: str = about("Where the events go.")
    kinds: list[EventKind] | None = about("Null for all of them.")
    person: ID | None = about("The record whose profile's events alone it gets.")
    conversation_id: ID | None = about("The conversation whose events alone it gets.")
    orphaned: bool = about("Whether that record or conversation is gone, so that it gets nothing more.")
    max_attempts: int = about("How often an event is tried before it becomes a dead letter.")
    retry_seconds: float = about("The wait after the first failure.")
    enabled: bool = about("If not, its events wait. An answer of 410 switches it off.")
    waiting: int = about("How many events wait for a turn or a retry, counted up to 100,000.")
    dead: int = about("How many dead letters it has, counted up to 100,000.")
    failure: str | None = about("Why the last attempt failed, if it did.")
    secret: str | None = about("What signatures are verified with. Shown only in the answer that made it.")


@output
class DeadLetter:
    """An event that failed every attempt. It is kept as long as the feed keeps the event."""

    id: ID = about("The `webhook-id` that it was sent with.")
    position: float = about("The event's position in the feed.")
    kind: EventKind = about("The event's kind.")
    attempts: int = about("How often it was tried.")
    failure: str = about("Why the last attempt failed.")
    failed_at: datetime = about("When that was.")


@output
class WebhookQuery:
    @resolver(list[Webhook], name="webhooks")
    async def all_webhooks(self, info: Info) -> list[webhooks.Webhook]:
        """The data space's webhooks, by name."""
        return await info.context.engine.events.webhooks.all(info.context.caller)

    @resolver(Connection[DeadLetter])
    async def dead_letters(
        self, info: Info, name: Name, first: First = None, after: After = None
    ) -> Page[webhooks.DeadLetter]:
        """The events that never reached a webhook, oldest first."""
        return await info.context.engine.events.webhooks.dead_letters(
            info.context.caller, name, Paging.of(first, after)
        )


@output
class WebhookMutation:
    @resolver(Webhook)
    async def save_webhook(
        self,
        info: Info,
        name: Name,
        url: Annotated[str, argument("A public https address, or one in KITHGRAPH_WEBHOOK_NETWORKS.")],
        kinds: Kinds = None,
        person: Person = None,
        conversation_id: InConversation = None,
        max_attempts: Annotated[int | None, argument("From 1 to 30; 12 by default.")] = None,
        retry_seconds: Annotated[float | None, argument("The first wait, 5 by default. Each triples the last.")] = None,
        enabled: Annotated[bool | None, argument("False lets its events wait.")] = None,
    ) -> webhooks.Webhook:
        """Sends it the events from now on, or replaces the settings of the one of this name."""
        wanted = present(url=url, kinds=kinds, person=person, conversation_id=conversation_id)
        sending = present(max_attempts=max_attempts, retry_seconds=retry_seconds, enabled=enabled)
        return await info.context.engine.events.webhooks.save(info.context.caller, name, wanted | sending)

    @resolver(bool)
    async def delete_webhook(self, info: Info, name: Name) -> bool:
        """What was waiting for it is dropped. False if there was none."""
        return await info.context.engine.events.webhooks.delete(info.context.caller, name)

    @resolver(Webhook)
    async def rotate_webhook_secret(
        self,
        info: Info,
        name: Name,
        overlap_hours: Annotated[float, argument("For how long messages are also signed with the old one.")] = 24,
    ) -> webhooks.Webhook:
        """Makes a new secret."""
        return await info.context.engine.events.webhooks.rotate_secret(info.context.caller, name, overlap_hours)

    @resolver(int)
    async def replay_dead_letters(
        self,
        info: Info,
        name: Name,
        ids: Annotated[list[ID] | None, argument("Which ones; by default the oldest 10,000.")] = None,
    ) -> int:
        """Tries them again, each with all its attempts. Gives how many there were."""
        return await info.context.engine.events.webhooks.replay(info.context.caller, name, ids)
