"""Events and webhooks."""

from ..fields import output
from .feed import FeedQuery
from .subscription import Subscription
from .webhooks import WebhookMutation, WebhookQuery

__all__ = ["EventMutation", "EventQuery", "Subscription"]


@output
class EventQuery(FeedQuery, WebhookQuery):
    pass


@output
class EventMutation(WebhookMutation):
    pass
