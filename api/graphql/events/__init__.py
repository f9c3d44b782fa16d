"""Events and webhooks."""

from ..fields import output


@output
class EventQuery:
    pass


@output
class EventMutation:
    pass


# The schema's root for subscriptions.
Subscription = None
