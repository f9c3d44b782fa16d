"""Engagements, calculated insights and segments."""

from ..fields import output


@output
class EngagementQuery:
    pass


@output
class EngagementMutation:
    pass
