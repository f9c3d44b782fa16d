"""The fields that lead from a person to their memory."""

from .fields import output


@output
class HasConversations:
    """For a model with `individual_ids`."""


@output
class HasInsights:
    """For a model with `individual_ids`."""
