"""Stored webhooks, and the deliveries that wait for them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from ...model.base import now
from ...model.events import EventKind
from ...model.paging import Page, Paging
from ...model.webhooks import DeadLetter, Delivery, Endpoint, Webhook, WebhookSettings, message_id
from ..database import Row, Runner
from ..values import key, micros, moment, new_stamp

MOST_COUNTED = 100_000
MOST_REPLAYED = 10_000


async def list_webhooks(runner: Runner, space_id: str) -> list[Webhook]:
    # A space follows the separator.
    found = await runner.run("events/webhooks", first=key(space_id, ""), last=f"{space_id} ", most=MOST_COUNTED)
    return [_endpoint(row).webhook for row in found]


async def find(runner: Runner, space_id: str, name: str, count_up_to: int = MOST_COUNTED) -> Endpoint | None:
    found = await runner.run("events/webhooks", first=key(space_id, name), last=key(space_id, name), most=count_up_to)
    return next(map(_endpoint, found), None)


async def save(
    runner: Runner, space_id: str, name: str, settings: WebhookSettings, known_as: str | None, secret: str
) -> None:
    """The secret counts only if the webhook is new."""
    person, conversation_id = settings.person, settings.conversation_id
    stored = settings.model_dump(mode="json", exclude={"person", "conversation_id"})
    await runner.run(
        "events/save_webhook",
        key=key(space_id, name),
        id=new_stamp(),
        name=name,
        secret=secret,
        settings=stored | {"knownAs": known_as, "inConversation": conversation_id is not None, "failure": None},
        person=person and key(space_id, person),
        conversation=conversation_id and key(space_id, conversation_id),
    )


async def delete(runner: Runner, space_id: str, name: str) -> bool:
    return bool(await runner.run("events/delete_webhook", key=key(space_id, name)))


async def rotate(runner: Runner, space_id: str, name: str, secret: str, old_until: datetime | None) -> None:
    until = old_until and micros(old_until)
    await runner.run("events/rotate_secret", key=key(space_id, name), secret=secret, until=until)


async def due(runner: Runner, webhook: Webhook, limit: int) -> list[Delivery]:
    found = await runner.run("events/due_deliveries", id=webhook.id, now=micros(now()), limit=limit)
    return [Delivery(position, attempts) for position, attempts in found[0]["due"]]


async def record(
    runner: Runner,
    space_id: str,
    webhook: Webhook,
    changes: Mapping[str, object],
    done: Iterable[int],
    left: Iterable[Delivery],
) -> datetime | None:
    """Gives the time at which the next delivery is due."""
    at = micros(now())
    rows = [
        {
            "key": _key(space_id, webhook, each.position),
            "webhook": webhook.id,
            "position": each.position,
            "attempts": each.attempts,
            "failure": each.failure,
            "triedAt": at,
            # As a time, a position is long past: such deliveries are due at once, and in order.
            "due": None if each.is_dead else micros(each.retry_at) if each.retry_at else each.position,
            "deadIn": webhook.id if each.is_dead else None,
        }
        for each in left
    ]
    found = await runner.run(
        "events/record_deliveries",
        space=space_id,
        key=key(space_id, webhook.name),
        id=webhook.id,
        changes=changes,
        done=[_key(space_id, webhook, position) for position in done],
        rows=rows,
    )
    return next((moment(row["due"]) for row in found if row["due"]), None)


async def dead_letters(runner: Runner, webhook: Webhook, paging: Paging) -> Page[DeadLetter]:
    found = await runner.run("events/dead_letters", id=webhook.id, after=paging.after_number, limit=paging.first + 1)
    letters = [
        DeadLetter(message_id(position, at), position, EventKind(kind), attempts, failure, moment(tried_at))
        for position, at, kind, attempts, failure, tried_at in found[0]["letters"]
    ]
    return paging.page(letters, lambda letter: letter.position, webhook.dead)


async def replay(runner: Runner, space_id: str, webhook: Webhook, positions: Collection[int] | None) -> int:
    keys = None if positions is None else [_key(space_id, webhook, position) for position in positions]
    return (await runner.run("events/replay", id=webhook.id, keys=keys, limit=MOST_REPLAYED))[0]["replayed"]


def _key(space_id: str, webhook: Webhook, position: int) -> str:
    return key(space_id, webhook.id, str(position))


def _endpoint(row: Row) -> Endpoint:
    node, person, conversation_id, waiting, dead = row
    known_as = node.get("knownAs")
    webhook = Webhook.model_validate(
        {name: value for name, value in node.items() if name in Webhook.model_fields and name != "secret"}
        | {"person": person, "conversation_id": conversation_id, "waiting": waiting, "dead": dead}
        | {"orphaned": bool(known_as and not person) or (node["inConversation"] and not conversation_id)}
    )
    old = [node["oldSecret"]] if node.get("oldUntil", 0) > micros(now()) else []
    return Endpoint(webhook, [node["secret"], *old], known_as)
