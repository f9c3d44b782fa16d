"""Events and webhooks."""

from ..fields import output
from .feed import FeedQuery


@output
class EventQuery(FeedQuery):
    pass


@output
class EventMutation:
    pass


# The schema's root for subscriptions.
Subscription = None
