"""An event as a signed Standard Webhooks message."""

from collections.abc import Sequence

import orjson

from ....graph.values import micros
from ....model.base import now
from ....model.events import Event
from ....model.paging import cursor_of
from ....model.webhooks import message_id


def signed(event: Event, space_name: str, secrets: Sequence[str]) -> tuple[dict[str, str], bytes]:
    """The headers and the body."""
    from standardwebhooks import Webhook as Signer

    data = {
        "space": space_name,
        "position": event.position,
        "cursor": cursor_of(event.position),
        "kind": event.kind,
        "cause": event.cause,
        "ids": event.ids,
        "previousIds": event.previous_ids,
        "individualIds": event.individual_ids,
        "name": event.name,
        "conversationId": event.conversation_id,
        "sessionId": event.session_id,
        "agent": event.agent,
        "messageIds": event.message_ids,
        "engagementIds": event.engagement_ids,
    }
    body = orjson.dumps({"type": event.kind.lower().replace("_", "."), "timestamp": event.at, "data": data})
    id, sent_at = message_id(event.position, micros(event.at)), now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "kithgraph",
        "Webhook-Id": id,
        "Webhook-Timestamp": str(int(sent_at.timestamp())),
        "Webhook-Signature": " ".join(Signer(secret).sign(id, sent_at, body.decode()) for secret in secrets),
    }
    return headers, body
